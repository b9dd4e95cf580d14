/* The paths of fields in the editor: what is offered, the fixes for a slip, and following a new name. */
#include "graph/check/field-paths.h"
#include "graph/edit/files/settings.h"
#include "graph/edit/rename.h"
#include "runtime/catalog.h"
#include "tests/editor/fixture.h"

static Fixture *open_game(const char *graph) {
    return fixture_new("main.flow", graph, "project.json", "{\"globals\": {\"Game\": \"tally\"}}", "tally.flow",
                       "var score: number = 1\nvar title: text", "main.scene.json",
                       "{\"objects\": [{\"id\": \"a\", \"components\": {\"main\": {}, \"timer#reload\": {},"
                       " \"text\": {\"binding\": \"main.glow\"}, \"selectionBox\": {\"busyFlag\": \"Game.score\"}}}]}",
                       NULL);
}

static bool offers(const Fixture *fixture, RnHint hint, const char *path) {
    g_autoptr(GArray) paths = rn_scope_list_field_paths(fixture->scope, hint);
    bool found = false;
    for (unsigned i = 0; i < paths->len; i++)
        found |= g_str_equal(g_array_index(paths, RnFieldPath, i).text, path);
    return found;
}

static void test_offers(void) {
    g_autoptr(Fixture) fixture = open_game("var glow: number");
    for (const char *const *path = RN_CHOICES("x", "main.glow", "timer#reload.duration", "Game.score", "Audio.volume");
         *path; path++)
        g_assert_true(offers(fixture, RN_HINT_NUMBER_FIELD, *path));
    for (const char *const *path = RN_CHOICES("position", "Game.title", "Time.tick"); *path; path++) {
        g_assert_false(offers(fixture, RN_HINT_NUMBER_FIELD, *path));
        g_assert_true(offers(fixture, RN_HINT_FIELD, *path));
    }
    g_assert_true(offers(fixture, RN_HINT_COLOR_FIELD, "text.color"));
    g_assert_false(offers(fixture, RN_HINT_FIELD, "health.hp"));
}

static void apply_fix(Fixture *fixture, const char *expected_label) {
    g_assert_cmpuint(fixture->problems->len, ==, 1);
    fixture_fix(fixture, expected_label);
}

static void test_fixes(void) {
    g_autoptr(Fixture) slip =
        open_game("var glow: number\non start { Tween.to(self, \"Game.scroe\", 5, 0); print(Game.score) }");
    apply_fix(slip, "Use “Game.score”");
    assert_plays(slip, "5\n");
    g_autoptr(Fixture) lack =
        open_game("var glow: number\non start { print(await Tween.to(self, \"health.hp\", 5, 0)) }");
    apply_fix(lack, "Add Health");
    assert_plays(lack, "true\n");
    g_autoptr(Fixture) tap = open_game("var glow: number\non interactable.tapped { print(1) }");
    apply_fix(tap, "Add Interactable");
}

static void test_renaming(void) {
    g_autoptr(Fixture) fixture = open_game("var glow: number\non start { Tween.to(self, \"main.glow\", 2, 0); "
                                           "Tween.to(self, \"Game.score\", 3, 0); print(glow * Game.score) }");
    g_assert_true(rn_edit_rename(fixture_begin(fixture), fixture->project, fixture->scope, (RnDeclarationPath){"glow"},
                                 "shine", NULL));
    fixture_end(fixture);
    RnEdit edit = fixture_begin(fixture);
    edit.document = rn_project_settings(fixture->project);
    g_assert_true(
        rn_edit_rename_entry(edit, fixture->project, rn_builtin_catalog(), RN_TABLE_GLOBALS, "Game", "Match", NULL));
    fixture_end(fixture);
    g_assert_cmpuint(fixture->problems->len, ==, 0);
    assert_plays(fixture, "6\n");
    g_autofree char *bytes = fixture_bytes(fixture);
    g_assert_null(strstr(bytes, "glow"));
    g_assert_null(strstr(bytes, "Game."));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/field-paths/offers", test_offers);
    g_test_add_func("/field-paths/fixes", test_fixes);
    g_test_add_func("/field-paths/renaming", test_renaming);
    return g_test_run();
}
