#!/usr/bin/python3
"""Usage: on-desktop test-window.py RUNNEL RUNNEL-CLI [TEST]... Debugs games as a designer does."""
import re
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "gui"))
from driver import color_at, extents, run_all  # noqa: E402
from editor import Editor  # noqa: E402

RED, BLUE, GREEN = (255, 0, 0), (0, 0, 255), (0, 255, 0)


def scene_with(**components):
    """Hero fills the stage with red."""
    return {"objects": [{"id": "hero", "name": "Hero", "x": 512, "y": 360, "width": 1024, "height": 720,
                         "components": {"shape2d": {"fillColor": "#ff0000"}, **components}}]}


class Debugger(Editor):
    def rows(self, panel):
        """The titles and details of a list, in order."""
        return [label.name for label in self.matches(bool, "label", self.find(panel))]

    def top_row(self, panel):
        """A list that is sorted again keeps its old order for AT-SPI."""
        row = min(self.matches(lambda name: True, "list item", self.find(panel)), key=lambda row: extents(row)[1])
        return next(self.matches(bool, "label", row)).name

    def lists(self, panel, *words):
        def holds():
            rows = self.rows(panel)
            return any(rows[i:i + len(words)] == list(words) for i in range(len(rows)))
        self.until(holds, f"{words} in {panel}")

    def state(self, pattern):
        """Waits for the banner over the game, and gives the tick in it."""
        label = self.find(re.compile(pattern).match, "label", self.find("State of Play"))
        return int(re.search(r"tick (\d+)", label.name)[1])

    def shows(self, name, words):
        self.until(lambda: any(words in each.description for each in self.matches(name, within=self.canvas)),
                   f"{name}: {words}")

    def pictures(self, color):
        self.until(lambda: color_at(self.window, *self.point(self.find("Game"))) == color, f"the game to be {color}")

    def enter(self, entry, line):
        self.click(self.find(entry, "text"))
        self.wait_for_focus(entry, "text")
        self.type(line)
        self.keys("Return")

    def start(self):
        self.keys("F5")
        self.wait_for_focus("Game")

    def select(self, title):
        self.keys("F4", "f")
        self.steady(title, "list item")
        self.click(self.title_of(title))
        self.find(title, "label", self.find("Inspector"))


def test_breakpoint_and_step():
    rules = """var total = 0
               function double(n: number): number { print("in"); return n * 2 }
               on tick { let t = Time.tick; total = double(t); wait(0.05) }"""
    with Debugger({"main.flow": rules}) as editor:
        editor.select("Remember t")
        editor.keys("shift+b")
        editor.focus_window("Breakpoint Condition")
        editor.fill("Condition", "Time.tick == 7")
        editor.wait_until_gone("Condition", "text")
        editor.focus_window("Game")
        editor.shows("Remember t", "breakpoint")
        editor.quit()
    assert sorted(path.name for path in editor.folder.iterdir()) == ["main.flow", "main.scene.json"]

    with Debugger(home=editor.home) as editor:
        editor.start()
        assert editor.state("Stopped inside") == 7
        editor.shows("Remember t", "stopped here")
        editor.lists("Values", "total", "12")
        editor.lists("Runs", "Waiting", "Hero › Wait")
        editor.keys("F10")
        editor.lists("Values", "Locals", "t", "7")
        editor.enter("New Watch", "t * 100 + total")
        editor.lists("Values", "t * 100 + total", "712")
        editor.keys("F11")
        editor.lists("Values", "Locals", "n", "7")
        editor.lists("Runs", "Call Stack", "Double", "Hero › main", "Double", "Hero › main")
        editor.press("Step Out")
        editor.lists("Runs", "Call Stack", "Set total")
        editor.shows("Double, Result output", "last gave 14")
        editor.keys("F10")
        editor.lists("Values", "total", "14")
        editor.keys("F7")
        assert editor.state("Paused") == 7
        editor.keys("F6", "alt+2")
        editor.until(lambda: any(re.fullmatch(r"×\d\d+ · main › Print", row) for row in editor.rows("Console Output")),
                     "the game to go on, and its lines to fold")
        editor.click(editor.find("in", "label", editor.find("Console Output")))
        editor.find("Print", "label", editor.find("Inspector"))
        editor.quit()


