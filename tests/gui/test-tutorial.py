#!/usr/bin/python3
"""Usage: on-desktop test-tutorial.py RUNNEL RUNNEL-CLI

Follows docs/tutorial.md with pointer and keys alone, a function to a chapter, and then examines the game that came of
it. With RN_PICTURES set to a folder, it also takes the tutorial's pictures.
"""
import contextlib
import json
import os
import shutil
import subprocess
from pathlib import Path

from driver import PARK, extents, run_all, xdotool
from editor import Editor, cli, fitted

PICTURES = os.environ.get("RN_PICTURES")
NAME = "Coin Hunt"
GROUND = 550  # The height at which things are put, just above the platform.

# What real time would make a matter of luck in the window is checked here, in a copy of the project.
EXAMINATION = """on start {
  wait(0.5)
  expect(not exists(find("Player")), "The game did not wait at its title.")
  Input.press("confirm")
  wait(2)
  let hero = find("Player")
  let enemy = find("Walker")
  let from = enemy.x
  wait(6)
  expect(from > 820 and enemy.x < 750, "The enemy did not walk to the edge and back.")
  expect(find("Score").text.shown == "Score: 0", "Points came from nowhere.")
  Input.press("move_right")
  wait(1.1)
  Input.release("move_right")
  expect(find("Score").text.shown == "Score: 2", "Two coins did not show as two points.")
  hero.health.enabled = false
  wait(6)
  expect(abs(enemy.x - hero.x) < 48, "The enemy did not stay with the hero.")
  enemy.x = 800
  hero.x = 100
  wait(0.5)
  expect(enemy.aiMover.behavior == "patrol", "The enemy did not give up.")
}"""


def grab(window):
    return subprocess.run(["import", "-window", window, "ppm:-"], capture_output=True, check=True).stdout


class Newcomer(Editor):
    def picture(self, name):
        """Of the window that has the focus, once that has stopped changing."""
        if not PICTURES:
            return
        xdotool(*PARK)
        seen = []
        self.until(lambda: seen.append(grab(self.window)) or seen[-4:] == seen[-1:] * 4, "a still picture")
        subprocess.run(["convert", "-", "-shave", "5x5", "+repage", "+dither", "-colors", "255", "-strip",
                        f"PNG8:{PICTURES}/{name}.png"], input=seen[-1], check=True)

    def at(self, x, y):
        """Where a point of the scene is on the stage, which fits all of it in."""
        return fitted(*self.point(self.stage, 0, 0), *extents(self.stage)[2:], x, y)

    def inspects(self, name):
        self.find(name, "label", self.inspector)

    def add(self, title, name=None):
        self.press("Add Object", self.outline)
        self.pick("Search Objects", title.lower(), title)
        self.inspects(name or title)

    def place(self):
        return self.until(lambda: [float(self.text(axis, "text")) for axis in "XY"], "the object's place")

    def move_to(self, *goal):
        self.drag(self.at(*self.place()), self.at(*goal))
        self.until(lambda: all(abs(a - b) < 8 for a, b in zip(self.place(), goal)), f"the object to be at {goal}")

    def field(self, name, role):
        """Turns the wheel over the inspector's labels until the field is in view."""
        _, top, _, height = extents(self.inspector)
        while (y := self.point(self.find(name, role, self.inspector))[1]) > top + height - 70:
            self.move(self.point(self.inspector, across=0.2))
            xdotool("click", 5)
            self.until(lambda: self.point(self.find(name, role, self.inspector))[1] < y, "the inspector to scroll")
        return self.find(name, role, self.inspector)

    def set(self, name, text):
        self.click(self.field(name, "text"))
        self.fill(name, text)

    def choose(self, name, title):
        self.click(self.field(name, "push button"))
        self.pick(name, title[:4].lower(), title, "entry")

    def open_graph(self, name):
        self.click(self.find(name, "label", self.find("Library")))
        self.canvas = self.find(f"Graph {name}")

    def wire_to_new(self, pin, by, words, title):
        start = self.steady(pin)
        self.drag(start, (start[0] + by[0], start[1] + by[1]))
        self.pick("Search Nodes", words, title)

    def add_under(self, parent, words, title):
        self.click(self.steady(f"{parent}, Add Child"))
        self.pick("Search Nodes", words, title)

    def describes(self, node):
        return self.find(node, "list item", self.canvas).description

    def toggle_breakpoint(self, node):
        had_one = "breakpoint" in self.describes(node)
        self.steady(node, "list item")
        self.click(self.title_of(node))
        self.wait_for_focus(self.canvas.name)
        self.keys("b")
        self.until(lambda: ("breakpoint" in self.describes(node)) != had_one, "the breakpoint to change")

    def stops_at(self, coin):
        self.find(f"{coin} › coinRules", "label")
        self.until(lambda: "stopped here" in self.describes("Add Points"), "the node to be marked")

    @contextlib.contextmanager
    def dialog(self, title):
        self.focus_window(f"^{title}$")
        yield self.until(lambda: [each for each in self.application() if each.name == title], title)[0]
        self.until(lambda: len(self.application()) == 1, f"{title} to close")
        self.focus_window(NAME)


