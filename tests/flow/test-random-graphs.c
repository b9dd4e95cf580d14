/* Thousands of random graphs must play as a naive walk of them does, however they reach the VM. */
#include "graph/text/text.h"
#include "tests/flow/lone.h"
#include "tests/flow/random-graph.h"
#include "tests/flow/walker.h"
#include "tests/support/rounds.h"

enum {
    GRAPHS = 3000
};

static void expect_play(const RnCompiled *compiled, const char *expected, guint32 seed, const char *how,
                        const char *text) {
    g_autoptr(RnPackage) package = lone_package(compiled);
    g_autofree char *printed = lone_play(package, RANDOM_GRAPH_LAST_TICK, 0);
    if (g_strcmp0(printed, expected) != 0)
        g_error("Seed %u, %s:\n%s\nprinted\n%s\nbut the walker printed\n%s", seed, how, text, printed, expected);
}

static void scatter(RnGraph *graph, guint32 seed) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    for (unsigned i = 0; i < graph->nodes->len; i++) {
        RnNode *node = graph->nodes->pdata[i];
        *node = (RnNode){
            node->id, node->type,   node->subject, g_rand_double(random) * 1000, g_rand_double(random) * 1000, true,
            0,        node->values, node->settings};
    }
    for (unsigned i = 1; i < graph->wires->len; i++)
        g_ptr_array_insert(graph->wires, g_rand_int_range(random, 0, (gint32)i),
                           g_ptr_array_steal_index(graph->wires, i));
}

static void expect_only_refusals_of_paths(const RnDiagnostics *problems, guint32 seed) {
    for (unsigned i = 0; i < problems->len; i++) {
        const RnDiagnostic *problem = problems->pdata[i];
        if (problem->severity == RN_SEVERITY_ERROR && problem->problem != RN_PROBLEM_RESULT_NOT_READY &&
            problem->problem != RN_PROBLEM_MISPLACED_NODE && problem->problem != RN_PROBLEM_MISSING_RETURN)
            g_error("Seed %u: %s", seed, rn_diagnostic_to_string(problem));
    }
}

/* Returns whether the graph could be compared. */
static bool compare(guint32 seed) {
    g_autoptr(RnGraph) graph = random_graph_new(seed);
    g_autoptr(RnDiagnostics) problems = rn_diagnostics_new();
    g_autoptr(RnCompiled) compiled = lone_compile(graph, (RnCompileOptions){0}, problems);
    expect_only_refusals_of_paths(problems, seed);
    g_autofree char *expected = compiled ? walk_graph(graph, RANDOM_GRAPH_LAST_TICK) : NULL;
    if (!expected)
        return false;
    g_autofree char *text = lone_print(graph, problems);
    g_assert_nonnull(text);
    expect_play(compiled, expected, seed, "optimised", text);

    g_autoptr(RnGraph) parsed = rn_text_parse(text, "main.flow", problems);
    g_autoptr(RnCompiled) from_text =
        parsed ? lone_compile(parsed, (RnCompileOptions){.watchable = seed % 3 == 0}, problems) : NULL;
    if (!from_text)
        g_error("Seed %u:\n%s\n%s", seed, text, diagnostics_to_string(problems));
    expect_play(from_text, expected, seed, "through text", text);

    if (seed % 8 == 0) {
        scatter(graph, seed);
        g_autoptr(RnCompiled) scattered = lone_compile(graph, (RnCompileOptions){0}, problems);
        g_assert_true(g_bytes_equal(compiled->code, scattered->code));
    }
    return true;
}

static void test_random_graphs(void) {
    unsigned count = g_test_thorough() ? 20 * GRAPHS : ROUNDS(GRAPHS), compared = 0;
    for (guint32 seed = 1; seed <= count; seed++)
        compared += compare(seed);
    g_test_message("Compared %u of %u graphs", compared, count);
    g_assert_cmpuint(compared, >, count * 2 / 3);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/random-graphs", test_random_graphs);
    return g_test_run();
}
