#!/usr/bin/python3
"""Usage: on-desktop test-window.py RUNNEL RUNNEL-CLI [TEST]... Uses the stage, the outline and the inspector."""
import contextlib
import math
import subprocess
import sys
from pathlib import Path

import pyatspi

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "gui"))
from driver import color_at, extents, is_in, run_all  # noqa: E402
from editor import Editor, cli, fitted  # noqa: E402

SCENE = "main.scene.json"
ODD = "Héro <b> & \"co\""


class Designer(Editor):
    area = None

    def __init__(self, objects=None, files=None):
        super().__init__(objects and {SCENE: {"objects": objects}, **(files or {})}, graph=None)
        if objects:
            self.look_around()

    def look_around(self):
        self.stage, self.outline, self.inspector = map(self.find, ["Stage", "Outline", "Inspector"])
        self.stage_pane = self.stage.parent

    def matches(self, name, role=None, within=None):
        return super().matches(name, role, within or self.area)

    @contextlib.contextmanager
    def inside(self, area):
        """Looks for widgets only there, which is much quicker than going through the whole window."""
        self.area = area
        yield
        self.area = None

    def choose(self, area, prompt, words, expected):
        with self.inside(area):
            self.pick(prompt, words, expected)

    def press(self, name, within=None):
        super().press(name, within or self.inspector)

    def enlarge(self):
        self.press("Enlarge Stage", self.stage_pane)
        self.until(lambda: extents(self.stage)[3] > 400, "the stage to grow")

    def at(self, x, y):
        """Where a point of a scene is while the stage fits all of it in."""
        return fitted(*self.point(self.stage, 0, 0), *extents(self.stage)[2:], x, y)

    def row(self, name):
        return self.find(name, "label", self.outline)

    def shows(self, heading):
        self.find(heading, "label", self.inspector)

    def add(self, words, expected):
        self.keys("ctrl+shift+a")
        self.choose(self.stage_pane, "Search Objects", words, expected)
        self.until(lambda: is_in(self.stage, pyatspi.STATE_FOCUSED), "the stage to have the focus")

    def enter(self, name, text, area=None):
        """xdotool cannot be relied on to type a letter that the keyboard lacks."""
        def focused():
            return next((each for each in self.matches(name, "text", area) if is_in(each, pyatspi.STATE_FOCUSED)), None)
        self.until(focused, f"“{name}” to have the focus").queryEditableText().setTextContents(text)
        self.keys("Return")

    def set(self, name, text):
        self.click(self.find(name, "text", self.inspector))
        self.enter(name, text, self.inspector)

    def has(self, condition, path=SCENE):
        """Saves until the file's objects, by id, satisfy a condition."""
        def by_id(objects):
            return {key: value for each in objects
                    for key, value in {each["id"]: each, **by_id(each.get("children", []))}.items()}

        def is_so():
            self.keys("ctrl+s")
            saved = self.read(path)
            return condition(by_id(saved.get("objects") or [saved["object"]]))
        self.until(is_so, f"{path} to be as expected")


def box(key, x, y, **rest):
    return {"id": key, "x": x, "y": y, "width": 120, "height": 120, "components": {"shape2d": {}}, **rest}


def test_a_fitted_scene_is_clear_of_the_tool_bar():
    red = {"shape2d": {"fillColor": "#ff0000"}}
    wide = {"width": 3000, "objects": [box("all", 1500, 360, width=3000, height=720, components=red)]}
    with Designer([box("unused", 0, 0)], {SCENE: wide, "main.flow": "on start { print(1) }"}) as editor:
        editor.until(lambda: color_at(editor.window, *editor.point(editor.stage)) == (255, 0, 0), "the scene")
        bar_bottom = editor.point(editor.find("Enlarge Stage", "push button", editor.stage_pane), down=1)[1]
        assert color_at(editor.window, editor.point(editor.stage)[0], bar_bottom) != (255, 0, 0)
        editor.quit()


