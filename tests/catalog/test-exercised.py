#!/usr/bin/env python3
"""Usage: test-exercised.py RECORDING-CLI [RECORDING-TEST]...

Runs the behaviour cases, the templates' playtests and the test programs with recorder.c, and fails for each component
or service that has an action, condition or value that is never called, an event that no handler hears, a field that is
never given another value, or an output that is never read. Only plays that end as they should count.
"""
import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CLI = os.environ["RUNNEL_CLI"] = os.path.abspath(sys.argv[1])
sys.dont_write_bytecode = True
sys.path.insert(0, str(ROOT / "tests/cases"))
from cases import Case  # noqa: E402
from tap import report  # noqa: E402

# The compiler makes instructions of these, so they are never called. tests/flow compares those with a naive walker.
INSTRUCTIONS = {f"call {name}" for name in (
    "Math.abs", "Math.floor", "Math.sqrt", "Math.min", "Math.max", "List.add", "List.length", "Text.length",
    "Map.length", "Map.has")}

# Each kind of member is once really exercised here, and once only seems to be.
DECOY = Case({"ticks": "90", "stderr": "no Team"}, {
    "main.scene.json": """{"objects": [{"id": "a", "components": {
        "timer": {"duration": 0.5, "loop": false}, "health": {}, "main": {}}}]}""",
    "main.flow": """
        on start {
          self.timer.restart(); self.team.enabled = false; self.timer.autoStart = true; self.health.maxHp = 7
          if self.timer.remaining > 99 { self.timer.stop(); print(self.timer.elapsed) }
          self.removeComponent("health")
        }
        on timer.completed { print("done") }
        on timer.looped { print("never") }"""}, "done\n")
REAL = {"call timer.restart", "event timer.completed", "set timer.duration", "set health.maxHp", "read timer.remaining"}
SEEMING = {"call timer.stop", "event timer.looped", "set timer.loop", "set timer.autoStart", "set team.enabled",
           "read timer.elapsed"}


def recorded(play):
    """What `play` exercises. It is given the environment to run in, and returns what went wrong, if anything."""
    with tempfile.NamedTemporaryFile("r") as log:
        if problem := play({"RUNNEL_EXERCISED": log.name}):
            print(f"# Not counted: {problem.splitlines()[0]}", file=sys.stderr)
            return set()
        return set(log.read().splitlines())


def of_case(path):
    case = Case.load(path)
    if case.options.get("command", "run") not in ("run", "test"):
        return set()
    return recorded(lambda environment: (problem := case.failure(environment)) and f"{path}: {problem}")


def of_command(*command):
    def play(environment):
        done = subprocess.run(command, capture_output=True, env={**os.environ, **environment})
        return done.returncode and f"{command[-1]} fails"
    return recorded(play)


def wanted(descriptor):
    kinds = {"actions": "call", "conditions": "call", "values": "call", "events": "event", "fields": "set"}
    return {f"{'read' if member.get('output') else verb} {descriptor['id']}.{member['id']}"
            for kind, verb in kinds.items() for member in descriptor[kind]} - INSTRUCTIONS


def main():
    catalog = json.loads(subprocess.check_output([CLI, "catalog", "--json"]))
    owners = {descriptor["id"]: wanted(descriptor) for descriptor in catalog["components"] + catalog["services"]}
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        plays = [pool.submit(of_command, os.path.abspath(program)) for program in sys.argv[2:]]
        plays += [pool.submit(of_command, CLI, "test", tests.parent) for tests in ROOT.glob("data/templates/*/tests")]
        # Those of the limits are slow, and say nothing of what members do.
        plays += [pool.submit(of_case, path) for path in sorted(ROOT.glob("tests/cases/**/*.case"))
                  if path.parent.name != "limits"]
        exercised = set().union(*(play.result() for play in plays))

    missed = set().union(*owners.values()) - recorded(DECOY.failure)
    faults = {"the check tells what ran from what did not": (REAL & missed) | (SEEMING - missed),
              "what is excused as an instruction is never called": INSTRUCTIONS & exercised}
    faults |= {f"all of {owner} is exercised": members - exercised for owner, members in owners.items()}
    print(f"# {sum(map(len, owners.values()))} members")
    return report(list(faults), (", ".join(sorted(wrong)) for wrong in faults.values()))


if __name__ == "__main__":
    sys.exit(main())
