#!/usr/bin/env python3
"""Runs playtests with runnel-cli. Each test gets an empty folder. Reports in TAP."""
import sys
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[2]
sys.dont_write_bytecode = True
sys.path.insert(0, str(ROOT / "tests/files"))
from terminal import assert_fails, cli, main, put  # noqa: E402

HERO = """var jumps: number = 0
on Input.pressed("jump") { jumps += 1 }
on Input.pressed("cancel") { quit() }
on Input.pressed("fire") { let none_ = [1]; print(none_[jumps + 1]) }
function leave() { quit() }
"""


def game(**playtests):
    put("game/main.scene.json", '{"objects": [{"id": "Hero", "components": {"hero": {}}}]}')
    put("game/two.scene.json", '{"objects": [{"id": "Boss"}]}')
    put("game/hero.flow", HERO)
    for name, text in playtests.items():
        put(f"game/tests/{name}.flow", text)


def verdicts(*options, status):
    """From each playtest's name to PASS or FAIL, and what was reported."""
    done = cli("test", "game", *options, status=status)
    lines = [line.split() for line in done.stdout.splitlines() if line[:5] in ("PASS ", "FAIL ")]
    found = {Path(line[1]).name.split(".")[0]: line[0] for line in lines}
    passed = list(found.values()).count("PASS")
    assert done.stdout.splitlines()[-1] == f"{passed} passed, {len(found) - passed} failed", done.stdout
    return found, done.stderr


def test_each_way_of_failing_fails_with_its_cause():
    ways = {
        "wrong": ('on start {\n wait(1)\n expect(1 > 2, "One is {1}.") }', "wrong.flow:3", "One is 1."),
        "mute": ("on start { expect(false) }", "mute.flow:1", "The condition is false"),
        "aside": ('on start { wait(1) }\non tick { expect(Time.tick < 9, "late") }', "aside.flow:2", "late"),
        "warned": ('on start { find("Nobody").x = 1 }', "warned.flow:1", "warning"),
        "faulty": ('on start { Input.press("fire"); wait(1) }', "hero.flow:4", "out of range"),
        "slow": ("property timeLimit: number = 2\non start {\n wait(1)\n wait(1.1) }", "slow.flow:4", "limit of 2 s"),
        "stuck": ("function never() { waitUntil(false) }\non start { never() }", "stuck.flow:2", "limit of 60 s"),
        "second": ("on start { }\non start { wait(61) }", "second.flow:2", "limit of 60 s"),
        "off": ("on start { self.off.enabled = false; wait(1) }", "off.flow:1", "limit of 60 s"),
        "gone": ('on start { self.removeComponent("gone"); wait(1); expect(false) }', "gone.flow", "limit of 60 s"),
        "left": ('on start { Input.press("cancel")\n wait(1) }', "left.flow:2", "quit before"),
        "leaver": ('on start { find("Hero").hero.leave(); expect(false) }', "leaver.flow", "quit before"),
        "endless": ("on start { while true { } }", "endless.flow:1", "budget"),
        "unknown": ("on start { nonsense() }", "unknown.flow:1", "nonsense"),
        "garbled": ("on start { ( }", "garbled.flow:1", "error"),
        "nowhere": ('property scene: text = "hero.flow"\non start { }', "nowhere.flow:1", "no scene"),
        "fraction": ("property seed: number = 0.5\non start { }", "fraction.flow:1", "whole number"),
        "hasty": ("property timeLimit: number = 0\non start { }", "hasty.flow:1", "more than 0"),
        "typed": ('property timeLimit: text = "9"\non start { }', "typed.flow:1", "must be number"),
    }
    game(fine="property timeLimit: number = 2\non start { wait(2); expect(true) }",
         **{name: way[0] for name, way in ways.items()})
    found, errors = verdicts(status=1)
    assert found == {"fine": "PASS", **dict.fromkeys(ways, "FAIL")}, found
    for _, place, cause in ways.values():
        assert any(place in line and cause in line for line in errors.splitlines()), (place, cause, errors)


def test_a_game_that_quits_before_the_playtest_starts_fails_it():
    game(any="on start { }")
    put("game/project.json", '{"globals": {"Playtest": "early"}}')
    put("game/early.flow", "on start { quit() }")
    assert "quit before" in verdicts(status=1)[1]


def test_it_outlives_scenes_and_pauses_and_its_input_comes_a_tick_later():
    game(scenes='on start { Scene.change("two.scene.json"); waitTicks(2)\n'
                'expect(exists(find("Boss")) and not exists(find("Hero"))); print("scenes") }',
         paused='on start { Time.setPaused(true); wait(1)\n'
                'expect(Time.tick == 0 and Time.realTick == 60); print("paused") }',
         input='on start { Input.press("jump"); expect(find("Hero").hero.jumps == 0); waitTicks(1)\n'
               'expect(find("Hero").hero.jumps == 1); waitForEvent(Time.tickEnded); print("input {Time.tick}") }')
    printed = cli("test", "game", "--verbose").stdout.splitlines()
    assert printed == ["PASS tests/input.flow (0.0 s)", "input 1", "PASS tests/paused.flow (1.0 s)", "paused",
                       "PASS tests/scenes.flow (0.0 s)", "scenes", "3 passed, 0 failed"], printed


