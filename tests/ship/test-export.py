#!/usr/bin/python3
"""Exports from the command line, and has Flatpak, OSTree and the desktop's validators read the results."""
import json
import os
import shutil
import struct
import xml.etree.ElementTree as xml

from gi.repository import GLib

from shipping import CLI, LISTING, ROOT, contents, export, main, new_coins, new_folder, new_project, run

FORMATS = ("runnel", "folder", "flatpak", "store")
SOUND = (ROOT / "data/templates/coins/sounds/coin.wav").read_bytes()


def entries(game):
    data, at, found = game.read_bytes()[:-32], 12, {}
    while at < len(data):
        end = data.index(0, at)
        size, = struct.unpack_from("<Q", data, end + 1)
        found[data[at:end].decode()] = data[end + 9:end + 9 + size]
        at = end + 9 + size
    return found


def install(bundle):
    """Gives the folder that Flatpak deploys the app in."""
    home = new_folder()
    places = {"HOME": home, "FLATPAK_USER_DIR": home / "user", "FLATPAK_SYSTEM_DIR": home / "system"}
    run("flatpak", "install", "--user", "--noninteractive", "--no-deps", "--bundle", bundle, **places)
    run("ostree", "fsck", f"--repo={home}/user/repo")
    return next((home / "user/app").glob("*/current/active"))


def key_file(path):
    file = GLib.KeyFile()
    file.load_from_file(str(path), GLib.KeyFileFlags.NONE)
    return {group: {key: file.get_string(group, key) for key in file.get_keys(group)[0]}
            for group in file.get_groups()[0]}


def permissions(project):
    manifest = json.loads((export(project, "store") / "org.example.Game.json").read_text())
    return set(manifest["finish-args"]) - {"--socket=wayland", "--socket=fallback-x11", "--share=ipc", "--device=dri"}


def test_a_game_file_has_only_what_is_used():
    project = new_project('on start { Audio.play("used.wav"); print(7) }', include=["listed.wav"],
                          files={"used.wav": SOUND, "listed.wav": SOUND, "unused.wav": SOUND, "notes.txt": "secret"})
    game, plain = export(project, "runnel"), new_folder() / "plain.runnel"
    assert set(entries(game)) == {":code", ":manifest", "main.scene.json", "used.wav", "listed.wav"}
    run(CLI, "build", project, "-o", plain)
    assert b"main.flow" in entries(plain)[":code"] and b"main.flow" not in entries(game)[":code"]
    assert run(CLI, "run", game).stdout == "7\n"


def test_exports_are_reproducible():
    first = new_coins(**LISTING)
    second = shutil.copytree(first, new_folder() / "another name", copy_function=shutil.copy)
    for file in second.rglob("*"):
        os.utime(file, (86400, 86400))
    for kind in FORMATS:
        assert contents(export(first, kind)) == contents(export(second, kind, LANGUAGE="de", TZ="Asia/Tokyo")), kind


def test_flatpak_installs_the_bundle():
    project = new_coins(icon="art/panel.png", **LISTING)
    app = install(export(project, "flatpak", "--runtime", "org.example.Platform//7"))
    metadata = key_file(app / "metadata")
    arch = run("flatpak", "--default-arch").stdout.strip()
    assert metadata["Application"]["runtime"] == f"org.example.Platform/{arch}/7"
    assert metadata["Context"] == {"sockets": "wayland;fallback-x11;pulseaudio;", "shared": "ipc;",
                                   "devices": "dri;input;"}
    assert contents(app / "files").items() >= contents(export(project, "store") / "files").items()
    run("desktop-file-validate", app / "export/share/applications/org.example.Game.desktop")
    metainfo = app / "export/share/metainfo/org.example.Game.metainfo.xml"
    run("appstreamcli", "validate", "--no-net", metainfo)
    assert [each.text for each in xml.parse(metainfo).findall("description/p")] == ["First paragraph.", "Second."]
    assert xml.parse(metainfo).find("url").text == LISTING["website"]
    for side in 64, 128, 256:
        icon = app / f"export/share/icons/hicolor/{side}x{side}/apps/org.example.Game.png"
        assert struct.unpack_from(">II", icon.read_bytes(), 16) == (side, side)


def test_only_the_permissions_that_are_used():
    sound, pads = {"--socket=pulseaudio"}, {"--device=input"}
    walker = {"objects": [{"id": "a", "children": [{"id": "b", "components": {"topDownController": {}}}]}]}
    for flow, files, expected in [
        ('on Input.keyPressed("Space") { print(Input.pointer) }', {"unused.wav": SOUND}, set()),
        ('on start { Audio.play("a.wav") }', {"a.wav": SOUND}, sound),
        ('on Input.pressed("jump") { quit() }', {}, pads),
        ('on tick { print(Input.isDown("jump")) }', {}, pads),
        ('on Input.keyPressed("PadSouth") { quit() }', {}, pads),
        ("on start { Input.rumble(1, 1, 1) }", {}, pads),
        ("on start { quit() }", {"second.scene.json": walker}, pads),
    ]:
        assert permissions(new_project(flow, files, **LISTING)) == expected, flow


