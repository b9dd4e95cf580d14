#!/usr/bin/python3
"""Usage: test-memory.py BUILD. What a designer does over and over must leave nothing behind."""
import sys
from pathlib import Path

from driver import run_tests
from probed import ProbedEditor, late_slope, new_project

BUILD = Path(sys.argv[1]).resolve()


def plays_and_palettes_are_freed():
    editor = ProbedEditor(BUILD, Path.home() / "editor.log")

    def has_popover():
        return any(target.part == "popover" for target in editor.targets)
    try:
        editor.open(new_project(BUILD, "coins"))
        for _ in range(5):
            editor.hands.press("ctrl+f")
            editor.until(has_popover, "the search to open")
            editor.hands.press("Escape")
            editor.until(lambda: not has_popover(), "the search to close")
        samples = []
        for _ in range(10):
            editor.play_and_stop()
            samples.append(editor.bytes)
        # A game takes several times this. `monkey.py --plays` finds smaller leaks.
        assert late_slope(samples) < 512 * 1024, samples
        editor.close()
        editor.until(lambda: not editor.left["RnPicker"], "the searches to be freed")
    finally:
        editor.process.kill()


def a_press_with_no_release_keeps_no_project():
    editor = ProbedEditor(BUILD, Path.home() / "editor.log")
    try:
        for part in "RnCanvas", "RnStage":
            editor.open(new_project(BUILD, "coins"))
            editor.until(lambda: any(target.part == part for target in editor.targets), f"{part} to show")
            surface = max((each for each in editor.targets if each.part == part), key=lambda each: each.height)
            editor.hands.move(surface.x + surface.width // 2, surface.y + surface.height - 5)
            editor.hands.button(1, True)
            editor.look()
            editor.close()
            editor.hands.button(1, False)
        editor.open(new_project(BUILD, "empty"))
        editor.close()
        editor.until(lambda: not editor.left["RnCanvas"] and editor.left["RnStage"] <= 1, "the two to be freed")
    finally:
        editor.hands.let_go()
        editor.process.kill()


run_tests([plays_and_palettes_are_freed, a_press_with_no_release_keeps_no_project], sys.argv[2:])