def test_edit_while_playing():
    rules = 'var count = 0\non tick { print("%s {count}") }\non start { wait(1000); print(%s) }'
    art = '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><path fill="%s" d="M0 0h8v8H0z"/></svg>'
    scene = {"objects": [{**scene_with()["objects"][0],
                          "components": {"spriteRenderer": {"assetLibraryId": "art.svg"}, "main": {}}}]}
    with Debugger({"main.flow": rules % ("old", 1), "art.svg": art % "#00f", "main.scene.json": scene}) as editor:
        editor.play("old 0")
        editor.enter("Formula or Action", "count = 6 * 7")
        editor.lists("Console Output", "old 42")
        (editor.folder / "main.flow").write_text(rules % ("new", 2))
        editor.lists("Console Output", "new 42")
        editor.find(lambda name: "wait" in name.lower() and "changed" in name, "label", editor.find("Console Output"))
        editor.find("No Problems")

        (editor.folder / "main.flow").write_text(rules % ("bad", "nonsense"))
        editor.find("Errors keep your edits out of the game")
        with open(editor.folder / "large.bin", "wb") as large:
            large.truncate(40 << 20)  # From here on the project is built on another thread.
        (editor.folder / "main.flow").write_text(rules % ("mended", 2))
        editor.lists("Console Output", "mended 42")
        editor.wait_until_gone("Errors keep your edits out of the game")
        assert not editor.count("bad 42")

        editor.pictures(BLUE)
        editor.keys("F6")
        (editor.folder / "art.svg").write_text(art % "#f00")
        editor.pictures(RED)
        editor.click(editor.find("Hero", "label", editor.find("Objects in Play")))
        editor.click(editor.find("X", "text", editor.find("Inspector")))
        editor.fill("X", "5000")
        editor.until(lambda: color_at(editor.window, *editor.point(editor.find("Game"))) != RED, "Hero to leave")
        editor.lists("Inspector", "X", "5000 px")
        editor.keys("ctrl+z")
        editor.pictures(RED)
        editor.quit()


def test_scrubbing_why_and_resuming():
    rules = """var ticks = 0
               var turns = 0
               on tick { ticks += 1 }
               when ticks == 20 { turns += 1; self.shape2d.fillColor = #0000ff }
               when ticks == 40 { quit() }
               on Input.pressed("jump") { print("never") }"""
    with Debugger({"main.flow": rules, "main.scene.json": scene_with(main={})}) as editor:
        editor.keys("alt+5")
        editor.start()
        editor.find("The game has ended")
        editor.pictures(BLUE)
        editor.click(editor.point(editor.find("Tick"), 0.15, 0.05))
        tick = editor.state("Looking back")
        assert 0 < tick < 20
        editor.pictures(RED)
        editor.lists("Inspector", "Ticks", str(tick), "Turns", "0")
        editor.keys("End")
        editor.pictures(BLUE)

        editor.keys("alt+3")
        editor.lists("Declarations", "turns", "1")
        editor.click(editor.find_nth(1, "Why?", "push button", editor.find("Declarations")))
        editor.press("Go to Tick")
        assert editor.state("Looking back") == 20
        editor.shows("Set turns", "ran in this tick")
        editor.keys("shift+F7")
        editor.lists("Declarations", "turns", "0")
        editor.pictures(RED)
        editor.until(lambda: "ran" not in editor.find("Set turns", "list item", editor.canvas).description, "quiet")

        (editor.folder / "main.flow").write_text(rules.replace("#0000ff", "#00ff00"))
        editor.find("main.flow was changed outside")
        editor.click(editor.find("Resume from Here", "push button", editor.find("State of Play")))
        editor.pictures(GREEN)
        editor.find("The game has ended")
        editor.lists("Declarations", "ticks", "40")
        editor.lists("Declarations", "turns", "1")

        editor.select("On Action Pressed")
        editor.keys("y")
        editor.find(lambda name: name.startswith("Nothing is missing"), "label", editor.find("Answer"))
        editor.quit()


