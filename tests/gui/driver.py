"""Drives a program's real windows: finds widgets through AT-SPI, and sends pointer and key events with xdotool.

Nothing here sleeps for a set time and hopes. Each step waits until what it needs is so. To look into a failure, set
RN_FAILURE_SHOTS to a folder for screenshots, and RN_PATIENCE to fewer seconds.
"""
import contextlib
import itertools
import os
import re
import subprocess
import sys
import tempfile
import time
import traceback

import pyatspi

from tree import Tree

PATIENCE = int(os.environ.get("RN_PATIENCE", 90))  # Seconds. It is only ever used up by a test that fails.
BORDER = 5  # Without a compositor a window has a solid border, which AT-SPI leaves out.
# A pointer that rested on a widget would bring up a tooltip, which could cover the next one and take its click.
PARK = ("mousemove", 1279, 719)


class GaveUp(AssertionError):
    """The program is alive and has no complaint, but what was waited for did not happen."""


def until(condition, what):
    """Gives the first true value of `condition`, which may raise while the widgets that it looks at change."""
    deadline = time.monotonic() + PATIENCE
    while True:
        failure = None
        try:
            if value := condition():
                return value
        except AssertionError:
            raise
        except Exception as error:  # pyatspi has no one error for a widget that has just gone.
            failure = error
        if time.monotonic() > deadline:
            raise GaveUp(f"Gave up waiting for {what}") from failure
        time.sleep(0.05)


def xdotool(*arguments):
    for program in Program.running:
        if program.tree:
            program.tree.expire()
    return subprocess.run(["xdotool", *map(str, arguments)], capture_output=True, text=True).stdout


def is_in(widget, state):
    return widget.getState().contains(state)


def role_of(widget):
    """In the terms of GTK 4.8, which has fewer roles."""
    role = widget.getRoleName()
    return {"toggle button": "push button", "switch": "check box"}.get(role, role)


def extents(widget):
    return tuple(widget.queryComponent().getExtents(pyatspi.WINDOW_COORDS))


def read_all(file):
    file.seek(0)
    return file.read()


def leaks_only_quarks(errors):
    """GLib abandons its table of quarks on purpose each time that grows by 2,048 pointers, as it does once both GTK and
    GStreamer are loaded. The stack that LeakSanitizer sees ends at g_malloc, so no suppression can single it out."""
    leaks = re.findall(r"leak of (\d+) byte\(s\) in (\d+) object", errors)
    return leaks and len(leaks) <= 3 and all(int(size) % 16384 == 0 and int(count) <= 3 for size, count in leaks)


def preloads(program):
    """See true-bounds.c, which is built only where it is needed."""
    module = os.path.join(os.path.dirname(program), "../tests/gui/libtrue-bounds.so")
    return {"LD_PRELOAD": module} if os.path.isabs(program) and os.path.exists(module) else {}


