#!/usr/bin/python3
"""Each folder here has a project, a built game and save data of one format, which every later Runnel must open.
Never change or rebuild them: a new format gets a new folder."""
import shutil
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.dont_write_bytecode = True
sys.path.insert(0, str(HERE.parent / "ship"))
from shipping import CLI, export, main, new_folder, run  # noqa: E402


def assert_plays(target, folder):
    assert run(CLI, "check", target).stderr == ""
    picture = new_folder() / "end.png"
    played = run(CLI, "run", target, "--ticks", "200", "--screenshot", picture)
    assert played.stdout == (folder / "expected.txt").read_text() and played.stderr == "", played
    assert run("convert", picture, "-format", "%w %h %[hex:p{0,0}]", "info:").stdout == "320 240 006000"


def test_the_built_game_of_format_1_plays():
    assert_plays(HERE / "format-1/game.runnel", HERE / "format-1")


def test_the_project_of_format_1_plays_and_exports():
    assert_plays(HERE / "format-1/project", HERE / "format-1")
    assert_plays(export(HERE / "format-1/project", "runnel"), HERE / "format-1")


def test_the_save_data_of_format_1_loads():
    folder = shutil.copytree(HERE / "format-1/saving", new_folder() / "saving")
    played = run(CLI, "run", folder / "saving.flow", "--ticks", "2", "--user-data", folder)
    assert played.stdout == "[Item(name: key, count: 2, place: (1.5, -3))] 9 3 [J, PadSouth]\n", played


main(globals())
