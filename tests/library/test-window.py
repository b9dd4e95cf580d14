#!/usr/bin/python3
"""Usage: on-desktop test-window.py RUNNEL RUNNEL-CLI DRAG-SOURCE [TEST]...

Makes and opens projects, uses the library and the settings, and tries to lose work."""
import os
import resource
import signal
import sys
import tempfile
import wave
from pathlib import Path

import pyatspi

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "gui"))
from driver import Program, is_in, preloads, run_all, xdotool  # noqa: E402
from editor import RUNNEL, Editor  # noqa: E402
from projects import write  # noqa: E402

DRAG_SOURCE = os.path.abspath(sys.argv[3])
ODD = "Héro <b> & \"co\""
IMAGE = '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><rect width="8" height="8" fill="red"/></svg>'
SCENE = "main.scene.json"


def scene(name="Hero", **components):
    return {"objects": [{"id": "hero", "name": name, "x": 500, "y": 300, "components": {"main": {}, **components}}]}


class Studio(Editor):
    """An editor that can be started again in the same home. Without `files` it shows the welcome page."""

    def __init__(self, files=None, home=None, opens=False, launcher=()):
        self.home = home or Path(tempfile.mkdtemp(dir=Path.home()))
        self.folder = self.home / "Game <b>&"
        if files:
            write(self.folder, {SCENE: scene(), "main.flow": "on start { print(self.name) }", **files})
        Program.__init__(self, *launcher, RUNNEL, *([self.folder] if files or opens else []), HOME=self.home,
                         XDG_CONFIG_HOME=Path.home() / ".config", XDG_CACHE_HOME=Path.home() / ".cache")
        self.focus_window("Game" if files or opens else "Runnel")

    def fill(self, name, text):
        """xdotool types a letter that the keyboard lacks by remapping a key for a moment, which can be too short."""
        self.wait_for_focus(name, "text")
        field = next(each for each in self.matches(name, "text") if is_in(each, pyatspi.STATE_FOCUSED))
        field.queryEditableText().setTextContents(text)
        self.keys("Return")

    def file(self, name):
        return self.find(name, "label", self.find("Library"))

    def add(self, from_end):
        self.pick_from_menu(self.find("Add to Library", within=self.find("Library")), -from_end)

    def choose(self, title, path):
        self.focus_window(f"^{title}$")
        self.keys("ctrl+l")
        # Typing would race with the chooser's completion.
        entry = self.until(lambda: [each for each in self.matches(lambda name: True, "text")
                                    if is_in(each, pyatspi.STATE_FOCUSED) and each.parent is not None
                                    and each not in self.matches(lambda name: True, "text", self.application()[0])],
                           "the location entry")[0]
        entry.queryEditableText().setTextContents(str(path))
        self.press_until("Return", lambda: not xdotool("search", "--onlyvisible", "--name", f"^{title}$"))

    def rename_hero(self, name):
        self.click(self.find("Name", "text", self.find("Inspector")))
        self.fill("Name", name)
        self.find(name, "label")

    def exists(self, path, expected=True):
        self.until(lambda: (self.folder / path).exists() == expected, f"{path} to exist: {expected}")

    def hero(self):
        return self.read(SCENE)["objects"][0]

    def drafts(self):
        return b"".join(path.read_bytes() for path in self.home.glob(".local/state/runnel/drafts/[!.]*"))

    def wait_for_draft(self, text):
        self.until(lambda: text.encode() in self.drafts(), f"a draft with {text}")


