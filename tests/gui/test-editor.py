#!/usr/bin/python3
"""Usage: on-desktop test-editor.py RUNNEL RUNNEL-CLI [TEST]... Uses the editor as a designer does."""
import math
import os
import subprocess
import sys
from pathlib import Path

import pyatspi
from driver import extents, is_in, run_all, xdotool
from editor import RUNNEL, START, Editor, cli, node


def test_a_new_rule_in_coins_takes_effect():
    with Editor() as editor:
        editor.click(editor.find("Coins", "list item"))
        editor.folder = Path.home() / "Runnel" / "Coins"
        editor.click(editor.find("coin", "label", editor.find("Library")))
        editor.canvas = editor.find("Graph coin")

        exit_pin = editor.drawn("Play Sound, Run output")
        editor.click((exit_pin[0] + 90, exit_pin[1]), button=3)
        editor.pick("Search Nodes", "print", "Print")
        editor.find("1 Problem")
        editor.drag(editor.drawn("Play Sound, Run output"), editor.drawn("Print, Run input"))
        editor.says("Play Sound, Run output", "Wired to Print")
        editor.click(editor.drawn(lambda name: name.startswith("Print") and name.endswith(" value")))
        editor.fill("Text", "Got {points} <coin>")
        editor.find("No Problems")
        editor.save("rules/coin.flow.json", lambda graph: graph["wires"][-1][2] == graph["nodes"][-1]["id"]
                    and graph["nodes"][-1]["formulas"] == {"text": '"Got {points} <coin>"'})

        editor.play()
        with editor.holding("Right"):
            editor.find("Got 10 <coin>", "label")
        editor.quit()


def test_a_wire_dropped_on_nothing_and_undo():
    with Editor({"main.flow.json": {"nodes": [START]}}) as editor:
        before = (editor.folder / "main.flow.json").read_bytes()
        exit_pin = editor.drawn("On Start, Run output")
        editor.drag(exit_pin, (exit_pin[0] + 120, exit_pin[1]))
        editor.pick("Search Nodes", "if", "Branch")
        editor.says("On Start, Run output", "Wired to Branch")

        editor.drag(editor.drawn("On Start, Target input"), editor.drawn("Branch, Condition input"))
        editor.find(lambda name: name.startswith("A wire goes from"), "label")
        editor.click(editor.drawn("Branch, Condition value"))
        editor.says("Branch, Condition value", "Yes")
        title = editor.title_of("Branch")
        editor.drag(title, (title[0] + 80, title[1] + 80))
        editor.until(lambda: editor.title_of("Branch") == (title[0] + 80, title[1] + 80), "the node to move")

        editor.pick_from_menu(editor.find("Graph Menu"), -1)
        editor.says("On Start", "Object, Run: unset → a wire to Branch")
        editor.keys("Escape", "ctrl+z")
        editor.until(lambda: editor.title_of("Branch") == title, "the node to move back")
        editor.keys("ctrl+z")
        editor.says("Branch, Condition value", "No")
        editor.keys("ctrl+z")
        editor.wait_until_gone("Branch", within=editor.canvas)
        editor.keys("ctrl+s")
        editor.quit()
        assert (editor.folder / "main.flow.json").read_bytes() == before


def test_a_graph_by_keyboard_alone():
    with Editor({"main.flow.json": {}}) as editor:
        editor.keys("space")
        editor.pick("Search Nodes", "on start", "On Start")
        editor.wait_for_focus("Graph main")
        editor.keys("Return", "Right")
        editor.wait_for_focus("On Start, Run output")
        editor.keys("space")
        editor.pick("Search Nodes", "print", "Print")
        editor.wait_for_focus("Graph main")
        editor.keys("Return", "Down")
        editor.wait_for_focus("Print, Text input")
        editor.keys("Return")
        editor.fill("Text", "=6 * 7")
        editor.says("Print, Text value", "6 * 7")
        editor.keys("alt+2", "F5")
        editor.find("42", "label")
        editor.keys("ctrl+s")
        editor.quit()


