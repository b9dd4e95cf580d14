#!/usr/bin/python3
"""What lasts from one run to the next with --user-data, and how a playtest starts from it."""
import json
import sys
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "ship"))
from shipping import CLI, export, main, new_folder, new_project, run  # noqa: E402

FLOW = '''record Item { name: text, count: number }
on start {
  Players.count = 2; Input.setPadCount(1); waitTicks(1)
  print("{Locale.language} {Controls.keys("jump")} {Window.fullscreen} {Players.describe(2)}")
  print("{Save.get(":slots", [Item()])} {Save.peek("level", 0, "two")}")
  Locale.language = "fr"; Controls.bind("jump", "J"); Window.fullscreen = true; Players.choose(2, "keyboard")
  Save.clear(); Save.set(":slots", [Item("key", 2)])
  Save.slot = "two"; Save.setNumber("level", 3)
}'''
FILES = {"locale/a.csv": "key,en,fr\n"}
FRESH = "en [Space, PadSouth] false Gamepad 1\n[Item(name: , count: 0)] 0\n"
KEPT = "fr [J, PadSouth] true Keyboard\n[Item(name: key, count: 2)] 3\n"


def test_settings_and_slots_last():
    project, folder = new_project(FLOW, FILES), new_folder() / "new"
    assert run(CLI, "run", project, "--ticks", "2", "--user-data", folder).stdout == FRESH
    assert run(CLI, "run", export(project, "runnel"), "--ticks", "2", "--user-data", folder).stdout == KEPT
    assert run(CLI, "run", project, "--ticks", "2").stdout == FRESH

    saved = (folder / "game.json").read_text()
    literal = json.dumps(saved).replace("{", "\\{").replace("}", "\\}")
    (project / "tests").mkdir()
    (project / "tests/later.flow").write_text(f"property savedData: text = {literal}\non start {{ waitTicks(2) }}")
    lines = run(CLI, "test", project, "--verbose").stdout
    assert all(line in lines for line in KEPT.splitlines())

    (folder / "game.json").write_text(saved[:-9])
    done = run(CLI, "run", project, "--ticks", "2", "--user-data", folder, status=1)
    assert done.stdout == FRESH and "game.json.damaged" in done.stderr
    assert [(folder / name).read_text() for name in ("game.json", "game.json.damaged")] == [saved, saved[:-9]]


main(globals())
