#!/usr/bin/python3
"""Touches the real player. Xvfb has no touch screen, so this plays the browser's part for GTK's Broadway display."""
import os
import socket
import struct
import threading
from pathlib import Path

from shipping import PLAYER, driver, export, main, new_folder, new_project

# From GTK's broadway-protocol.h.
EVENT_TOUCH, EVENT_ROUNDTRIP, OP_ROUNDTRIP = 5, 14, 16
BEGIN, MOVE, END = range(3)
SURFACE = 1

# Places are told from where the first finger came down, since the window's frame is of the theme's choosing.
FLOW = '''
    var first: vec2
    function place(x: number, y: number): text { return "{round(x - first.x)} {round(y - first.y)}" }
    on start { print("ready") }
    on Input.touchStarted(finger, x, y) {
        if first.x == 0 { first = vec2(x, y) }
        print("down {finger} {place(x, y)}")
    }
    on Input.touchMoved(finger, x, y) { print("moved {finger} {place(x, y)}") }
    on Input.touchEnded(finger) { print("up {finger}") }
    on Input.pointerPressed("left", x, y) { print("click {place(x, y)}") }
    on Input.pointerReleased("left", x, y) { print("release {place(x, y)}") }'''


class Browser:
    """Just enough of a WebSocket."""

    def __init__(self, path):
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.connect(str(path))
        self.socket.sendall(b"GET /socket HTTP/1.1\r\nHost: localhost\r\nSec-WebSocket-Key: key\r\n\r\n")
        self.stream = self.socket.makefile("rb")
        while self.stream.readline().strip():
            pass
        threading.Thread(target=self.acknowledge_frames, daemon=True).start()

    def send(self, kind, *numbers):
        message = struct.pack(f">{3 + len(numbers)}I", kind, 0, 0, *numbers)
        self.socket.sendall(bytes([0x82, len(message)]) + message)

    def acknowledge_frames(self):
        """GTK paints no more until each frame has been answered."""
        while header := self.stream.read(2):
            size = header[1] if header[1] < 126 else int.from_bytes(self.stream.read(2 if header[1] == 126 else 8))
            last = self.stream.read(size)[-11:]
            if len(last) == 11 and last[0] == OP_ROUNDTRIP:
                self.send(EVENT_ROUNDTRIP, *struct.unpack("<5xHI", last))

    def touch(self, step, finger, x, y):
        self.send(EVENT_TOUCH, step, SURFACE, finger, 0, x, y, x, y, 0)


def test_two_fingers():
    game, path = export(new_project(FLOW, width=400, height=300), "runnel"), new_folder() / "socket"
    with driver.Program("gtk4-broadwayd", "--unixsocket", path, ":1", G_DEBUG=""):
        driver.until(lambda: list(Path(os.environ["XDG_RUNTIME_DIR"]).glob("broadway*")), "the display")
        with driver.Program(PLAYER, game, GDK_BACKEND="broadway", BROADWAY_DISPLAY=":1", GSK_RENDERER="broadway",
                            GTK_A11Y="none") as player:
            player.until(player.printed, "the start")
            browser = Browser(path)
            browser.touch(BEGIN, 7, 100, 150)
            browser.touch(BEGIN, 9, 200, 150)
            browser.touch(MOVE, 7, 130, 160)
            browser.touch(END, 7, 130, 160)
            browser.touch(BEGIN, 11, 50, 150)
            browser.touch(END, 9, 200, 150)
            player.until(lambda: "up 2" in player.printed(), "the last touch")
            assert player.printed()[1:] == ["down 1 0 0", "click 0 0", "down 2 100 0", "moved 1 30 10", "up 1",
                                            "release 30 10", "down 1 -50 0", "click -50 0", "up 2"], player.printed()


main(globals())
