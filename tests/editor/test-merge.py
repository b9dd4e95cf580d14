#!/usr/bin/env python3
"""Usage: test-merge.py RUNNEL-CLI. Tests `diff`, and `merge` as git calls it."""
import json
import os
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CLI = str(Path(sys.argv.pop(1)).resolve())


def rule(name, x=0):
    return ([{"id": name, "type": "on", "subject": "object.start", "x": x, "y": 0},
             {"id": name + "2", "type": "call", "subject": "Debug.print", "x": 0, "y": 0, "values": {"text": name}}],
            [[name, ">then", name + "2", ">"]])


def graph(*rules):
    return {"nodes": [node for nodes, _ in rules for node in nodes],
            "wires": [wire for _, wires in rules for wire in wires]}


class Merging(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def cli(self, command, *graphs):
        paths = [self.folder / f"side{number}.flow.json" for number in range(len(graphs))]
        for path, content in zip(paths, graphs):
            path.write_text(content if isinstance(content, str) else json.dumps(content))
        return subprocess.run([CLI, command, *paths], capture_output=True, text=True)

    def merged(self):
        return json.loads((self.folder / "side1.flow.json").read_text())

    def test_diff(self):
        after = graph(rule("a", x=500), rule("c"))
        after["nodes"][1]["values"]["text"] = "hi"
        self.assertEqual(self.cli("diff", graph(rule("a"), rule("b")), after).stdout.splitlines(), [
            "~ a2 call Debug.print", '    text: "a" → "hi"',
            "+ c on object.start", "+ c2 call Debug.print",
            "- b on object.start", "- b2 call Debug.print"])

    def test_branches_that_add_nodes_merge(self):
        ours, theirs = graph(rule("a"), rule("ours")), graph(rule("a", x=80), rule("theirs"))
        result = self.cli("merge", graph(rule("a")), ours, theirs)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        self.assertEqual(self.merged()["nodes"][0]["x"], 80)
        played = subprocess.run([CLI, "run", self.folder / "side1.flow.json"], capture_output=True, text=True)
        self.assertEqual(played.stdout.split(), ["a", "ours", "theirs"])

    def test_as_the_driver_of_git(self):
        def git(*arguments):
            alone = {"PATH": os.environ["PATH"], "HOME": str(self.folder), "GIT_CONFIG_NOSYSTEM": "1"}
            return subprocess.run(["git", "-c", "user.name=Test", "-c", "user.email=", *arguments], cwd=self.folder,
                                  env={**os.environ, **alone}, capture_output=True, text=True)

        def commit(branch, start, content):
            git("checkout", "-b", branch, *start)
            path.write_text(json.dumps(content))
            git("add", ".")
            self.assertEqual(git("commit", "-m", branch).returncode, 0)

        path = self.folder / "my rules" / "main.flow.json"
        path.parent.mkdir()
        git("init")
        commit("base", [], graph(rule("a")))
        commit("theirs", ["base"], graph(rule("a"), rule("theirs")))
        commit("ours", ["base"], graph(rule("a"), rule("ours")))
        self.assertEqual(git("merge", "--no-edit", "theirs").returncode, 1)
        git("merge", "--abort")

        (self.folder / ".gitattributes").write_text("*.flow.json merge=runnel\n")
        git("config", "merge.runnel.driver", f"{shlex.quote(CLI)} merge %O %A %B")
        self.assertEqual(git("merge", "--no-edit", "theirs").returncode, 0)
        self.assertEqual(subprocess.run([CLI, "run", path], capture_output=True, text=True).stdout.split(),
                         ["a", "ours", "theirs"])

        rival = graph(rule("a"), rule("ours"))
        rival["nodes"][3]["values"]["text"] = "rival"
        commit("rival", ["base"], rival)
        self.assertIn("Both sides changed the node ours2.", git("merge", "--no-edit", "ours").stderr)
        self.assertIn("UU", git("status", "--short").stdout)

    def test_a_removal_merges(self):
        base = graph(rule("a"), rule("b"))
        self.assertEqual(self.cli("merge", base, base, graph(rule("b"))).returncode, 0)
        self.assertEqual([node["id"] for node in self.merged()["nodes"]], ["b", "b2"])

    def test_a_conflict_is_named_and_ours_is_kept(self):
        ours, theirs = graph(rule("a")), graph(rule("a"))
        ours["nodes"][1]["values"]["text"], theirs["nodes"][1]["values"]["text"] = "mine", "yours"
        result = self.cli("merge", graph(rule("a")), ours, theirs)
        self.assertEqual((result.returncode, result.stderr), (1, "Both sides changed the node a2.\n"))
        self.assertEqual(self.merged()["nodes"][1]["values"], {"text": "mine"})

    def test_declarations_of_one_name_are_both_kept(self):
        def hits(first):
            text, converted = self.folder / "hits.flow", self.folder / "hits.flow.json"
            text.write_text(f"var hit = {first}\nmessage hit\non start {{ send hit }}\non message hit {{ print(hit) }}")
            subprocess.run([CLI, "convert", text, converted], check=True)
            return converted.read_text()

        self.assertEqual(self.cli("merge", hits(1), hits(1), hits(2)).returncode, 0)
        played = subprocess.run([CLI, "run", self.folder / "side1.flow.json"], capture_output=True, text=True)
        self.assertEqual(played.stdout, "2\n")

    def test_keys_that_this_version_does_not_know(self):
        result = self.cli("merge", {**graph(), "a": 1, "b": 1, "c": 1}, {**graph(), "a": 1, "b": 2, "c": 1},
                          {**graph(), "a": 3, "b": 3, "d": 3})
        self.assertEqual((result.returncode, result.stderr), (1, "Both sides changed “b”.\n"))
        self.assertEqual([self.merged().get(key) for key in "abcd"], [3, 2, None, 3])

    def test_trees(self):
        def tree(*parts):
            return {"nodes": [{"id": "root", "type": "tree"},
                              *({"id": name, "type": "tree.sequence", "parent": parent} for name, parent in parts)]}

        base = tree(("a", "root"))
        result = self.cli("merge", base, tree(("a", "root"), ("b", "a")), tree(("a", "root"), ("c", "a")))
        self.assertEqual((result.returncode, [node["id"] for node in self.merged()["nodes"]]), (0, ["root", *"abc"]))
        result = self.cli("merge", base, tree(("a", "root"), ("b", "a")), tree())
        self.assertEqual((result.returncode, result.stderr), (1, "One side joined b to a, which the other removed.\n"))

    def test_a_broken_side_changes_nothing(self):
        result = self.cli("merge", graph(), graph(rule("a")), "{ broken")
        self.assertEqual(result.returncode, 1)
        self.assertIn("side2.flow.json:1", result.stderr)
        self.assertEqual(self.merged(), graph(rule("a")))


unittest.main()
