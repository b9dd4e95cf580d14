"""The editor with probe.c in it, and a pointer and keyboard that need no process for each event."""
import collections
import ctypes
import itertools
import os
import re
import signal
import socket
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from driver import PATIENCE, GaveUp, leaks_only_quarks

ROOT = Path(__file__).resolve().parents[2]
SANITIZERS = {
    "ASAN_OPTIONS": "exitcode=99:quarantine_size_mb=32:verify_asan_link_order=0:handle_abort=1:handle_sigill=1:"
                    + os.environ.get("ASAN_OPTIONS", ""),
    "UBSAN_OPTIONS": "exitcode=99:print_stacktrace=1",
    "LSAN_OPTIONS": f"suppressions='{ROOT}/tests/leaks.supp':print_suppressions=0",
    "G_SLICE": "always-malloc",
}
FINDING = re.compile(r"(?:CRITICAL|WARNING|ERROR) \*\*.*|runtime error:.*|ERROR: AddressSanitizer.*")
# GTK 4.8 gives these when a grab begins between a press and its release, when a widget such as a text view asks for a
# new size during layout, and when a list changes while its scroll bar is dragged. They are counted, and fail nothing.
TOLERATED = re.compile(r"WARNING .*(Broken accounting of active state|Trying to snapshot .* without a current alloc"
                       r"|GtkListView failed to scroll to given position)")
MODIFIERS = {"ctrl": "Control_L", "shift": "Shift_L", "alt": "Alt_L"}

Target = collections.namedtuple("Target", "part name x y width height")


class Hands:
    def __init__(self):
        self.x, self.test = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
        self.x.XOpenDisplay.restype = ctypes.c_void_p
        self.display = ctypes.c_void_p(self.x.XOpenDisplay(None))
        # A window can go before it is given the focus.
        self.ignore = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p)(lambda display, error: 0)
        self.x.XSetErrorHandler(self.ignore)
        self.x.XAutoRepeatOff(self.display)

    def sync(self):
        self.x.XSync(self.display, False)

    def take_up(self, window):
        """There is no window manager to do this."""
        self.x.XRaiseWindow(self.display, ctypes.c_ulong(window))
        self.x.XSetInputFocus(self.display, ctypes.c_ulong(window), 1, ctypes.c_ulong(0))

    def move(self, x, y):
        self.test.XTestFakeMotionEvent(self.display, 0, x, y, ctypes.c_ulong(0))

    def button(self, number, is_down):
        self.test.XTestFakeButtonEvent(self.display, number, is_down, ctypes.c_ulong(0))

    def click(self, number):
        self.button(number, True)
        self.button(number, False)

    def hold(self, keys, is_down):
        """`keys` is as for xdotool, such as ctrl+z, or one character."""
        names = [keys] if len(keys) == 1 else keys.split("+") if keys else []
        codes = []
        for name in names:
            symbol = ord(name) if len(name) == 1 else self.x.XStringToKeysym(MODIFIERS.get(name, name).encode())
            code = self.x.XKeysymToKeycode(self.display, ctypes.c_ulong(symbol)) & 0xff
            assert code, f"There is no key for {name}"
            if self.x.XkbKeycodeToKeysym(self.display, code, 0, 0) != symbol:
                self.hold("shift", is_down)
            codes.append(code)
        for code in codes if is_down else reversed(codes):
            self.test.XTestFakeKeyEvent(self.display, code, is_down, ctypes.c_ulong(0))

    def let_go(self):
        """Of whatever was held when an earlier editor ended."""
        for number in (1, 2, 3):
            self.button(number, False)
        self.hold("+".join(MODIFIERS), False)

    def press(self, keys):
        self.hold(keys, True)
        self.hold(keys, False)


