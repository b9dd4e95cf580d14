#!/usr/bin/python3
"""Usage: on-desktop test-window.py RUNNEL RUNNEL-CLI [TEST]... Edits an effect and a timeline."""
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "gui"))
from driver import color_at, extents, run_all  # noqa: E402
from editor import Editor  # noqa: E402

SCENE = {"objects": [
    {"id": "door", "name": "Door", "x": 512, "y": 360, "width": 200, "height": 200,
     "components": {"animationPlayer": {}, "shape2d": {"fillColor": "#ff0000"}}},
    {"id": "torch", "name": "Torch", "x": 200, "y": 400, "components": {"particleEmitter": {"effect": "explosion"}}},
]}
RED = (255, 0, 0)
# Where frame 0 of the first track is in the sheet, and the room that is left after the last frame.
LEFT, TOP, RIGHT = 186, 37, 16


def put(editor, name, text):
    editor.click(editor.find(name, "text"))
    editor.fill(name, text)


def edit_effect(editor):
    editor.click(editor.find("Torch", "label"))
    editor.press("Edit a Copy")
    editor.click(editor.find("Flash", "label", editor.find("Emitters")))
    editor.until(lambda: editor.text("Burst", "text") == "1", "the flash’s options")
    put(editor, "Burst", "200")
    editor.click(editor.find("Pause Preview"))
    editor.click(editor.find("Restart Preview"))
    # The fireball's 34 and the sparks' 26 come at once too, and the smoke is delayed.
    editor.find("260 particles")
    editor.save("main.scene.json", lambda scene: "effects/explosion.effect.json" in str(scene))
    assert editor.read("effects/explosion.effect.json")["emitters"][3]["burst"] == 200


def edit_timeline(editor):
    def keys_are(*expected):
        path = "animations/Door.timeline.json"
        editor.keys("ctrl+s")
        editor.until((editor.folder / path).exists, "the timeline’s file")
        editor.save(path, lambda file: tuple((k["frame"], k["value"]) for k in file["tracks"][0]["keys"]) == expected)

    editor.click(editor.find("Door", "label"))
    editor.press("New Timeline")
    editor.press("Add Track…")
    editor.pick("Search Fields", "width", "Width")
    sheet = editor.find("Tracks")
    left, top = editor.point(sheet, across=0, down=0)

    def at(frame, y=TOP):
        return round(left + LEFT + (extents(sheet)[2] - LEFT - RIGHT) * frame / 30), top + y

    editor.click(at(30))
    editor.find("Frame 30", "label")
    put(editor, "Value", "800")
    editor.drag(at(30), at(20))
    keys_are((0, 200), (20, 800))

    # Beside the door as it was placed, and inside it at the second key.
    x, y = editor.point(editor.find("Stage"))
    editor.until(lambda: color_at("root", x + 80, y) == RED, "the stage to show the key")
    editor.drag(at(20, 10), at(2, 10))
    editor.until(lambda: editor.text("Value", "text") == "260", "the value a tenth of the way")
    editor.until(lambda: color_at("root", x + 80, y) != RED, "the stage to follow the playhead")
    editor.keys("space")
    editor.find("Frame 30, 1.00 s")
    editor.keys("ctrl+z")
    keys_are((0, 200), (30, 800))
    editor.click(editor.find("Relative", "check box"))
    keys_are((0, 0), (30, 600))
    assert editor.read("main.scene.json")["objects"][0]["width"] == 200


def test_an_effect_and_a_timeline():
    with Editor({"main.scene.json": SCENE}, graph=None) as editor:
        edit_effect(editor)
        edit_timeline(editor)
        editor.quit()


run_all(globals(), sys.argv[3:])
