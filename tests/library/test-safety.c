/* Changes from outside, recovery drafts, and checking or building a project while it is edited. */
#include "graph/build/build.h"
#include "graph/edit/change.h"
#include "graph/edit/files/draft.h"
#include "graph/edit/files/reload.h"
#include "graph/edit/nodes.h"
#include "graph/project/rescan.h"
#include "graph/project/snapshot.h"
#include "graph/review/review.h"
#include "tests/library/desk.h"

#include <glib/gstdio.h>

#define SCENE "main.scene.json"
#define GAME                                                                               \
    SCENE, "{'objects': [{'id': 'a', 'components': {'hi': {'word': 'one'}}}]}", "hi.flow", \
        "property word: text\non start { print(word) }", "a.txt", "a", "other.scene.json", "{}"

/* Gives the outdated documents, after a ! if anything else has changed. */
static char *rescan(const Desk *desk) {
    g_autoptr(GPtrArray) outdated = g_ptr_array_new_with_free_func(g_free);
    bool has_changed = rn_project_rescan(desk->project, outdated);
    g_ptr_array_add(outdated, NULL);
    g_autofree char *paths = g_strjoinv(" ", (char **)outdated->pdata);
    return g_strconcat(has_changed ? "!" : "", paths, NULL);
}

static void reload(const Desk *desk, const char *path) {
    rn_edit_reload(desk_begin(desk), desk->project, path);
    desk_end(desk);
}

static void erase(const Desk *desk, const char *path) {
    g_autofree char *file = g_build_filename(desk->root, path, NULL);
    g_assert_cmpint(g_unlink(file), ==, 0);
}

static void test_own_saves_are_no_news(void) {
    g_autoptr(Desk) desk = desk_new(FILES(GAME));
    assert_text(rescan(desk), "");
    desk_set(desk, SCENE, "background", "#000000");
    desk_set(desk, RN_SETTINGS_FILE, "name", "N");
    rn_edit_add_document(desk_begin(desk), desk->project, "x/new.scene.json", NULL);
    desk_end(desk);
    assert_text(rescan(desk), "");
    g_assert_true(rn_project_save(desk->project, NULL));
    assert_text(rescan(desk), "");
}

static void test_assets(void) {
    g_autoptr(Desk) desk = desk_new(FILES(GAME));
    g_autoptr(GBytes) first = rn_project_read_asset(desk->project, "a.txt", NULL);
    g_assert_cmpmem(g_bytes_get_data(first, NULL), g_bytes_get_size(first), "a", 1);
    desk_put(desk, "a.txt", "b");
    assert_text(rescan(desk), "!");
    g_autoptr(GBytes) second = rn_project_read_asset(desk->project, "a.txt", NULL);
    g_assert_cmpmem(g_bytes_get_data(second, NULL), g_bytes_get_size(second), "b", 1);
    erase(desk, "a.txt");
    assert_text(rescan(desk), "!");
    g_assert_false(rn_project_has_file(desk->project, "a.txt"));
}

static void test_reload(void) {
    g_autoptr(Desk) desk = desk_new(FILES(GAME));
    desk_put(desk, SCENE, "{'objects': [{'id': 'a', 'components': {'hi': {'word': 'two'}}}]}");
    desk_put(desk, "hi.flow", "property word: text\non start { print(\"{word}!\") }");
    assert_text(rescan(desk), "hi.flow " SCENE);
    g_assert_false(rn_reload_would_lose_edits(desk->project, SCENE));
    reload(desk, "hi.flow");
    assert_text(rescan(desk), SCENE);
    reload(desk, SCENE);
    assert_text(rescan(desk), "");
    assert_text(desk_play(desk), "two!\n");
    g_assert_false(rn_project_is_modified(desk->project));
    desk_undo(desk);
    assert_text(desk_play(desk), "one!\n");
    g_assert_true(rn_project_is_modified(desk->project));
}

static void test_breaking_and_mending(void) {
    g_autoptr(Desk) desk = desk_new(FILES(GAME));
    const RnDocument *shown = rn_project_find(desk->project, "other.scene.json");
    desk_put(desk, "other.scene.json", "<<<<<<< ours");
    reload(desk, "other.scene.json");
    g_assert_false(rn_document_is_broken(shown));
    g_assert_true(rn_document_is_broken(rn_project_find(desk->project, "other.scene.json")));
    assert_text(rescan(desk), "");
    erase(desk, "other.scene.json");
    assert_text(rescan(desk), "other.scene.json");
    reload(desk, "other.scene.json");
    g_assert_false(rn_project_has_file(desk->project, "other.scene.json"));
    desk_put(desk, "other.scene.json", "{}");
    assert_text(rescan(desk), "!other.scene.json");
    reload(desk, "other.scene.json");
    assert_text(desk_play(desk), "one\n");
}

