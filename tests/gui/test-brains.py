#!/usr/bin/python3
"""Usage: on-desktop test-brains.py RUNNEL RUNNEL-CLI [TEST]... Builds brains as a designer does, and watches them."""
import subprocess
import sys

from driver import run_all
from editor import CLI, Editor, cli

SCENE = {"objects": [{"id": "hero", "name": "Hero", "components": {"aiBrain": {"behavior": "mind.brain"}}}]}


class BrainEditor(Editor):
    """Has the brain called mind open, which Hero runs."""

    def __init__(self, brain, scene=SCENE):
        super().__init__({"mind.brain.json": brain, "main.scene.json": scene}, graph=None)
        self.point(self.find("mind", "label", self.find("Library")))
        self.keys("ctrl+f")
        self.pick("Search Project", "mind.brain", "mind.brain.json")
        self.canvas = self.find("Graph mind")
        self.wait_for_focus("Graph mind")

    def add(self, words, title):
        self.wait_for_focus("Graph mind")
        self.keys("space")
        self.pick("Search Nodes", words, title)
        self.wait_for_focus("Graph mind")

    def header_of(self, name):
        self.steady(name, "list item")
        x, y = self.point(self.find(name, "list item", self.canvas), down=0)
        return x, y + 12

    def shows(self, name, words):
        self.until(lambda: words in self.find(name, "list item", self.canvas).description, f"{name}: {words}")

    def lists(self, *lines):
        for line in lines:
            self.find(line, "label", self.find("Brain in Play"))

    def saved_text(self, condition):
        """Saves until the brain, as text on one line, is as wanted."""
        def text():
            subprocess.run([CLI, "convert", self.folder / "mind.brain.json", self.home / "seen.brain"])
            return " ".join((self.home / "seen.brain").read_text().split())
        self.keys("ctrl+s")
        try:
            self.until(lambda: condition in text(), condition)
        except AssertionError as error:
            raise type(error)(f"It is: {text()}") from error


def part(key, kind, parent=None, subject=None, **rest):
    return {"id": key, "type": kind, **({"subject": subject} if subject else {}),
            **({"parent": parent} if parent else {}), **rest}


def test_building_a_tree_and_watching_it():
    brain = {"declarations": [{"variable": "alert", "type": "bool"}], "nodes": [part("root", "tree")]}
    with BrainEditor(brain) as editor:
        editor.click(editor.drawn("Tree, Add Child"))
        editor.pick("Search Nodes", "reactive selector", "Reactive Selector")
        editor.add("wait", "Wait")
        editor.add("check", "Check")
        editor.keys("Return")
        editor.wait_for_focus("Check, Condition")
        editor.keys("Return")
        editor.fill("Condition", "alert")
        editor.wait_for_focus("Graph mind")
        editor.keys("Escape", "w")
        editor.pick("Put Under", "sequence", "Sequence")
        editor.add("task", "Task")

        editor.double_click(editor.header_of("Task"))
        pin = editor.steady("Task, Run output")
        editor.drag(pin, (pin[0] + 100, pin[1]))
        editor.pick("Search Nodes", "print", "Print")
        editor.click(editor.steady("Print, Text value"))
        editor.fill("Text", "seen")
        editor.press("Back to Tree")
        editor.says("Task, Run value", "Print")

        editor.shows("Sequence", "priority 2")
        start, wait = editor.header_of("Sequence"), editor.header_of("Wait")
        editor.drag(start, (wait[0] - 60, wait[1]))
        editor.shows("Sequence", "priority 1")
        editor.saved_text('reactiveSelector { sequence { check alert task { print("seen") } } do wait() }')

        editor.keys("F5")
        editor.shows("Wait", "Running")
        editor.shows("Check", "Failed")
        editor.lists("Blackboard", "alert", "false")
        editor.press("Stop")
        editor.says("Wait", "Flow, priority 2, in Reactive Selector")
        editor.quit()


