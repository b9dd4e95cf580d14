/* Opening, changing and saving projects. What runnel-cli shows of them is tested in test-cli.py. */
#include "graph/build/build.h"
#include "graph/project/template.h"
#include "graph/review/project-scope.h"
#include "runtime/catalog.h"
#include "runtime/schema/disk.h"
#include "runtime/schema/maxima.h"
#include "runtime/world/world.h"
#include "tests/support/folders.h"
#include "tests/support/texts.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static void put(const char *path, const char *text) {
    g_assert_true(rn_write_file(path, text, strlen(text), NULL));
}

/* NULL expects no file. */
static void assert_file(const char *path, const char *expected) {
    g_autofree char *text = NULL;
    g_file_get_contents(path, &text, NULL, NULL);
    g_assert_cmpstr(text, ==, expected);
}

static RnProject *open_project(const char *path) {
    g_autoptr(GError) error = NULL;
    RnProject *project = rn_project_open(path, &error);
    g_assert_no_error(error);
    return project;
}

static void assert_saves(RnProject *project) {
    g_autoptr(GError) error = NULL;
    rn_project_save(project, &error);
    g_assert_no_error(error);
    g_assert_false(rn_project_is_modified(project));
}

static void assert_save_fails(RnProject *project, const char *words) {
    g_autoptr(GError) error = NULL;
    g_assert_false(rn_project_save(project, &error));
    assert_contains(error->message, words);
    g_assert_true(rn_project_is_modified(project));
}

static JsonObject *scene_of(RnProject *project) {
    return rn_project_find(project, "main.scene.json")->json;
}

static void test_unchanged(void) {
    static const char scene[] = "\ufeff// Mine.\r\n{\"objects\": [{\"id\": 7, \"x\": \"1.50\", \"children\": null},],}";
    static const char graph[] = "{\"nodes\":[{\"type\":\"self\",\"id\":\"a\"}]}";
    put("main.scene.json", scene);
    put("a.flow.json", graph);
    put("b.flow", "on start { print(1) }");
    g_autoptr(RnProject) project = open_project(".");
    g_autoptr(RnPackage) package = rn_build(project, rn_builtin_catalog(), NULL, NULL);
    g_assert_nonnull(package);

    json_object_set_int_member(scene_of(project), "width", 640);
    g_assert_true(rn_project_is_modified(project));
    json_object_remove_member(scene_of(project), "width");
    assert_saves(project);
    assert_file("main.scene.json", scene);
    assert_file("a.flow.json", graph);
    assert_file("b.flow", "on start { print(1) }");
    assert_file("project.json", NULL);
}

static void test_unknown_keys_kept(void) {
    put("main.scene.json",
        "{\"weather\": {\"z\": 1E2, \"a\": []}, \"objects\": [{\"id\": \"a\", \"mood\": 0.10, "
        "\"components\": {\"jetpack\": {\"fuel\": 123456789012345678}, \"health\": {\"armour\": null}},"
        "\"children\": [{\"id\": \"b\"}]}]}");
    g_chmod("main.scene.json", 0664);
    g_autoptr(RnProject) project = open_project(".");
    json_object_set_double_member(scene_of(project), "width", 640);
    assert_saves(project);
    static const char expected[] = "{\n"
                                   "  \"format\": 1,\n"
                                   "  \"weather\": { \"z\": 100, \"a\": [] },\n"
                                   "  \"objects\": [\n"
                                   "    { \"id\": \"a\", \"mood\": 0.1, \"components\": {\n"
                                   "      \"jetpack\": { \"fuel\": 123456789012345678 },\n"
                                   "      \"health\": { \"armour\": null }\n"
                                   "    }, \"children\": [\n"
                                   "      { \"id\": \"b\" }\n"
                                   "    ] }\n"
                                   "  ],\n"
                                   "  \"width\": 640\n"
                                   "}\n";
    assert_file("main.scene.json", expected);
    GStatBuf status;
    g_assert_cmpint(g_stat("main.scene.json", &status), ==, 0);
    g_assert_cmpint(status.st_mode & 0777, ==, 0664);

    g_autoptr(RnProject) again = open_project(".");
    g_autofree char *text = rn_document_to_text(rn_project_find(again, "main.scene.json"));
    g_assert_cmpstr(text, ==, expected);
}

