#!/usr/bin/python3
"""A game's interface, and the Mixer, in the real editor."""
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "gui"))
from driver import run_all  # noqa: E402
from editor import Editor  # noqa: E402

FIELD = {"id": "name", "width": 600, "height": 200, "components": {
    "uiElement": {"anchor": "center", "interactive": True, "focusable": True}, "uiTextInput": {}, "main": {}}}
GRAPH = """on uiElement.focused { print("ready") }
on uiTextInput.submitted(value) { print("got {value}") }
on Input.pressed("jump") { print("jumped") }
on start { print("started"); Audio.playMusic("loop.ogg") }
"""


def try_the_mixer(editor):
    """The game is playing a loop, which stops reaching Master when a new bus is soloed."""
    def level():
        return editor.find("Left Level", within=editor.find("Master", "list item")).queryValue().currentValue

    editor.press("Mixer")
    editor.until(lambda: level() > 20, "the meter to rise")
    editor.press("Add Bus…")
    editor.focus_window("New Bus")
    editor.wait_for_focus(lambda name: True, "text")
    editor.type("Cave <b>")
    editor.keys("Return")
    strip = editor.find("Cave <b>", "list item")
    editor.focus_window("Game")
    editor.click(editor.find("Solo", within=strip))
    editor.click(editor.find("Add Effect", within=strip))
    editor.pick("Find an Effect", "rev", "Reverb")
    editor.until(lambda: level() == 0, "the meter to fall")
    editor.save("project.json", lambda settings: settings.get("buses") == [
        {"name": "Cave <b>", "solo": True, "effects": {"reverb": {}}}])
    editor.keys("ctrl+z", "ctrl+z")
    editor.until(lambda: level() > 20, "the meter to rise again")


def test_typing_the_mixer_and_a_starter():
    music = (Path(__file__).resolve().parents[2] / "data/presets/dungeon-theme.ogg").read_bytes()
    with Editor({"main.scene.json": {"objects": [FIELD]}, "main.flow": GRAPH, "loop.ogg": music,
                 "project.json": {}}) as editor:
        editor.play("started")
        editor.click(editor.find("Game"))
        editor.find("ready")
        editor.type("Zo e <b>x")
        editor.keys("BackSpace", "Return")
        editor.find("got Zo e <b>")
        assert not editor.count("jumped")
        try_the_mixer(editor)

        editor.press("Stop")
        editor.pick_from_menu(editor.find("Add to Library", within=editor.find("Library")), 4)
        editor.keys("Up", "Return")
        editor.focus_window("New Graph")
        editor.wait_for_focus(lambda name: True, "text")
        editor.keys("Return")
        editor.find("Graph patrol")
        assert editor.read("patrol.flow.json")["help"].startswith("Walks to and fro")
        editor.focus_window("Game")
        editor.press("Add to name")
        editor.wait_until_gone("Add to name")
        editor.save("main.scene.json", lambda scene: "patrol" in scene["objects"][0]["components"])
        editor.quit()


run_all(globals(), sys.argv[3:])
