#!/usr/bin/python3
"""Other languages: their files, a decimal comma, and right to left. It runs under tests/gui/on-desktop."""
import gettext
import json
import re

from shipping import BUILD, CLI, EDITOR, ROOT, contents, driver, export, main, new_coins, new_folder, new_project, run

LANGUAGES = re.findall(r"^\w+$", (ROOT / "po/LINGUAS").read_text(), re.M)
LOCALES = new_folder()
for locale in "de_DE", "he_IL":
    run("localedef", "-i", locale, "-f", "UTF-8", LOCALES / f"{locale}.UTF-8")
GERMAN = {"LOCPATH": LOCALES, "LC_ALL": "de_DE.UTF-8", "LANGUAGE": "de"}
HEBREW = {"LOCPATH": LOCALES, "LC_ALL": "he_IL.UTF-8", "LANGUAGE": "he"}
assert run("printf", "%.1f", "1", **GERMAN).stdout == "1,0"


def test_each_language_is_sound_and_names_the_nodes():
    def labels(language):
        catalog = json.loads(run(CLI, "catalog", "--json", **{**GERMAN, "LANGUAGE": language}).stdout)
        return {each["id"]: each["label"] for each in catalog["components"] + catalog["nodes"]}

    for language in LANGUAGES:
        run("msgfmt", "--check", "--output-file", new_folder() / "messages", ROOT / f"po/{language}.po")
        messages = gettext.translation("runnel", BUILD / "po", [language])
        assert messages.ngettext("%u Problem", "%u Problems", 1) != messages.ngettext("%u Problem", "%u Problems", 2)
    assert [labels(language)["health"] for language in ("en", "de", "es")] == ["Health", "Gesundheit", "Salud"]


def test_a_decimal_comma_changes_no_file_and_no_result():
    flow = '''property pace: number = 0.25
        on start { print("{pace * 5} {vec2(0.5, 1e-7)} {toNumber("2.5")} {formatNumber(1234.5, 2)} {self.x}") }'''
    numbers = new_project(flow, {"main.scene.json": {"objects": [{"id": "a", "x": "1.5", "components": {"main": {}}}]}})
    assert run(CLI, "run", numbers, **GERMAN).stdout == "1.25 (0.5, 1e-07) 2.5 1234.50 1.5\n"

    def results(project, **locale):
        folder = new_folder()
        graph = sorted(project.rglob("*.flow*"))[0]
        for ending in "flow", "flow.json":
            run(CLI, "convert", graph, folder / f"graph.{ending}", "--tidy", **{**locale, "LANGUAGE": "en"})
        played = run(CLI, "run", project, "--ticks", "60", "--hash", "--screenshot", folder / "end.png", **locale)
        return played.stdout, contents(folder), contents(export(project, "runnel", **locale))

    for project in numbers, new_coins(), ROOT / "tests/compatibility/format-1/project":
        assert results(project) == results(project, **GERMAN), project


def test_the_editor_in_german_saves_a_decimal_point_and_has_german_help():
    project = new_project()
    with driver.Program(EDITOR, project, XDG_STATE_HOME=new_folder(), **GERMAN) as editor:
        editor.focus_window("game")
        editor.find("Exportieren", "push button")
        editor.click(editor.find("a", "label"))
        editor.click(editor.find("Drehung", "text"))
        editor.keys("ctrl+a")
        editor.type("12.5\n")
        editor.keys("ctrl+s")
        editor.until(lambda: '"rotation": 12.5' in (project / "main.scene.json").read_text(), "it to be saved")
        editor.keys("F1")
        editor.focus_window("^Hilfe$")
        editor.click(editor.find("Ablagezone", "label"))
        editor.find("Ziehen Sie die Karte auf das Fach.", "label")


def test_right_to_left_mirrors_the_window_and_not_the_graph():
    with driver.Program(EDITOR, new_project(), XDG_STATE_HOME=new_folder(), **HEBREW) as editor:
        editor.focus_window("game")

        def across(name, role=None):
            return editor.point(editor.find(name, role))[0]

        assert across("Inspector") < across("Graph main") < across("Library", "label")
        assert across("On Start", "list item") < across("Print", "list item")


main(globals())
