/* A rebuilder gives what a build from nothing gives, whatever came before. */
#include "graph/build/rebuilder.h"
#include "runtime/catalog.h"
#include "tests/debug/lab.h"

#define MAIN_SCENE(fields)                                                                                   \
    "{\"objects\": [{\"id\": \"a\", \"components\": {\"main\": {" fields "}, \"health\": {\"maxHp\": 2}}}, " \
    "{\"id\": \"b\", \"prefab\": \"p.prefab.json\"}]}"
#define MAIN_GRAPH(declarations, subject)                                                                          \
    "{\"declarations\": [" declarations "], \"nodes\": [{\"id\": \"n\", \"type\": \"on\", \"subject\": \"" subject \
    "\"}]}"
#define SPEED "{\"property\": \"speed\", \"type\": \"number\"}"
#define MOOD(members) "{\"enum\": \"Mood\", \"members\": [" members "]}, {\"property\": \"mood\", \"type\": \"Mood\"}"

/* A path, and then its versions. An empty one removes the file. */
static const char *const *const versions[] = {
    FILES("main.scene.json", MAIN_SCENE("\"speed\": 9"), MAIN_SCENE("\"speed\": 9, \"mood\": \"GLUM\""), MAIN_SCENE(""),
          "{\"objects\": [{\"id\": \"a\", \"components\": {\"main\": {}, \"timer\": {}}}]}"),
    FILES("main.flow.json", MAIN_GRAPH(SPEED, "object.start"), MAIN_GRAPH(SPEED, "object.tick"),
          MAIN_GRAPH(SPEED, "timer.completed"), MAIN_GRAPH("", "object.start"),
          MAIN_GRAPH("{\"property\": \"speed\", \"type\": \"number\", \"max\": 5}", "object.start"),
          MAIN_GRAPH("{\"property\": \"speed\", \"type\": \"text\"}", "object.start"),
          MAIN_GRAPH(SPEED ", " MOOD("{\"name\": \"calm\"}, {\"name\": \"glum\"}"), "object.start"),
          MAIN_GRAPH(SPEED ", " MOOD("{\"name\": \"Glum\"}"), "object.start"), "{"),
    FILES("p.prefab.json", "{\"object\": {\"id\": \"p\", \"x\": 1}}", "{\"object\": {\"id\": \"p\", \"rotation\": 2}}",
          "{\"object\": {\"id\": \"p\", \"components\": {\"spriteRenderer\": {\"assetLibraryId\": \"p.svg\"}}}}"),
    FILES("p.svg", "<svg/>", "<svg></svg>", ""),
    FILES("project.json", "", "{\"width\": 300}"),
    FILES("health.flow", "", "property maxHp: text", "property maxHp: number\non start { print(twice(maxHp)) }"),
    FILES("tools.flow", "library\nfunction twice(x: number): number { return 2 * x }",
          "library\nfunction twice(x: number): number { print(x); return 2 * x }"),
};

static RnPackage *rebuild_and_compare(RnRebuilder *rebuilder, RnProject *project) {
    g_autoptr(RnDiagnostics) problems = rn_diagnostics_new(), fresh_problems = rn_diagnostics_new();
    g_autoptr(RnSnapshot) snapshot = rn_snapshot_new(project);
    RnPackage *package = rn_rebuilder_build(rebuilder, snapshot, problems);
    g_autoptr(RnPackage) fresh =
        rn_build(project, rn_builtin_catalog(), &(RnCompileOptions){.watchable = true}, fresh_problems);
    g_autofree char *list = diagnostics_to_string(problems), *fresh_list = diagnostics_to_string(fresh_problems);
    g_assert_cmpstr(list, ==, fresh_list);
    g_assert_cmpint(package != NULL, ==, fresh != NULL);
    if (package) {
        g_autoptr(GBytes) bytes = rn_package_write(package), fresh_bytes = rn_package_write(fresh);
        g_assert_true(g_bytes_equal(bytes, fresh_bytes));
    }
    return package;
}

static Lab *first_versions(void) {
    const char *files[2 * G_N_ELEMENTS(versions) + 1] = {0};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(versions); i++)
        files[i] = versions[i / 2][i % 2];
    return lab_new(files);
}

static void test_random_edits(void) {
    enum {
        EDITS = 300
    };
    g_autoptr(Lab) lab = first_versions();
    g_autoptr(RnRebuilder) rebuilder = rn_rebuilder_new(rn_builtin_catalog());
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    unsigned built = 0;
    for (unsigned edit = 0; edit < EDITS; edit++) {
        /* Half of the edits are to the graph. */
        const char *const *file = versions[edit % 2 ? 1 : g_rand_int_range(random, 0, G_N_ELEMENTS(versions))];
        lab_write(lab, FILES(file[0], file[g_rand_int_range(random, 1, (int)g_strv_length((char **)file))]));
        g_autoptr(RnPackage) package = rebuild_and_compare(rebuilder, lab->project);
        built += package != NULL;
    }
    g_assert_cmpuint(built, >, EDITS / 4);
    g_assert_cmpuint(built, <, EDITS);
}

static void test_keeps_scenes(void) {
    g_autoptr(Lab) lab = first_versions();
    g_autoptr(RnRebuilder) rebuilder = rn_rebuilder_new(rn_builtin_catalog());
    g_autoptr(RnPackage) first = rebuild_and_compare(rebuilder, lab->project);
    lab_write(lab, FILES("main.flow.json", MAIN_GRAPH(SPEED ", " MOOD("{\"name\": \"calm\"}"), "object.tick"), "p.svg",
                         "<svg></svg>"));
    g_autoptr(RnPackage) second = rebuild_and_compare(rebuilder, lab->project);
    g_autoptr(RnSnapshot) snapshot = rn_snapshot_new(lab->project);
    g_autoptr(RnPackage) third =
        rn_rebuilder_build_for_console(rebuilder, snapshot, &(RnConsoleRequest){"main.flow.json", "speed = 1"}, NULL);
    g_assert_true(rn_package_differs(first, second, RN_PACKAGE_CODE));
    g_assert_true(rn_package_differs(second, third, RN_PACKAGE_CODE));
    g_assert_true(rn_package_get(first, RN_DEFAULT_SCENE) == rn_package_get(third, RN_DEFAULT_SCENE));
    rn_package_unref(rebuild_and_compare(rebuilder, lab->project));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/rebuilder/random-edits", test_random_edits);
    g_test_add_func("/rebuilder/keeps-scenes", test_keeps_scenes);
    return g_test_run();
}
