#!/usr/bin/env python3
"""Every case that plays a lone graph plays the same as JSON, and as the text printed from that. Reports in TAP.
`--third` takes every third."""
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

CASES = Path(__file__).resolve().parents[1] / "cases"
sys.dont_write_bytecode = True
sys.path.insert(0, str(CASES))
from cases import CLI, Case  # noqa: E402
from tap import report  # noqa: E402

OTHER_FORM = {"main.flow": "main.flow.json", "main.flow.json": "main.flow"}
# These have nodes of unknown types, which text cannot spell.
UNSPELLABLE = {"half-made-work-plays"}


def convert(case):
    (name, text), = case.files.items()
    with tempfile.TemporaryDirectory() as folder:
        source, result = Path(folder, name), Path(folder, OTHER_FORM[name])
        source.write_text(text, encoding="utf-8")
        subprocess.run([CLI, "convert", source, result], capture_output=True, encoding="utf-8", check=True)
        # Problems are at other places afterwards.
        words = " ".join(word for word in case.options.get("stderr", "").split() if not word.startswith(name))
        words += " ".join(line.partition(" ")[2] for line in (case.problems or "").splitlines())
        return replace(case, options={**case.options, "stderr": words}, problems=None,
                       files={result.name: result.read_text(encoding="utf-8")})


def failure(case):
    try:
        for _ in OTHER_FORM:
            case = convert(case)
            if problem := case.failure():
                return f"{problem}\nThe graph was {''.join(case.files.values())[:3000]}"
    except subprocess.CalledProcessError as error:
        return error.stderr
    return None


def plays_lone_graph(case):
    is_refused = "exit" in case.options and not case.expected
    return "command" not in case.options and not is_refused and case.files.keys() in ({name} for name in OTHER_FORM)


def main():
    paths = [path for path in sorted(CASES.rglob("*.case")) if path.stem not in UNSPELLABLE]
    cases = {path: case for path in paths if plays_lone_graph(case := Case.load(path))}
    if sys.argv[1:] == ["--third"]:
        cases = dict([*cases.items()][::3])
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return report([f"{path.parent.name}/{path.stem}" for path in cases], pool.map(failure, cases.values()))


if __name__ == "__main__":
    sys.exit(main())
