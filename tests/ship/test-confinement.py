#!/usr/bin/python3
"""A game reads only its own package, whatever its assets name."""
import base64

from shipping import CLI, ROOT, export, main, new_folder, new_project, run

OUTSIDE = new_folder()
run("convert", "-size", "8x8", "xc:#00ff00", OUTSIDE / "green.png")
(OUTSIDE / "sound.wav").write_bytes((ROOT / "data/templates/coins/sounds/coin.wav").read_bytes())


def shows_green(address):
    drawing = '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="8" ' \
              f'height="8"><image width="8" height="8" xlink:href="{address}"/></svg>'
    sprite = {"id": "a", "x": 16, "y": 16, "components": {"spriteRenderer": {"assetLibraryId": "a.svg"}}}
    game = export(new_project(files={"a.svg": drawing, "main.scene.json": {"objects": [sprite]}}), "runnel")
    run(CLI, "run", game, "--ticks", "1", "--screenshot", game.with_suffix(".png"), cwd=OUTSIDE)
    return run("convert", game.with_suffix(".png"), "-format", "%[hex:p{16,16}]", "info:").stdout == "00FF00"


def test_a_drawing_cannot_show_another_file():
    picture = OUTSIDE / "green.png"
    assert shows_green("data:image/png;base64," + base64.b64encode(picture.read_bytes()).decode())
    assert not any(map(shows_green, [picture.name, picture, picture.as_uri()]))


def test_a_playlist_is_no_sound():
    sound = OUTSIDE / "sound.wav"
    playlist = f"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{sound.as_uri()}\n#EXT-X-ENDLIST\n"
    flow = 'on start { self.audioEmitter.play() }\non audioEmitter.finished { print(Time.tick > 5) }'
    scene = {"objects": [{"id": "a", "components": {"audioEmitter": {"sound": "a.wav"}, "main": {}}}]}
    for content, is_heard in (sound.read_bytes(), True), (playlist, False):
        played = run(CLI, "run", export(new_project(flow, {"a.wav": content, "main.scene.json": scene}), "runnel"))
        assert ("true" in played.stdout) == is_heard and ("a.wav" in played.stderr) != is_heard, played


main(globals())