def test_a_new_project_its_settings_and_two_scenes():
    with Studio() as editor:
        editor.press("New Project…")
        editor.focus_window("New Project")
        editor.fill("Name", "Game é <b> & 'co'/2")
        editor.focus_window("^Game")
        editor.folder = editor.home / "Runnel" / "Game é <b> & 'co'-2"
        editor.add(from_end=4)
        editor.name_it("New Scene", ODD)
        editor.file(ODD)

        editor.keys("ctrl+comma")
        editor.focus_window("Project Settings")
        editor.click(editor.find("Stage Width", "text"))
        editor.fill("Stage Width", "640")
        editor.click(editor.find("Stage Height", "text"))
        editor.wait_for_focus("Stage Height", "text")
        editor.keys("ctrl+a")
        editor.type("400")
        editor.save("project.json", lambda saved: saved.get("height") == 400)
        editor.click(editor.find("Layers", "label"))
        editor.press("Add Collision Layer")
        editor.name_it("New Collision Layer", ODD, "Project Settings")
        editor.click(editor.find("Input", "label"))
        editor.press("Add a Key to jump")
        editor.focus_window("Add a Key")
        editor.keys("j")
        editor.focus_window("Project Settings")
        editor.press("Remove Space from jump")
        editor.wait_until_gone("Remove Space from jump")
        editor.save("project.json", lambda saved: saved == {
            "format": 1, "startScene": SCENE, "name": "Game é <b> & 'co'/2", "width": 640, "height": 400,
            "layers": [ODD], "input": {"jump": ["PadSouth", "J"]}})
        editor.keys("Escape")
        editor.wait_until_gone("Project Settings")

        write(editor.folder, {"say.flow": "on start { print(self.name) }", **{
            path: {"objects": [{"id": name, "components": {"say": {}}}]}
            for path, name in [(SCENE, "first"), (ODD + ".scene.json", "second")]}})
        editor.find("second", "label")
        editor.file("say")
        editor.focus_window("^Game")
        editor.play("first")
        editor.press("Play This Scene")
        editor.find("second", "label", editor.find("Console Output"))
        editor.quit()
        home, folder = editor.home, editor.folder

    with Studio(home=home) as editor:
        editor.find(folder.name, "list item")
        editor.press("Open Project…")
        editor.choose("Open Project", home)
        editor.answer("Cannot Open the Project", "Close", is_last=True)
        editor.wait_until_gone("Cannot Open the Project")
        editor.focus_window("Runnel")
        editor.press("Open Project…")
        editor.choose("Open Project", folder)
        editor.file(ODD)


def test_renaming_moving_and_deleting():
    files = {SCENE: scene(ODD, spriteRenderer={"assetLibraryId": "a.svg"}), "a.svg": IMAGE, "art/b.svg": IMAGE}
    with Studio(files) as editor:
        def sprite_is(path):
            editor.exists(path)
            editor.until(lambda: editor.hero()["components"]["spriteRenderer"]["assetLibraryId"] == path, path)

        editor.click(editor.file("a.svg"))
        editor.wait_for_focus("a.svg")
        editor.keys("F2")
        editor.name_it("Rename", ODD)
        sprite_is(ODD + ".svg")
        editor.drag_and_drop(editor.point(editor.file(ODD + ".svg")), editor.point(editor.file("art")))
        sprite_is(f"art/{ODD}.svg")

        editor.press("Search Files")
        editor.wait_for_focus("File Name")
        editor.type("hero CO")
        editor.wait_until_gone("b.svg")
        editor.click(editor.file(ODD + ".svg"))
        editor.wait_for_focus(ODD + ".svg")
        editor.keys("Delete")
        editor.find(lambda name: name.endswith(f"is used by:\n\nmain › {ODD}"), "label")
        editor.answer("Delete a File That Is in Use?", "Move to Trash")
        editor.find("1 Problem")
        assert (editor.home / ".local/share/Trash/files" / (ODD + ".svg")).read_text() == IMAGE
        editor.press("Undo")
        editor.find("No Problems")
        editor.press("Undo")
        sprite_is(ODD + ".svg")
        editor.quit()


def test_importing():
    """It cannot end with the check for leaks: GTK's recent files, its drops on X11 and libcloudproviders all leak."""
    sheet = {"frames": [{"frame": {"w": 8, "h": 8}}], "meta": {"image": "walk.svg"}}
    with Studio({"project.json": {}, "walk/walk.json": sheet, "walk/walk.svg": IMAGE}) as editor:
        outside = editor.home / "outside"
        write(outside, {ODD + ".svg": IMAGE, "bad <b>.png": "no", SCENE: {}, "spin.flow": "var turns = 1",
                        "run.json": {"frames": [{"frame": {"w": 8, "h": 8}}], "meta": {"image": "gone.png"}},
                        "top.prefab.json": {"object": {"id": "top", "components": {"spin": {}}}}})
        editor.keys("ctrl+i")
        editor.choose("Import", outside / "top.prefab.json")
        editor.file("spin")
        editor.exists("top.prefab.json")

        with Program(DRAG_SOURCE, outside / "run.json", outside / (ODD + ".svg"), outside / "bad <b>.png") as source:
            source.focus_window("Drag Source")
            source.drag_and_drop((20, 20), (700, 22))
            editor.find(lambda name: name.startswith("bad <b>.png: It is damaged") and "“gone.png” is missing" in name,
                        "label")
        editor.answer("Some Files Were Not Imported", "Close")
        editor.file(ODD + ".svg")
        editor.exists("art/run/run.json")
        editor.press("Undo")
        editor.exists("art", False)