def test_properties_choose_the_scene_seed_and_saves():
    put("roll.flow", "on start { print(random(0, 1)) }")
    roll = cli("run", "roll.flow", "--seed", "77").stdout.strip()
    game(chosen=f"""property scene: asset = "tests/arena.scene.json"
property seed: number = 77
property savedNumbers: map<number> = {{"best": 12}}
property savedTexts: map<text> = {{"who": "Zoë"}}
property savedBools: map<bool> = {{"met": true}}
on start {{
  let roll = random(0, 1)
  expect("{{roll}}" == "{roll}" and exists(find("Dummy")))
  expect(Save.getNumber("best", 0) == 12 and Save.getText("who", "") == "Zoë" and Save.getBool("met", false))
}}""", plain=f'on start {{ let roll = random(0, 1); expect("{{roll}}" != "{roll}" and Save.keys().length == 0) }}')
    put("game/tests/arena.scene.json", '{"objects": [{"id": "Dummy"}]}')
    assert verdicts(status=0)[0] == {"chosen": "PASS", "plain": "PASS"}
    assert_fails(["run", "game/tests/arena.scene.json"], "Only playtests")


def test_nothing_of_tests_is_built_and_their_errors_block_only_their_users():
    game()
    cli("build", "game", "-o", "before.runnel")
    game(sums="library\nfunction twice(x: number): number { return x * 2 }",
         cracked="library\nfunction thrice(x: number): number { return nonsense }",
         good="on start { expect(twice(2) == 4) }", user="on start { expect(thrice(2) == 6) }",
         bad='message hit(a: text)\non start { wait("") }', worse="message hit(a: number)\non start { ( }")
    put("game/tests/arena.scene.json", "{")
    cli("build", "game", "-o", "after.runnel")
    assert Path("before.runnel").read_bytes() == Path("after.runnel").read_bytes()
    assert cli("run", "game").stderr == ""
    found, errors = verdicts(status=1)
    assert found == {"good": "PASS", "user": "FAIL", "bad": "FAIL", "worse": "FAIL"}, found
    assert "cracked.flow:2" in errors, errors
    problems = cli("check", "game", status=1).stderr.splitlines()
    assert {line.split(":")[0] for line in problems} == {
        "tests/cracked.flow", "tests/bad.flow", "tests/worse.flow", "tests/arena.scene.json"}, problems
    assert len(problems) == len(set(problems))


def test_check_finds_what_leans_on_a_file_that_its_build_lacks():
    game(one="function two(): number { return 2 }\non start { }", other="on start { expect(self.one.two() == 2) }")
    assert_fails(["check", "game"], "tests/other.flow:1")
    game(other="library\nfunction three(): number { return 3 }")
    cli("check", "game")
    put("game/extra.flow", "on start { print(three()) }")
    assert_fails(["check", "game"], "extra.flow:1", "three")


def test_junit_keeps_text_as_text():
    odd = "<b a='1'>&amp; ]]> é"
    game(fine='on start { print("one\\u0001two") }', wrong=f'on start {{ expect(false, "{odd}") }}')
    put("game/project.json", '{"name": "A \\"<Game>\\""}')
    verdicts("--junit", "out/report.xml", status=1)
    suite = ElementTree.parse("out/report.xml").find("testsuite")
    assert (suite.get("name"), suite.get("tests"), suite.get("failures")) == ('A "<Game>"', "2", "1")
    fine, wrong = suite
    assert fine.get("name") == "fine" and fine.find("failure") is None and fine[0].text == "one\ufffdtwo\n"
    assert wrong.get("file") == "tests/wrong.flow" and wrong.find("failure").get("message").endswith(odd)


def test_choosing_and_misuse():
    game()
    assert "no playtests" in verdicts(status=0)[1]
    game(fine="on start { }", wrong="on start { expect(false) }")
    assert verdicts("--only", "fine", status=0)[0] == {"fine": "PASS"}
    assert_fails(["test", "game", "--only", "absent"], "absent", status=2)
    assert_fails(["test", "game", "--junit", "game/hero.flow"], ".xml", status=2)
    assert_fails(["test", "game/tests/fine.flow"], "--only", status=2)
    assert_fails(["run", "game", "--replay", "a.replay", "--seed", "1"], "own seed", status=2)
    assert_fails(["run", "game", "--replay", "a.replay"], "a.replay")
    assert_fails(["render", "game", "--replay", "a.replay", "-o", "a.mp4"], ".webm", status=2)


def test_every_template_that_has_rules_is_won_and_lost():
    names = [each.name for each in (ROOT / "data/templates").iterdir() if any(each.glob("**/*.flow*"))]
    assert "coins" in names
    for name in names:
        cli("new", "game", "--template", name)
        assert cli("check", "game").stderr == ""
        found = verdicts(status=0)[0]
        assert {"win", "lose"} <= set(found), f"{name} needs the playtests “win” and “lose”"
        # A win has to come from playing.
        for playtest in Path("game/tests").iterdir():
            put(playtest, playtest.read_text().replace('"Input.press', '"Input.release'))
        found = verdicts("--only", "win", status=1)[0]
        assert found["win"] == "FAIL", f"{name} is won without being played"
        Path("game").rename(name)


if __name__ == "__main__":
    sys.exit(main(globals()))
