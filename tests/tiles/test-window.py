#!/usr/bin/python3
"""Usage: on-desktop test-window.py RUNNEL RUNNEL-CLI [TEST]... Paints a tile map on the stage."""
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "gui"))
from driver import extents, run_all  # noqa: E402
from editor import Editor, fitted  # noqa: E402

SCENE = "main.scene.json"
ATLAS = '<svg xmlns="http://www.w3.org/2000/svg" width="1024" height="720"><circle r="900" fill="teal"/></svg>'


class Painter(Editor):
    """Its map fills the scene, with cells of 128 by 120."""

    def __init__(self, **fields):
        tiles = {"mapWidth": 8, "mapHeight": 6, "tileWidth": 128, "tileHeight": 120, **fields}
        scene = {"objects": [{"id": "Level", "components": {"tileMap2d": tiles}}]}
        super().__init__({SCENE: scene, "atlas.svg": ATLAS}, graph=None)
        self.stage = self.find("Stage")
        self.click(self.find("Level", "label", self.find("Outline")))
        self.click(self.find("Paint Tiles", "push button", self.find("Inspector")))
        self.panel = self.find("Tile Painter", within=self.stage.parent)
        self.palette = self.find("Tiles", within=self.panel)
        self.until(lambda: extents(self.stage)[3] > 400, "the stage to grow")

    def cell(self, column, row):
        """The scene is fitted into what the panel leaves of the stage."""
        left, top = self.point(self.stage, 0, 0)
        width, height = self.point(self.panel, 0, 0)[0] - left, extents(self.stage)[3]
        return fitted(left, top, width, height, (column + 0.5) * 128, (row + 0.5) * 120)

    def pick_for_layer(self, from_end):
        self.pick_from_menu(self.find("Tile Layers", within=self.panel), -from_end)

    def has(self, field, value):
        """A menu that is closing may swallow the first Save."""
        def tiles():
            return self.read(SCENE)["objects"][0]["components"]["tileMap2d"]
        self.press_until("ctrl+s", lambda: tiles().get(field) == value)


def test_painting():
    with Painter() as editor:
        editor.drag(editor.cell(0, 0), editor.cell(6, 0))
        editor.click(editor.point(editor.palette, 2.5 / 8, 0.02))
        editor.until(lambda: editor.palette.description == "Tile 2: No Collision", "the third tile to be chosen")
        editor.keys("1", "x", "r")
        editor.drag(editor.cell(3, 3), editor.cell(2, 1))
        painted = ["0*7", ". . 2h 2h", ". . 2h 2h", ". . 2h 2h"]
        editor.has("layers", [{"rows": painted}])
        editor.has("tiles", [{"tile": 2, "shape": "solid"}])

        editor.keys("i")
        editor.click(editor.cell(0, 0))
        editor.press("Fill", editor.panel)
        editor.click(editor.cell(2, 2))
        editor.keys("e")
        editor.click(editor.cell(6, 0))
        editor.keys("n", "b", "Down", "Left", "space")
        editor.has("layers", [{"rows": ["0*6", ". . 0 0", ". . 0 0", ". . 0 0"]}, {"rows": ["", ".*5 0"]}])
        assert '". . 0 0",' in map(str.strip, (editor.folder / SCENE).read_text().splitlines()), "a row has its line"

        editor.keys(*["ctrl+z"] * 4)
        editor.has("layers", [{"rows": painted}])
        editor.keys("Escape")
        editor.wait_until_gone("Tile Painter", within=editor.stage.parent)
        editor.quit()


def test_layers_and_autotile():
    with Painter(tileset="atlas.svg") as editor:
        editor.click(editor.cell(0, 0))
        editor.keys("n", "z")
        editor.click(editor.cell(1, 0))
        editor.keys("shift+Page_Down")
        editor.has("layers", [{"rows": [". 0hd"]}, {"rows": ["0"]}])

        editor.pick_for_layer(2)
        editor.has("layers", [{"decoration": True, "rows": [". 0hd"]}, {"rows": ["0"]}])
        editor.pick_for_layer(4)
        editor.has("layers", [{"rows": ["0"]}])
        editor.keys("a")
        editor.has("autotile", [0])
        editor.quit()


run_all(globals(), sys.argv[3:])
