"""The editor, as the real-window tests of graphs use it. They are run with its path and the command line's."""
import itertools
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from driver import Program, extents, xdotool
from projects import write

RUNNEL, CLI = map(os.path.abspath, sys.argv[1:3])


def cli(*arguments):
    """Gives the lines that it prints. It must succeed."""
    return subprocess.run([CLI, *arguments], stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()


class Editor(Program):
    """Opens a project made of `files`, or with none the welcome page. It has a home folder of its own, unless
    it is given that of an earlier one, whose project it then opens."""

    def __init__(self, files=None, graph="main", home=None):
        self.home = home or Path(tempfile.mkdtemp(dir=Path.home()))
        self.folder = self.home / "Game <b>&"
        if files:
            scene = {"objects": [{"id": "hero", "name": "Hero", "x": 500, "y": 300, "components": {"main": {}}}]}
            write(self.folder, {"main.scene.json": scene, **files})
        super().__init__(RUNNEL, *([self.folder] if files or home else []), XDG_STATE_HOME=self.home / "state")
        self.focus_window("Game|Runnel")
        if (files or home) and graph:
            self.canvas = self.find(f"Graph {graph}")
            self.wait_for_focus(f"Graph {graph}")

    def drawn(self, name, role=None):
        """The middle of a node, pin or value on the canvas."""
        return self.point(self.find(name, role, self.canvas))

    def steady(self, name, role=None):
        """The same as drawn(), once the canvas has caught up with an edit that moves things."""
        found, seen = [], []

        def has_rested():
            # Searching is slow, so it is done again only if the widget has gone.
            widget = found.pop() if found else self.find(name, role, self.canvas)
            seen.append(extents(widget))
            found.append(widget)
            return len(seen) > 6 and len(set(seen[-6:])) == 1
        self.until(has_rested, f"{name} to come to rest")
        return self.drawn(name, role)

    def title_of(self, node):
        return self.point(self.find(node, "list item", self.canvas), down=0.12)

    def says(self, name, description):
        self.until(lambda: self.find(name, within=self.canvas).description == description, f"{name}: {description}")

    def pick(self, prompt, words, expected, role=None):
        self.wait_for_focus(prompt, role)
        self.type(words)
        self.until(lambda: self.find(prompt, role).description == expected and self.text(prompt, role) == words,
                   expected)
        self.keys("Return")
        self.wait_until_gone(prompt, role)

    def text(self, name, role=None):
        text = next(self.matches(name, role)).queryText()
        return text.getText(0, text.characterCount)

    def fill(self, name, text):
        self.wait_for_focus(name, "text")
        self.keys("ctrl+a")
        self.type(text)
        self.keys("Return")

    def name_it(self, title, name, back_to="Game"):
        """Answers a dialog that asks for a name."""
        self.focus_window(f"^{title}$")
        self.fill("Name", name)
        self.wait_until_gone("Cancel")
        self.focus_window(back_to)

    def press_until(self, key, condition):
        """For a dialog of GTK's, which ignores the key until it has read its folder. A press too many would reach the
        window behind, so each is given time to work."""
        tries = itertools.count()
        self.until(lambda: condition() or next(tries) % 20 == 0 and self.keys(key), f"{key} to have its effect")

    def read(self, name):
        return json.loads((self.folder / name).read_text())

    def save(self, name, condition):
        self.keys("ctrl+s")
        self.until(lambda: condition(self.read(name)), f"{name} to be saved as expected")

    def double_click(self, point):
        self.move(point)
        xdotool("click", "--repeat", 2, "--delay", 20, 1)

    def play(self, *lines):
        """Plays until the console shows these lines, and leaves it playing."""
        self.click(self.find("Console", "push button"))
        self.click(self.find("Play", "push button"))
        self.wait_for_focus("Game")
        for line in lines:
            self.find(line, "label", self.find("Console Output"))

    def answer(self, heading, button, is_last=False):
        self.focus_window(heading.replace("?", "."))
        dialog = self.until(lambda: [each for each in self.application() if self.count(heading, within=each)], heading)
        self.click(self.find(button, "label", dialog[0]))
        if not is_last:
            self.wait_until_gone(heading)
            self.focus_window("Game")

    def quit(self):
        self.keys("ctrl+q")
        assert self.wait_for_exit() == 0


def fitted(left, top, width, height, x, y):
    """Where a point of a 1024 × 720 scene is, once that is fitted into an area of the stage, clear of its tool bar."""
    def within(before, above):
        zoom = min((width - before - 12) / 1024, (height - above - 12) / 720)
        return zoom, (width + before - 12 - 1024 * zoom) / 2, (height + above - 12 - 720 * zoom) / 2
    zoom, across, down = within(12, 12)
    if across < 184 and down < 54:
        beside, below = within(184, 12), within(12, 54)
        zoom, across, down = (beside[0], 184, beside[2]) if beside[0] > below[0] else below
    return round(left + across + x * zoom), round(top + down + y * zoom)


def node(name, kind, subject=None, x=0, y=0, **rest):
    return {"id": name, "type": kind, **({"subject": subject} if subject else {}), "x": x, "y": y, **rest}


START = node("start", "on", "object.start")
