#include "tests/playtests/rig.h"

#include "graph/project/template.h"

static char *top;

static char *new_folder(void) {
    return g_mkdtemp(g_build_filename(top, "game-XXXXXX", NULL));
}

int rig_run_tests(void) {
    top = new_scratch_folder();
    int status = g_test_run();
    remove_tree(top);
    g_free(top);
    return status;
}

char *rig_game(const char *hero) {
    char *folder = new_folder();
    put_file(folder, "main.scene.json",
             "{\"width\": 160, \"height\": 120, \"background\": \"#0000ff\","
             " \"objects\": [{\"id\": \"Hero\", \"components\": {\"hero\": {}}}]}");
    put_file(folder, "hero.flow", hero);
    return folder;
}

char *rig_template(const char *id) {
    char *folder = new_folder();
    g_assert_true(rn_template_create(id, folder, NULL));
    return folder;
}

RnPackage *rig_build(const char *folder, RnCompileOptions options) {
    g_autoptr(RnProject) project = rn_project_open(folder, NULL);
    g_autoptr(RnDiagnostics) problems = rn_diagnostics_new();
    RnPackage *package = rn_build(project, rn_builtin_catalog(), &options, problems);
    if (!package)
        g_error("%s", rn_diagnostic_to_string(problems->pdata[0]));
    return package;
}

RnDebugger *rig_play(const char *folder, guint64 seed, const char *saves) {
    g_autoptr(RnPackage) package = rig_build(folder, (RnCompileOptions){.watchable = true});
    g_autoptr(JsonNode) saved = rn_json_parse(saves, NULL, NULL, NULL);
    const RnDebuggerOptions options = {{.seed = seed, .saves = json_node_get_object(saved)}};
    RnDebugger *debugger = rn_debugger_new(package, rn_builtin_catalog(), &options, NULL);
    rig_step(debugger, 1);
    return debugger;
}

void rig_step(RnDebugger *debugger, unsigned ticks) {
    while (ticks-- > 0)
        g_assert_cmpint(rn_debugger_step(debugger), ==, RN_HALT_NONE);
}

void rig_key(RnDebugger *debugger, const char *key, bool is_down) {
    rn_world_feed(rn_debugger_world(debugger),
                  (RnInputEvent){is_down ? RN_INPUT_PRESS : RN_INPUT_RELEASE, rn_key_from_name(key)});
}

void rig_feed(RnDebugger *debugger, RnInputKind kind, double x, double y) {
    rn_world_feed(rn_debugger_world(debugger), (RnInputEvent){kind, .point = {x, y}});
}

RnPlaytestResult *rig_run(RnProject *project, const char *path, RnCoverage *coverage) {
    g_ptr_array_unref(rn_find_playtests(project, rn_builtin_catalog()));
    g_autoptr(RnDiagnostics) problems = rn_diagnostics_new();
    g_autoptr(RnPackage) package = rn_build_playtest(project, rn_builtin_catalog(), rn_project_find(project, path),
                                                     &(RnCompileOptions){.watchable = coverage != NULL}, problems);
    if (!package)
        g_error("%s", rn_diagnostic_to_string(problems->pdata[0]));
    return rn_playtest_run(package, rn_builtin_catalog(), coverage, (RnHeadway){0});
}
