#!/usr/bin/python3
"""Exports from the editor's window. It runs under tests/gui/on-desktop."""
import json

from shipping import CLI, EDITOR, contents, driver, export, main, new_folder, new_project, run


class Editor(driver.Program):
    def __init__(self, project, **environment):
        super().__init__(EDITOR, project, XDG_STATE_HOME=new_folder(), **environment)
        self.focus_window("game|Game")
        self.find("Graph main")

    def dialog(self, title):
        self.focus_window(title)
        return self.until(lambda: [each for each in self.application() if each.name == title], title)[0]

    def open_export(self):
        self.keys("ctrl+e")
        return self.dialog("Export Game")

    def close(self, title):
        self.keys("Escape")
        self.until(lambda: title not in [each.name for each in self.application()], f"{title} to close")


def test_each_format_is_what_the_command_line_writes():
    project = new_project(name="Game <b>&")
    with Editor(project) as editor:
        for label, kind, ending in [("Flatpak Bundle", "flatpak", ".flatpak"), ("Folder", "folder", "-linux"),
                                    ("Game File", "runnel", ".runnel")]:
            dialog = editor.open_export()
            editor.click(editor.find(label, "label", dialog))
            editor.find(lambda name: name.endswith("Game _b_&" + ending), "label", dialog)
            editor.press("Export", dialog)
            editor.find("Your Game Is Ready", "label", dialog)
            assert contents(project.with_name("Game _b_&" + ending)) == contents(export(project, kind))
            editor.close("Export Game")
            editor.focus_window("Game")
        editor.find("Will be replaced", "label", editor.open_export())
        editor.close("Export Game")
        editor.focus_window("Game")
        editor.keys("ctrl+q")
        assert editor.wait_for_exit() == 0


def test_errors_lead_to_the_settings_and_unsaved_edits_are_exported():
    project = new_project(id="no id")
    with Editor(project) as editor:
        dialog = editor.open_export()
        editor.click(editor.find("Game File", "label", dialog))
        editor.press("Export", dialog)
        editor.click(editor.find(lambda name: name.startswith("App ID: "), "label", dialog))
        editor.click(editor.find("App ID", "text", editor.dialog("Project Settings")))
        editor.keys("ctrl+a")
        editor.type("org.example.Typed\n")
        editor.click(editor.find("Close", within=editor.dialog("Project Settings")))
        editor.wait_until_gone("App ID", "text")
        editor.click(editor.find("Export", "push button", editor.dialog("Export Game")))
        editor.find("Your Game Is Ready", "label", dialog)
        game = project.with_suffix(".runnel")
        assert b"org.example.Typed" in game.read_bytes() and run(CLI, "run", game).stdout == "hello\n"


def test_a_gamepad_control_can_be_bound():
    project = new_project(input={"kick": []})
    with Editor(project) as editor:
        editor.keys("ctrl+comma")
        settings = editor.dialog("Project Settings")
        editor.click(editor.find("Input", "label", settings))
        editor.click(editor.find("Add a Key to kick", within=settings))
        editor.focus_window("Add a Key")
        editor.press("Gamepad or Touch…")
        editor.wait_for_focus("Search Controls")
        editor.type("padnorth")
        editor.until(lambda: editor.find("Search Controls").description == "PadNorth", "the search")
        editor.keys("Return")
        editor.find("Remove PadNorth from kick")
        editor.focus_window("game")
        editor.keys("ctrl+s")
        editor.until(lambda: json.loads((project / "project.json").read_text())["input"] == {"kick": ["PadNorth"]},
                     "it to be saved")


main(globals())
