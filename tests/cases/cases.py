"""Reads and runs .case files: a small project and its expected output in one text file.

A case starts with `# title` lines and `option: value` lines. Each `-- path --` line then begins a file, and
`-- expect --` begins the exact standard output. The target is the folder if it has a project.json or a main.scene.json,
and otherwise its main.flow or main.flow.json. The options are

  command   what runnel-cli is to do; run by default
  ticks, seed, budget   passed on to it
  exit      the status; 0 by default
  stderr    words that standard error must contain in any letter case; without it, standard error must be empty

Instead of `stderr`, a `-- problems --` section can have a line for each line of standard error, in any order: its
place, a space, and words that the rest must contain.
"""
import os
import re
import subprocess
import tempfile
from dataclasses import dataclass
from difflib import unified_diff
from itertools import islice
from pathlib import Path

CLI = os.path.abspath(os.environ.get("RUNNEL_CLI", Path(__file__).resolve().parents[2] / "_build/app/runnel-cli"))
FLAGS = ("ticks", "seed", "budget")
TIME_LIMIT_S = 120


def mismatch(expected: list[str], reported: list[str]) -> str | None:
    """Pairs the lines of a problems section with those of standard error, and lists what is left over."""
    left = list(reported)
    complaints = []
    for line in expected:
        place, *words = line.split()
        found = [text for text in left if text.startswith(f"{place}: ") and all(word in text for word in words)]
        if found:
            left.remove(found[0])
        else:
            complaints.append(f"missing: {line}")
    return "\n".join(complaints + [f"unexpected: {text}" for text in left]) or None


@dataclass
class Case:
    options: dict[str, str]
    files: dict[str, str]
    expected: str
    problems: str | None = None

    @classmethod
    def load(cls, path: Path) -> "Case":
        head, *parts = re.split(r"^-- (\S+) --\n", path.read_text(encoding="utf-8"), flags=re.M)
        files = dict(zip(parts[::2], parts[1::2]))
        options = dict(re.findall(r"^(\w+): (.*)$", head, flags=re.M))
        if unknown := options.keys() - {"command", "exit", "stderr", *FLAGS}:
            raise ValueError(f"unknown options {sorted(unknown)}")
        if "expect" not in files:
            raise ValueError("no -- expect -- line")
        return cls(options, files, files.pop("expect"), files.pop("problems", None))

    def unpack(self, folder: Path) -> list[str]:
        """Writes the project into `folder` and returns the command that runs it."""
        for name, text in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, encoding="utf-8")
        target = folder
        if not self.files.keys() & {"project.json", "main.scene.json"}:
            target = folder / ("main.flow.json" if "main.flow.json" in self.files else "main.flow")
        flags = [part for flag in FLAGS if flag in self.options for part in (f"--{flag}", self.options[flag])]
        return [CLI, self.options.get("command", "run"), str(target), *flags]

    def failure(self, variables: dict[str, str] | None = None) -> str | None:
        """Runs the case and says what went wrong, if anything did."""
        with tempfile.TemporaryDirectory() as scratch:
            command = self.unpack(Path(scratch, "project"))
            environment = {**os.environ, "XDG_DATA_HOME": str(Path(scratch, "data")), "LANGUAGE": "en"}
            environment.update(variables or {})
            try:
                done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace",
                                      timeout=TIME_LIMIT_S, env=environment)
            except (OSError, subprocess.TimeoutExpired) as error:
                return str(error)
        words = self.options.get("stderr", "").lower().split()
        if done.returncode != int(self.options.get("exit", 0)):
            return f"exit status {done.returncode}; standard error:\n{done.stderr[:3000]}"
        if done.stdout != self.expected:
            lines = unified_diff(self.expected.split("\n"), done.stdout.split("\n"), "expected", "printed", lineterm="")
            return "\n".join(islice(lines, 60)) + f"\n{done.stderr[:3000]}"
        if self.problems is not None:
            return mismatch(self.problems.splitlines(), done.stderr.splitlines())
        if any(word not in done.stderr.lower() for word in words) or (done.stderr and not words):
            return f"expected {words or 'nothing'} on standard error, which has:\n{done.stderr[:3000]}"
        return None