def test_making_a_sound():
    with Studio({"project.json": {}}) as editor:
        editor.add(from_end=1)
        editor.focus_window("Make a Sound")
        editor.click(editor.find("Explosion", "label"))
        editor.press("Add")
        editor.exists("sounds/explosion.wav")
        with wave.open(str(editor.folder / "sounds/explosion.wav")) as sound:
            assert 0.6 <= sound.getnframes() / sound.getframerate() <= 1.1
        editor.wait_until_gone("Make a Sound")
        editor.focus_window("Game")
        write(editor.folder, {"broken.wav": "no"})
        editor.click(editor.file("broken.wav"))
        editor.find(lambda name: name.startswith("broken.wav: It is damaged"), "label")
        editor.quit()


def test_killed_while_editing_and_while_saving():
    with Studio({"project.json": {}}) as editor:
        editor.rename_hero(ODD)
        editor.wait_for_draft("Héro")
        home = editor.home

    with Studio(home=home, opens=True) as editor:
        editor.answer("Restore Unsaved Work?", "Restore")
        editor.find(ODD, "label")
        editor.rename_hero("Later")
        editor.wait_for_draft("Later")
        # The kernel ends it as it writes the 41st byte.
        resource.prlimit(editor.process.pid, resource.RLIMIT_CORE, (0, 0))
        resource.prlimit(editor.process.pid, resource.RLIMIT_FSIZE, (40, 40))
        editor.keys("ctrl+s")
        assert editor.wait_for_exit() == -signal.SIGXFSZ
        assert [path.stat().st_size for path in editor.folder.glob(".*")] == [40]
        assert editor.hero()["name"] == "Hero"

    with Studio(home=home, opens=True) as editor:
        editor.answer("Restore Unsaved Work?", "Restore")
        editor.find("Later", "label")
        editor.save(SCENE, lambda saved: saved["objects"][0]["name"] == "Later")
        editor.rename_hero("Playing")
        editor.play("Playing")
        assert b"Playing" in editor.drafts()
        editor.keys("ctrl+q")
        editor.answer("Save Changes?", "Discard", is_last=True)
        assert editor.wait_for_exit() == 0 and not editor.drafts() and editor.hero()["name"] == "Later"


def test_changes_outside_and_a_full_disk():
    # A write past the limit on a file's size then fails, as on a full disk, instead of ending the editor.
    launcher = ["env", "--ignore-signal=XFSZ", *map("=".join, preloads(RUNNEL).items())]
    with Studio({"project.json": {}, "other.scene.json": {}}, launcher=launcher) as editor:
        write(editor.folder, {SCENE: scene("Outside")})
        editor.find("Outside", "label")
        editor.rename_hero("Mine")
        write(editor.folder, {SCENE: scene("Theirs")})
        editor.answer("Changed on Disk", "Use Theirs")
        editor.find("Theirs", "label")
        editor.press("Undo")
        editor.find("Mine", "label")
        write(editor.folder, {SCENE: "<<<<<<< ours", "other.scene.json": "{"})
        editor.answer("Changed on Disk", "Decide Later")
        editor.find("1 Problem")
        editor.keys("ctrl+s")
        editor.answer("Changed on Disk", "Keep Mine")
        editor.until(lambda: editor.hero()["name"] == "Mine", "mine to be saved")
        assert (editor.folder / (SCENE + "~")).read_text() == "<<<<<<< ours"
        editor.focus_window("^Game")

        resource.prlimit(editor.process.pid, resource.RLIMIT_FSIZE, (40, -1))
        editor.rename_hero("Stays")
        editor.keys("ctrl+s")
        editor.answer("Cannot Save", "Close")
        assert editor.hero()["name"] == "Mine" and not [*editor.folder.glob(".*")]
        resource.prlimit(editor.process.pid, resource.RLIMIT_FSIZE, (-1, -1))
        editor.save(SCENE, lambda saved: saved["objects"][0]["name"] == "Stays")
        editor.quit()


run_all(globals(), sys.argv[4:])
