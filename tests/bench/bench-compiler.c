/* The compiler's speed and the size of what it makes, and what a waiting run costs. Fails if a target is missed. */
#include "graph/build/build.h"
#include "graph/json/graph-json.h"
#include "graph/review/project-scope.h"
#include "graph/text/text.h"
#include "runtime/catalog.h"
#include "runtime/world/inspect.h"
#include "tests/flow/lone.h"
#include "tests/support/clocks.h"

enum {
    ROUNDS = 7,
    MOST_BYTES_A_NODE = 16,
    MOST_BYTES_A_WAIT = 128,
    MOST_MS_FOR_10000_NODES = 100,
};

static RnGraph *parse(const char *text) {
    RnGraph *graph = rn_text_parse(text, "main.flow", NULL);
    rn_scope_free(lone_scope(graph, NULL));
    return graph;
}

/* Rules of twenty nodes each, with a branch, a loop, results and fields, `rules_an_event` to each event. */
static char *make_graph(unsigned node_count, unsigned rules_an_event) {
    GString *text = g_string_new("var score: number = 0\nvar seen: list<number> = []\n");
    for (unsigned rule = 0; (rule + 1) * 20 + rule / rules_an_event + 1 <= node_count; rule++)
        g_string_append_printf(
            text,
            "%slet a = random(0, %u)\nif a * 2 > score and self.x < 9 { score += a; print(\"at {a}\") }"
            " else { for i from 1 to a { seen.add(i * i + %u) } }\nself.y = abs(a - score)\n",
            rule == 0                    ? "on tick {\n"
            : rule % rules_an_event == 0 ? "}\non tick {\n"
                                         : "",
            rule, rule);
    g_autofree char *source = g_string_free(g_string_append(text, "}\n"), FALSE);
    g_autoptr(RnGraph) graph = parse(source);
    return rn_graph_to_json(graph);
}

static double time_compiler(unsigned node_count, unsigned rules_an_event, const char *shape) {
    g_autofree char *json = make_graph(node_count, rules_an_event);
    double reading = G_MAXDOUBLE, compiling = G_MAXDOUBLE;
    for (unsigned round = 0; round < ROUNDS; round++) {
        g_autoptr(RnDiagnostics) problems = rn_diagnostics_new();
        double start = process_ms();
        g_autoptr(RnGraph) graph = rn_graph_from_json(json, "main.flow.json", problems);
        double read = process_ms();
        g_autoptr(RnCompiled) compiled = lone_compile(graph, (RnCompileOptions){0}, problems);
        double end = process_ms();
        if (!compiled)
            g_error("%s", diagnostics_to_string(problems));
        node_count = compiled->node_count;
        reading = MIN(reading, read - start);
        compiling = MIN(compiling, end - read);
    }
    g_print("%6u nodes in %-12s %7.1f ms to check and compile, %7.1f ms to read the JSON\n", node_count, shape,
            compiling, reading);
    return compiling;
}

static bool measure_code(char **projects) {
    size_t bytes = 0, nodes = 0;
    for (; *projects; projects++) {
        g_autoptr(RnDiagnostics) problems = rn_diagnostics_new();
        g_autoptr(RnProject) project = rn_project_open(*projects, NULL);
        g_autoptr(RnScope) scope = rn_project_new_scope(project, rn_builtin_catalog(), problems);
        g_autoptr(RnCompiled) compiled = rn_compile(scope, &(RnCompileOptions){.strip = true}, problems);
        bytes += g_bytes_get_size(compiled->code);
        nodes += compiled->node_count;
    }
    g_print("templates: %zu bytes of stripped code for %zu nodes, %.1f a node\n", bytes, nodes,
            (double)bytes / (double)nodes);
    return bytes <= MOST_BYTES_A_NODE * nodes;
}

static bool measure_wait(const char *wait) {
    g_autofree char *text =
        g_strdup_printf("message go\nmessage never\non message go { %s }\non start { repeat 10000 { send go } }", wait);
    g_autoptr(RnGraph) graph = parse(text);
    g_autoptr(RnDiagnostics) problems = rn_diagnostics_new();
    g_autoptr(RnCompiled) compiled = lone_compile(graph, (RnCompileOptions){0}, problems);
    g_autoptr(RnPackage) package = lone_package(compiled);
    g_autoptr(RnWorld) world = rn_world_new(package, rn_builtin_catalog(), &(RnWorldOptions){0}, NULL);
    rn_world_step(world);
    RnWorldUsage usage = rn_world_usage(world);
    g_print("%s: %zu bytes a waiting run, beyond its frames\n", wait, usage.wait_bytes / usage.waiting_runs);
    return usage.wait_bytes <= (size_t)MOST_BYTES_A_WAIT * usage.waiting_runs;
}

int main(int argc, char **argv) {
    bool passes = time_compiler(10000, 5, "many events") < MOST_MS_FOR_10000_NODES;
    passes &= time_compiler(10000, G_MAXUINT, "one event") < MOST_MS_FOR_10000_NODES;
    time_compiler(100000, 5, "many events");
    time_compiler(100000, G_MAXUINT, "one event");
    passes &= measure_code(argv + 1);
    passes &= measure_wait("wait(1)");
    passes &= measure_wait("waitForEvent(message never, timeout: 1)");
    return !passes;
}
