#!/usr/bin/python3
"""Usage: on-desktop test-window.py RUNNEL RUNNEL-CLI [TEST]... Plays a menu, a drag and a selection box."""
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "gui"))
from driver import extents, run_all  # noqa: E402
from editor import Editor  # noqa: E402


def thing(name, x, y, side=60, **components):
    shape = {"shape": "ellipse", "collisionEnabled": False}
    return {"id": name, "x": x, "y": y, "width": side, "height": side, "components": {"shape2d": shape, **components}}


# The camera shows the world at twice its size, around the origin.
SCENE = {"objects": [
    {"id": "eye", "components": {"scene_camera": {"zoom": 2, "playerFit": "contain"}, "selectionBox": {}, "main": {}}},
    thing("card", -150, -100, draggable={}),
    thing("slot", 150, -100, dropZone={"radius": 40, "snap": True}),
    thing("ann", -100, 100, selectable={}),
    thing("bob", 0, 100, selectable={}),
    thing("cat", 180, 100, selectable={}),
    {"id": "start", "width": 300, "height": 100, "components": {
        "uiElement": {"anchor": "center", "interactive": True, "modal": True}, "uiButton": {"label": "Start"}}},
]}
GRAPH = """
on start { print("ready") }
on uiButton.clicked of find("start") { find("start").visible = false; print("started") }
on dropZone.droppedOn(otherId) of find("slot") { print("{otherId} at {round(otherId.x)}") }
on selectionBox.selectionChanged(ids) { print("selected {ids}") }
on selectionBox.commandIssued(targetId, count) { print("{count} sent to {targetId}") }
"""


def test_a_menu_a_drag_and_a_box():
    with Editor({"main.scene.json": SCENE, "main.flow": GRAPH}, graph=None) as editor:
        editor.play("ready")
        game, console = editor.find("Game"), editor.find("Console Output")
        middle, size = editor.point(game), extents(game)[2:]
        zoom = 2 * min(size[0] / 1024, size[1] / 720)

        def at(x, y):
            return round(middle[0] + x * zoom), round(middle[1] + y * zoom)

        def says(line):
            editor.find(line, "label", console)

        editor.click(middle)
        says("started")
        editor.drag(at(-150, -100), at(140, -90))
        says("card at 150")
        editor.drag(at(-200, 20), at(60, 160))
        says("selected [ann, bob]")
        editor.click(at(180, 100), button=3)
        says("2 sent to cat")
        editor.keys("ctrl+1", "Escape")
        says("selected []")
        editor.click(at(180, 100))
        says("selected [cat]")
        editor.keys("shift+1")
        says("selected [ann, bob, cat]")
        editor.quit()


run_all(globals(), sys.argv[3:])