def start_a_project(editor):
    editor.press("New Project…")
    editor.name_it("New Project", NAME, back_to=NAME)
    editor.folder = Path.home() / "Runnel" / NAME
    editor.stage, editor.outline, editor.inspector = map(editor.find, ["Stage", "Outline", "Inspector"])
    editor.until(lambda: extents(editor.stage)[3] > 400, "the stage to have most of an empty project's window")


def add_ground_and_a_hero(editor):
    editor.add("Platform")
    assert not editor.count("Points", "label", editor.inspector), "a rectangle has no use for a polygon's points"
    editor.move_to(512, 600)
    editor.set("Width", "1024")
    editor.add("Platformer Player", "Player")
    editor.move_to(100, GROUND)
    editor.picture("hero")
    editor.press("Play")
    editor.wait_for_focus("Game")
    editor.press("Stop")
    editor.find("Play", "push button")


def add_coins_and_a_score(editor):
    editor.add("Score")
    editor.add("Coin")
    editor.move_to(250, GROUND)
    editor.picture("coin")
    editor.click(editor.field("Connect Collected", "push button"))
    editor.pick("To Which Object?", "score", "Score")
    editor.pick("Do What?", "add", "Add Points")
    editor.canvas = editor.find("Graph coinRules")
    editor.wait_for_focus("Graph coinRules")

    editor.drag(editor.steady("On Collected, Points output"), editor.drawn("Add Points, Amount input"))
    editor.wait_until_gone("Add Points, Amount value")
    editor.wire_to_new("Add Points, Run output", (60, 0), "sparkle", "Spawn VFX")
    editor.picture("graph")

    editor.click(editor.find("Coin", "label", editor.outline))
    editor.inspects("Coin")
    editor.keys("ctrl+d")
    editor.inspects("Coin 2")
    editor.move_to(350, GROUND)


def add_an_enemy(editor):
    editor.add("Walker")
    editor.move_to(800, GROUND)
    editor.set("Detect Range", "250")
    editor.choose("Target", "Player")
    editor.picture("enemy")

    editor.pick_from_menu(editor.find("Add to Library"), 1)
    editor.name_it("New Behavior Tree", "hunter", back_to=NAME)
    editor.canvas = editor.find("Graph hunter")
    editor.press("Add to Walker")
    editor.wait_until_gone("Add to Walker")
    editor.add_under("Tree", "selector", "Selector")
    editor.add_under("Selector", "sequence", "Sequence")
    editor.add_under("Sequence", "sees", "Sees Target")
    editor.find("Sees Target", "list item", editor.canvas)
    editor.add_under("Sequence", "follow", "Set Behavior")
    editor.choose("Behavior", "Follow")
    editor.says("Set Behavior, Behavior value", "Follow")
    editor.add_under("Selector", "behavior", "Set Behavior")
    editor.until(lambda: editor.count("Set Behavior", "list item", editor.canvas) == 2, "the tree to be whole")
    editor.picture("tree")