static void test_broken_files_kept(void) {
    put("main.scene.json", "{}");
    put("project.json", "{\"format\": 2}");
    put("a.flow.json", "{\"nodes\": [");
    g_autoptr(RnProject) project = open_project(".");
    g_assert_true(rn_document_is_broken(rn_project_settings(project)));
    g_assert_true(rn_document_is_broken(rn_project_find_graph(project, "a")));
    g_assert_null(rn_project_add(project, "a.flow.json", NULL));
    json_object_set_int_member(scene_of(project), "width", 640);
    assert_saves(project);
    assert_file("project.json", "{\"format\": 2}");
    assert_file("a.flow.json", "{\"nodes\": [");
    assert_file("main.scene.json", "{\n  \"format\": 1,\n  \"width\": 640\n}\n");

    put("main.scene.json", "{\"format\": 3}");
    json_object_set_int_member(scene_of(project), "width", 320);
    assert_save_fails(project, "newer format 3");
    assert_file("main.scene.json", "{\"format\": 3}");
}

static void test_save_over_limit(void) {
    put("main.scene.json", "{}");
    g_autoptr(RnProject) project = open_project(".");
    JsonObject *inner = scene_of(project);
    for (int i = 0; i < RN_MAX_NESTING; i++) {
        json_object_set_object_member(inner, "deeper", json_object_new());
        inner = json_object_get_object_member(inner, "deeper");
    }
    assert_save_fails(project, "nesting limit");
    assert_file("main.scene.json", "{}");
}

static void test_full_disk(void) {
    put("main.scene.json", "{}");
    g_autoptr(RnProject) project = open_project(".");
    json_object_set_int_member(scene_of(project), "width", 640);

    /* A limit on file sizes fails a write part of the way through, as a full disk does, even for root. */
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){8, usual.rlim_max});
    bool is_saved = rn_project_save(project, NULL);
    setrlimit(RLIMIT_FSIZE, &usual);
    g_assert_false(is_saved);
    assert_file("main.scene.json", "{}");

    assert_saves(project);
    assert_file("main.scene.json", "{\n  \"format\": 1,\n  \"width\": 640\n}\n");
}

static void test_permissions(void) {
    put("main.scene.json", "{}");
    put("secret.flow", "");
    g_chmod("main.scene.json", 0444);
    g_chmod("secret.flow", 0);
    if (g_access("main.scene.json", W_OK) == 0) {
        g_test_skip("Permissions do not bind this user");
        return;
    }
    g_autoptr(RnProject) project = open_project(".");
    g_assert_true(rn_document_is_broken(rn_project_find_graph(project, "secret")));
    json_object_set_int_member(scene_of(project), "width", 640);
    assert_save_fails(project, "main.scene.json");
    assert_file("main.scene.json", "{}");
}

