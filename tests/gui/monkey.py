#!/usr/bin/python3
"""Usage: tests/gui/monkey.py BUILD [--seed N] [--events N] [--round N] [--template NAME]... [--logs FOLDER]
       tests/gui/monkey.py BUILD --plays N [--template NAME] [--logs FOLDER]

Sends the editor in the build folder BUILD random clicks, drags, scrolls and keys, playing and stopped. Use the folder
that `./run sanitize` builds. One process gets all the events, in rounds of 500. Each round has a new project from the
next template, and ends by saving it, checking it, opening it again and closing every window. --round plays just that
one again; timing can make it go another way. --plays presses Play and Stop instead.

It fails on a crash, a hang, a warning, a sanitizer's finding, a project that no longer opens, or memory that keeps
growing. FOLDER keeps the editor's output with each event before it, and a failed round's project and screenshot.

It runs under bubblewrap, with no network, no other applications, and nothing writable but FOLDER and its own /tmp.
"""
import argparse
import collections
import os
import random
import re
import shutil
import sys
import tempfile
import time
from pathlib import Path

sys.dont_write_bytecode = True
from driver import screenshot  # noqa: E402
from probed import ROOT, ProbedEditor, cli, findings_in, late_slope, new_project  # noqa: E402

ROUND = 500
TEMPLATES = ["platformer", "stealth", "playground", "squad"]
MOST_BYTES_A_ROUND, MOST_BYTES_A_PLAY = 256 * 1024, 1024
SHORTCUTS = """ctrl+z ctrl+z ctrl+y ctrl+s ctrl+e ctrl+comma ctrl+f shift+F12 ctrl+n F1 F2 F4 F4 F8 F9 shift+F9 alt+1
    alt+2 alt+3 alt+4 alt+5 alt+6 alt+7 alt+8 ctrl+r ctrl+t ctrl+a ctrl+c ctrl+x ctrl+v ctrl+v ctrl+d ctrl+g
    ctrl+shift+g ctrl+shift+a ctrl+shift+p ctrl+Return ctrl+l ctrl+h ctrl+bracketleft ctrl+bracketright ctrl+equal
    ctrl+minus ctrl+0 ctrl+Left ctrl+Right ctrl+Up ctrl+Down alt+Left alt+Down shift+Right shift+Down shift+Delete
    shift+a shift+w shift+b shift+o shift+F5 F12 Menu Delete Delete b c e f i m o r t w""".split()
MOVES = "Tab shift+Tab Return Return space space Escape Up Down Down Left Right Home End Prior Next BackSpace".split()
DEBUGGING = "F6 F6 F7 shift+F7 shift+F6 F10 F11 shift+F11 alt+4 alt+5 alt+6".split()
STEERING = "Left Right Right Up Down space w a s d e x shift".split()
WORDS = ["0", "1", "-1", "0.5", "7", "300", "99999", "1e308", "-1e9", "nan", "1/0", "", " ", "hero", "a b", "<b>&",
         "%s%n", "../x", '"', "=self.x", "self.", "random(", "[1, 2]", "print", "branch", "spawn", "wait", "health",
         "tile", "sprite", "light", "joint", "particle", "timer", "sound", "on ", "for", "destroy", "camera", "x" * 70]
# GTK takes seconds to fill its emoji chooser.
SHUNNED = {"Insert Emoji"}
# `runnel-cli check` says this of a file that cannot be read, and of a graph also if a declaration is mistaken.
UNREADABLE = re.compile(r"^(.*?\.json)(?::\d+)?: error", re.M)


