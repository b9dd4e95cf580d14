/* Effects and timelines as documents: commands, renames and what ships. */
#include "tests/particles/editing.h"

#include "graph/build/build.h"
#include "graph/edit/composition.h"
#include "graph/edit/files/files.h"
#include "graph/edit/rename.h"
#include "graph/review/clean.h"
#include "runtime/catalog.h"
#include "tests/editor/fixture.h"

static Fixture *open_game(void) {
    return fixture_new(
        "main.flow", "var glow: number\non start { Particles.spawn(\"hit.effect.json\", 0, 0); print(glow) }",
        "main.scene.json",
        "{\"objects\": [{\"id\": \"a\", \"components\": {\"main\": {}, \"particleEmitter\": {},"
        " \"animationPlayer\": {\"defaultAnimation\": \"a.timeline.json\"}}}]}",
        "a.timeline.json",
        "{\"note\": 1, \"tracks\": [{\"field\": \"main.glow\", \"keys\": [{\"frame\": 0, \"value\": 4}, {\"frame\": 9, "
        "\"value\": 5}]},"
        " {\"field\": \"particleEmitter.effect\", \"keys\": [{\"value\": \"keyed.effect.json\"}]}]}",
        "hit.effect.json", "{}", "keyed.effect.json", "{\"emitters\": [{\"image\": \"dot.svg\"}]}", "dot.svg", "<svg/>",
        "unused.effect.json", "{\"emitters\": [{\"image\": \"unused.svg\"}]}", "unused.svg", "<svg/>", NULL);
}

static void assert_ships(Fixture *fixture, const char *expected) {
    g_autoptr(RnPackage) package = rn_build(fixture->project, rn_builtin_catalog(), NULL, NULL);
    g_autoptr(GPtrArray) names = rn_package_list(package);
    g_ptr_array_add(names, NULL);
    g_autofree char *all = g_strjoinv(" ", (char **)names->pdata);
    g_assert_cmpstr(all, ==, expected);
}

static void move(Fixture *fixture, const char *from, const char *to) {
    g_assert_true(
        rn_edit_move_file(fixture_begin(fixture).history, fixture->project, rn_builtin_catalog(), from, to, NULL));
    g_assert_true(rn_step_update_disk(rn_history_end(fixture->history), NULL));
    fixture_check(fixture);
}

static void test_shipping_and_renaming(void) {
    g_autoptr(Fixture) fixture = open_game();
    assert_ships(fixture, ":code :manifest a.timeline.json dot.svg hit.effect.json keyed.effect.json main.scene.json");
    move(fixture, "dot.svg", "spot.svg");
    move(fixture, "keyed.effect.json", "k.effect.json");
    move(fixture, "hit.effect.json", "h.effect.json");
    move(fixture, "a.timeline.json", "b.timeline.json");
    assert_ships(fixture, ":code :manifest b.timeline.json h.effect.json k.effect.json main.scene.json spot.svg");
    g_assert_true(rn_edit_rename(fixture_begin(fixture), fixture->project, fixture->scope, (RnDeclarationPath){"glow"},
                                 "shine", NULL));
    fixture_end(fixture);
    move(fixture, "main.flow.json", "hero.flow.json");
    assert_plays(fixture, "4\n");
}

static void test_keys(void) {
    g_autoptr(Fixture) fixture = open_game();
    RnDocument *timeline = rn_project_find(fixture->project, "a.timeline.json");
    g_autofree char *before = rn_document_to_text(timeline);
    g_autoptr(JsonNode) seven = rn_json_new_number(7);
    JsonObject *track = rn_composition_part(timeline, 0);
    RnEdit edit = {fixture_begin(fixture).history, timeline};
    g_assert_true(rn_edit_set_key(edit, track, 5, seven, NULL));
    g_assert_false(rn_edit_move_key(edit, track, 0, 9, NULL));
    g_assert_true(rn_edit_move_key(edit, track, 0, 40, NULL));
    rn_edit_remove_key(edit, track, 9);
    rn_edit_reorder_part(edit, 1, 0);
    rn_edit_drop_part(edit, 0);
    fixture_end(fixture);
    g_autofree char *after = rn_document_to_text(timeline);
    g_assert_cmpstr(after, ==,
                    "{\n  \"format\": 1,\n  \"note\": 1,\n  \"frames\": 40,\n  \"tracks\": [\n    {\n"
                    "      \"field\": \"main.glow\",\n      \"keys\": [\n        { \"frame\": 5, \"value\": 7 },\n"
                    "        { \"frame\": 40, \"value\": 4 }\n      ]\n    }\n  ]\n}\n");
    rn_history_undo(fixture->history);
    g_autofree char *undone = rn_document_to_text(timeline);
    g_assert_cmpstr(undone, ==, before);
}

static void test_copies_of_builtins(void) {
    g_autoptr(Fixture) fixture = fixture_new("main.flow", "", NULL);
    for (const RnBuiltinVfx *effect = rn_builtin_vfx; effect->name; effect++) {
        g_autofree char *path = g_strconcat(effect->name, RN_VFX_ENDING, NULL);
        RnDocument *copy =
            rn_edit_add_composition(fixture_begin(fixture).history, fixture->project, path, effect->name, NULL);
        fixture_end(fixture);
        g_assert_cmpuint(rn_composition_count(copy), >, 0);
    }
    /* So no built-in has an option that is misspelt or out of range. */
    g_autoptr(RnDiagnostics) problems = rn_diagnostics_new();
    rn_project_check(fixture->project, fixture->scope, problems);
    g_assert_cmpuint(problems->len, ==, 0);
}

void add_editing_tests(void) {
    g_test_add_func("/editing/shipping-and-renaming", test_shipping_and_renaming);
    g_test_add_func("/editing/keys", test_keys);
    g_test_add_func("/editing/copies-of-builtins", test_copies_of_builtins);
}
