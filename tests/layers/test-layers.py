#!/usr/bin/python3
"""tools/check-layers refuses an include that goes the wrong way, and no other."""
import subprocess
import tempfile
from pathlib import Path

CHECKER = Path(__file__).resolve().parents[2] / "tools" / "check-layers"
ALLOWED = {
    "runtime/world/a.c": '"runtime/physics/bodies.h"',
    "runtime/components/ai/a.c": '"runtime/services/combat.h"',
    "runtime/physics/a.cpp": "<box2d/box2d.h>",
    "graph/model/a.c": '"runtime/schema/json.h"',
}
REFUSED = {
    "vm/b.c": "<glib.h>",
    "runtime/tiles/b.c": '"runtime/world/world.h"',
    "runtime/world/b.c": '"runtime/interface/element.h"',
    "runtime/interface/b.c": '"runtime/services/combat.h"',
    "runtime/components/ai/b.c": '"runtime/debug/debugger.h"',
    "runtime/render/b.c": "<box2d/box2d.h>",
    "runtime/unranked/b.c": '"runtime/world/world.h"',
    "graph/build/b.c": '"runtime/world/world.h"',
    "graph/project/b.c": '"graph/scene/values.h"',
    "ui/workspace/b.c": '"ui/debugger/panels.h"',
    "ui/view/b.c": '"graph/model/graph.h"',
}

with tempfile.TemporaryDirectory() as root:
    for name, header in (ALLOWED | REFUSED).items():
        Path(root, name).parent.mkdir(parents=True, exist_ok=True)
        Path(root, name).write_text(f"#include {header}\n")
    result = subprocess.run([CHECKER, root], capture_output=True, text=True, check=False)
    assert result.returncode == 1
    assert {line.split(":")[0] for line in result.stderr.splitlines()} == set(REFUSED), result.stderr
