#!/usr/bin/python3
"""Plays built games in the player's window. It runs under tests/gui/on-desktop, with a screen of 1280 × 1024."""
import json
import shutil
from pathlib import Path

from shipping import PLAYER, driver, export, main, new_coins, new_folder, new_project, play_coins, run

SIZES = 'on Input.resized(width, height) { print("{width} {height}") }'


class Player(driver.Program):
    def __init__(self, game, *options, title="game", **environment):
        super().__init__(PLAYER, *options, game, **environment)
        self.focus_window(title)

    def says(self, line):
        self.until(lambda: self.printed()[-1] == line, f"“{line}”")


def build(*arguments, **settings):
    return export(new_project(*arguments, **settings), "runnel")


def test_an_exported_folder_plays_without_its_project():
    project = new_coins()
    folder = export(project, "folder")
    shutil.rmtree(project)
    with driver.Program(folder / "play") as player:
        player.focus_window("Coins")
        play_coins(player)


def test_input_and_save_data():
    flow = '''on start { Save.setNumber("plays", Save.getNumber("plays", 0) + 1); print(Save.getNumber("plays", 0)) }
        on Input.pressed("fire") { print(Input.pointer) }
        on Input.pressed("cancel") { quit() }'''
    game = build(flow, name="../game")
    for number in 1, 2:
        with Player(game) as player:
            player.says(str(number))
            player.click((200, 100))
            player.says("(200, 100)")
            # Being told to end, as at logout, must keep the save just as quitting does.
            player.process.terminate() if number == 1 else player.keys("Escape")
            assert player.wait_for_exit() == 0
    with Player(build(flow, name="../game", id="org.example.Other")) as player:
        player.says("1")
        player.keys("Escape")
        assert player.wait_for_exit() == 0
    saves = Path.home() / ".local/share/runnel/saves"
    assert {file.name: json.loads(file.read_text()) for file in saves.iterdir()} == {
        "..%2Fgame.json": {"plays": 2}, "org.example.Other.json": {"plays": 1}}


def test_the_window_fits_the_stage_and_the_screen():
    for width, height, expected in (640, 360, "640 360"), (160, 90, "480 270"), (4000, 2000, "1152 576"):
        with Player(build(SIZES, width=width, height=height)) as player:
            player.says(expected)


def test_resizing_and_high_density():
    stripe = {"id": "a", "x": 100.25, "y": 120, "width": 0.5, "height": 240,
              "components": {"main": {}, "shape2d": {"fillColor": "#ffffff", "strokeWidth": 0}}}
    scene = {"width": 320, "height": 240, "background": "#ff0000", "objects": [stripe]}
    game = build(SIZES + '\non Input.pressed("fire") { print(Input.pointer) }', {"main.scene.json": scene})
    with Player(game, GDK_SCALE="2") as player:
        # Half a pixel of the stage is one whole pixel of the screen.
        player.until(lambda: [driver.color_at(player.window, x, 50) for x in (199, 200, 201)] ==
                     [(255, 0, 0), (255, 255, 255), (255, 0, 0)], "a sharp stripe")
        driver.xdotool("windowsize", player.window, 1000, 480)
        player.says("500 240")
        player.until(lambda: [driver.color_at(player.window, x, 50) for x in (179, 180)] == [(0, 0, 0), (255, 0, 0)],
                     "a bar beside the stage")
        player.click((280, 100))
        player.says("(50, 50)")


def test_full_screen():
    with driver.Program("openbox", "--startup", "echo ready", G_DEBUG="") as manager:
        manager.until(lambda: "ready" in manager.printed(), "a window manager")
        with Player(build(SIZES, width=640, height=360, fullscreen=True)) as player:
            player.says("1280 1024")
            player.keys("F11")
            player.says("640 360")
            player.keys("alt+Return")
            player.says("1280 1024")


def test_pausing_without_the_focus_is_an_option():
    flow = "on tick { print(Time.tick) }"
    with Player(build(flow, name="pausing", pauseUnfocused=True), title="pausing") as pausing:
        pausing.until(pausing.printed, "a tick")
        with Player(build(flow)) as other:
            pausing.until(lambda: driver.is_in(pausing.find("Paused"), driver.pyatspi.STATE_VISIBLE), "the notice")
            count, start = len(pausing.printed()), len(other.printed())
            other.until(lambda: len(other.printed()) > start + 20, "time to pass")
            assert len(pausing.printed()) == count
            pausing.focus_window("pausing")
            pausing.until(lambda: len(pausing.printed()) > count + 10, "it to go on")
            start = len(other.printed())
            other.until(lambda: len(other.printed()) > start + 10, "the other to go on too")


def test_a_game_that_cannot_be_played_says_why():
    whole, game = build().read_bytes(), new_folder() / "game.runnel"
    flipped = whole[:40] + bytes([whole[40] ^ 1]) + whole[41:]
    for data, words in [(b"no game", "not a Runnel game"), (whole[:-1], "cut short"), (flipped, "damaged"),
                        (whole[:8] + b"\2" + whole[9:], "Update Runnel")]:
        game.write_bytes(data)
        assert words in run(PLAYER, game, status=1, DISPLAY="").stderr
    with Player(game, title="This Game Cannot Be Played") as player:
        player.find(lambda name: name.startswith(str(game)) and "Update Runnel" in name, "label")
        player.keys("Return")
        assert player.wait_for_exit() == 1


main(globals())
