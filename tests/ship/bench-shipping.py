#!/usr/bin/python3
"""The sizes of what ships, and how soon it shows. It runs under tests/gui/on-desktop, and fails on a miss."""
import re
import sys

from shipping import BUILD, PLAYER, contents, driver, export, new_coins, new_folder, run

ROUNDS = 7
FIRST_FRAME = r"First frame after (\d+) ms"


def size_of(path):
    return sum(len(data) for data, _ in contents(path).values()) / 1000


def first_frame(game):
    with driver.Program(PLAYER, game, G_MESSAGES_DEBUG="all") as player:
        def said():
            return re.search(FIRST_FRAME, driver.read_all(player.output) + driver.read_all(player.errors))
        return int(player.until(said, "the first frame")[1])


def show(name, figure, unit, beside, target=None):
    print(f"{name:22}{figure:7.0f} {unit}   {beside}" + (f"; the target is under {target} {unit}" if target else ""))
    return not target or figure < target


project = new_coins()
game, folder, stripped = export(project, "runnel"), export(project, "folder"), new_folder() / "player"
run("strip", "-o", stripped, PLAYER)
times = [(first_frame(game), int(re.search(FIRST_FRAME, run(BUILD / "tests/ship/bench-window").stdout)[1]))
         for _ in range(ROUNDS)]
ours, empty = map(min, zip(*times))
results = [
    show("the exported player", size_of(folder / "bin"), "kB", f"strip(1) gives {size_of(stripped):.0f} kB", 2000),
    show("Coins", size_of(game), "kB", f"its project is {size_of(project):.0f} kB", 200),
    show("Coins as a Flatpak", size_of(export(project, "flatpak")), "kB", f"its folder is {size_of(folder):.0f} kB"),
    show("Coins' first frame", ours, "ms", f"an empty GTK window takes {empty} ms", 300),
]
sys.exit(0 if all(results) else 1)
