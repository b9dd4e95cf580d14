#!/usr/bin/env python3
"""The sanitizers' build, which is barely optimised, must play each template to the same hash as the optimised one."""
import subprocess
import sys
from pathlib import Path

SKIPPED = 77
ROOT = Path(__file__).resolve().parents[2]
own, optimised = Path(sys.argv[1]).resolve(), ROOT / "_build/app/runnel-cli"
if not optimised.exists() or own.samefile(optimised):
    sys.exit(SKIPPED)

for template in sorted(path for path in (ROOT / "data/templates").iterdir() if path.is_dir()):
    hashes = [subprocess.check_output([cli, "run", template, "--hash", "--seed", "7", "--ticks", "1800"])
              for cli in (own, optimised)]
    assert hashes[0] == hashes[1], (template, hashes)