static void test_add(void) {
    static const char *const refused[] = {"../a.scene.json", "main.scene.json",   "a b.flow.json", "if.flow.json",
                                          "mover.flow.json", ".hid/a.scene.json", "a.flow",        "a.png"};
    put("main.scene.json", "{}");
    g_autoptr(RnProject) project = open_project(".");
    g_assert_nonnull(rn_project_add(project, "rules/mover.flow.json", NULL));
    g_assert_nonnull(rn_project_add(project, "coin.prefab.json", NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(rn_project_add(project, refused[i], &error));
        g_assert_nonnull(error);
    }
    g_assert_true(rn_project_has_file(project, "coin.prefab.json"));
    assert_saves(project);
    assert_file("rules/mover.flow.json", "{\n  \"format\": 1\n}\n");
    assert_file("coin.prefab.json", "{\n  \"format\": 1,\n  \"object\": { \"id\": \"coin\" }\n}\n");
}

static void assert_prints(RnPackage *package, const char *expected) {
    g_autoptr(GString) lines = g_string_new(NULL);
    RnWorldOptions options = {.print = collect_line, .context = lines};
    g_autoptr(GError) error = NULL;
    g_autoptr(RnWorld) world = rn_world_new(package, rn_builtin_catalog(), &options, &error);
    g_assert_no_error(error);
    rn_world_step(world);
    g_assert_cmpstr(lines->str, ==, expected);
}

static void test_convert_lone_graph(void) {
    put("a.flow", "on start { print(6 * 7) } // Mine.");
    g_autoptr(RnProject) project = open_project("a.flow");
    rn_scope_free(rn_project_new_scope(project, rn_builtin_catalog(), NULL));
    g_assert_true(rn_project_convert_graph(project, rn_project_find_graph(project, "a"), NULL));
    assert_saves(project);
    assert_file("a.flow", NULL);
    assert_file("a.flow~", "on start { print(6 * 7) } // Mine.");
    assert_file("main.scene.json", NULL);
    g_autoptr(RnProject) again = open_project("a.flow.json");
    g_autoptr(RnPackage) package = rn_build(again, rn_builtin_catalog(), NULL, NULL);
    assert_prints(package, "42\n");
}

static void test_convert_with_errors(void) {
    put("a.flow", "on start { frobnicate(1) }");
    g_autoptr(RnProject) project = open_project("a.flow");
    rn_scope_free(rn_project_new_scope(project, rn_builtin_catalog(), NULL));
    g_assert_false(rn_project_convert_graph(project, rn_project_find_graph(project, "a"), NULL));
    assert_file("a.flow", "on start { frobnicate(1) }");
    assert_file("a.flow.json", NULL);
}

static void test_package_contents(void) {
    put("project.json", "{\"include\": [\"extra.txt\"]}");
    put("main.scene.json",
        "{\"note\": 1, \"objects\": [{\"id\": \"a\", \"x\": \"5\", \"components\": {\"jetpack\": {}, "
        "\"audioEmitter\": {\"sound\": \"sounds\\\\a.wav\"}, \"rules\": {}}}]}");
    put("rules.flow", "var later: asset = \"sounds/b.wav\"");
    put("b.prefab.json", "{\"object\": {\"id\": \"b\"}}");
    put("sounds/a.wav", "a");
    put("sounds/b.wav", "b");
    put("sounds/unused.wav", "c");
    put("extra.txt", "");
    g_autoptr(RnProject) project = open_project(".");
    g_autoptr(RnPackage) package = rn_build(project, rn_builtin_catalog(), NULL, NULL);
    g_autoptr(GPtrArray) names = rn_package_list(package);
    g_ptr_array_add(names, NULL);
    g_autofree char *list = g_strjoinv(" ", (char **)names->pdata);
    g_assert_cmpstr(list, ==, ":code :manifest b.prefab.json extra.txt main.scene.json sounds/a.wav sounds/b.wav");
    g_autofree char *scene = rn_decode_text(rn_package_get(package, "main.scene.json"), NULL, NULL);
    g_assert_cmpstr(scene, ==,
                    "{ \"objects\": [{ \"id\": \"a\", \"x\": 5, \"components\": { \"audioEmitter\": { \"sound\": "
                    "\"sounds/a.wav\" }, \"rules\": {} } }] }");
}

static void test_scenery(void) {
    put("project.json", "{");
    put("main.scene.json", "{}");
    put("two.scene.json",
        "{\"width\": 300, \"objects\": [{\"id\": \"a\", \"x\": \"far\", \"components\": {\"rules\": {}, "
        "\"spriteRenderer\": {\"assetLibraryId\": \"gone.png\"}}}]}");
    put("rules.flow", "on start { print(1) }");
    put("broken.flow", "on on on");
    g_autoptr(RnProject) project = open_project(".");
    g_assert_null(rn_build(project, rn_builtin_catalog(), NULL, NULL));
    g_autoptr(RnPackage) package = rn_build_scenery(project, rn_builtin_catalog(), "two.scene.json");
    assert_prints(package, "");
    g_autoptr(RnWorld) world = rn_world_new(package, rn_builtin_catalog(), &(RnWorldOptions){0}, NULL);
    g_assert_cmpfloat(rn_world_stage_size(world).x, ==, 300);
}

/* So the first edit of a new project changes only its own line. */
static void test_templates(void) {
    for (const RnTemplate *entry = rn_templates(); entry->id; entry++) {
        g_assert_true(rn_template_create(entry->id, entry->id, NULL));
        g_autoptr(RnProject) project = open_project(entry->id);
        g_autoptr(RnDiagnostics) diagnostics = rn_diagnostics_new();
        g_autoptr(RnPackage) package = rn_build(project, rn_builtin_catalog(), NULL, diagnostics);
        if (diagnostics->len > 0)
            g_error("%s", rn_diagnostic_to_string(diagnostics->pdata[0]));
        g_assert_nonnull(package);
        const GPtrArray *documents = rn_project_documents(project);
        for (unsigned i = 0; i < documents->len; i++) {
            const RnDocument *document = documents->pdata[i];
            g_autofree char *path = g_build_filename(entry->id, document->path, NULL);
            g_autofree char *text = rn_document_to_text(document);
            assert_file(path, text);
        }
    }
}

static void run_in_empty_folder(const void *test) {
    g_autofree char *previous = g_get_current_dir();
    g_autofree char *folder = new_scratch_folder();
    g_assert_cmpint(g_chdir(folder), ==, 0);
    ((GTestFunc)test)();
    g_assert_cmpint(g_chdir(previous), ==, 0);
    remove_tree(folder);
}

static void test_problems_follow_a_rename(void) {
    g_autoptr(RnDocument) document = rn_document_parse("old.flow.json", "{\"nodse\": []}");
    rn_document_set_path(document, "new.flow.json");
    g_assert_cmpuint(document->problems->len, ==, 1);
    const RnDiagnostic *problem = document->problems->pdata[0];
    g_assert_cmpstr(problem->place.file, ==, "new.flow.json");
    g_assert_cmpstr(problem->suggestion, ==, "nodes");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/project/unchanged", test_unchanged, run_in_empty_folder);
    g_test_add_data_func("/project/unknown-keys-kept", test_unknown_keys_kept, run_in_empty_folder);
    g_test_add_data_func("/project/broken-files-kept", test_broken_files_kept, run_in_empty_folder);
    g_test_add_data_func("/project/save-over-limit", test_save_over_limit, run_in_empty_folder);
    g_test_add_data_func("/project/full-disk", test_full_disk, run_in_empty_folder);
    g_test_add_data_func("/project/permissions", test_permissions, run_in_empty_folder);
    g_test_add_data_func("/project/add", test_add, run_in_empty_folder);
    g_test_add_data_func("/project/convert-lone-graph", test_convert_lone_graph, run_in_empty_folder);
    g_test_add_data_func("/project/convert-with-errors", test_convert_with_errors, run_in_empty_folder);
    g_test_add_data_func("/project/package-contents", test_package_contents, run_in_empty_folder);
    g_test_add_data_func("/project/scenery", test_scenery, run_in_empty_folder);
    g_test_add_data_func("/project/templates", test_templates, run_in_empty_folder);
    g_test_add_func("/project/problems-follow-a-rename", test_problems_follow_a_rename);
    return g_test_run();
}