def test_spawned_objects_and_the_profiler():
    prefab = {"object": {"id": "bee", "name": "Bee", "width": 300, "height": 300,
                         "components": {"shape2d": {"fillColor": "#0000ff"}, "bee": {}}}}
    files = {"main.flow": 'on start { spawn("bee.prefab.json", 150, 150); spawn("bee.prefab.json", 512, 360) }',
             "bee.flow": "var home = 0\non start { home = self.x }\n"
                         "on tick { for i from 1 to 1000 { self.rotation = 0 } }",
             "bee.prefab.json": prefab, "main.scene.json": scene_with(main={})}
    with Debugger(files) as editor:
        editor.keys("alt+6")
        editor.start()
        editor.lists("Objects in Play", "Hero", "Bee", "Bee")
        editor.until(lambda: editor.top_row("Costs").startswith("bee › "), "the dearest node")
        editor.press("Graphs")
        editor.until(lambda: editor.top_row("Costs") == "bee", "the dearest graph")
        editor.keys("alt+2")
        with editor.holding("ctrl"):
            editor.click(editor.find("Game"))
        editor.find("Graph bee")
        editor.lists("Inspector", "X", "512 px")
        editor.find("2 of 2")
        editor.press("Object to Watch")
        editor.pick("Search Objects", "bee", "Bee")
        editor.lists("Inspector", "X", "150 px")
        editor.enter("Formula or Action", "home + 1")
        editor.lists("Console Output", "home + 1", "151")
        editor.enter("Formula or Action", "destroy(self)")
        editor.until(lambda: editor.rows("Objects in Play") == ["Hero", "Bee"], "one to go")
        editor.quit()


def test_outline_names_the_scene_in_play():
    files = {"main.flow": 'on start { Scene.change("cave.scene.json") }', "main.scene.json": scene_with(main={}),
             "cave.scene.json": {"objects": [{"id": "Bat"}]}}
    with Debugger(files) as editor:
        editor.start()
        editor.lists("Objects in Play", "Bat")
        editor.find("cave", "label", editor.find("Outline"))
        editor.keys("F5")
        editor.find("main", "label", editor.find("Outline"))
        editor.quit()


def test_two_players():
    rules = """on Network.playerJoined(player) { Network.setOwner(self, player); print("%s {player}") }
               when self.x > 540 { print("walked") }"""
    scene = scene_with(main={}, view={}, networkOwner={}, topDownController={"controlledBy": "network"})
    files = {"main.flow": rules % "welcome", "main.scene.json": scene,
             "view.flow": 'local\non Network.connected { print("in as {Network.localPlayer}") }'}
    with Debugger(files) as editor:
        editor.keys("alt+2")
        editor.pick_from_menu(editor.find("Play Together", "push button"), 0)
        console = editor.find("Console Output")
        editor.find("Player 2: in as 2", "label", console)
        editor.click(editor.find("Game of Player 2"))
        editor.wait_for_focus("Game of Player 2")
        with editor.holding("Right"):
            editor.find("walked", "label", console)

        (editor.folder / "main.flow").write_text(rules % "again")
        editor.find("again 2", "label", console)
        editor.keys("F5")
        editor.wait_until_gone("Game of Player 2")
        editor.quit()


def test_a_machine_stops_and_has_a_past():
    brain = "var laps = 0\nmachine { state Idle { to Alert after 0.2 }\n state Alert { enter { laps += 1 } } }"
    scene = scene_with(aiBrain={"behavior": "mind.brain"})
    with Debugger({"mind.brain": brain, "main.scene.json": scene}, graph=None) as editor:
        editor.click(editor.find("mind", "label", editor.find("Library")))
        editor.keys("Return")
        editor.canvas = editor.find("Graph mind")
        editor.select("Alert")
        editor.keys("b", "alt+5")
        editor.start()
        tick = editor.state("Stopped inside")
        assert tick == 13  # The brain first runs in tick 1, and 0.2 s is 12 more.
        editor.shows("Alert", "stopped here")
        editor.keys("F7")
        editor.lists("Brain in Play", "laps", "1")
        editor.lists("What Happened", "Hero › Alert")
        editor.click(editor.find("Hero › Idle", "label", editor.find("What Happened")))
        assert editor.state("Looking back") == 1
        editor.lists("Brain in Play", "Active", "Idle")
        editor.lists("Brain in Play", "laps", "0")
        editor.shows("Idle", "Active")
        editor.quit()


run_all(globals(), sys.argv[3:])
