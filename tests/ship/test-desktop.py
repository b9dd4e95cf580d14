#!/usr/bin/python3
"""Installs into a scratch folder, and checks what a desktop and a shell will find there."""
import json
import re
import xml.etree.ElementTree as xml

from shipping import BUILD, CLI, EDITOR, PLAYER, ROOT, export, main, new_coins, new_folder, new_project, run

ID = "io.github.runnel.Runnel"
STAGE = new_folder()
run("meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", STAGE)
PREFIX = next(STAGE.rglob("bin/runnel")).parents[1]
SHARE = PREFIX / "share"
run("glib-compile-schemas", "--strict", SHARE / "glib-2.0/schemas")


def complete(*words):
    script = 'source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _runnel "$1" "${@: -1}" "${@: -2:1}"; ' \
             'echo "${COMPREPLY[@]}"'
    source = SHARE / "bash-completion/completions" / words[0].name
    return run("bash", "-c", script, "-", source, *words, cwd=new_folder()).stdout.split()


def test_desktop_files_and_icons():
    files = sorted((SHARE / "applications").glob("*.desktop"))
    assert len(files) == 2
    assert run("desktop-file-validate", "--no-hints", *files).stdout == ""
    known = {each.get("type") for each in xml.parse(SHARE / f"mime/packages/{ID}.xml").getroot()}
    assert {kind for file in files for kind in re.findall(r"application/[\w-]+", file.read_text())} == known
    for icon in f"scalable/apps/{ID}.svg", f"symbolic/apps/{ID}-symbolic.svg":
        assert xml.parse(SHARE / "icons/hicolor" / icon).getroot().tag.endswith("svg")


def test_metainfo():
    installed = SHARE / f"metainfo/{ID}.metainfo.xml"
    run("appstreamcli", "validate", "--no-net", installed)
    assert run(CLI, "--version").stdout.split()[1] == xml.parse(installed).find("releases/release").get("version")
    published = new_folder() / installed.name
    source = (ROOT / f"data/{installed.name}.in").read_text()
    published.write_text(source.replace("@SCREENSHOTS@", "https://example.org/docs"))
    run("appstreamcli", "validate", "--no-net", published)
    pictures = re.findall(r"@SCREENSHOTS@/([^<]+)", source)
    assert pictures and all((ROOT / "docs" / name).is_file() for name in pictures)


def test_mime_types():
    run("update-mime-database", SHARE / "mime", XDG_DATA_DIRS=SHARE)
    project = new_project()
    unnamed = export(project, "runnel").rename(project / "download")
    for file, kind in (unnamed, "game"), (project / "main.scene.json", "scene"), (project / "main.flow", "graph-text"):
        found = run("gio", "info", "-a", "standard::content-type", file, XDG_DATA_DIRS=SHARE, GIO_USE_VFS="local")
        assert found.stdout.split()[-1] == f"application/x-runnel-{kind}", found.stdout


def test_version_help_and_manuals():
    for program in EDITOR, CLI, PLAYER:
        installed = PREFIX / "bin" / program.name
        assert re.fullmatch(rf"{program.name} \d+\.\d+\.\d+\n", run(installed, "--version").stdout)
        page = SHARE / f"man/man1/{program.name}.1"
        run("mandoc", "-T", "lint", "-W", "warning", page)
        manual, usage = page.read_text().replace("\\-", "-"), run(installed, "--help").stdout
        words = re.findall(r"^  ([a-z]+) " if program == CLI else r" (--(?!help-)[a-z-]+)", usage, re.M)
        missing = [word for word in words if not re.search(rf"^\.B.* {word}\b", manual, re.M)]
        assert words and not missing, f"data/man/{page.name} lacks {missing}"


def test_completion():
    assert complete(CLI, "ex") == ["export"]
    assert complete(CLI, "export", "--f") == ["--format"]
    assert complete(CLI, "export", "--format", "f") == ["flatpak", "folder"]
    assert complete(CLI, "new", "--template", "coi") == ["coins"]
    assert complete(CLI, "run", "") == []
    assert complete(PLAYER, "--pa") == ["--pause-unfocused"]
    assert complete(EDITOR, "--v") == ["--version"]


def test_the_installed_programs_export():
    folder = new_folder() / "out"
    run(PREFIX / "bin/runnel-cli", "export", new_coins(), "--format", "folder", "-o", folder)
    assert run(folder / "play", "--version").stdout.startswith("runnel-player ")


def test_the_editors_manifest():
    manifest = json.loads((ROOT / f"flatpak/{ID}.json").read_text())
    for source in (source for module in manifest["modules"][:-1] for source in module["sources"]):
        assert re.fullmatch(r"[0-9a-f]{40,64}", source.get("commit") or source["sha256"]), source
    broad = r"--filesystem=(host|home)|--device=all|--talk-name|--socket=(x11|s\w+-bus)"
    assert not [each for each in manifest["finish-args"] if re.match(broad, each)]
    assert "--share=network" in manifest["finish-args"], "a game that is played in the editor may host or join"


main(globals())
