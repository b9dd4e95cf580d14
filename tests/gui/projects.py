"""Writes the projects that tests open."""
import json


def write(folder, files):
    """A file that is neither text nor bytes is written as JSON."""
    for name, content in files.items():
        text = content if isinstance(content, (str, bytes)) else json.dumps(content, indent=1)
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