class ProbedEditor:
    """Starts at the welcome page. What it prints goes to `log`. After look(), `kind` is the type of its newest window
    or None, `state` is playing, stopped, building or other, `targets` is what shows there, and `bytes` is what malloc
    has out. With no window, `left` counts the editor's widgets that have not been freed."""

    def __init__(self, build, log):
        self.log, self.hands, self.window = log, Hands(), None
        self.socket, theirs = socket.socketpair()
        self.socket.settimeout(PATIENCE)
        self.answers = self.socket.makefile(errors="replace")
        with theirs, log.open("a") as output:
            self.process = subprocess.Popen(
                [build / "app/runnel"], stdout=output, stderr=output, pass_fds=[theirs.fileno()],
                env={**os.environ, **SANITIZERS, "RN_PROBE": str(theirs.fileno()),
                     "LD_PRELOAD": str(build / "tests/gui/libprobe.so")})
        self.hands.let_go()
        self.look("hold")

    def look(self, request="look"):
        self.hands.sync()
        try:
            self.socket.sendall(f"{request}\n".encode())
            lines = collections.defaultdict(list)
            while (line := self.answers.readline()) != "\n":
                if not line:
                    raise ConnectionError
                kind, *fields = line[:-1].split("\t")
                lines[kind].append(fields)
        except TimeoutError:
            self.process.send_signal(signal.SIGABRT)  # AddressSanitizer then prints where it was.
            self.process.wait()
            raise AssertionError(f"The editor did not answer for {PATIENCE} s") from None
        except ConnectionError:
            raise AssertionError(f"The editor ended with status {self.process.wait()}") from None
        self.bytes = int(lines["bytes"][0][0])
        self.kind, self.state, window = lines["window"][0] if lines["window"] else (None, "other", None)
        self.targets = [Target(part, name, *map(int, box)) for part, name, *box in lines["target"]]
        self.left = collections.Counter(name for name, in lines["left"])
        if window != self.window:
            self.window = window
            if window:
                self.hands.take_up(int(window))
                self.look()

    def until(self, condition, what):
        deadline = time.monotonic() + PATIENCE
        self.look()
        while not condition():
            if time.monotonic() > deadline:
                raise GaveUp(f"Gave up waiting for {what}")
            time.sleep(0.02)
            self.look()

    def named(self, name):
        return next((target for target in self.targets if target.name == name), None)

    def click(self, target):
        self.hands.move(target.x + target.width // 2, target.y + target.height // 2)
        self.hands.click(1)
        self.look()

    def open(self, project):
        self.look(f"open {project}")
        self.until(lambda: self.state == "stopped" or self.kind != "RnWindow", f"{project.name} to open")

    def play_and_stop(self):
        self.hands.press("F5")
        self.until(lambda: self.state == "playing", "the game to start")
        self.hands.hold("Right", True)
        time.sleep(0.1)
        self.hands.hold("Right", False)
        self.hands.press("F5")
        self.until(lambda: self.state == "stopped", "the game to stop")

    def close(self):
        """Closes every window. Work is saved if it can be."""
        answers = itertools.chain(["Save"], itertools.repeat("Discard"))

        def is_closed():
            if self.named("Save Changes?") and (button := self.named(next(answers))):
                self.click(button)
            elif self.named("Changed on Disk") and (button := self.named("Keep Mine")):
                self.click(button)
            elif self.kind:
                self.look("close")
            return not self.kind
        self.until(is_closed, "the windows to close")

    def quit(self):
        """Gives the failures."""
        self.close()
        self.socket.sendall(b"release\n")
        status = self.process.wait(PATIENCE)
        is_clean = status == 0 or leaks_only_quarks(self.log.read_text(errors="replace"))
        return [] if is_clean else [f"The editor quit with status {status}"]


def findings_in(log):
    found = FINDING.findall(log.read_text(errors="replace"))
    print(f"{sum(1 for each in found if TOLERATED.match(each))} tolerated warnings")
    return [each for each in found if not TOLERATED.match(each)]


def cli(build, *arguments):
    return subprocess.run([build / "app/runnel-cli", *arguments], capture_output=True, text=True, errors="replace",
                          env={**os.environ, **SANITIZERS})


def new_project(build, template):
    project = Path(tempfile.mkdtemp(dir=Path.home())) / template
    cli(build, "new", project, "--template", template).check_returncode()
    return project


def late_slope(samples):
    """Caches fill in the first half. This is a median over all pairs, which a cache's one step does not move."""
    late = samples[len(samples) // 2:]
    return statistics.median((late[j] - late[i]) / (j - i) for j in range(len(late)) for i in range(j))
