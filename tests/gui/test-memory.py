#!/usr/bin/python3
"""Usage: test-memory.py BUILD. What a designer does over and over must leave nothing behind."""
import contextlib
import sys
import tempfile
from pathlib import Path
from statistics import median

from driver import run_tests
from probed import ProbedEditor, late_slope, new_project

BUILD = Path(sys.argv[1]).resolve()


@contextlib.contextmanager
def running_editor():
    editor = ProbedEditor(BUILD, Path(tempfile.mkdtemp(dir=Path.home())) / "editor.log")
    try:
        yield editor
    finally:
        editor.hands.let_go()
        editor.process.kill()
        editor.process.wait()  # Or the next editor would hand its work to this one.


def plays_and_palettes_are_freed():
    def has_popover():
        return any(target.part == "popover" for target in editor.targets)
    with running_editor() as editor:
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


def a_press_with_no_release_keeps_no_project():
    with running_editor() as editor:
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


def windows_leave_no_menus():
    with running_editor() as editor:
        project, samples = new_project(BUILD, "empty"), []
        for _ in range(8):
            editor.open(project)
            editor.close()
            editor.look()
            samples.append(editor.bytes)
        # A window's menus take three times this.
        assert median(after - before for before, after in zip(samples, samples[1:])) < 40 * 1024, samples


def a_menu_that_closes_in_a_submenu_is_freed():
    with running_editor() as editor:
        editor.open(new_project(BUILD, "coins"))
        editor.until(lambda: editor.named("RnStage"), "the stage")
        stage = editor.named("RnStage")
        editor.hands.move(stage.x + 20, stage.y + stage.height - 20)
        editor.hands.click(3)
        editor.until(lambda: editor.named("Prefab"), "the menu")
        editor.click(editor.named("Prefab"))
        editor.until(lambda: not editor.named("Paste"), "the submenu")
        editor.hands.press("Escape")
        editor.until(lambda: not editor.named("Prefab"), "the menu to close")
        editor.close()
        editor.until(lambda: not editor.left["GtkPopoverMenu"], "the menu to be freed")


def a_field_whose_emoji_chooser_opened_a_menu_is_freed():
    def right_click(target):
        editor.hands.move(target.x + target.width // 2, target.y + target.height // 2)
        editor.hands.click(3)

    def popover_fields():
        """One that has made its menu is not listed."""
        return [each for each in editor.targets if (each.part, each.name) == ("popover", "GtkText")]
    with running_editor() as editor:
        editor.open(new_project(BUILD, "empty"))
        editor.hands.press("ctrl+n")
        editor.until(lambda: editor.state == "other" and editor.named("GtkText"), "the dialog")
        right_click(editor.named("GtkText"))
        editor.until(lambda: editor.named("Insert Emoji"), "the field's menu")
        editor.click(editor.named("Insert Emoji"))
        editor.until(popover_fields, "the chooser")
        right_click(popover_fields()[0])
        editor.until(lambda: not popover_fields(), "the chooser's menu")
        editor.close()
        editor.until(lambda: not editor.left["GtkEmojiChooser"], "the chooser to be freed")


def tabs_that_are_torn_off_or_closed_twice_leave_nothing():
    def shown(part, name):
        return [each for each in editor.targets if (each.part, each.name) == (part, name)]
    with running_editor() as editor:
        editor.open(new_project(BUILD, "coins"))
        for name in "coin", "game":
            editor.until(lambda: shown("RnFileRow", name), f"{name} in the library")
            editor.click(shown("RnFileRow", name)[0])
            editor.until(lambda: shown("RnGraphTabs", name), f"the tab of {name}")
        tab = shown("RnGraphTabs", "game")[0]
        for step in range(8):
            editor.hands.move(tab.x + tab.width // 2, tab.y + tab.height // 2 - 25 * step)
            editor.hands.button(1, True)
            editor.look()
        editor.hands.button(1, False)
        editor.until(lambda: shown("RnGraphTabs", "game"), "the tab to come back")

        tab = shown("RnGraphTabs", "game")[0]
        editor.click(tab)
        button = min((each for each in shown("RnGraphTabs", "GtkImage") if each.x > tab.x), key=lambda each: each.x)
        editor.hands.move(button.x + button.width // 2, button.y + button.height // 2)
        editor.look()
        editor.hands.click(1)
        editor.hands.click(1)
        editor.until(lambda: not shown("RnGraphTabs", "game"), "the tab to close")
        assert "CRITICAL" not in editor.log.read_text(errors="replace")
        editor.close()
        editor.open(new_project(BUILD, "empty"))
        editor.close()
        editor.until(lambda: not editor.left["RnGraphPage"], "the pages to be freed")


run_tests([plays_and_palettes_are_freed, a_press_with_no_release_keeps_no_project, windows_leave_no_menus,
           a_menu_that_closes_in_a_submenu_is_freed, a_field_whose_emoji_chooser_opened_a_menu_is_freed,
           tabs_that_are_torn_off_or_closed_twice_leave_nothing], sys.argv[2:])