COUNTING = {
    "declarations": [{"property": "score", "type": "number", "default": 3}],
    "nodes": [START, node("say", "call", "Debug.print", 240, formulas={"text": "score + 1"})],
    "wires": [["start", ">then", "say", ">"]],
}


def test_paste_collapse_and_rename():
    with Editor({"main.flow.json": COUNTING}) as editor:
        editor.click(editor.title_of("Print"))
        editor.keys("ctrl+g")
        editor.fill("Name", "announce")
        editor.says("On Start, Run output", "Wired to Announce")

        editor.press("Variables")
        editor.click(editor.find("score", "label", editor.find("Declarations")))
        editor.find("Starts As", "text")
        editor.keys("F2")
        editor.fill("Name", "points")
        editor.find("points", "label", editor.find("Declarations"))

        editor.click(editor.title_of("On Start"))
        editor.keys("shift+Right", "ctrl+c")
        editor.move(editor.point(editor.canvas, 0.55, 0.15))
        editor.keys("ctrl+v")
        editor.until(lambda: editor.count("On Start", within=editor.canvas) == 2, "the copy")
        editor.save("main.flow.json", lambda graph: len(graph["nodes"]) == 6
                    and graph["nodes"][1]["formulas"] == {"text": "points + 1"})
        editor.play("4")
        editor.find("×2 · main › Print", "label", editor.find("Console Output"))
        editor.quit()


def test_paste_across_windows():
    with Editor({"main.flow.json": COUNTING}) as editor:
        editor.keys("ctrl+a", "ctrl+c")
        editor.find("2 Nodes")
        editor.folder = editor.home / "Other"
        editor.folder.mkdir()
        (editor.folder / "other.flow.json").write_text("{}")
        subprocess.run([RUNNEL, editor.folder / "other.flow.json"], check=True)
        editor.focus_window("other")
        editor.wait_for_focus("Graph other")
        editor.keys("ctrl+v")
        editor.find("Print", "list item", editor.find("Graph other"))
        editor.save("other.flow.json", lambda graph: graph["wires"])
        assert cli("run", editor.folder / "other.flow.json") == ["4"]


def test_align_dragging_a_field_and_the_wheel():
    nodes = [START, node("a", "branch", x=200, y=48), node("b", "once", x=408, y=96)]
    with Editor({"main.flow.json": {**COUNTING, "nodes": nodes, "wires": []}}) as editor:
        def is_saved_at(*places):
            editor.save("main.flow.json", lambda graph: tuple((n["x"], n["y"]) for n in graph["nodes"]) == places)

        def width():
            return extents(editor.find("Branch", "list item", editor.canvas))[2]

        label = editor.point(editor.find("Score", "label", editor.find("Inspector")))
        editor.drag_and_drop(label, editor.point(editor.canvas, 0.1, 0.7))
        editor.wait_for_focus("Search Nodes")
        assert not is_in(editor.find("Undo", "push button"), pyatspi.STATE_SENSITIVE)
        editor.pick("Search Nodes", "set", "Set Score")
        editor.find("Set Score", "list item", editor.canvas)
        editor.keys("ctrl+z")
        editor.wait_until_gone("Set Score", within=editor.canvas)

        editor.keys("ctrl+a", "shift+w")
        is_saved_at((0, 0), (200, 0), (408, 0))
        editor.keys("ctrl+z", "Escape", "ctrl+a", "shift+a")
        is_saved_at((0, 0), (0, 88), (0, 200))

        editor.until(lambda: editor.title_of("Branch")[0] < editor.drawn("On Start, Run output")[0], "the new places")
        # A tilt of the wheel pans, as two fingers on a touchpad do. A turn zooms about the pointer.
        pin, before = editor.drawn("Branch, Run input"), width()
        editor.click(pin, button=6)
        editor.until(lambda: editor.drawn("Branch, Run input") == (pin[0] + 60, pin[1]), "the view to pan")
        editor.click((pin[0] + 60, pin[1]), button=4)
        editor.until(lambda: width() > before * 1.15, "the view to zoom")
        assert math.dist(editor.drawn("Branch, Run input"), (pin[0] + 60, pin[1])) < 3

        # Where the handle of a hidden pane was, the canvas must get the pointer.
        x, y = editor.point(editor.find("Graphs"), 0.7, 0)
        editor.keys("F8")
        editor.until(lambda: editor.point(editor.canvas, down=0)[1] < y - 50, "the stage to go")
        editor.double_click((x, y - 1))
        editor.pick("Search Nodes", "print", "Print")
        editor.keys("F8")
        editor.until(lambda: editor.point(editor.find("Graphs"), 0.7, 0) == (x, y), "the stage to come back")
        editor.drag((x, y - 1), (x, y - 41))
        editor.until(lambda: editor.point(editor.find("Graphs"), 0.7, 0)[1] < y - 20, "its handle to move")
        editor.save("main.flow.json", lambda graph: len(graph["nodes"]) == 4)
        editor.quit()


