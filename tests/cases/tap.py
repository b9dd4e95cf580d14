"""Reports in the Test Anything Protocol, which Meson reads."""
import sys
from collections.abc import Iterable, Sequence


def report(names: Sequence[str], problems: Iterable[str | None]) -> int:
    """Prints each test's verdict as it comes, with what went wrong, if anything did. Gives the exit status."""
    print(f"1..{len(names)}", flush=True)
    failed = 0
    for number, (name, problem) in enumerate(zip(names, problems, strict=True), 1):
        print(f"{'not ok' if problem else 'ok'} {number} {name}", flush=True)
        if problem:
            failed += 1
            print("".join(f"# {line}\n" for line in [f"{name}:", *problem.splitlines()]), end="", file=sys.stderr)
    print(f"# {len(names) - failed} passed, {failed} failed")
    return 1 if failed or not names else 0
