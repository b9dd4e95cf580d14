#!/usr/bin/env python3
"""Usage: test-random-brains.py RUNNEL_CLI

Plays seeded random trees and machines, and compares every start, end and abort with what walker.py does. Each is played
as text, as the JSON made from that, and as the text made from that again.
"""
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True
import walker  # noqa: E402

TICKS = 60
PREAMBLE = """
var flag: bool = false
var lines: list<text> = []
function log(what: text) { lines.add("{what}@{Time.tick}") }
on tick {
  if Time.tick %% 7 == 3 { self.aiBrain.sendBehaviorEvent("a") }
  if Time.tick %% 11 == 3 { self.aiBrain.sendBehaviorEvent("b"); self.aiBrain.trigger("flag") }
  if Time.tick > %d { print("{self.name} {lines.join(" ")}"); destroy(self) }
}
""" % TICKS


class Maker:
    def __init__(self, seed):
        self.random, self.count = random.Random(seed), 0

    def name(self, letter):
        self.count += 1
        return f"{letter}{self.count}"

    def maybe(self, chance, value):
        return value if self.random.random() < chance else None

    def rhythm(self):
        period = self.random.randint(2, 14)
        return walker.Rhythm(period, self.random.randrange(period), self.random.randint(1, period))

    def nodes(self, depth, most=3):
        return [self.node(depth) for _ in range(self.random.randint(1, most))]

    def leaf(self):
        roll = self.random.random()
        if roll < 0.3:
            return walker.Check(self.rhythm())
        if roll < 0.37:
            return walker.Receive(self.random.choice("ab"))
        return walker.Task(self.name("t"), self.random.choice([0, 0, 1, 2, 3, 6]), self.rhythm())

    def node(self, depth):
        choose, depth = self.random.choice, depth - 1
        if depth < 0 or self.random.random() < 0.15:
            return self.leaf()
        kind = choose(["plain", "reactive", "reactive", "parallel", "utility", "decorator", "decorator", "decorator"])
        if kind == "plain":
            return walker.Composite(choose(["sequence", "selector"]), self.nodes(depth))
        if kind == "reactive":
            return walker.Reactive(choose(["reactiveSequence", "reactiveSelector"]), self.nodes(depth))
        if kind == "parallel":
            return walker.Parallel(self.nodes(depth), choose(["one", "all"]), choose(["one", "all"]))
        if kind == "utility":
            scores = [walker.Score([node], choose([2, 3, 5])) for node in self.nodes(depth)]
            return walker.Utility("utilitySelector", scores)
        ticks = self.random.randint(0, 8)
        word, value = choose([("invert", None), ("succeed", None), ("fail", None), ("repeat", choose([0, 1, 3])),
                              ("retry", choose([0, 1, 3])), ("until", choose(["success", "failure"])),
                              ("cooldown", ticks), ("timeLimit", ticks), ("delay", ticks),
                              ("chance", choose([0, 1, 1]))])
        return walker.Decorator(word, self.nodes(depth, 2), value)

    def tree(self, depth=4):
        return walker.Tree(self.nodes(depth, 2))

    def machine(self):
        machine, choose = walker.Machine(), self.random.choice
        states = []
        for _ in range(self.random.randint(2, 8)):
            parent = choose([machine, *states])
            states.append(walker.State(self.name("S"), parent, choose([0, 0, 1, 4]), self.maybe(0.3, self.tree(2)),
                                       choose([0, 0, 0, 3]), self.random.random() < 0.8,
                                       self.maybe(0.2, self.rhythm()), self.maybe(0.2, self.rhythm())))
            parent.children.append(states[-1])
        for _ in range(2 * len(states)):
            source = choose([machine, *states])
            outcome = self.maybe(0.3 * (source is not machine), choose(["finished", "success", "failure"]))
            source.transitions.append(walker.Transition(
                choose(states), self.maybe(0.3, choose("ab")), choose([0, 2, 5]), self.maybe(0.2, True), outcome,
                self.maybe(0.5, self.rhythm())))
        return machine


def walk(root):
    play, events = walker.Play(), []
    for play.tick in range(1, TICKS + 1):
        events += ["a"] * (play.tick % 7 == 3) + ["b"] * (play.tick % 11 == 3)
        play.flag |= play.tick % 11 == 3
        play.event = events.pop(0) if events else None
        root.think(play)
    return " ".join(play.log)


def compare(cli, folder, expected):
    objects = [{"id": name, "components": {"aiBrain": {"behavior": f"{name}.brain"}}} for name in expected]
    (folder / "main.scene.json").write_text(json.dumps({"objects": objects}))
    lines = subprocess.check_output([cli, "run", folder, "--ticks", str(TICKS + 1)], text=True).splitlines()
    played = {line.partition(" ")[0]: line.partition(" ")[2] for line in lines}
    for name, log in expected.items():
        assert played[name] == log, f"{next(folder.glob(name + '.*')).read_text()}\nplayed {played[name]}\nwalked {log}"


def main(cli):
    roots = {f"b{seed}": Maker(seed).machine() if seed % 3 == 0 else Maker(seed).tree() for seed in range(900)}
    expected = {name: walk(root) for name, root in roots.items()}
    assert sum(log.count("!") for log in expected.values()) > 1000, "The trees should abort often."
    with tempfile.TemporaryDirectory() as scratch:
        text, as_json, again = folders = [Path(scratch, name) for name in ("text", "json", "again")]
        for folder in folders:
            folder.mkdir()
        for name, root in roots.items():
            (text / f"{name}.brain").write_text(PREAMBLE + root.spell())
        compare(cli, text, expected)
        (text / "main.scene.json").unlink()
        converted = dict(list(expected.items())[:45])
        for name in converted:
            subprocess.check_call([cli, "convert", text / f"{name}.brain", as_json / f"{name}.brain.json"])
            subprocess.check_call([cli, "convert", as_json / f"{name}.brain.json", again / f"{name}.brain"])
        compare(cli, as_json, converted)
        compare(cli, again, converted)


main(sys.argv[1])
