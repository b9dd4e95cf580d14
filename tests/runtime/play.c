#include "tests/runtime/play.h"

#include "runtime/catalog.h"
#include "runtime/world/state.h"

RnPackage *package_build(const char *const *files, const RnCompileOptions *options) {
    g_autoptr(GError) error = NULL;
    g_autofree char *folder = new_scratch_folder();
    for (; *files; files += 2)
        put_file(folder, files[0], files[1]);
    g_autoptr(RnProject) project = rn_project_open(folder, &error);
    g_assert_no_error(error);
    g_autoptr(RnDiagnostics) problems = rn_diagnostics_new();
    RnPackage *package = rn_build(project, rn_builtin_catalog(), options, problems);
    remove_tree(folder);
    if (!package)
        g_error("%s", diagnostics_to_string(problems));
    return package;
}

void package_set_text(RnPackage *package, const char *name, const char *text) {
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    rn_package_set(package, name, bytes);
}

RnPackage *package_of_scene(const char *scene) {
    RnPackage *package = rn_package_new();
    g_autofree char *json = with_quotes(scene);
    package_set_text(package, RN_PACKAGE_MANIFEST, "{\"startScene\": \"main.scene.json\"}");
    package_set_text(package, "main.scene.json", json);
    return package;
}

static void print(void *play, const char *text) {
    g_string_append_printf(((Play *)play)->printed, "%s\n", text);
}

static void report(void *play, const RnDiagnostic *problem) {
    rn_report(((Play *)play)->problems, problem->problem, problem->place, "%s", problem->message);
}

Play *play_open(RnPackage *package, RnWorldOptions options) {
    g_autoptr(GError) error = NULL;
    Play *play = g_new(Play, 1);
    *play = (Play){.package = package, .printed = g_string_new(NULL), .problems = rn_diagnostics_new()};
    options.print = print;
    options.report = report;
    options.context = play;
    play->world = rn_world_new(package, rn_builtin_catalog(), &options, &error);
    g_assert_no_error(error);
    return play;
}

Play *play_new(const char *const *files) {
    return play_open(package_build(files, NULL), (RnWorldOptions){0});
}

Play *play_of_scene(const char *scene, unsigned steps) {
    Play *play = play_open(package_of_scene(scene), (RnWorldOptions){0});
    play_step(play, steps);
    return play;
}

void play_free(Play *play) {
    rn_world_free(play->world);
    rn_package_unref(play->package);
    g_string_free(play->printed, TRUE);
    g_ptr_array_unref(play->problems);
    g_free(play);
}

RnObject *play_find(const Play *play, const char *id) {
    return g_hash_table_lookup(play->world->scene.objects_by_id, id);
}

void play_step(Play *play, unsigned count) {
    while (count-- > 0)
        g_assert_cmpint(rn_world_step(play->world), ==, RN_STEP_DONE);
}

void play_expect(Play *play, const char *printed) {
    g_assert_cmpstr(play->printed->str, ==, printed);
    g_string_truncate(play->printed, 0);
}
