"""Turns a folder of other tools' files into inputs for fuzz-import.c."""
import json
import struct
import subprocess
import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path

BORDER = b"\n=====\n"
LARGEST = 100_000
LARGEST_IMAGE = 4000
PNG = b"\x89PNG\r\n\x1a\n"


def blank_like(png: bytes) -> bytes:
    """A PNG of the same size, in a few bytes."""
    width, height = struct.unpack(">II", png[16:24])
    chunks = [b"IHDR" + struct.pack(">II5B", width, height, 1, 0, 0, 0, 0),
              b"IDAT" + zlib.compress(bytes(height * (1 + (width + 7) // 8))), b"IEND"]
    return PNG + b"".join(struct.pack(">I", len(each) - 4) + each + struct.pack(">I", zlib.crc32(each))
                          for each in chunks)


def shrink(content: bytes) -> bytes:
    if content.startswith(PNG):
        return blank_like(content) if len(content) > LARGEST_IMAGE else content
    try:
        return json.dumps(json.loads(content), separators=(",", ":")).encode()
    except ValueError:
        return content


def bundles(folder: Path, cli: Path) -> Iterator[bytes]:
    """Importing a file tells which others it uses."""
    for source in sorted(folder.rglob("*")):
        if not source.is_file():
            continue
        with tempfile.TemporaryDirectory() as root:
            Path(root, "project.json").write_text("{}")
            done = subprocess.run([cli, "import", source, root], capture_output=True, text=True)
            if done.returncode != 0:
                continue
            first = Path(root, done.stdout.rstrip("\n"))
            files = [first, *(path for path in sorted(Path(root).glob("*/**/*")) if path.is_file() and path != first)]
            bundle = BORDER.join(bytes(path.relative_to(root)) + b"\n" + shrink(path.read_bytes()) for path in files)
        if len(bundle) <= LARGEST:
            yield bundle
