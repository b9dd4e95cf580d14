"""What the tests of runnel-cli share. Each runs in an empty folder of its own."""
import contextlib
import os
import subprocess
import sys
import tempfile
import traceback
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "cases"))
from cases import CLI  # noqa: E402
from tap import report  # noqa: E402


def cli(*arguments, status=0, **environment):
    done = subprocess.run([CLI, *arguments], capture_output=True, encoding="utf-8", errors="replace", timeout=300,
                          env={**os.environ, "LC_ALL": "C.UTF-8", "LANGUAGE": "en", **environment})
    assert done.returncode == status, f"{arguments} gave status {done.returncode}: {done.stderr[:2000]}"
    return done


def assert_fails(arguments, *words, status=1):
    errors = cli(*arguments, status=status).stderr
    assert all(word in errors for word in words), f"{arguments}: expected {words} in {errors[:2000]!r}"


def put(path, contents):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(contents if isinstance(contents, bytes) else contents.encode())


def failure(test):
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        try:
            test()
        except Exception:
            return traceback.format_exc()
    return None


def main(names):
    """Runs the tests among `names`, or those of them that the command line names."""
    tests = [name for name in names if name.startswith("test_") and (name in sys.argv or len(sys.argv) == 1)]
    return report(tests, (failure(names[name]) for name in tests))
