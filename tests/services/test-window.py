#!/usr/bin/python3
"""Usage: on-desktop test-window.py RUNNEL RUNNEL-CLI [TEST]... Services in the real player and editor."""
import json
import os
import sys
from pathlib import Path

sys.path[:0] = [str(Path(__file__).resolve().parents[1] / folder) for folder in ("gui", "ship")]
from driver import Program, run_all  # noqa: E402
from editor import START, Editor, node  # noqa: E402
from shipping import PLAYER, export, new_folder, new_project  # noqa: E402

OPTIONS = '''on Input.resized(width, height) { print("{width} {height}") }
on start { print("{tr("hello")} {Controls.describe("jump")}") }
on Input.keyPressed("1") { Window.setSize(500, 400) }
on Input.keyPressed("2") { Window.fullscreen = not Window.fullscreen }
on Input.keyPressed("3") { print("listening"); await Controls.listen("jump"); Save.flush(); print("bound") }
on Input.pressed("jump") { quit() }'''


def test_the_player_obeys_and_remembers():
    project = new_project(OPTIONS, {"locale/a.csv": "key,en,de\nhello,Hello,Hallo\n"}, width=640, height=360)
    game, folder = export(project, "runnel"), new_folder()

    def press(key, line):
        player.keys(key)
        player.until(lambda: player.printed()[-1] == line, f"“{line}”")

    with Program("openbox", "--startup", "echo ready", G_DEBUG="") as manager:
        manager.until(lambda: "ready" in manager.printed(), "a window manager")
        with Program(PLAYER, "--user-data", folder, game, LANGUAGE="fr:de_AT") as player:
            player.focus_window("game")
            player.until(lambda: player.printed() == ["Hallo Space", "640 360"], "the start")
            press("1", "500 400")
            press("2", "1280 720")
            press("F11", "500 400")
            press("2", "1280 720")
            press("2", "500 400")
            press("3", "listening")
            press("j", "bound")
            player.until(lambda: "Controls.jump" in (folder / "game.json").read_text(), "the save")
            player.keys("j")
            assert player.wait_for_exit() == 0
        with Program(PLAYER, "--user-data", folder, game) as player:
            player.until(lambda: player.printed() == ["Hello J", "500 400"], "the settings")


def test_tables_translations_and_save_data_in_the_editor():
    item = {"record": "Item", "members": [{"name": "name", "type": "text"}, {"name": "price", "type": "number"}]}
    nodes = [START, node("save", "call", "Save.setNumber", 200, values={"key": "plays"},
                         formulas={"value": 'Save.getNumber("plays", 0) + 1'}),
             node("count", "call", "Debug.print", 560, formulas={"text": '"Play {Save.getNumber("plays", 0)}"'}),
             node("show", "call", "Debug.print", 560, 150), node("key", "on", "Input.keyPressed", 900),
             node("cost", "call", "Debug.print", 1100,
                  formulas={"text": '"Costs {table(Item, "items.csv").first.price}"'})]
    wires = [["start", ">then", "save", ">"], ["save", ">then", "count", ">"], ["count", ">then", "show", ">"],
             ["key", ">then", "cost", ">"]]
    graph = {"declarations": [item], "nodes": nodes, "wires": wires}
    with Editor({"main.flow.json": graph, "items.csv": "Name;Price\n"}) as editor:
        target = editor.point(editor.find_nth(1, "Print, Text input", None, editor.canvas))
        editor.drag(target, (target[0] - 120, target[1]))
        editor.pick("Search Nodes", "table", "Table of Item")
        editor.click(editor.steady("Table of Item, File value"))
        editor.wait_for_focus("File")
        editor.type("items")
        editor.until(lambda: any(each.description == "items.csv" for each in editor.matches("File")), "the file")
        editor.keys("Return")
        editor.says("Table of Item, File value", "items.csv")
        editor.find("No Problems")
        (editor.folder / "items.csv").write_text("Name;Price\nPotion;cheap\n")
        editor.click(editor.find("1 Problem"))
        editor.find(lambda name: "Row 2, column B (Price)" in name, "label")
        (editor.folder / "items.csv").write_text("Name;Price\nPotion;2,5\n")
        editor.find("No Problems")

        editor.pick_from_menu(editor.find("Add to Library"), -5)
        editor.until((editor.folder / "locale/texts.csv").exists, "the translations")
        editor.find("texts.csv", "label", editor.find("Library"))

        saves = Path(os.environ["HOME"], ".local/share/runnel/saves")
        editor.play("Play 1", "[Item(name: Potion, price: 2.5)]")
        editor.until(lambda: [json.loads(file.read_text()) for file in saves.iterdir()] == [{"plays": 1}], "the save")
        editor.keys("F5", "F5")
        editor.find("Play 2", "label")
        editor.wait_for_focus("Game")
        (editor.folder / "items.csv").write_text("Name;Price\nPotion;4\n")
        editor.until(lambda: editor.keys("a") or editor.count("Costs 4", "label"), "the play to take the new table")
        editor.pick_from_menu(editor.find("Project"), 8)
        editor.find("Clear Save Data?")
        editor.answer("Clear Save Data?", "Clear")
        editor.find("Save data cleared", "label")
        assert not list(saves.iterdir())


run_all(globals(), sys.argv[3:])