static void test_keeping_mine(void) {
    g_autoptr(Desk) desk = desk_new(FILES(GAME));
    desk_set(desk, SCENE, "background", "#123456");
    desk_put(desk, SCENE, "half a file {");
    g_assert_true(rn_reload_would_lose_edits(desk->project, SCENE));
    g_assert_true(rn_reload_refuse(desk->project, rn_project_find(desk->project, SCENE), NULL));
    assert_has(desk_read(desk, SCENE), "#123456");
    assert_text(desk_read(desk, SCENE "~"), "half a file {");
    assert_text(rescan(desk), "");
}

/* Drafts */

static void reopen(Desk *desk) {
    rn_history_free(desk->history);
    rn_project_free(desk->project);
    desk->history = rn_history_new();
    desk->project = rn_project_open_folder(desk->root);
}

static void test_draft(void) {
    g_autoptr(Desk) desk = desk_new(FILES(GAME, "third.scene.json", "{}"));
    g_assert_null(rn_draft_of_project(desk->project));
    rn_edit_add_document(desk_begin(desk), desk->project, "é <&>.scene.json", NULL);
    desk_end(desk);
    for (const char *const *path = FILES(SCENE, "other.scene.json", "third.scene.json"); *path; path++)
        desk_set(desk, *path, "background", "#123456");
    g_autoptr(GBytes) draft = rn_draft_of_project(desk->project);
    /* The crash came after one file was saved, and another was damaged later. */
    g_assert_true(rn_document_save(rn_project_find(desk->project, "third.scene.json"), desk->root, NULL));
    desk_put(desk, "other.scene.json", "{");
    reopen(desk);

    g_autoptr(GArray) drafted = rn_draft_read(draft, desk->project);
    g_assert_cmpuint(drafted->len, ==, 3);
    g_assert_false(g_array_index(drafted, RnDrafted, 0).is_outdated);
    g_assert_true(g_array_index(drafted, RnDrafted, 1).is_outdated);
    assert_text(rn_edit_restore_draft(desk_begin(desk), desk->project, drafted), SCENE);
    desk_end(desk);
    g_assert_true(rn_project_save(desk->project, NULL));
    assert_has(desk_read(desk, SCENE), "#123456");
    assert_has(desk_read(desk, "other 2.scene.json"), "#123456");
    assert_text(desk_read(desk, "other.scene.json"), "{");
    assert_has(desk_read(desk, "é <&>.scene.json"), "objects");
    g_assert_null(rn_draft_of_project(desk->project));
}

static void test_damaged_draft(void) {
    g_autoptr(Desk) desk = desk_new(FILES(GAME));
    desk_set(desk, SCENE, "background", "#123456");
    g_autoptr(GBytes) draft = rn_draft_of_project(desk->project);
    reopen(desk);
    for (size_t size = 0; size <= g_bytes_get_size(draft); size++) {
        g_autoptr(GBytes) part = g_bytes_new(g_bytes_get_data(draft, NULL), size);
        g_autoptr(GArray) drafted = rn_draft_read(part, desk->project);
        g_assert_cmpuint(drafted->len, ==, size == g_bytes_get_size(draft));
    }
}

/* Working while editing goes on */

static GBytes *build(RnProject *project) {
    g_autoptr(RnPackage) package = rn_build(project, rn_builtin_catalog(), NULL, NULL);
    return rn_package_write(package);
}

static void test_snapshot(void) {
    g_autoptr(Desk) desk = desk_new(FILES(GAME));
    desk_set(desk, SCENE, "background", "#123456");
    g_autoptr(GBytes) expected = build(desk->project);
    g_autoptr(RnSnapshot) snapshot = rn_snapshot_new(desk->project);
    desk_undo(desk);
    g_autoptr(RnProject) copy = rn_snapshot_open(snapshot);
    g_autoptr(GBytes) built = build(copy), undone = build(desk->project);
    g_assert_true(g_bytes_equal(built, expected));
    g_assert_false(g_bytes_equal(built, undone));
}

static char *finish(RnReview *review) {
    rn_review_catch_up(review);
    while (rn_review_advance(review, 0, true))
        continue;
    g_autoptr(RnDiagnostics) problems = rn_review_problems(review);
    return diagnostics_to_string(problems);
}