def test_building_a_machine_and_watching_it():
    brain = {"declarations": [{"variable": "ready", "type": "bool"}],
             "nodes": [part("root", "machine"), part("idle", "machine.state", "root", "Idle")]}
    with BrainEditor(brain) as editor:
        handle = editor.steady("Idle, Add Transition")
        editor.drag(handle, (handle[0] + 200, handle[1] - 20))
        editor.fill("Name", "Walk")
        editor.click(editor.steady("Idle to Walk"))
        editor.click(editor.find("After", "text"))
        editor.fill("After", "0.25")
        editor.shows("Idle to Walk", "after 0.25 s")

        editor.double_click(editor.point(editor.canvas, 0.15, 0.6))
        editor.fill("Name", "Awake")
        editor.drag(editor.header_of("Walk"), editor.header_of("Awake"))
        editor.shows("Walk", "in Awake")
        editor.keys("w")
        editor.pick("Transition To", "idle", "Idle")
        editor.click(editor.find("When", "text"))
        editor.fill("When", "ready")
        editor.saved_text("state Idle { to Walk after 0.25 } state Awake { state Walk { to Idle when ready } }")

        editor.keys("F5")
        editor.shows("Walk", "Active")
        editor.shows("Awake", "Active")
        editor.lists("Walk → Idle", "Idle → Walk", "after 0.25 s", lambda line: "condition" in line)
        editor.shows("Walk to Idle", "condition")

        editor.press("Stop")
        editor.wait_until_gone("Ways Out")
        editor.drag(editor.header_of("Walk"), editor.point(editor.canvas, 0.85, 0.5))
        editor.says("Walk", "")
        editor.keys("ctrl+d")
        editor.until(lambda: editor.header_of("Walk2")[1] > editor.header_of("Walk")[1], "a copy under it")
        assert editor.header_of("Walk2")[0] - editor.header_of("Walk")[0] in range(-8, 16)
        editor.drag(editor.steady("Idle to Walk"), editor.header_of("Walk2"))
        editor.saved_text("state Idle { to Walk2 after 0.25 } state Awake {")
        editor.quit()


def test_keys_paste_extract_and_problems():
    nodes = [part("root", "tree"), part("all", "tree.sequence", "root"),
             part("say", "call", "all", "Debug.print", values={"text": "a"}), part("job", "tree.task", "all"),
             part("bad", "call", None, "Debug.print", formulas={"text": "nobody"})]
    with BrainEditor({"nodes": nodes, "wires": [["job", ">then", "bad", ">"]]}) as editor:
        editor.shows("Task", "nobody")
        editor.click(editor.find(lambda name: "nobody" in name, "label", editor.find("Problem List")))
        editor.click(editor.steady("Print, Text value"))
        editor.fill("Text", '"b"')
        editor.wait_for_focus("Graph mind")
        editor.keys("Escape")
        editor.find("Sequence", "list item", editor.canvas)

        editor.keys("ctrl+c", "ctrl+Left", "Right", "ctrl+v")
        editor.saved_text('sequence { task { print("b") } do print("a") task { print("b") } }')
        editor.keys("ctrl+Up", "Left", "ctrl+g")
        editor.saved_text('tree { subtree "subtree.brain" task')
        assert cli("run", editor.folder, "--ticks", "1") == ["b", "a", "b"]
        editor.keys("F12")
        editor.find("Sequence", "list item", editor.find("Graph subtree"))
        editor.keys("ctrl+z")
        editor.wait_until_gone("Graph subtree")
        editor.saved_text("tree { sequence {")
        assert not (editor.folder / "subtree.brain.json").exists()
        editor.quit()


def test_a_new_guard_walks():
    with BrainEditor({"nodes": [part("root", "tree")]}) as editor:
        editor.click(editor.find("Hero", "label"))
        editor.find("Add Component", "push button")
        editor.pick_from_menu(editor.find("Add to Library", within=editor.find("Library")), 3)
        editor.focus_window("New Guard Brain")
        editor.wait_for_focus(lambda name: True, "text")
        editor.keys("Return")
        editor.find("Graph guard")
        editor.focus_window("Game")
        editor.canvas = editor.find("Graph guard")
        editor.press("Add to Hero")
        editor.wait_until_gone("Add to Hero")
        editor.keys("F5")
        editor.shows("Patrol", "Active")
        editor.lists("Patrol → Chase", "Walk To")
        editor.save("guard.brain.json", lambda brain: brain["nodes"])
        editor.quit()


def test_a_damaged_brain_can_be_looked_at_and_edited():
    nodes = [part("root", "machine"), part("a", "machine.state", "b", "A"), part("b", "machine.state", "a", "<b>"),
             part("far", "machine.state", "root", x=1e300, y=-1e300, order="x"), part("lost", "tree.task", "gone"),
             part("t", "machine.transition", "far", to="t"), part("u", "machine.transition"),
             part("v", "machine.transition", "t", to="a"), part("odd", "fromTheFuture", "a", name=7),
             part("tree", "tree", "a"), part("inner", "machine", "tree"), part("leaf", "call", "inner", "x.y")]
    with BrainEditor({"nodes": nodes}) as editor:
        editor.keys("t", "ctrl+a", "ctrl+d", "ctrl+Down", "Escape", "Right", "Down", "o", "Escape", "ctrl+a", "Delete")
        editor.save("mind.brain.json", lambda brain: len(brain["nodes"]) == 1)
        editor.keys(*["ctrl+z"] * 5)
        editor.save("mind.brain.json", lambda brain: brain["nodes"] == nodes)
        editor.quit()


run_all(globals(), sys.argv[3:])