class Program:
    """A running program, in which a warning is fatal."""

    running = []

    def __init__(self, *command, **environment):
        self.output, self.errors = tempfile.TemporaryFile("a+"), tempfile.TemporaryFile("a+", errors="replace")
        self.process = subprocess.Popen(command, stdout=self.output, stderr=self.errors,
                                        env={**os.environ, "G_DEBUG": "fatal-warnings", **preloads(command[0]),
                                             **environment})
        self.root = self.tree = None
        Program.running.append(self)

    def __enter__(self):
        return self

    def __exit__(self, kind, value, trace):
        Program.running.remove(self)
        if kind and os.environ.get("RN_FAILURE_SHOTS"):
            screenshot(f"{os.environ['RN_FAILURE_SHOTS']}/{self.process.pid}.png")
        self.process.kill()
        self.process.wait()
        if kind:
            sys.stderr.write(read_all(self.errors))
        self.output.close()
        self.errors.close()

    def until(self, condition, what):
        def while_alive():
            assert self.process.poll() is None, f"It ended with status {self.process.returncode} before {what}"
            return condition()
        return until(while_alive, what)

    def printed(self):
        return read_all(self.output).splitlines()

    def wait_for_exit(self):
        status = self.process.wait(PATIENCE)
        return 0 if leaks_only_quarks(read_all(self.errors)) else status

    # Widgets

    def application(self):
        def ours():
            return [each for each in pyatspi.Registry.getDesktop(0)
                    if each is not None and each.get_process_id() == self.process.pid]
        if self.root is None:
            self.root = self.until(ours, "its start")[0]
        return self.root

    def matches(self, name, role=None, within=None):
        self.tree = self.tree or Tree(self.application())
        for widget in self.tree.search(name if callable(name) else name.__eq__, within or self.application()):
            if role is None or role == role_of(widget):
                yield widget

    def find(self, name, role=None, within=None):
        """`name` is a text, or a function that says whether one will do."""
        tries = itertools.count(1)

        def first():
            # Newer versions of GTK can replace a hidden page's widgets with no sign of it in the tree.
            if next(tries) % 20 == 0:
                self.tree = None
            return next(self.matches(name, role, within), None)
        return self.until(first, f"“{name}” to appear")

    def find_nth(self, index, name, role=None, within=None):
        return self.until(lambda: list(self.matches(name, role, within))[index], f"{index + 1} of “{name}”")

    def count(self, name, role=None, within=None):
        return len(list(self.matches(name, role, within)))

    def wait_until_gone(self, name, role=None, within=None):
        self.until(lambda: not self.count(name, role, within), f"“{name}” to go")

    def wait_for_focus(self, name, role=None):
        def holds_focus(widget):
            return self.tree.holds(widget, pyatspi.STATE_FOCUSED)
        self.until(lambda: any(map(holds_focus, self.matches(name, role))), f"“{name}” to have the focus")

    def wait_until_pressed(self, name):
        self.until(lambda: is_in(self.find(name, "push button"), pyatspi.STATE_PRESSED), f"“{name}” to be pressed")

    # Input

    def focus_window(self, title):
        """There is no window manager to do this. `title` is a regular expression."""
        found = self.until(lambda: xdotool("search", "--all", "--onlyvisible", "--pid", self.process.pid, "--name",
                                           title).split(), f"a window called {title}")
        xdotool("windowfocus", "--sync", found[-1])
        self.window = found[-1]

    def point(self, widget, across=0.5, down=0.5):
        """A point of a widget in the window that has the focus, once the widget has settled in a place."""
        seen = []

        def placed():
            seen.append(box := extents(widget))
            return box if box[2] > 0 and box[3] > 0 and seen[-2:] == [box, box] else None
        x, y, width, height = self.until(placed, "a widget to be laid out")
        return round(x + width * across) + BORDER, round(y + height * down) + BORDER

    def move(self, point):
        xdotool("mousemove", "--window", self.window, *point)

    def click(self, target, button=1):
        self.move(target if isinstance(target, tuple) else self.point(target))
        xdotool("click", button, *PARK)

    def press(self, name, within=None):
        self.click(self.find(name, "push button", within))

    def pick_from_menu(self, button, index):
        """By keys, since AT-SPI cannot aim at a menu's items. A negative `index` counts from the end."""
        self.click(button)
        self.wait_for_focus(lambda name: True, "menu item")
        self.keys(*["Up"] * -index, *["Down"] * index, "Return")

    def drag(self, start, end, button=1):
        self.move(start)
        xdotool("mousedown", button)
        for step in range(1, 5):
            self.move([round(a + (b - a) * step / 4) for a, b in zip(start, end)])
        xdotool("mouseup", button, *PARK)

    def drag_and_drop(self, start, end):
        """Each move of a drag between widgets needs an answer, of which nothing can be seen, so this takes its time."""
        self.move(start)
        xdotool("mousedown", 1)
        for step in range(1, 10):
            self.move([round(a + (b - a) * min(step, 8) / 8) + step // 9 for a, b in zip(start, end)])
            self.application().getState()
            time.sleep(0.08)
        xdotool("mouseup", 1)

    @staticmethod
    def keys(*names):
        xdotool("key", *names)

    @staticmethod
    @contextlib.contextmanager
    def holding(name):
        xdotool("keydown", name)
        try:
            yield
        finally:
            xdotool("keyup", name)

    @staticmethod
    def type(text):
        xdotool("type", "--", text)


def color_at(window, x, y):
    picture = subprocess.run(["import", "-window", window, "-crop", f"1x1+{x}+{y}", "-depth", "8", "rgb:-"],
                             capture_output=True)
    return tuple(picture.stdout)


def screenshot(path):
    subprocess.run(["import", "-window", "root", path], check=True)


def failure_of(test):
    try:
        test()
    except Exception as error:
        traceback.print_exc()
        # One that failed while it was starting would take the next test's windows.
        for program in list(Program.running):
            program.__exit__(*sys.exc_info())
        return error


def verdict(test):
    """On a busy machine a click can reach a widget that is being replaced, and be lost. So a test that gave up waiting
    gets a second try, which is reported. A crash, a warning, a leak or a wrong value gets none."""
    failure, remark = failure_of(test), ""
    if isinstance(failure, GaveUp):
        failure, remark = failure_of(test), " (second try)"
    return "not ok" if failure else "ok", test.__name__ + remark


def run_tests(tests, wanted):
    """Reports in TAP. `wanted` may name some of the tests."""
    tests = [test for test in tests if not wanted or test.__name__ in wanted]
    print(f"1..{len(tests)}", flush=True)
    failures = 0
    for number, test in enumerate(tests, 1):
        result, name = verdict(test)
        failures += result != "ok"
        print(result, number, name, flush=True)
    sys.exit(1 if failures or not tests else 0)


def run_all(names, wanted):
    """The tests are those of a module's `names` that start with test_."""
    run_tests([test for name, test in names.items() if name.startswith("test_")], wanted)
