#include "graph/project/unreached.h"
#include "tests/playtests/rig.h"

/* The lines of a text graph that have a node which was not reached. */
static void assert_unreached(const RnProject *project, const RnCoverage *coverage, const char *file,
                             const char *expected) {
    const RnGraph *graph = rn_project_find(project, file)->graph;
    g_autoptr(GHashTable) unreached = rn_graph_unreached(graph, rn_coverage_of(coverage, file));
    guint64 lines = 0;
    for (unsigned i = 0; i < graph->nodes->len; i++) {
        const RnNode *node = graph->nodes->pdata[i];
        lines |= (guint64)g_hash_table_contains(unreached, node->id) << node->line;
    }
    g_autoptr(GString) list = g_string_new(NULL);
    for (unsigned line = 0; line < 64; line++)
        if (lines >> line & 1)
            g_string_append_printf(list, "%u ", line);
    g_assert_cmpstr(g_strchomp(list->str), ==, expected);
}

static void run(RnProject *project, const char *path, RnCoverage *coverage) {
    g_autoptr(RnPlaytestResult) result = rig_run(project, path, coverage);
    g_assert_cmpuint(result->problems->len, ==, 0);
}

static void test_flow(void) {
    g_autofree char *folder = rig_game("var n: number = 0\n"
                                       "on Input.pressed(\"jump\") { n += 2 * 3\n"
                                       "  if n > 6 {\n"
                                       "    print(twice(n) + (1 + 2)) } }\n"
                                       "on Input.pressed(\"fire\") { print(n) }\n"
                                       "function twice(x: number): number { return x * 2 }\n"
                                       "when n > 100 { print(1) }\n"
                                       "unused { print(2) }");
    put_file(folder, "idle.flow", "on start { print(3) }");
    put_file(folder, "tests/once.flow", "on start { Input.press(\"jump\"); wait(0.1) }");
    put_file(folder, "tests/again.flow",
             "on start { repeat 2 { Input.press(\"jump\"); wait(0.1); Input.release(\"jump\"); wait(0.1) } }");
    g_autoptr(RnProject) project = rn_project_open(folder, NULL);
    g_autoptr(RnCoverage) coverage = rn_coverage_new();
    run(project, "tests/once.flow", coverage);
    assert_unreached(project, coverage, "hero.flow", "4 5 6 7 8");
    run(project, "tests/again.flow", coverage);
    run(project, "tests/once.flow", coverage);
    assert_unreached(project, coverage, "hero.flow", "5 7 8");
    assert_unreached(project, coverage, "idle.flow", "1");
}

static void test_brains(void) {
    g_autofree char *folder = rig_game("");
    put_file(folder, "main.scene.json",
             "{\"objects\": [{\"id\": \"a\", \"components\": {\"aiBrain\": {\"behavior\": \"a.brain\"}}}]}");
    put_file(folder, "a.brain",
             "machine {\n"
             "  state First { to Second after 0.1\n"
             "    to Third when self.x > 5 }\n"
             "  state Second { tree { selector {\n"
             "    task { print(1) }\n"
             "    task { print(2) } } } }\n"
             "  state Third { } }");
    put_file(folder, "tests/wait.flow", "on start { wait(0.5) }");
    g_autoptr(RnProject) project = rn_project_open(folder, NULL);
    g_autoptr(RnCoverage) coverage = rn_coverage_new();
    run(project, "tests/wait.flow", coverage);
    assert_unreached(project, coverage, "a.brain", "3 6 7");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/coverage/flow", test_flow);
    g_test_add_func("/coverage/brains", test_brains);
    return rig_run_tests();
}