def test_the_inspector_and_the_stage():
    with Editor({"main.flow.json": COUNTING}) as editor:
        def hero(condition):
            editor.save("main.scene.json", lambda scene: condition(scene["objects"][0]))

        editor.click(editor.find("Score", "text"))
        editor.fill("Score", "41")
        editor.click(editor.find("X", "text"))
        editor.fill("X", "512")
        editor.click(editor.find("Y", "text"))
        editor.keys("ctrl+a")
        editor.type("360")
        hero(lambda hero: (hero["x"], hero["y"], hero["components"]) == (512, 360, {"main": {"score": 41}}))

        middle = editor.point(editor.find("Stage"))
        editor.drag(middle, (middle[0] + 40, middle[1]))
        hero(lambda hero: hero["x"] > 600 and hero["y"] == 360)
        editor.keys("ctrl+z")
        hero(lambda hero: hero["x"] == 512)

        editor.press("Add Component")
        editor.pick("Search Components", "health", "Health")
        hero(lambda hero: list(hero["components"]) == ["main", "health"])
        editor.play("42")
        editor.quit()


def test_what_a_node_refers_to_and_what_uses_it():
    graph = {"declarations": COUNTING["declarations"][:1],
             "nodes": [node("read", "get", "score"), node("hurt", "call", "health.damage", x=240)]}
    bee = {"id": "bee", "children": [{"id": "wing", "name": "Wing", "components": {"main": {}}}]}
    instance = {"id": "b", "prefab": "bee.prefab.json", "overrides": {"wing": {"components": {"main": {"score": 1}}}}}
    scene = {"objects": [{"id": "hero", "components": {"main": {}, "health": {}}}, instance]}
    with Editor({"main.flow.json": graph, "main.scene.json": scene, "bee.prefab.json": {"object": bee},
                 "count.timeline.json": {"tracks": [{"field": "main.score"}]}}) as editor:
        editor.click(editor.title_of("Damage"))
        editor.click(editor.find("Health › Damage", "label", editor.find("Inspector")))
        editor.pick("Refers To", "heal", "Heal", "entry")
        editor.find("Health › Heal", "label", editor.find("Inspector"))

        editor.press("Variables")
        editor.click(editor.find("score", "label", editor.find("Declarations")))
        editor.press("Find Uses")
        editor.find("count.timeline.json", "label")
        editor.pick("Uses of score", "bee", "bee")
        editor.save("main.flow.json", lambda saved: saved["nodes"][1]["subject"] == "health.heal")
        editor.quit()


def test_every_kind_of_declaration():
    with Editor({"main.flow.json": {}}) as editor:
        editor.press("Variables")
        kinds = ["Variable", "Property", "Message", "Record", "Enum", "Function"]
        for kind in kinds:
            editor.press(f"Add {kind}")
            editor.find(f"Delete {kind}", "push button")
            editor.fill("Name", f"a{kind}")
            editor.find(f"a{kind}", "label", editor.find("Declarations"))
        editor.press("Add Result")
        editor.find("Remove Result 1")
        editor.press("Add Parameter")
        editor.find("Remove Parameter 1")
        editor.save("main.flow.json", lambda graph: [next(iter(each.items())) for each in graph["declarations"]]
                    == [(kind.lower(), f"a{kind}") for kind in kinds]
                    and len(graph["declarations"][-1]["parameters"]) == len(graph["declarations"][-1]["results"]) == 1)
        editor.find("No Problems")
        editor.click(editor.until(lambda: [each for each in editor.matches(bool, "push button")
                                           if "Close Tab" in (each.name, each.description)], "the tab's button")[0])
        editor.find("No Graph Open")
        editor.quit()


