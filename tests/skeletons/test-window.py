#!/usr/bin/python3
"""Usage: on-desktop test-window.py RUNNEL RUNNEL-CLI [TEST]... Marks a ragdoll's physics bones."""
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "gui"))
from driver import run_all  # noqa: E402
from editor import Editor  # noqa: E402

RIG = {"skeleton": {"spine": "4.2"},
       "bones": [{"name": "arm", "length": 100}, {"name": "hand", "parent": "arm", "x": 100}]}
SCENE = {"objects": [{"id": "Hero", "components": {"ragdoll": {}, "skeleton": {"source": "rig.json"}}}]}


def test_marking():
    with Editor({"main.scene.json": SCENE, "rig.json": RIG}, graph=None) as editor:
        editor.click(editor.find("Hero", "label", editor.find("Outline")))
        editor.press("Mark Physics Bones", editor.find("Inspector"))
        editor.focus_window("^Physics Bones$")
        window = editor.find("Physics Bones", "frame")
        editor.click(editor.point(editor.find("Skeleton", within=window)))
        editor.find("Unmark arm", "push button", window)
        editor.press("Mark hand", window)
        editor.find("Unmark hand", "push button", window)
        editor.keys("ctrl+z")
        editor.find("Mark hand", "push button", window)
        editor.keys("Escape")
        editor.wait_until_gone("Physics Bones", "frame")
        editor.focus_window("Game")
        expected = {"bones": [{"bone": "arm", "low": -45, "high": 45}]}
        editor.save("main.scene.json", lambda scene: scene["objects"][0]["components"]["ragdoll"] == expected)
        editor.press("Undo")
        editor.save("main.scene.json", lambda scene: not scene["objects"][0]["components"]["ragdoll"])


run_all(globals(), sys.argv[3:])
