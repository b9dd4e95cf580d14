#include "tests/library/desk.h"

#include "graph/build/build.h"
#include "graph/edit/change.h"
#include "runtime/world/world.h"

#include <locale.h>
#include <stdlib.h>

static void remove_home(void) {
    remove_tree(g_get_home_dir());
}

/* G_TEST_OPTION_ISOLATE_DIRS would do this, but leaks on purpose. */
void desk_init(int *argc, char ***argv) {
    g_autofree char *home = new_scratch_folder();
    g_assert_true(g_setenv("HOME", home, TRUE));
    g_assert_cmpstr(g_get_home_dir(), ==, home);
    atexit(remove_home);
    for (const char *const *name = FILES("XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME"); *name; name++)
        g_unsetenv(*name);
    g_setenv("GIO_USE_VFS", "local", TRUE);
    setlocale(LC_CTYPE, "C.UTF-8");
    g_test_init(argc, argv, NULL);
}

void desk_put(const Desk *desk, const char *path, const char *text) {
    g_autofree char *content = g_str_has_suffix(path, ".json") ? with_quotes(text) : g_strdup(text);
    put_file(desk->root, path, content);
}

Desk *desk_new(const char *const *files) {
    g_mkdir_with_parents(g_get_user_data_dir(), 0700);
    g_autofree char *folder = g_mkdtemp(g_build_filename(g_get_home_dir(), "Café <&> XXXXXX", NULL));
    Desk *desk = g_memdup2(&(Desk){realpath(folder, NULL), .history = rn_history_new()}, sizeof *desk);
    for (; *files; files += 2)
        desk_put(desk, files[0], files[1]);
    desk->project = rn_project_open_folder(desk->root);
    return desk;
}

void desk_free(Desk *desk) {
    rn_history_free(desk->history);
    rn_project_free(desk->project);
    g_free(desk->root);
    g_free(desk);
}

char *desk_read(const Desk *desk, const char *path) {
    g_autofree char *file = g_build_filename(desk->root, path, NULL);
    char *text = NULL;
    g_file_get_contents(file, &text, NULL, NULL);
    return text;
}

char *desk_dump(const Desk *desk) {
    g_autoptr(RnProject) saved = rn_project_open_folder(desk->root);
    GString *dump = g_string_new(NULL);
    for (unsigned i = 0; i < rn_project_files(saved)->len; i++) {
        const char *path = rn_project_files(saved)->pdata[i];
        const RnDocument *document = rn_project_find(saved, path);
        g_autofree char *text = document ? rn_document_to_text(document) : NULL, *raw = desk_read(desk, path);
        g_string_append_printf(dump, "== %s\n%s\n", path, text ? text : raw);
    }
    return g_string_free(dump, FALSE);
}

/* Steps */

static void follow(const RnStep *step) {
    g_autoptr(GError) error = NULL;
    if (!step)
        return;
    rn_step_update_disk(step, &error);
    g_assert_no_error(error);
    for (unsigned i = 0; i < step->documents->len; i++)
        ((RnDocument *)step->documents->pdata[i])->is_touched = true;
}

RnHistory *desk_begin(const Desk *desk) {
    return rn_history_begin(desk->history, NULL, "Step", NULL).history;
}

void desk_end(const Desk *desk) {
    follow(rn_history_end(desk->history));
}

void desk_undo(const Desk *desk) {
    g_assert_true(rn_step_check_disk(rn_history_peek_undo(desk->history), NULL));
    follow(rn_history_undo(desk->history));
}

void desk_redo(const Desk *desk) {
    g_assert_true(rn_step_check_disk(rn_history_peek_redo(desk->history), NULL));
    follow(rn_history_redo(desk->history));
}

void desk_move(const Desk *desk, const char *from, const char *to) {
    g_autoptr(GError) error = NULL;
    rn_edit_move_file(desk_begin(desk), desk->project, rn_builtin_catalog(), from, to, &error);
    g_assert_no_error(error);
    desk_end(desk);
}

void desk_set(const Desk *desk, const char *path, const char *key, const char *text) {
    RnDocument *document = rn_project_find(desk->project, path);
    rn_change_json_object((RnEdit){desk_begin(desk), document}, document->json, NULL);
    json_object_set_string_member(document->json, key, text);
    desk_end(desk);
}

/* Playing */

static void on_report(void *printed, const RnDiagnostic *problem) {
    g_error("%s", rn_diagnostic_to_string(problem));
}

static char *play(RnProject *project) {
    g_autoptr(RnDiagnostics) problems = rn_diagnostics_new();
    g_autoptr(RnPackage) package = rn_build(project, rn_builtin_catalog(), NULL, problems);
    if (problems->len > 0)
        on_report(NULL, problems->pdata[0]);
    GString *printed = g_string_new(NULL);
    g_autoptr(RnWorld) world =
        rn_world_new(package, rn_builtin_catalog(),
                     &(RnWorldOptions){.print = collect_line, .report = on_report, .context = printed}, NULL);
    for (int tick = 0; tick < 3; tick++)
        rn_world_step(world);
    return g_string_free(printed, FALSE);
}

char *desk_play(const Desk *desk) {
    return play(desk->project);
}

char *desk_play_saved(const Desk *desk) {
    g_autoptr(RnProject) saved = rn_project_open(desk->root, NULL);
    return play(saved);
}

/* Assertions */

void assert_refused(GError **error, const char *words) {
    assert_contains(*error ? (*error)->message : NULL, words);
    g_clear_error(error);
}
