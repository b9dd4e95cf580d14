#!/usr/bin/python3
"""Usage: on-desktop test-window.py RUNNEL RUNNEL-CLI [TEST]...

Uses the page of playtests, and keeps a play as a playtest, a replay and a video."""
import json
import sys
from pathlib import Path

import pyatspi

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "gui"))
from driver import is_in, run_all, xdotool  # noqa: E402
from editor import Editor, cli  # noqa: E402

SCENE = {"width": 160, "height": 120, "objects": [{"id": "hero", "name": "Hero <b>", "components": {"main": {}}}]}
MAIN = """var jumps: number = 0
on Input.pressed("fire") { destroy(self) }
on Input.pressed("jump") { jumps += 1; print("jump {jumps}") }
"""
JUMP = 'on start { Input.press("jump"); wait(0.5); print("landed"); expect(find("Hero <b>").main.jumps == %d, "%s") }'


class Tester(Editor):
    def __init__(self, **playtests):
        super().__init__({"main.scene.json": SCENE, "main.flow": MAIN, "cave.scene.json": {"objects": [{"id": "Bat"}]}})
        (self.folder / "tests").mkdir()
        for name, text in playtests.items():
            (self.folder / f"tests/{name}.flow").write_text(text)

    def open_page(self):
        self.keys("alt+7")
        self.page = self.find("Playtest List")

    def press(self, name):
        self.click(self.find(name, within=self.page))

    def shows(self, text):
        return self.find(text, "label", self.page)

    def jump_twice(self):
        self.play()
        for line in "jump 1", "jump 2":
            self.keys("space")
            self.find(line, "label", self.find("Console Output"))
        self.click(self.find("Stop", "push button"))
        self.open_page()

    def save_as(self, from_top, title, path):
        self.pick_from_menu(self.point(self.find("Make Playtest From Play", within=self.page), across=0.93), from_top)
        self.focus_window(f"^{title}$")
        self.keys("ctrl+a")
        self.type(str(path))
        self.press_until("Return", lambda: not xdotool("search", "--onlyvisible", "--name", f"^{title}$"))
        self.until(lambda: len(self.application()) == 1, "the chooser to go")
        self.focus_window("Game")


def test_the_page_runs_playtests_and_goes_to_the_failure():
    endless = "property timeLimit: number = 86400\non start { while true { repeat 999999 { }; waitTicks(1) } }"
    with Tester(right=JUMP % (1, "one"), wrong=JUMP % (2, "<i>two</i>"), zzz=endless) as editor:
        editor.open_page()
        editor.shows("zzz")
        editor.press("Run All")
        editor.shows("1 passed, 1 failed")
        editor.shows("landed")
        editor.shows("Running…")
        # The window goes on working while the last one runs.
        editor.click(editor.shows("Playtest › wrong › Expect: <i>two</i>"))
        editor.find("Graph wrong")
        editor.find("Expect", "label", editor.find("Inspector"))
        editor.press("Stop")
        editor.wait_until_gone("Running…")

        (editor.folder / "tests/zzz.flow").unlink()
        editor.wait_until_gone("zzz", within=editor.page)
        editor.press("Dim Unreached Nodes")
        # Nothing fires, so that event, Self and Destroy are not reached.
        editor.shows("1 passed, 1 failed · 5 of 8 nodes reached")
        editor.click(editor.find("main", "label", editor.find("Library")))
        canvas = editor.find("Graph main")
        editor.until(lambda: "no playtest" in editor.find("Destroy", "list item", canvas).description, "dimming")
        # Looking at another scene is no edit.
        editor.click(editor.find("cave", "label", editor.find("Library")))
        editor.find("Bat", "label")
        editor.shows("1 passed, 1 failed · 5 of 8 nodes reached")

        editor.press("New Playtest")
        editor.name_it("New Playtest", "fresh")
        editor.find("Graph fresh")
        editor.shows("fresh")
        editor.shows("1 passed, 1 failed before edits · 5 of 8 nodes reached")
        editor.keys("ctrl+z")
        editor.wait_until_gone("fresh", within=editor.page)

        (editor.folder / "tests/again.flow").write_text(endless)
        editor.shows("again")
        editor.keys("ctrl+r")
        editor.shows("Running…")
        editor.quit()


def test_a_play_becomes_a_playtest():
    with Tester() as editor:
        editor.jump_twice()
        editor.click(editor.point(editor.find("Make Playtest From Play", within=editor.page), across=0.3))
        editor.focus_window("^Playtest From Play$")
        assert is_in(editor.find("Hero <b> › main › jumps", "check box"), pyatspi.STATE_CHECKED)
        editor.click(editor.find("Search Values"))
        editor.type("visible")
        editor.wait_until_gone("Hero <b> › main › jumps")
        editor.click(editor.find("Hero <b> › Visible", "check box"))
        editor.click(editor.find("Create", "label"))
        editor.wait_until_gone("Search Values")
        editor.focus_window("Game")
        editor.shows("1 passed, 0 failed")
        editor.save("tests/recorded.flow.json", lambda graph: json.dumps(graph).count("Debug.expect") == 2)
        assert cli("test", editor.folder, "--verbose")[1:] == ["jump 1", "jump 2", "1 passed, 0 failed"]
        editor.quit()


def test_a_play_becomes_a_replay_and_a_video():
    """It does not quit, which would check for leaks, since GTK's file chooser has some."""
    with Tester() as editor:
        editor.jump_twice()
        editor.save_as(0, "Save Replay", editor.home / "play")
        editor.until((editor.home / "play.replay").exists, "the replay")
        assert cli("run", editor.folder, "--replay", editor.home / "play.replay") == ["jump 1", "jump 2"]
        editor.save_as(1, "Render Video", editor.home / "play.webm")
        editor.until((editor.home / "play.webm").exists, "the video")
        video = (editor.home / "play.webm").read_bytes()
        assert b"V_VP8" in video and b"A_OPUS" in video


run_all(globals(), sys.argv[3:])
