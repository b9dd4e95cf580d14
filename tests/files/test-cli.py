#!/usr/bin/env python3
"""Uses runnel-cli as a person at a terminal would. Each test gets an empty folder. Reports in TAP."""
import json
import os
import shutil
import struct
import subprocess
import sys
import wave
import zlib
from pathlib import Path

sys.dont_write_bytecode = True
from terminal import CLI, assert_fails, cli, main, put  # noqa: E402

SCENE = """{ "objects": [
  { "id": "a", "name": "Zoë", "x": 12.5, "visible": false, "components": {
    "shape2d": { "shape": "ramp", "fillColor": "#ff8800" },
    "teller": { "times": 2 } } } ] }
"""
TELLER = """property times: number = 1
// Says what it has.
on start {
  print("{self} {self.x * times} {self.visible} {self.shape2d.shape} {self.shape2d.fillColor} é")
}
"""
TOLD = "Zoë 25 false ramp #ff8800 é\n"


def put_game(folder="game"):
    put(f"{folder}/main.scene.json", SCENE)
    put(f"{folder}/teller.flow", TELLER)


def png(width, height):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(bytes((width + 1) * height))) + \
        chunk(b"IEND", b"")


def test_wrong_usage():
    put_game()
    for arguments in ([], ["play"], ["run"], ["run", "game", "game"], ["run", "game", "--fast"],
                      ["run", "game", "--ticks", "many"], ["run", "game", "--ticks=-1"], ["build", "game"],
                      ["run", "game", "--budget", "0"], ["build", "game", "-o", "game/teller.flow"],
                      ["run", "game", "--screenshot", "game/teller.flow"], ["convert", "game/teller.flow", "a.txt"],
                      ["run", "game", "--sound", "game/teller.flow"], ["catalog"], ["new", "a", "--template", "chess"]):
        assert_fails(arguments, "Usage", status=2)
    assert Path("game/teller.flow").read_text(encoding="utf-8") == TELLER and not Path("a").exists()
    assert "--screenshot" in cli("run", "--help").stdout


def test_missing_targets():
    os.mkdir("empty")
    os.mkfifo("pipe.flow")
    os.mkfifo("pipe.runnel")
    os.mkfifo("pipe.rnb")
    put("notes.txt", "")
    for target, cause in [("gone", "No such file"), ("gone.runnel", "No such file"), ("empty", "not a project"),
                          ("notes.txt", "not a project"), ("pipe.flow", "ordinary"), ("pipe.runnel", "ordinary")]:
        assert_fails(["run", target], target, cause)
    assert_fails(["disasm", "pipe.rnb"], "pipe.rnb", "ordinary")


def test_targets():
    put_game()
    put("game/project.json", "{}")
    put("game/levels/two.scene.json", SCENE.replace("Zoë", "Two"))
    put("game/alone.flow", 'on start { print("{self} {exists(find("Zoë"))}") }')
    assert cli("run", "game").stdout == cli("run", "game/project.json", LC_ALL="C").stdout == TOLD
    assert cli("run", "game/levels/two.scene.json").stdout == TOLD.replace("Zoë", "Two")
    assert cli("run", "game/alone.flow").stdout == "alone false\n"


def test_ticks_and_seed():
    put("a.flow", "on start { print(random(0, 1)) }\non tick { print(Time.tick) }")
    assert cli("run", "a.flow").stdout.split()[1:] == [str(tick) for tick in range(1, 601)]
    rolls = [cli("run", "a.flow", "--ticks", "0", "--seed", seed).stdout for seed in "112"]
    assert rolls[0] == rolls[1] != rolls[2] and len(rolls[0].split()) == 1


def test_awkward_names():
    folder = "-my \"game\" <é> & $(x)"
    put_game(folder)
    cli("build", "-o", f"./{folder}.runnel", "--", folder, LC_ALL="C")
    assert cli("run", f"./{folder}.runnel").stdout == TOLD


