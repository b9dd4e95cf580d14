/* Breakpoints and watches outlast the editor, and follow their nodes. */
#include "graph/edit/nodes.h"
#include "tests/support/folders.h"
#include "ui/workspace/play/traps.h"

#define GRAPH "main.flow.json"

static const char rules[] =
    "{\"nodes\": [{\"id\": \"a\", \"type\": \"branch\"}, {\"id\": \"b\", \"type\": \"branch\"}]}";

static RnProject *open_project(const char *name) {
    g_autofree char *folder = g_build_filename(g_get_user_state_dir(), g_test_get_path(), name, NULL);
    put_file(folder, GRAPH, rules);
    put_file(folder, RN_DEFAULT_SCENE, "{}");
    return rn_project_open(folder, NULL);
}

static void count_change(void *count) {
    ++*(unsigned *)count;
}

static unsigned count_breakpoints(const RnTraps *traps) {
    g_autoptr(GPtrArray) breakpoints = rn_traps_breakpoints(traps);
    return breakpoints->len;
}

static void test_each_project_keeps_its_own(void) {
    g_autoptr(RnProject) project = open_project("one"), again = open_project("one"), other = open_project("two");
    RnDocument *graph = rn_project_find(project, GRAPH);
    unsigned changes = 0;
    g_autoptr(RnTraps) traps = rn_traps_new(project, count_change, &changes);
    rn_traps_set(traps, (RnBreakpoint){graph, "a", NULL, true});
    rn_traps_set(traps, (RnBreakpoint){graph, "b", NULL, true});
    rn_traps_set(traps, (RnBreakpoint){graph, "a", " name == \"é\\\" ", false});
    rn_traps_add_watch(traps, "score + 1");
    rn_traps_add_watch(traps, " score + 1");
    rn_traps_add_watch(traps, " ");
    g_assert_cmpuint(changes, ==, 4);

    g_autoptr(RnTraps) kept = rn_traps_new(again, count_change, &changes);
    g_assert_cmpuint(count_breakpoints(kept), ==, 2);
    const RnBreakpoint *first = rn_traps_find(kept, rn_project_find(again, GRAPH), "a");
    g_assert_cmpstr(first->condition, ==, "name == \"é\\\"");
    g_assert_false(first->is_on);
    g_assert_true(rn_traps_find(kept, rn_project_find(again, GRAPH), "b")->is_on);
    g_assert_cmpuint(rn_traps_watches(kept)->len, ==, 1);
    g_assert_cmpstr(rn_traps_watches(kept)->pdata[0], ==, "score + 1");

    g_autoptr(RnTraps) others = rn_traps_new(other, count_change, &changes);
    g_assert_cmpuint(count_breakpoints(others) + rn_traps_watches(others)->len, ==, 0);
}

static void test_undo_brings_a_breakpoint_back(void) {
    g_autoptr(RnProject) project = open_project("one");
    RnDocument *graph = rn_project_find(project, GRAPH);
    g_autoptr(RnTraps) traps = rn_traps_new(project, count_change, &(unsigned){0});
    rn_traps_set(traps, (RnBreakpoint){graph, "a", NULL, true});
    RnHistory *history = rn_history_new();
    g_autoptr(GHashTable) nodes = rn_id_set_of("a");
    rn_edit_remove_nodes(rn_history_begin(history, graph, "Delete", NULL), nodes, false);
    rn_history_end(history);
    g_assert_cmpuint(count_breakpoints(traps), ==, 0);
    rn_history_undo(history);
    g_assert_cmpuint(count_breakpoints(traps), ==, 1);
    rn_history_free(history);
}

static void test_a_damaged_store_holds_none(void) {
    g_autoptr(RnProject) project = open_project("one");
    unsigned changes = 0;
    g_autoptr(RnTraps) traps = rn_traps_new(project, count_change, &changes);
    rn_traps_add_watch(traps, "1");
    g_autofree char *folder = g_build_filename(g_get_user_state_dir(), "runnel", "breakpoints", NULL);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    g_autofree char *path = g_build_filename(folder, g_dir_read_name(dir), NULL);
    g_assert_null(g_dir_read_name(dir));
    const char *const texts[] = {"", "[", "7", "{\"breakpoints\": 1, \"watches\": {}}",
                                 "{\"breakpoints\": [1, {}, {\"file\": \"" GRAPH
                                 "\", \"node\": 3}], \"watches\": [2]}"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_assert_true(g_file_set_contents(path, texts[i], -1, NULL));
        g_autoptr(RnTraps) read = rn_traps_new(project, count_change, &changes);
        g_assert_cmpuint(count_breakpoints(read) + rn_traps_watches(read)->len, ==, 0);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_autofree char *home = new_scratch_folder();
    g_setenv("XDG_STATE_HOME", home, TRUE);
    /* This one comes first, while there is only its own file. */
    g_test_add_func("/traps/a-damaged-store-holds-none", test_a_damaged_store_holds_none);
    g_test_add_func("/traps/each-project-keeps-its-own", test_each_project_keeps_its_own);
    g_test_add_func("/traps/undo-brings-a-breakpoint-back", test_undo_brings_a_breakpoint_back);
    int status = g_test_run();
    remove_tree(home);
    return status;
}