def test_pause_step_and_a_fault():
    rules = 'var xs: list<number>\non Input.pressed("jump") { print(xs[5]) }\non tick { print("tick {Time.tick}") }'
    with Editor({"main.flow": rules}) as editor:
        def ticks_since_fault():
            lines = [label.name for label in editor.matches(bool, "label", editor.find("Console Output"))]
            return [int(line.split()[1]) for line in lines[lines.index("main › Item"):] if line.startswith("tick ")]

        editor.play()
        editor.keys("F6")
        editor.wait_until_pressed("Pause")
        editor.keys("space", "F7")
        editor.find("1 Problem")
        editor.until(lambda: "5" in editor.find("Item", "list item", editor.canvas).description, "a fault to show")
        tick, = editor.until(ticks_since_fault, "the fault in the console")
        editor.keys("F7", "F7")
        editor.until(lambda: ticks_since_fault() == [tick, tick + 1, tick + 2], "two more ticks")
        editor.quit()


def test_text_converts_and_unsaved_work_is_kept():
    with Editor({"main.flow": 'on start { print("a"); print("b") }'}) as editor:
        editor.click(editor.title_of("Print"))
        editor.keys("Delete")
        editor.answer("Convert to a Graph File?", "Cancel")
        assert sorted(os.listdir(editor.folder)) == ["main.flow", "main.scene.json"]

        editor.wait_for_focus("Graph main")
        editor.keys("Delete")
        editor.answer("Convert to a Graph File?", "Convert")
        editor.until(lambda: editor.count("Print", within=editor.canvas) == 1, "the edit to be made")
        editor.keys("ctrl+w")
        editor.answer("Save Changes?", "Save", is_last=True)
        assert editor.wait_for_exit() == 0
        assert sorted(os.listdir(editor.folder)) == ["main.flow.json", "main.flow~", "main.scene.json"]
        assert [each.get("values") for each in editor.read("main.flow.json")["nodes"]] == [None, {"text": "b"}]


def test_broken_files_are_named_and_left_alone():
    bad = {"broken.flow.json": '{\n "nodes": [ oops', "later.scene.json": '{"format": 99}'}
    with Editor({"main.flow.json": COUNTING, **bad}) as editor:
        problems = editor.find("Problem List")
        editor.find("broken.flow.json:2", "label", problems)
        editor.find(lambda name: "99" in name, "label", problems)
        editor.press("Play")
        editor.find("The game has errors to mend first", "label")
        editor.click(editor.title_of("Print"))
        editor.keys("Delete")
        editor.save("main.flow.json", lambda graph: len(graph["nodes"]) == 1)
        editor.quit()
        assert {name: (editor.folder / name).read_text() for name in bad} == bad


def test_a_missing_component_a_key_and_the_text_view():
    key = node("key", "on", "Input.keyPressed")
    with Editor({"main.flow.json": {"nodes": [key]}}) as editor:
        editor.click(editor.drawn("On Key Pressed, Key Name value"))
        editor.find("Press a key…", "label")
        editor.keys("k")
        editor.says("On Key Pressed, Key Name value", "“K”")
        exit_pin = editor.drawn("On Key Pressed, Run output")
        editor.drag(exit_pin, (exit_pin[0] + 100, exit_pin[1]))
        editor.pick("Search Nodes", "kill", "Kill")
        notice = editor.find(lambda name: name.startswith("This node needs Health"), "label")
        editor.click(editor.find("Add Health", "label", notice.parent.parent))
        editor.find("No Problems")

        editor.keys("ctrl+t")
        editor.wait_for_focus("Graph as Text")
        editor.keys("ctrl+End")
        editor.type('on health.died { print("gone" }')
        editor.keys("ctrl+t")
        editor.find(lambda name: name.startswith("Line "), "label")
        editor.keys("Left", "Left", "parenright", "ctrl+t")
        editor.says("On Died, Run output", "Wired to Print")
        editor.save("main.flow.json", lambda graph: len(graph["nodes"]) == 4
                    and key.items() <= graph["nodes"][0].items())
        editor.play()
        editor.keys("k")
        editor.find("gone", "label")
        editor.quit()


