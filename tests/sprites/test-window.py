#!/usr/bin/python3
"""Usage: on-desktop test-window.py RUNNEL RUNNEL-CLI [TEST]... Cuts up an image in the sheet editor."""
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "gui"))
from driver import color_at, extents, run_all  # noqa: E402
from editor import Editor  # noqa: E402

STRIP = ('<svg xmlns="http://www.w3.org/2000/svg" width="40" height="10"><path d="M0 0h40v10H0z" fill="red"/>'
         '<path d="M20 0h10v10H20z" fill="lime"/></svg>')
SPRITE = {"spriteRenderer": {"assetLibraryId": "strip.svg"}, "spriteAnimator": {}}
SCENE = {"objects": [{"id": "Hero", "x": 512, "y": 360, "width": 1024, "height": 720, "components": SPRITE}]}
GREEN = (0, 255, 0)


def test_slicing():
    files = {"main.scene.json": SCENE, "strip.svg": STRIP, "project.json": {}}
    with Editor(files, graph=None) as editor:
        main, on_stage = editor.window, editor.point(editor.find("Stage"), 0.42, 0.4)
        editor.click(editor.find("Hero", "label", editor.find("Outline")))
        editor.press("Edit Sheet", editor.find("Inspector"))
        editor.focus_window("^Sprite Sheet$")
        window = editor.find("Sprite Sheet", "frame")
        view = editor.find("Sheet", within=window)

        def at(x, y):
            """A point of the image, which is fitted across the view with a margin."""
            middle, zoom = editor.point(view), (extents(view)[2] - 48) / 40
            return round(middle[0] + (x - 20) * zoom), round(middle[1] + (y - 5) * zoom)

        editor.press("Cut By", window)
        editor.find("Count", "label")
        editor.keys("Down", "Down", "Return")
        editor.find("Columns", within=window)
        editor.press("Add Clip", window)
        editor.find("Remove Clip", "push button", window)
        editor.click(at(25, 5))
        preview = editor.point(editor.find("Preview", within=window))
        editor.until(lambda: color_at(editor.window, *preview) == GREEN, "the preview to show the third cell")
        editor.click(at(5, 5))
        editor.until(lambda: color_at(editor.window, *preview) != GREEN, "the preview to move on")
        editor.keys("ctrl+z")
        editor.drag(at(2, 1), at(9, 7))
        editor.find("Remove Frame", "push button", window)
        editor.drag(at(5, 5), at(7, 6))
        expected = {"image": "strip.svg", "grid": "count", "clips": [{"name": "idle", "frames": "2"}],
                    "frames": [{"name": "frame1", "x": 4, "y": 2, "width": 7, "height": 6}]}
        editor.save("project.json", lambda settings: settings.get("sheets") == [expected])
        editor.keys("Escape")
        editor.until(lambda: color_at(main, *on_stage) == GREEN, "the stage to show the clip's first frame")
        editor.focus_window("Game")
        editor.double_click(editor.point(editor.find("strip.svg", "label", editor.find("Library"))))
        editor.focus_window("^Sprite Sheet$")
        editor.find("frame1", "label")
        editor.keys("Escape")
        editor.wait_until_gone("Sprite Sheet", "frame")
        editor.focus_window("Game")
        editor.quit()


run_all(globals(), sys.argv[3:])
