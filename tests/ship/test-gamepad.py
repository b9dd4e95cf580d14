#!/usr/bin/python3
"""Plugs mock gamepads into the real player, below libmanette: umockdev stands in for udev and the kernel's devices.
It runs under tests/gui/on-desktop and umockdev-wrapper."""
import os
import struct

import gi

from shipping import PLAYER, driver, export, main, new_project

gi.require_version("UMockdev", "1.0")
from gi.repository import UMockdev  # noqa: E402

# From linux/input.h.
EV_SYN, EV_KEY, EV_ABS, EV_FF = 0, 1, 3, 0x15
BTN_SOUTH, BTN_START, ABS_X, ABS_Y, ABS_HAT0Y, FF_RUMBLE = 0x130, 0x13b, 0, 1, 0x11, 0x50
GET_ID, GET_BITS, GET_AXIS, SET_EFFECT = 0x02, 0x20, 0x40, 0x80
CODES = {0: [EV_SYN, EV_KEY, EV_ABS, EV_FF], EV_ABS: [0, 1, 2, 3, 4, 5, 0x10, 0x11], EV_FF: [FF_RUMBLE],
         EV_KEY: [0x130, 0x131, 0x133, 0x134, 0x136, 0x137, 0x13a, 0x13b, 0x13c, 0x13d, 0x13e]}
XBOX_360, UNKNOWN = (3, 0x45e, 0x28e, 0x114), (3, 0xfffe, 0xfffe, 1)

FLOW = '''
    var last: vec2
    on Input.padConnected(count) { print("in {count}") }
    on Input.padDisconnected(count) { print("out {count}") }
    on Input.pressed("jump") { Input.rumble(0.25, 1, 0.5); print("jump") }
    on Input.pressed("pause") { quit() }
    on tick {
        let way = Input.vector("move_left", "move_right", "move_up", "move_down")
        if way != last { print("{round(way.x * 100)} {round(way.y * 100)}") }
        last = way
    }'''


class Gamepad:
    def __init__(self, testbed, number, identity):
        self.testbed, self.identity, self.rumbles = testbed, identity, []
        self.node, self.path = f"/dev/input/event{number}", f"/devices/mock/event{number}"
        self.handler = UMockdev.IoctlBase()
        self.handler.connect("handle-ioctl", self.answer)
        testbed.attach_ioctl(self.node, self.handler)
        testbed.add_from_string(f"P: {self.path}\nN: {self.node[5:]}\nE: DEVNAME={self.node}\nE: SUBSYSTEM=input\n"
                                f"E: ID_INPUT_JOYSTICK=1\nA: dev=13:{64 + number}\n")

    def answer(self, handler, client):
        number, size = client.get_request() & 0xff, client.get_request() >> 16 & 0x3fff
        argument, reply = client.get_arg().resolve(0, size), b""
        if number == SET_EFFECT:
            self.rumbles.append(struct.unpack_from("<10xH4xHH", bytes(argument.retrieve())))
        elif number == GET_ID:
            reply = struct.pack("<4H", *self.identity)
        elif GET_BITS <= number < GET_AXIS:
            reply = sum(1 << code for code in CODES.get(number - GET_BITS, [])).to_bytes(size, "little")
        elif GET_AXIS <= number < SET_EFFECT:
            reach = 1 if number - GET_AXIS >= 0x10 else 1000
            reply = struct.pack("<3i", 0, -reach, reach)
        argument.update(0, list(reply.ljust(size, b"\0")))
        client.complete(0, 0)
        return True

    def send(self, kind, code, value):
        events = struct.pack("llHHi", 0, 0, kind, code, value) + struct.pack("llHHi", 0, 0, EV_SYN, 0, 0)
        os.write(self.testbed.get_dev_fd(self.node), events)

    def unplug(self):
        self.testbed.uevent("/sys" + self.path, "remove")


def test_gamepads_come_steer_rumble_and_go():
    game, testbed = export(new_project(FLOW), "runnel"), UMockdev.Testbed.new()
    first = Gamepad(testbed, 1, XBOX_360)
    with driver.Program(PLAYER, game, UMOCKDEV_DIR=testbed.get_root_dir()) as player:
        def says(*lines):
            player.until(lambda: set(player.printed()[-len(lines):]) == set(lines), f"{lines}")

        player.focus_window("game")
        says("in 1")
        player.until(lambda: driver.is_in(player.application()[0], driver.pyatspi.STATE_ACTIVE), "the focus")
        # The first fifth is the dead zone, so three fifths is half way.
        first.send(EV_ABS, ABS_X, 150)
        first.send(EV_ABS, ABS_X, 600)
        says("50 0")
        assert player.printed() == ["in 1", "50 0"], player.printed()
        first.send(EV_KEY, BTN_SOUTH, 1)
        says("jump")
        assert player.until(lambda: first.rumbles, "a rumble") == [(250, 0xffff, 0x7fff)], first.rumbles

        second = Gamepad(testbed, 2, UNKNOWN)
        says("in 2")
        first.unplug()
        says("out 1", "0 0")
        second.send(EV_ABS, ABS_HAT0Y, -1)
        says("0 -100")
        second.send(EV_KEY, BTN_START, 1)
        assert player.wait_for_exit() == 0


# The sanitizer would refuse to come after umockdev's library.
os.environ["ASAN_OPTIONS"] = os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"
main(globals())
