#!/usr/bin/env python3
"""Usage: test-embed.py BUILD_FOLDER COMPILER [ARGUMENT]...

Installs the VM into a scratch folder, and builds and runs the embedding example against that alone.
"""
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

EXAMPLE = Path(__file__).resolve().parents[2] / "vm/example"
CLI = os.path.abspath(os.environ["RUNNEL_CLI"])


def run(*command, status=0, given=b"", **environment):
    done = subprocess.run(command, input=given, capture_output=True, timeout=120, env={**os.environ, **environment})
    assert done.returncode == status, f"{command} gave status {done.returncode}: {done.stdout + done.stderr!r}"
    return (done.stderr if status else done.stdout).decode()


def build_example(build_folder, compiler):
    root = Path("root").resolve()
    run("meson", "install", "-C", build_folder, "--no-rebuild", "--tags", "devel", "--destdir", root)
    flags = run("pkg-config", "--cflags", "--libs", "runnel-vm", PKG_CONFIG_PATH="", PKG_CONFIG_SYSROOT_DIR=str(root),
                PKG_CONFIG_LIBDIR=str(next(root.rglob("runnel-vm.pc")).parent))
    shutil.copy(EXAMPLE / "embed.c", ".")
    run(*compiler, "-std=c11", "-Wall", "-Werror", "embed.c", *shlex.split(flags), "-o", "embed")


def compile_graph(text):
    Path("main.flow").write_text(text)
    run(CLI, "build", "main.flow", "-o", "main.rnb")
    return Path("main.rnb").read_bytes()


def main():
    build_folder = os.path.abspath(sys.argv[1])
    assert len((EXAMPLE / "embed.c").read_text().splitlines()) <= 50
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        build_example(build_folder, sys.argv[2:])
        code = compile_graph((EXAMPLE / "greet.flow").read_text())
        assert run("./embed", given=code) == "Hello 1 of 3\nHello 2 of 3\nHello 3 of 3\nIt gave 6.\n"
        assert "too soon" in run("./embed", given=code[:-1], status=1)
        for text, words in [
            ("function f(n: number): number { while n > 0 { }; return n }", "run failed"),
            ("function f(n: number): number { return random(0, n) }", "Random.random"),
            ("function f(n: text): number { return 1 }", "take and give a number"),
            ("var v = 1; function f(n: number): number { return v }", "has variables"),
        ]:
            assert words in run("./embed", given=compile_graph(text), status=1), text


if __name__ == "__main__":
    main()
