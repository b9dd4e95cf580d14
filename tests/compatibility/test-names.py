#!/usr/bin/python3
"""What a release called something, every later one must too. Each format's names.txt has a line for each member, node
and flag. A later version may add lines, and add to the end of a line. `--list` prints the file for a new release."""
import json
import re
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.dont_write_bytecode = True
sys.path.insert(0, str(HERE.parent / "ship"))
from shipping import CLI, PLAYER, main, run  # noqa: E402


def typed(pins):
    return [f"{pin['id']}:{pin.get('type', 'any')}".replace(" ", "") for pin in pins]


def catalog_names():
    catalog = json.loads(run(CLI, "catalog", "--json").stdout)
    for owner in catalog["components"] + catalog["services"]:
        for field in owner["fields"]:
            yield f"{owner['id']}.{field['id']}", [field["type"].replace(" ", ""), *field.get("choices", [])]
        for member in owner["actions"] + owner["conditions"] + owner["values"]:
            yield f"{owner['id']}.{member['id']}()", typed(member["parameters"])
            if member["results"]:
                yield f"{owner['id']}.{member['id']}->", typed(member["results"])
        for event in owner["events"]:
            yield f"{owner['id']}.{event['id']}!", typed(event["payload"])
    for node in catalog["nodes"]:
        for side in "inputs", "outputs", "settings":
            yield f"{node['id']}/{side}", typed(node.get(side, []))


def flag_names():
    commands = re.findall(r"^  (\w+) ", run(CLI, "--help").stdout, re.M)
    for name, command in [("runnel-player", [PLAYER]), *((f"runnel-cli/{each}", [CLI, each]) for each in commands)]:
        for flag in re.findall(r"^  (?:-\w, )?(--[\w-]+)", run(*command, "--help").stdout, re.M):
            yield f"{name}/{flag}", []


def lost(released, current):
    return [line for line in released for name, *words in [line.split()]
            if name not in current or current[name][:len(words)] != words]


def test_every_released_name_is_kept():
    current = dict([*catalog_names(), *flag_names()])
    released = [line for path in HERE.glob("format-*/names.txt") for line in path.read_text().splitlines()]
    assert released and not lost(released, current), lost(released, current)


def test_only_additions_are_allowed():
    current = {"a.b()": ["x:number", "y:number"], "a.c": ["text"]}
    assert lost(["a.b() x:number", "a.c text"], current) == []
    assert lost(["a.b() y:number", "a.c number", "a.d"], current) == ["a.b() y:number", "a.c number", "a.d"]


if sys.argv[1:] == ["--list"]:
    for name, words in [*catalog_names(), *flag_names()]:
        print(name, *words)
else:
    main(globals())