def test_resaved_files():
    typed = "// Mine\n" + SCENE.replace("12.5", '"12.50"').replace('"ramp"', '"Ramp"').replace("#ff8800", "#F80") \
        .replace("false", "False").replace("2 }", '"2", /* twice */ },').replace("Zoë", "Zo\\u00eb")
    put_game()
    cli("build", "game", "--strip", "-o", "clean.runnel")
    for encoding, line_end in [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-16-be", "\r")]:
        put("game/main.scene.json", typed.replace("\n", line_end).encode(encoding))
        put("game/teller.flow", TELLER.replace("\n", line_end).encode(encoding))
        assert cli("build", "game", "--strip", "-o", "typed.runnel").stderr == ""
        assert Path("typed.runnel").read_bytes() == Path("clean.runnel").read_bytes(), encoding
    put("game/teller.flow", TELLER.encode("cp1252"))
    assert_fails(["run", "game"], "teller.flow:4", "UTF-8")


def test_one_error_for_one_slip():
    put("main.scene.json", '{ "objects": [{ "id": "a", "components": { "game": {} } }] }')
    put("user.flow", "on start { Game.score += 1 }")
    for settings, graph, place in [('{ "globals": { "Game": "gaem" } }', "var score: number", "project.json:1"),
                                   ('{ "globals": { "Game" "game" } }', "var score: number", "project.json:1"),
                                   ('{ "globals": { "Game": "game" } }', "var score number", "game.flow:1")]:
        put("project.json", settings)
        put("game.flow", graph)
        problems = cli("check", ".", status=1).stderr.splitlines()
        assert len(problems) == 1 and problems[0].startswith(place), problems


def test_files_left_out():
    put_game()
    put("secret.wav", "")
    put("game/.git/a.flow", "broken")
    put("game/teller.flow~", "broken")
    put("game/demo/project.json", "{}")
    put("game/demo/teller.flow", "broken")
    assert cli("check", "game").stderr == ""
    os.symlink("..", "game/loop")
    os.symlink("../secret.wav", "game/link.wav")
    assert_fails(["check", "game"], "loop: warning", "link.wav: warning", status=0)
    put("game/project.json", '{ "include": ["link.wav"] }')
    assert_fails(["build", "game", "-o", "a.runnel"], "project.json:1", "link.wav")


def test_file_size_limit():
    put("a.flow", "on start { print(1) }".ljust(32 << 20))
    assert cli("run", "a.flow").stdout == "1\n"
    put("a.flow", "on start { print(1) }".ljust((32 << 20) + 1))
    assert_fails(["run", "a.flow"], "a.flow", "limit of 32 MiB")


def test_object_limit():
    for count, status in [(200000, 0), (200001, 1)]:
        objects = [{"id": f"o{i}"} for i in range(count - 1)]
        objects[0]["children"] = [{"id": "child"}]
        put("main.scene.json", json.dumps({"objects": objects}))
        assert ("limit of 200000 objects" in cli("run", ".", "--ticks", "1", status=status).stderr) == bool(status)


def test_nesting_limit():
    def scene(depth, innermost):
        return '{"objects": [' + "".join(f'{{"id": "o{i}", "children": [' for i in range(depth)) + innermost + \
            "]}" * (depth + 1)
    put("main.scene.json", scene(99, ""))
    cli("run", ".")
    put("main.scene.json", scene(99, '{"id": "last"}'))
    assert_fails(["run", "."], "main.scene.json:1", "nesting limit of 200")


def test_sound():
    with wave.open("a.wav", "wb") as sound:
        sound.setparams((1, 2, 48000, 0, "NONE", ""))
        sound.writeframes(b"\x34\x12" * 1000)
    put("main.scene.json", '{"objects": [{"id": "a", "components": {"main": {}}}]}')
    put("main.flow", 'on start { waitTicks(1); Audio.play("a.wav", pan: -1) }')
    cli("run", ".", "--ticks", "2", "--sound", ".heard.wav")
    with wave.open(".heard.wav") as heard:
        assert heard.getparams()[:4] == (2, 2, 48000, 2400)
        assert heard.readframes(2400) == bytes(3200) + b"\x34\x12\0\0" * 1000 + bytes(2400)
    assert_fails(["run", ".", "--sound", "nowhere/a.wav"], "nowhere/a.wav")


def test_image_limit():
    put("main.scene.json", '{"objects": [{"id": "a", "components": {"spriteRenderer": {"assetLibraryId": "a.png"}}}]}')
    put("a.png", png(16384, 1))
    cli("run", ".", "--screenshot", ".shot.png")
    put("a.png", png(1, 16385))
    assert_fails(["run", ".", "--screenshot", ".shot.png"], "a.png", "16384")
    put("a.png", png(4, 4)[:20])
    assert_fails(["run", ".", "--screenshot", ".shot.png"], "a.png", "damaged", status=0)


def test_new_keeps_what_is_there():
    put("game/.git/HEAD", "")
    cli("new", "game")
    assert cli("check", "game").stderr == ""
    put("game/main.scene.json", SCENE)
    assert_fails(["new", "game", "--template", "coins"], "game", "has files")
    assert Path("game/main.scene.json").read_text(encoding="utf-8") == SCENE


def test_game_outlives_project():
    cli("new", "coins", "--template", "coins")
    played = cli("run", "coins", "--hash", "--screenshot", "project.png").stdout
    assert played != cli("run", "coins", "--hash", "--ticks", "599").stdout
    cli("build", "coins", "-o", "coins.runnel")
    cli("build", "coins.runnel", "--strip", "-o", "stripped.runnel")
    shutil.rmtree("coins")
    assert Path("stripped.runnel").stat().st_size < Path("coins.runnel").stat().st_size < 200000
    for game in ("coins.runnel", "stripped.runnel"):
        assert cli("run", game, "--hash", "--screenshot", "game.png").stdout == played
        assert Path("game.png").read_bytes() == Path("project.png").read_bytes()
    assert struct.unpack(">II", Path("game.png").read_bytes()[16:24]) == (1024, 720)


def test_reproducible():
    cli("new", "one", "--template", "coins")
    cli("build", "one", "-o", "one/coins.runnel")
    for path in sorted(Path("one").rglob("*.*"), reverse=True):
        put("else where" / path.relative_to("one"), path.read_bytes())
    put("else where/unused.png", png(1, 1))
    for graph in Path("else where").rglob("*.flow.json"):
        content = json.loads(graph.read_bytes())
        for node in content["nodes"]:
            node["x"], node["y"] = -node["y"], node["x"]
        put(graph, json.dumps(content, indent=1))
    cli("build", "else where", "-o", "two.runnel", TZ="Asia/Tokyo", LC_ALL="C")
    assert Path("two.runnel").read_bytes() == Path("one/coins.runnel").read_bytes()


def test_failed_build_keeps_game():
    put_game()
    cli("build", "game", "-o", "a.runnel")
    put("game/teller.flow", "on start {")
    assert_fails(["build", "game", "-o", "a.runnel"], "teller.flow:1")
    assert cli("run", "a.runnel").stdout == TOLD


def test_damaged_games():
    put_game()
    cli("build", "game", "-o", "a.runnel")
    whole = Path("a.runnel").read_bytes()
    for contents, cause in [(b"", "not a Runnel game"), (whole[:-1], "damaged"),
                            (whole.replace(b"12.5", b"13.5"), "damaged"), (whole[:8] + b"\2" + whole[9:], "format 2")]:
        put("b.runnel", contents)
        for command in ("run", "check", "disasm"):
            assert_fails([command, "b.runnel"], "b.runnel", cause)


def test_bare_bytecode():
    put_game()
    cli("build", "game", "-o", "a.rnb")
    cli("build", "game", "--strip", "-o", "b.rnb")
    listing = cli("disasm", "game").stdout
    assert listing == cli("disasm", "a.rnb").stdout and "teller.flow" in listing and "Debug.print" in listing
    assert "teller.flow" not in cli("disasm", "b.rnb").stdout
    put("a.rnb", Path("a.rnb").read_bytes()[:-3])
    assert_fails(["disasm", "a.rnb"], "a.rnb")


def test_convert():
    put_game()
    cli("convert", "game/teller.flow", "game/teller.flow.json", "--tidy")
    assert_fails(["check", "game"], "teller.flow.json", "also called")
    cli("convert", "game/teller.flow.json", "back.flow")
    assert all("x" in node for node in json.loads(Path("game/teller.flow.json").read_bytes())["nodes"])
    os.remove("game/teller.flow")
    assert cli("run", "game").stdout == TOLD
    os.remove("game/teller.flow.json")
    os.rename("back.flow", "game/teller.flow")
    assert cli("run", "game").stdout == TOLD


def test_convert_loses_nothing():
    put("a.flow", "on start { frobnicate(1) }")
    assert_fails(["convert", "a.flow", "b.flow.json"], "a.flow:1", "frobnicate")
    assert not Path("b.flow.json").exists()
    put("a.flow", "on start { print(1) }")
    put("b.flow.json", '{ "format": 2 }')
    assert_fails(["convert", "a.flow", "b.flow.json"], "b.flow.json", "newer")
    assert Path("b.flow.json").read_text() == '{ "format": 2 }'


def test_pictures():
    put_game()
    cli("convert", "game/teller.flow", "light.png")
    cli("convert", "game/teller.flow", "dark.png", "--dark")
    cli("convert", "game/teller.flow", "a.svg")
    assert Path("light.png").read_bytes().startswith(b"\x89PNG") and b"<svg" in Path("a.svg").read_bytes()
    assert Path("light.png").read_bytes() != Path("dark.png").read_bytes()


def test_catalog():
    catalog = json.loads(cli("catalog", "--json").stdout)
    health = next(entry for entry in catalog["components"] if entry["id"] == "health")
    assert {field["id"]: field["default"] for field in health["fields"]}["maxHp"] == 30
    assert "amount" in [entry["id"] for event in health["events"] for entry in event["payload"]]
    assert "branch" in [node["id"] for node in catalog["nodes"]]
    assert "Math" in [service["id"] for service in catalog["services"]]


def test_unwritable_output():
    put_game()
    with open("/dev/full", "wb") as full:
        done = subprocess.run([CLI, "run", "game"], stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 1 and done.stderr
    assert_fails(["build", "game", "-o", "game/teller.flow/a.runnel"], "a.runnel")


if __name__ == "__main__":
    sys.exit(main(globals()))