def test_a_playable_game_from_an_empty_project():
    with Designer() as editor:
        editor.press("New Project…", editor.application())
        editor.focus_window("New Project")
        editor.enter("Name", "Game")
        editor.focus_window("^Game")
        editor.folder = Path.home() / "Runnel" / "Game"
        editor.look_around()

        editor.press("Add Object", editor.outline)
        editor.choose(editor.outline, "Search Objects", "platform", "Platform")
        editor.drag(editor.at(512, 360), editor.at(512, 560))
        editor.has(lambda objects: objects["platform"]["y"] > 540)
        for words, name in [("platformer", "Platformer Player"), ("coin", "Coin"), ("text", "Text")]:
            editor.add(words, name)
        editor.keys("F2")
        editor.enter("New Name", ODD, editor.stage_pane)
        editor.click(editor.row("Coin"))
        editor.shows("Pickup")
        editor.set("X", "600")
        editor.set("Y", "520")
        editor.set("Height", "400")

        editor.find("Connect Collected", "push button", editor.inspector).queryAction().doAction(0)
        editor.choose(editor.inspector, "To Which Object?", "co\"", ODD)
        editor.choose(editor.inspector, "Do What?", "destroy", "Destroy")
        editor.find("Graph coinRules")
        editor.wait_until_gone("Pickup", "label", editor.inspector)
        editor.click(editor.row("Coin"))
        editor.shows("Pickup")
        editor.click(editor.row(ODD))
        editor.shows(ODD)
        editor.click(editor.find("Events", within=editor.inspector))
        editor.find("Make Graph for Destroy", "push button", editor.inspector).queryAction().doAction(0)
        editor.canvas = editor.find("Graph héroBCoRules")
        pin = editor.drawn("On Destroy, Run output")
        editor.drag(pin, (pin[0] + 100, pin[1]))
        editor.choose(editor.canvas.parent, "Search Nodes", "print", "Print")
        editor.click(editor.drawn("Print, Text value"))
        editor.fill("Text", "won")

        editor.click(editor.row("Coin"))
        editor.play()
        editor.find("600 px", "label", editor.inspector)
        editor.find("520 px", "label", editor.inspector)
        with editor.holding("Right"):
            editor.find("won", "label", editor.find("Console Output"))
        editor.has(lambda objects: objects["coin"]["components"]["coinRules"] == {"héroBCo": "text"})
        editor.quit()
        cli("check", editor.folder)


def test_the_stage():
    triangle = {"components": {"shape2d": {"shape": "polygon"}}}
    with Designer([box("a", 200, 200), box("b", 500, 260), box("c", 800, 500, **triangle)]) as editor:
        editor.enlarge()
        editor.click(editor.at(200, 200))
        editor.shows("a")
        editor.keys("g")
        editor.drag(editor.at(260, 260), editor.at(320, 288))
        editor.has(lambda objects: [objects["a"][key] for key in ("x", "y", "width", "height")] == [230, 214, 180, 148])
        x, y = editor.at(230, 140)
        editor.drag((x, y - 20), editor.at(400, 214))
        editor.keys("g", "Right", "shift+Down")
        editor.has(lambda objects: [objects["a"][key] for key in ("x", "y", "rotation")] == [231, 224, 90])

        editor.drag(editor.at(20, 60), editor.at(640, 420))
        editor.shows("2 Objects")
        editor.set("Width", "50")
        editor.has(lambda objects: objects["a"]["width"] == objects["b"]["width"] == 50 < objects["a"]["height"])

        editor.click(editor.at(800, 520))
        editor.shows("c")
        editor.shows("Points")
        editor.drag(editor.at(830, 500), editor.at(900, 470))
        editor.has(lambda objects: len(objects["c"]["components"]["shape2d"]["points"]) == 4)
        editor.click(editor.at(740, 560), button=3)
        editor.has(lambda objects: len(objects["c"]["components"]["shape2d"]["points"]) == 3)

        editor.keys("ctrl+x")
        editor.wait_until_gone("c", "label", editor.outline)
        editor.move(editor.at(200, 600))
        editor.keys("ctrl+v")
        editor.has(lambda objects: abs(objects["c"]["x"] - 200) < 4)
        editor.keys("ctrl+d")
        editor.has(lambda objects: objects["c2"]["x"] == objects["c"]["x"] + 16)
        editor.quit()


def test_the_outline():
    boxes = [box("a", 200, 200, rotation=90), box("b", 500, 200, groups=["crates"]), box("c", 800, 500)]
    with Designer(boxes) as editor:
        editor.drag_and_drop(editor.point(editor.row("b")), editor.point(editor.row("a")))
        editor.has(lambda objects: objects["a"]["children"] == [objects["b"]] and "x" not in objects["b"]
                   and (objects["b"]["y"], objects["b"]["rotation"]) == (-300, -90))
        editor.drag_and_drop(editor.point(editor.row("c")), editor.point(editor.row("a"), down=0.05))
        editor.has(lambda objects: list(objects) == ["c", "a", "b"])

        editor.press("Lock", editor.row("c").parent)
        editor.press("Hide on Stage", editor.row("b").parent)
        editor.has(lambda objects: objects["c"]["locked"] and objects["b"]["hiddenInEditor"])
        editor.click(editor.at(800, 500))
        editor.shows("Gravity")

        editor.press("Find in Scene", editor.outline)
        editor.wait_for_focus("Find Objects")
        editor.type("CRATE")
        editor.wait_until_gone("a", "label", editor.outline)
        editor.click(editor.row("b"))
        editor.keys("F2")
        editor.enter("New Name", ODD, editor.outline)
        editor.row(ODD)
        editor.shows(ODD)
        editor.has(lambda objects: objects["b"]["name"] == ODD)
        editor.click(editor.row(ODD), button=3)
        editor.wait_for_focus(lambda name: True, "menu item")
        editor.keys("Escape")
        editor.wait_until_gone(lambda name: True, "menu item", editor.outline)
        editor.quit()