def test_odd_files_can_be_looked_at_and_edited():
    nodes = [START, node("far", "call", "Debug.print", 1e300, -1e300, values={"text": "<b>" * 5000, "gone": [[]]}),
             node("new", "fromTheFuture", "<&>", 200, names=7, comment=[1]), node("list", "list", y=120, count="many"),
             node("frame", "frame", width=1e308, height=-5, color=3),
             node("bad", "branch", x=400, values={"condition": {}})]
    wires = [["start", ">then", "new", ">"], ["new", "out", "list", "item9"], ["nobody", "x", "bad", "condition"]]
    declarations = [{"property": "p", "type": "nothing"},
                    {"property": "q", "type": "curve", "default": [[1e308, -1e308]]}]
    objects = [{"id": "hero", "name": 5, "x": "left", "scaleX": 0, "width": 1e300, "groups": 3,
                "components": {"main": {"q": 1}, "<odd>": {"a": 1}, "shape2d": {"fillColor": []}}}]
    files = {"main.flow.json": {"declarations": declarations, "nodes": nodes, "wires": wires},
             "main.scene.json": {"objects": objects, "width": 0}, "caf\udce9.png": "not a picture"}
    with Editor(files) as editor:
        editor.find("Remove <odd>", "push button")
        editor.keys("ctrl+a", "t", "f", "ctrl+d", "Escape", "Right", "Right", "Down", "Return", "Down", "Escape")
        editor.save("main.flow.json", lambda graph: len(graph["nodes"]) == 12 and graph["nodes"][2]["comment"] == [1])
        editor.keys("ctrl+z", "ctrl+z")
        editor.save("main.flow.json", lambda graph: graph == {"format": 1, **files["main.flow.json"]})
        editor.quit()


def test_the_shortcuts_window_opens():
    with Editor() as editor:
        editor.keys("ctrl+question")
        editor.until(lambda: len(xdotool("search", "--onlyvisible", "--pid", editor.process.pid).split()) == 2,
                     "it to show, without a warning")


def test_f1_opens_an_example_that_runs():
    flip = node("flip", "flipFlop", x=320)
    with Editor({"main.flow.json": {"nodes": [START, flip]}}) as editor:
        editor.click(editor.title_of("Flip-Flop"))
        editor.find("Delete Node")
        editor.keys("F1")
        editor.focus_window("^Help$")
        editor.click(editor.find("Run Example", "label"))
        editor.wait_for_focus("Example Game")
        editor.keys("space")
        editor.find("On", "label")
        editor.keys("ctrl+w")
        editor.wait_until_gone("Help Topics")
        editor.focus_window("Game")
        editor.wait_for_focus("Graph main")
        editor.quit()


def test_every_value_editor_has_a_name():
    def is_no_name(name):
        """GTK falls back on the name of a widget's class."""
        return not name or name.startswith(("Gtk", "Adw", "Rn"))

    types = ["number", "bool", "text", "vec2", "color", "object", "asset", "curve", "gradient", "list<number>",
             "map<text>"]
    declarations = [{"property": f"p{index}", "type": kind} for index, kind in enumerate(types)]
    with Editor({"main.flow.json": {**COUNTING, "declarations": COUNTING["declarations"] + declarations}}) as editor:
        editor.find("Add to P10", "push button")
        roles = ["push button", "text", "check box", "slider"]
        inside = editor.find("Inspector")
        nameless = [(role, extents(each)) for role in roles for each in editor.matches(is_no_name, role, inside)]
        assert not nameless, nameless
        editor.quit()


run_all(globals(), sys.argv[3:])