def test_only_a_game_that_uses_the_network_gets_it():
    owned = {"objects": [{"id": "a", "components": {"networkOwner": {}}}]}
    for flow, files, uses_it in [
        ('on start { print(Network.isHost()); print("Network.host") }', {}, False),
        ("on start { Network.host() }", {}, True),
        ('on start { Network.join("localhost", "A") }', {}, True),
        ("local\non start { quit() }", {}, True),
        ("var score: number = 0 { shared: true }", {}, True),
        ("network function hit() { quit() }", {}, True),
        ("on start { quit() }", {"second.scene.json": owned}, True),
    ]:
        assert ("--share=network" in permissions(new_project(flow, files, **LISTING))) == uses_it, flow
    app = install(export(new_project("on start { Network.host() }"), "flatpak"))
    assert key_file(app / "metadata")["Context"]["shared"] == "ipc;network;"


def test_a_name_stays_text():
    name = "\"Tom's\" <b>&amp; $(touch bad) `touch bad` %f @ID@ \\n\nExec=touch bad\r\n[Group]\x01\uffff é"
    shown = "\"Tom's\" <b>&amp; $(touch bad) `touch bad` %f @ID@ \\n Exec=touch bad [Group] é"
    project = new_project(name=name)
    app = install(export(project, "flatpak"))
    desktop, = (app / "files/share/applications").iterdir()
    run("desktop-file-validate", desktop)
    assert list(key_file(desktop)) == ["Desktop Entry"]
    assert key_file(desktop)["Desktop Entry"]["Name"] == shown and key_file(desktop)["Desktop Entry"]["Exec"] == "play"
    assert xml.parse(next((app / "files/share/metainfo").iterdir())).find("name").text == shown

    for folder in export(project, "folder"), export(new_project(name=name, **LISTING), "store"):
        assert (folder / "README.txt").read_text().splitlines()[0] == shown
        mentions = {os.path.splitext(path)[1] for path, (data, _) in contents(folder).items() if b"touch bad" in data}
        assert mentions <= {".txt", ".runnel", ".desktop", ".xml"}, mentions
    assert json.loads(entries(export(project, "runnel"))[":manifest"])["name"] == name


def test_names_that_differ_get_ids_that_differ():
    ids = {install(export(new_project(name=name), "flatpak")).parents[1].name for name in ("猫", "犬", "2 Cats")}
    assert len(ids) == 3, ids


def test_errors_are_all_listed_and_nothing_is_written():
    project = new_project("on start { print(missing) }", id="my game", releaseDate="2027-02-30", website="example.org",
                          icon="gone.png", version=1.10)
    for kind in FORMATS:
        path = new_folder() / f"out.{kind}"
        errors = run(CLI, "export", project, "--format", kind, "-o", path, status=1).stderr
        for words in ("main.flow:1: error", "project.json:2: error: App ID", "project.json:3: error: Release Date",
                      "project.json:4: error: Website", "gone.png", "project.json:6: error: Version"):
            assert words in errors, errors
        assert not path.exists()
    errors = run(CLI, "export", new_project(), "--format", "store", "-o", new_folder(), status=1).stderr
    assert errors.count("A store needs this") == 8, errors
    broken = new_project(files={"project.json": "{"})
    assert "A store" not in run(CLI, "export", broken, "--format", "store", "-o", new_folder(), status=1).stderr
    damaged = new_project(icon="icon.png", files={"icon.png": "no picture"})
    assert "icon.png" in run(CLI, "export", damaged, "-o", new_folder() / "a.flatpak", status=1).stderr


def test_nothing_else_is_replaced():
    project = new_project()
    before = contents(project)
    assert "has files in it" in run(CLI, "export", project, "--format", "folder", "-o", project, status=1).stderr
    assert ".runnel" in run(CLI, "export", project, "--format", "runnel", "-o", project / "main.flow", status=1).stderr
    run(CLI, "export", project, "--format", "folder", "-o", project / "main.flow", status=1)
    run(CLI, "export", project, "-o", project / "unknown.zip", status=2)
    run(CLI, "export", project, "-o", project / "a.flatpak", "--runtime", "a.b.c//1\n[Context]", status=1)
    assert contents(project) == before

    folder = export(project, "folder")
    (folder / "manual.txt").write_text("mine")
    run(CLI, "export", project, "--format", "folder", "-o", folder)
    assert (folder / "manual.txt").read_text() == "mine"


def test_the_launcher_uses_its_own_library_and_names_a_missing_one():
    folder = export(new_project(), "folder").rename(new_folder() / "a: $(b) 'c'")
    (folder.parent / "link").symlink_to(folder / "play")
    assert run(folder.parent / "link", "--version").stdout.startswith("runnel-player ")
    if (folder / "lib").exists():
        loaded = run(folder / "play", "--version", LD_DEBUG="libs").stderr
        assert "calling init: lib/libbox2d" in loaded and "calling init: lib/libenet" in loaded
    player = folder / "bin/runnel-player"
    player.write_bytes(player.read_bytes().replace(b"libjson-glib", b"libnone-glib", 1))
    assert "libnone-glib" in run(folder / "play", status=1).stderr


def test_a_missing_player_is_named():
    alone = shutil.copy(CLI, new_folder())
    refusal = run(alone, "export", new_project(), "-o", new_folder() / "a.flatpak", status=1)
    assert "runnel-player is missing" in refusal.stderr


main(globals())