def test_the_inspector():
    dart = {"shape": "polygon", "points": [[0, 40], [0, -40], [40, 20], [-40, 20]]}
    objects = [{"id": "guard", "components": {"aiBrain": {"behavior": "idle.brain"}}},
               {"id": "dart", "components": {"collider2d": dart, "spriteRenderer": {}}}]
    with Designer(objects, {"idle.brain": "var sight: number = 100\ntree { sequence { check true } }"}) as editor:
        editor.click(editor.row("guard"))
        editor.shows("Sight")
        editor.click(editor.find("Transform", within=editor.inspector))
        editor.wait_until_gone("Rotation", "text", editor.inspector)
        sight = editor.find("Sight", "text", editor.inspector)
        editor.until(lambda: extents(sight)[1] < 500, "the rows to move up")
        editor.set("Sight", "250")
        editor.has(lambda objects: objects["guard"]["components"]["aiBrain"]["overrides"] == {"sight": 250})
        editor.press("Reset Sight")
        editor.has(lambda objects: objects["guard"]["components"]["aiBrain"] == {"behavior": "idle.brain"})

        editor.click(editor.row("dart"))
        editor.find(lambda name: "sides cross" in name, "label", editor.inspector)
        editor.find(lambda name: name.startswith("It has no image"), "label", editor.inspector)
        editor.quit()


def test_light():
    def brightness(x, y):
        return sum(color_at("root", *editor.at(x, y)))

    objects = [box("wall", 620, 360, width=40)]
    with Designer(objects, {SCENE: {"background": "#808080", "objects": objects}}) as editor:
        editor.enlarge()
        editor.click(editor.at(100, 100))
        plain = brightness(900, 360)
        editor.add("night", "Night Camera")
        editor.until(lambda: brightness(900, 360) < plain / 2, "the stage to darken")
        editor.add("lamp", "Lamp")
        editor.until(lambda: brightness(450, 290) > plain / 2, "the lamp to shine")
        assert brightness(700, 360) < brightness(324, 360), "The wall should cast a shadow."
        editor.keys("l")
        editor.until(lambda: brightness(900, 360) == plain, "the lighting to be hidden")
        editor.has(lambda saved: "lamp" in saved)
        editor.quit()


def test_physics():
    wedge = ('<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64">'
             '<path d="M0 0V64H64z" fill="white"/></svg>')
    ramp = box("ramp", 200, 200, components={"collider2d": {}, "spriteRenderer": {"assetLibraryId": "wedge.svg"}})
    eye = {"id": "eye", "x": 500, "y": 200, "components": {"raycast": {"length": 200}}}
    cloth = box("cloth", 800, 200, components={"softBody2d": {}})
    with Designer([ramp, eye, cloth], {"wedge.svg": wedge}) as editor:
        editor.enlarge()
        editor.click(editor.row("eye"))
        editor.shows("Raycast")
        editor.drag(editor.at(700, 200), editor.at(500, 500))
        editor.has(lambda objects: abs(objects["eye"]["components"]["raycast"]["length"] - 300) < 10
                   and objects["eye"]["components"]["raycast"]["directionY"] > 0.99)

        def is_fitted(objects):
            points = sorted(objects["ramp"]["components"]["collider2d"]["points"], key=sum)
            corners = [(-60, -60), (-60, 60), (60, 60)]
            return len(points) == 3 and all(math.dist(*pair) < 4 for pair in zip(points, corners))
        editor.click(editor.row("ramp"))
        editor.press("Fit Polygon to Sprite")
        editor.has(lambda objects: objects["ramp"]["components"]["collider2d"] and is_fitted(objects))

        editor.click(editor.row("cloth"))
        editor.press("Flag")
        editor.has(lambda objects: objects["cloth"]["components"]["softBody2d"].get("pinning") == "leftEdge")
        editor.keys("ctrl+z")
        editor.has(lambda objects: objects["cloth"]["components"]["softBody2d"] == {})

        def shows_fixed_body():
            left, top = editor.point(editor.find("Game"), 0, 0)
            area = "{}x{}+{}+{}".format(*extents(editor.find("Game"))[2:], left, top)
            data = subprocess.check_output(["import", "-window", editor.window, "-crop", area, "-depth", "8", "rgb:-"])
            return any(green > red + 60 and green > blue + 30 for red, green, blue in zip(*[iter(data)] * 3))
        editor.play()
        assert not shows_fixed_body()
        editor.pick_from_menu(editor.find("Debug", "push button"), -6)
        editor.until(shows_fixed_body, "the overlay")
        editor.quit()


