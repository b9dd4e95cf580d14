/* A JSON file: as a graph if it has nodes, and otherwise as a project's settings, scene and prefab at once. */
#include "graph/build/build.h"
#include "graph/json/graph-json.h"
#include "runtime/catalog.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/folders.h"

#include <string.h>

static void read_as_graph(const char *text) {
    const char *file = strstr(text, "\"tree") || strstr(text, "\"machine") ? "main.brain.json" : "main.flow.json";
    g_autoptr(RnGraph) graph = rn_graph_from_json(text, file, NULL);
    if (!graph)
        return;
    g_autofree char *saved = rn_graph_to_json(graph);
    g_autoptr(RnGraph) again = rn_graph_from_json(saved, file, NULL);
    g_assert_nonnull(again);
    g_autofree char *saved_again = rn_graph_to_json(again);
    g_assert_cmpstr(saved, ==, saved_again);
    fuzz_graph(graph);
}

static void read_as_project(const uint8_t *data, size_t size) {
    static const char *const names[] = {"project.json", "main.scene.json", "thing.prefab.json"};
    g_autofree char *folder = new_scratch_folder();
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        put_data(folder, names[i], data, size);
    g_autoptr(RnProject) project = rn_project_open(folder, NULL);
    g_autoptr(RnDiagnostics) problems = rn_diagnostics_new();
    g_autoptr(RnPackage) game = rn_build(project, rn_builtin_catalog(), NULL, problems);
    g_autoptr(RnPackage) scenery = rn_build_scenery(project, rn_builtin_catalog(), names[1]);
    g_free(lone_play(game ? game : scenery, FUZZ_TICKS, FUZZ_BUDGET));
    remove_tree(folder);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *text = fuzz_decode(data, size);
    if (text && strstr(text, "\"nodes\""))
        read_as_graph(text);
    else if (text)
        read_as_project(data, size);
    return 0;
}