class Monkey:
    def __init__(self, editor, seed):
        self.editor, self.hands, self.random = editor, editor.hands, random.Random(seed)
        self.part = None

    def aim(self):
        """Each part of the editor is as likely as another, whatever its size, and it tends to stay in one."""
        parts = collections.defaultdict(list)
        for target in self.editor.targets:
            if target.name not in SHUNNED and target.width and target.height:
                parts[target.part].append(target)
        if "popover" in parts and self.random.random() < 0.85:
            self.part = "popover"
        elif self.part not in parts or self.random.random() < 0.45:
            busy = [part for part in ("RnCanvas", "RnStage", "RnWindow") if part in parts]
            self.part = self.random.choice(sorted(parts) + busy * 2 or [None])
        if not self.part:
            return (640, 360), "nothing"
        target = self.random.choice(parts[self.part])
        point = target.x + self.random.randrange(target.width), target.y + self.random.randrange(target.height)
        return point, f"{point} {target.part} “{target.name}”"

    def modifier(self):
        return self.random.choice([""] * 9 + ["shift", "ctrl", "alt"])

    # Each of these says what it will do, and then does it, so that the log has the event that ends the editor.

    def click(self):
        (point, place), held = self.aim(), self.modifier()
        button, count = self.random.choice([(1, 1)] * 7 + [(1, 2), (1, 2), (3, 1), (3, 1)])
        yield f"{held} button {button} x{count} at {place}"
        self.hands.move(*point)
        self.hands.hold(held, True)
        self.hands.click(button)
        if count == 2:
            self.editor.look()
            if "FileChooser" not in str(self.editor.kind):
                self.hands.click(button)
        self.hands.hold(held, False)

    def drag(self):
        (start, place), (end, goal), held = self.aim(), self.aim(), self.modifier()
        button = self.random.choice([1] * 6 + [2, 3])
        key = self.random.choice([""] * 15 + ["Escape", "Delete", "ctrl+z", "F5", "ctrl+t"])
        yield f"{held} button {button} from {place} to {goal} {key}"
        self.hands.move(*start)
        self.hands.hold(held, True)
        self.hands.button(button, True)
        for step in (1, 2, 3):
            self.hands.move(*(a + (b - a) * step // 3 for a, b in zip(start, end)))
            self.editor.look()
            if step == 2:
                self.hands.press(key)
        self.hands.button(button, False)
        self.hands.hold(held, False)

    def scroll(self):
        (point, place), button = self.aim(), self.random.choice([4, 5, 5, 6, 7])
        yield f"wheel {button} at {place}"
        self.hands.move(*point)
        for _ in range(self.random.randint(1, 5)):
            self.hands.click(button)

    def key(self):
        keys = self.random.choice(self.random.choice([SHORTCUTS, SHORTCUTS, MOVES]))
        yield keys
        self.hands.press(keys)

    def type(self):
        word, end = self.random.choice(WORDS), self.random.choice(["Return", "Return", "Tab", ""])
        yield f"{word!r} {end}"
        for key in [*word, end]:
            self.hands.press(key)

    def debug(self):
        yield (keys := self.random.choice(DEBUGGING))
        self.hands.press(keys)

    def steer(self):
        yield (keys := self.random.choice(STEERING))
        self.hands.hold(keys, True)
        self.editor.look()
        self.hands.hold(keys, False)

    def play_or_stop(self):
        """A game with errors does not start, so it undoes edits until one does."""
        yield "F5"
        if any(target.part == "popover" for target in self.editor.targets):
            self.hands.press("Escape")
        was_stopped = self.editor.state == "stopped"
        self.hands.press("F5")
        for _ in range(6 * was_stopped):
            self.editor.until(lambda: self.editor.state != "building", "the game to be built")
            if self.editor.state != "stopped" or not self.editor.named("The game has errors to mend first"):
                break
            for keys in ["ctrl+z"] * 3 + ["F5"]:
                self.hands.press(keys)

    def dismiss(self):
        yield self.editor.kind
        self.editor.look("close")

    def choose(self):
        if "FileChooser" in self.editor.kind:
            return self.dismiss
        odds = {self.click: 46, self.drag: 12, self.scroll: 4, self.key: 24, self.type: 8}
        odds |= {"playing": {self.debug: 8, self.steer: 6, self.play_or_stop: 3}, "stopped": {self.play_or_stop: 4},
                 "building": {}, "other": {self.dismiss: 6}}[self.editor.state]
        return self.random.choices(list(odds), list(odds.values()))[0]


def check_opens(editor, project):
    checked = cli(options.build, "check", project)
    assert checked.returncode in (0, 1), checked
    for name in set(UNREADABLE.findall(checked.stdout + checked.stderr)):
        # Comparing reads a graph without checking it.
        assert cli(options.build, "diff", project / name, project / name).returncode == 0, checked
    editor.open(project)
    assert editor.state == "stopped", f"The project opens with {[target.name for target in editor.targets]}"
    editor.close()


def play_round(editor, number, tally):
    project = new_project(options.build, options.template[number % len(options.template)])
    monkey = Monkey(editor, f"{options.seed} {number}")
    try:
        editor.open(project)
        with editor.log.open("a", buffering=1) as log:
            for index in range(min(ROUND, options.events - number * ROUND)):
                while not editor.kind:
                    tally["reopened"] += 1
                    editor.open(project)
                act = monkey.choose()
                tally.update([act.__name__, editor.state])
                for words in act():
                    print(f"> {number}.{index} {editor.state} {act.__name__} {words}", file=log)
                editor.look()
        editor.close()
        check_opens(editor, project)
    except AssertionError:
        screenshot(options.logs / f"round-{number}.png")
        shutil.copytree(project, options.logs / f"round-{number}", dirs_exist_ok=True)
        raise


def growth(samples, most, each):
    if len(samples) < 10:
        print("The run is too short to show whether memory grows.")
        return []
    slope = late_slope(samples)
    print(f"{slope:.0f} bytes more {each} in the second half (at most {most})")
    return ["Memory keeps growing"] if slope > most else []


def send_events(log):
    """Gives the failures. After one the editor is started again, so that a run can find several."""
    tally, samples, failures = collections.Counter(), [], []
    editor, empty = ProbedEditor(options.build, log), new_project(options.build, "empty")
    for number in range(-(-options.events // ROUND)) if options.round is None else [options.round]:
        start = time.monotonic()
        try:
            play_round(editor, number, tally)
            # GTK keeps the actions of the last window that had the focus, and so its project.
            check_opens(editor, empty)
            samples.append(editor.bytes)
            outcome = f"{editor.bytes // 1024} KiB out with no window, and widgets {dict(editor.left)}"
        except AssertionError as error:
            failures.append(outcome := f"failed in round {number}: {error}")
            editor.process.kill()
            editor.process.wait()
            editor, samples = ProbedEditor(options.build, log), []
        print(f"round {number}: {time.monotonic() - start:.0f} s, {outcome}", flush=True)
    print(", ".join(f"{count} {name}" for name, count in tally.most_common()))
    return failures + growth(samples, MOST_BYTES_A_ROUND, "a round") + editor.quit()


def play_and_stop(log):
    editor, samples = ProbedEditor(options.build, log), []
    editor.open(new_project(options.build, options.template[0]))
    for _ in range(options.plays):
        editor.play_and_stop()
        samples.append(editor.bytes)
    print("KiB out:", *(sample // 1024 for sample in samples[::max(1, len(samples) // 20)]))
    return growth(samples, MOST_BYTES_A_PLAY, "a play") + editor.quit()


def enter_sandbox():
    options.logs = options.logs or Path(tempfile.mkdtemp(prefix="monkey-"))
    options.logs.mkdir(parents=True, exist_ok=True)
    hidden = [path for path in ("/tmp", "/run", "/usr/share/applications", "/usr/local/share/applications")
              if os.path.isdir(path)]
    os.execvp("bwrap", [
        "bwrap", "--unshare-net", "--unshare-pid", "--unshare-ipc", "--die-with-parent", "--ro-bind", "/", "/",
        "--dev", "/dev", "--proc", "/proc", *(word for path in hidden for word in ("--tmpfs", path)),
        "--ro-bind", ROOT, ROOT, "--ro-bind", options.build, options.build, "--bind", options.logs, options.logs,
        "--unsetenv", "TMPDIR", "--unsetenv", "XDG_DATA_DIRS", "--setenv", "SCREEN", "1920x1080",
        ROOT / "tests/gui/on-desktop", Path(__file__).resolve(), *sys.argv[1:], "--logs", options.logs, "--is-inside"])


def main():
    log = options.logs / "editor.log"
    log.write_text("")
    failures = play_and_stop(log) if options.plays else send_events(log)
    if failures := failures + findings_in(log):
        sys.exit("\n".join([*failures, f"See {log}"]))


def absolute(path):
    return Path(path).resolve()


parser = argparse.ArgumentParser(usage=__doc__.removeprefix("Usage: "))
parser.add_argument("build", type=absolute)
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--events", type=int, default=10000)
parser.add_argument("--round", type=int)
parser.add_argument("--plays", type=int)
parser.add_argument("--template", action="append")
parser.add_argument("--logs", type=absolute)
parser.add_argument("--is-inside", action="store_true", help=argparse.SUPPRESS)
options = parser.parse_args()
options.template = options.template or TEMPLATES
main() if options.is_inside else enter_sandbox()