def test_prefabs():
    path = f"prefabs/{ODD}.prefab.json"
    with Designer([box("a", 300, 300, name=ODD)]) as editor:
        editor.click(editor.row(ODD))
        editor.press("Make Prefab")
        editor.shows(f"Instance of {ODD}")
        editor.drag_and_drop(editor.point(editor.find(ODD, "label", editor.find("Library"))), editor.at(700, 300))
        editor.has(lambda objects: abs(objects["héro-b-co"]["x"] - 700) < 12)
        editor.set("Width", "40")
        editor.click(editor.find("1 Override", within=editor.inspector))
        editor.press("Apply Width")
        editor.has(lambda objects: objects["a"]["width"] == 40, path)
        editor.set("Height", "10")
        editor.has(lambda objects: objects["héro-b-co"]["height"] == 10 and "width" not in objects["héro-b-co"])

        editor.press("Open Prefab")
        editor.find(f"Prefab “{ODD}”", "label", editor.stage_pane)
        editor.click(editor.point(editor.stage, 0.1, 0.8))
        editor.keys("ctrl+shift+a")
        editor.choose(editor.stage_pane, "Search Objects", "co\"", ODD)
        editor.find("A prefab cannot contain itself.", "label")
        editor.add("ball", "Ball")
        editor.press("Switch Scene", editor.outline)
        editor.choose(editor.outline, "Search Scenes", "main", "main")
        editor.press("Unfold", editor.outline)
        editor.click(editor.row("Ball"))
        editor.shows(f"Part of {ODD}")
        editor.set("X", "7")
        editor.has(lambda objects: objects["a"]["overrides"] == {"ball": {"x": 7}})
        editor.quit()


def test_picking_in_a_split_screen():
    def small(key, x, y, **rest):
        return box(key, x, y, width=24, height=24, **rest)

    def is_about(field, value):
        editor.has(lambda objects: abs(objects["rightCamera"]["components"]["scene_camera"][field] / value - 1) < 0.05)
    rules = """on Input.pointerPressed(x, y) {
      for each in findWith("shape2d") { if each.containsPoint(vec2(x, y)) { print("hit {each}") } } }"""
    objects = [small("one", 100, 100, groups=["players"]), small("two", 3100, 100, groups=["players"]),
               small("near", 20, 200), small("far", 3140, 20), box("between", 1600, 100),
               {"id": "judge", "components": {"rules": {}}}]
    with Designer(objects, {"rules.flow": rules}) as editor:
        editor.enlarge()
        editor.click(editor.at(900, 600))
        editor.add("split", "Split Screen")
        editor.add("inset", "Inset Camera")
        editor.click(editor.row("Right Camera"))
        editor.shows("Right Camera")
        editor.has(lambda objects: "splitScreen" in objects)
        holder = next(each for each in editor.read(SCENE)["objects"] if each["id"] == "splitScreen")
        x, y = holder["x"] + 256, holder["y"]
        # The dead zone's tab, and then the frame's corner.
        editor.drag(editor.at(x, y + 72), editor.at(x + 128, y + 72))
        is_about("deadZoneWidth", 0.5)
        editor.drag(editor.at(x + 256, y + 360), editor.at(x + 128, y + 180))
        is_about("zoom", 2)

        editor.play()
        game = editor.find("Game")
        scale = max(extents(game)[2] / 2048, extents(game)[3] / 720)
        for name, across, down, right, below in [("near", 0.25, 0.5, -80, 100), ("far", 0.75, 0.5, 80, -160),
                                                 ("between", 0.855, 0.145, 0, 0)]:
            x, y = editor.point(game, across, down)
            editor.click((round(x + right * scale), round(y + below * scale)))
            editor.find(f"hit {name}", "label", editor.find("Console Output"))
        editor.quit()


run_all(globals(), sys.argv[3:])