def add_a_menu(editor):
    editor.click(editor.find("main", "label", editor.outline))
    editor.pick("Search Scenes", "new", "New Scene…")
    editor.name_it("New Scene", "title", back_to=NAME)
    editor.press("Start the Game Here")
    editor.wait_until_gone("Start the Game Here")
    editor.add("Title Menu")
    editor.choose("Scene", "main")
    editor.picture("menu")
    editor.save("project.json", lambda settings: settings["startScene"] == "title.scene.json")


def look_inside(editor):
    editor.open_graph("coinRules")
    editor.toggle_breakpoint("Add Points")
    editor.press("Play")
    editor.wait_for_focus("Game")
    editor.press_until("Return", lambda: editor.count("Player", "label", editor.outline))
    # Held throughout, so that the enemy cannot get between the hero and a coin however slow the machine is.
    with editor.holding("Right"):
        editor.stops_at("Coin")
        editor.picture("breakpoint")
        editor.keys("F6")
        editor.stops_at("Coin 2")
    editor.toggle_breakpoint("Add Points")
    editor.keys("F6")
    editor.wait_for_focus("Game")

    editor.press("Debugger")
    editor.wait_until_gone("Runs")
    editor.open_graph("hunter")
    editor.click(editor.find("Game"))
    editor.wait_for_focus("Game")
    # A hero who overshoots comes back to the start, and meets the enemy again.
    with editor.holding("Right"):
        editor.until(lambda: "Succeeded" in editor.describes("Sees Target"), "the enemy to see the hero")
    editor.keys("F6")
    editor.find(lambda name: name.startswith("Paused"), "label")
    editor.picture("chase")
    editor.press("Stop")


def keep_a_playtest(editor):
    editor.press("Playtests")
    editor.click(editor.point(editor.find("Make Playtest From Play"), across=0.3))
    with editor.dialog("Playtest From Play") as dialog:
        editor.find("Score › score › points", "check box", dialog)
        editor.picture("playtest")
        editor.click(editor.find("Create", "label", dialog))
    editor.find("1 passed, 0 failed", "label")
    editor.save("tests/recorded.flow.json", lambda graph: "score.points == 2" in json.dumps(graph))


def export(editor):
    editor.press("Export")
    with editor.dialog("Export Game") as dialog:
        editor.find(lambda name: name.endswith(f"{NAME}.flatpak"), "label", dialog)
        editor.picture("export")
        editor.press("Export", dialog)
        editor.find("Your Game Is Ready", "label", dialog)
        editor.keys("Escape")


def test_the_tutorial():
    with Newcomer() as editor:
        for chapter in (start_a_project, add_ground_and_a_hero, add_coins_and_a_score, add_an_enemy, add_a_menu,
                        look_inside, keep_a_playtest, export):
            chapter(editor)
        editor.find("No Problems", "label")
        editor.quit()

    copy = shutil.copytree(editor.folder, editor.home / NAME)
    (copy / "tests/examination.flow").write_text(EXAMINATION)
    report = cli("test", copy)
    assert report[-1] == "2 passed, 0 failed", report
    cli("convert", copy / "coinRules.flow.json", editor.home / "rules.flow")
    rules = (editor.home / "rules.flow").read_text()
    assert "addPoints(points)" in rules and "x: self.worldPosition.x, y: self.worldPosition.y" in rules, rules
    cli("export", editor.folder, "-o", editor.home / "expected.flatpak")
    assert editor.folder.with_suffix(".flatpak").read_bytes() == (editor.home / "expected.flatpak").read_bytes()


run_all(globals(), [])
