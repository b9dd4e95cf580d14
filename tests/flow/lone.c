#include "tests/flow/lone.h"

#include "graph/text/text.h"
#include "runtime/catalog.h"
#include "runtime/schema/json.h"

#include <string.h>

RnScope *lone_scope(RnGraph *graph, RnDiagnostics *diagnostics) {
    RnScope *scope = rn_scope_new(rn_builtin_catalog());
    rn_scope_add_graph(scope, graph);
    rn_scope_finish(scope, diagnostics);
    return scope;
}

RnCompiled *lone_compile(RnGraph *graph, RnCompileOptions options, RnDiagnostics *diagnostics) {
    g_autoptr(RnScope) scope = lone_scope(graph, diagnostics);
    return rn_compile(scope, &options, diagnostics);
}

char *lone_print(RnGraph *graph, RnDiagnostics *diagnostics) {
    g_autoptr(RnScope) scope = lone_scope(graph, diagnostics);
    return rn_text_print(scope, graph, diagnostics);
}

static void set_text(RnPackage *package, const char *name, const char *text) {
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    rn_package_set(package, name, bytes);
}

RnPackage *lone_package(const RnCompiled *compiled) {
    RnPackage *package = rn_package_new();
    g_autofree char *graphs = rn_json_to_line(compiled->graphs);
    g_autofree char *manifest =
        g_strdup_printf("{\"name\": \"Lone\", \"startScene\": \"main.scene.json\", \"graphs\": %s}", graphs);
    set_text(package, RN_PACKAGE_MANIFEST, manifest);
    bool is_brain = strstr(graphs, "\"main.brain\"") != NULL;
    g_autofree char *scene =
        g_strdup_printf("{\"objects\": [{\"id\": \"main\", \"components\": {%s}}]}",
                        is_brain ? "\"aiBrain\": {\"behavior\": \"main.brain\"}, \"main.brain\": {}" : "\"main\": {}");
    set_text(package, "main.scene.json", scene);
    rn_package_set(package, RN_PACKAGE_CODE, compiled->code);
    return package;
}

char *lone_play(RnPackage *package, unsigned ticks, gint64 budget) {
    g_autoptr(GString) printed = g_string_new(NULL);
    RnWorldOptions options = {.budget = budget, .print = collect_line, .context = printed};
    g_autoptr(RnWorld) world = rn_world_new(package, rn_builtin_catalog(), &options, NULL);
    for (unsigned i = 0; world && i <= ticks; i++)
        rn_world_step(world);
    return world ? g_strdup(printed->str) : NULL;
}
