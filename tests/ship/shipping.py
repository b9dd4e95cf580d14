"""What the tests of shipping share. RUNNEL_CLI names the command line, and the other programs are beside it."""
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.dont_write_bytecode = True
sys.path.insert(0, str(ROOT / "tests/gui"))
import driver  # noqa: E402
from projects import write  # noqa: E402

CLI = Path(os.environ.get("RUNNEL_CLI", ROOT / "_build/app/runnel-cli")).resolve()
EDITOR, PLAYER, BUILD = CLI.with_name("runnel"), CLI.with_name("runnel-player"), CLI.parents[1]
SCRATCH = tempfile.TemporaryDirectory()

# What a store insists on.
LISTING = {"id": "org.example.Game", "author": "A & B", "summary": "Collect <all> coins", "version": "1.0",
           "releaseDate": "2027-03-25", "description": "First paragraph.\n\nSecond.", "license": "MIT",
           "website": "https://example.org/?a=1&b=2", "screenshots": ["https://example.org/1.png"]}


def run(*command, status=0, cwd=None, **environment):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", cwd=cwd,
                          env={**os.environ, "LC_ALL": "C.UTF-8", "LANGUAGE": "en", **environment})
    assert done.returncode == status, f"{command} gave {done.returncode}: {done.stdout[-3000:]}{done.stderr[-3000:]}"
    return done


def new_folder():
    return Path(tempfile.mkdtemp(dir=SCRATCH.name))


def new_project(flow='on start { print("hello") }', files=None, **settings):
    """One object with one graph."""
    folder = new_folder() / "game"
    scene = {"objects": [{"id": "a", "components": {"main": {}}}]}
    write(folder, {"project.json": settings, "main.scene.json": scene, "main.flow": flow, **(files or {})})
    return folder


def new_coins(**settings):
    folder = new_folder() / "coins"
    run(CLI, "new", folder, "--template", "coins")
    (folder / "project.json").write_text(json.dumps({**json.loads((folder / "project.json").read_text()), **settings}))
    return folder


def export(project, kind, *options, **environment):
    path = new_folder() / f"out.{kind}"
    run(CLI, "export", project, "--format", kind, "-o", path, *options, **environment)
    return path


def contents(path):
    """Each file's bytes, and whether it can be run."""
    files = [path] if path.is_file() else [each for each in path.rglob("*") if each.is_file()]
    return {str(each.relative_to(path)): (each.read_bytes(), os.access(each, os.X_OK)) for each in files}


def play_coins(player):
    """Walks to the first coin in a window that shows Coins at its own size."""
    def is_gold():
        red, green, blue = driver.color_at(player.window, 244, 384)
        return red > 200 and green > 130 and blue < 130

    def is_grass():
        red, green, blue = driver.color_at(player.window, 244, 384)
        return green > red + 40 and green > blue + 20

    player.until(is_gold, "the first coin to show")
    with player.holding("Right"):
        player.until(is_grass, "the hero to collect it and move on")


def main(names):
    driver.run_all(names, sys.argv[1:])