static void toggle_member(RnEdit edit, JsonObject *object, const char *key) {
    rn_change_json_object(edit, object, NULL);
    rn_settings_set(&object, key, json_object_has_member(object, key) ? NULL : rn_json_new_object(json_object_new()));
}

static JsonObject *components_of(JsonObject *object) {
    return json_object_get_object_member(object, "components");
}

/* Each of these makes or mends a problem in another file. */
static void edit_at_random(const Desk *desk, GRand *dice) {
    RnEdit graph = {desk->history, rn_project_find(desk->project, "hi.flow.json")};
    RnEdit scene = {desk->history, rn_project_find(desk->project, SCENE)};
    RnEdit prefab = {desk->history, rn_project_find(desk->project, "p.prefab.json")};
    int kind = g_rand_int_range(dice, 0, 4);
    if (kind == 0) {
        GPtrArray *declarations = rn_change_declarations(graph);
        if (declarations->len > 0)
            g_ptr_array_set_size(declarations, 0);
        else
            g_ptr_array_add(declarations, rn_declaration_new(RN_DECLARATION_PROPERTY, "word", "text"));
    } else if (kind == 1) {
        rn_edit_set_subject(graph, "d", g_rand_boolean(dice) ? "health.damage" : "timer.start");
    } else if (kind == 2) {
        JsonArray *objects = json_object_get_array_member(scene.document->json, "objects");
        toggle_member(scene, components_of(json_array_get_object_element(objects, 0)), "health");
    } else {
        toggle_member(prefab, components_of(json_object_get_object_member(prefab.document->json, "object")), "timer");
    }
}

/* A large project takes short cuts that a small one does not. */
static void test_review_agrees_with_a_fresh_one(const void *padding) {
    g_autofree char *blanks = g_strnfill(GPOINTER_TO_SIZE(padding), ' '), *filler = g_strconcat("{}", blanks, NULL);
    g_autoptr(Desk) desk = desk_new(
        FILES("filler.scene.json", filler, SCENE,
              "{'objects': [{'id': 'a', 'components': {'hi': {'word': 'x'}}, 'children': [{'id': 'c', 'x': []}]}]}",
              "other.scene.json",
              "{'objects': [{'id': 'b', 'prefab': 'p.prefab.json', 'components': {'hi': {'word': 'y'}}}]}",
              "p.prefab.json", "{'object': {'id': 'p', 'components': {'health': {}}}}", "hi.flow.json",
              "{'nodes': [{'id': 's', 'type': 'on', 'subject': 'object.start'}, {'id': 'd', 'type': 'call', 'subject':"
              " 'health.damage'}], 'wires': [['s', '>then', 'd', '>']]}"));
    g_autoptr(GRand) dice = g_rand_new_with_seed(7);
    g_autoptr(RnReview) review = rn_review_new(desk->project, rn_builtin_catalog());
    g_autoptr(GHashTable) outcomes = rn_id_set_new();
    for (unsigned i = 0; i < 200; i++) {
        desk_begin(desk);
        edit_at_random(desk, dice);
        const RnStep *step = rn_history_end(desk->history);
        if (step)
            rn_review_restart(review, step->documents);
        if (g_rand_boolean(dice))
            continue;
        g_autoptr(RnReview) fresh = rn_review_new(desk->project, rn_builtin_catalog());
        rn_review_advance(fresh, G_MAXSIZE, false);
        char *expected = finish(fresh);
        assert_text(finish(review), expected);
        g_hash_table_add(outcomes, expected);
    }
    g_assert_cmpuint(g_hash_table_size(outcomes), >=, 6);
}

int main(int argc, char **argv) {
    desk_init(&argc, &argv);
    g_test_add_func("/safety/own-saves-are-no-news", test_own_saves_are_no_news);
    g_test_add_func("/safety/assets", test_assets);
    g_test_add_func("/safety/reload", test_reload);
    g_test_add_func("/safety/breaking-and-mending", test_breaking_and_mending);
    g_test_add_func("/safety/keeping-mine", test_keeping_mine);
    g_test_add_func("/safety/draft", test_draft);
    g_test_add_func("/safety/damaged-draft", test_damaged_draft);
    g_test_add_func("/safety/snapshot", test_snapshot);
    g_test_add_data_func("/safety/review/small", GSIZE_TO_POINTER(0), test_review_agrees_with_a_fresh_one);
    g_test_add_data_func("/safety/review/large", GSIZE_TO_POINTER(RN_LIGHT_WEIGHT),
                         test_review_agrees_with_a_fresh_one);
    return g_test_run();
}
