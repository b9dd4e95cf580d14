#include "tests/debug/lab.h"

#include "graph/build/console.h"
#include "runtime/catalog.h"

#include <glib/gstdio.h>

static void print(void *lab, const char *text) {
    g_string_append_printf(((Lab *)lab)->printed, "%s\n", text);
}

static void report(void *lab, const RnDiagnostic *problem) {
    g_string_append_printf(((Lab *)lab)->printed, "! %s\n", problem->message);
}

static RnPackage *build_for_console(void *lab, const RnConsoleRequest *request, GError **error) {
    return rn_build_for_console(((Lab *)lab)->project, rn_builtin_catalog(), NULL, request, error);
}

static RnPackage *build(RnProject *project) {
    g_autoptr(RnDiagnostics) problems = rn_diagnostics_new();
    RnPackage *package = rn_build(project, rn_builtin_catalog(), &(RnCompileOptions){.watchable = true}, problems);
    if (!package)
        g_error("%s", diagnostics_to_string(problems));
    return package;
}

static RnProject *write_project(const char *folder, const char *const *files) {
    for (; *files; files += 2) {
        g_autofree char *path = g_build_filename(folder, files[0], NULL);
        if (*files[1])
            put_file(folder, files[0], files[1]);
        else
            g_remove(path);
    }
    return rn_project_open(folder, NULL);
}

Lab *lab_of_project(RnProject *project, RnDebuggerOptions options) {
    g_autoptr(GError) error = NULL;
    g_autoptr(RnPackage) package = build(project);
    Lab *lab = g_new(Lab, 1);
    *lab = (Lab){.project = project, .printed = g_string_new(NULL)};
    options.world.print = print;
    options.world.report = report;
    options.world.context = lab;
    options.build = build_for_console;
    lab->debugger = rn_debugger_new(package, rn_builtin_catalog(), &options, &error);
    g_assert_no_error(error);
    return lab;
}

Lab *lab_new_with(const char *const *files, RnDebuggerOptions options) {
    char *folder = new_scratch_folder();
    Lab *lab = lab_of_project(write_project(folder, files), options);
    lab->folder = folder;
    return lab;
}

Lab *lab_new(const char *const *files) {
    return lab_new_with(files, (RnDebuggerOptions){0});
}

void lab_free(Lab *lab) {
    rn_debugger_free(lab->debugger);
    if (lab->folder)
        remove_tree(lab->folder);
    rn_project_free(lab->project);
    g_string_free(lab->printed, TRUE);
    g_free(lab->folder);
    g_free(lab);
}

void lab_write(Lab *lab, const char *const *files) {
    rn_project_free(lab->project);
    lab->project = write_project(lab->folder, files);
}

void lab_edit(Lab *lab, const char *const *files) {
    lab_write(lab, files);
    g_autoptr(RnPackage) package = build(lab->project);
    rn_debugger_edit(lab->debugger, package);
    rn_debugger_settle(lab->debugger);
}

void lab_step(Lab *lab, unsigned count) {
    while (count-- > 0)
        g_assert_cmpint(rn_debugger_step(lab->debugger), ==, RN_HALT_NONE);
}

void assert_matches_at(const char *place, const char *text, const char *pattern) {
    if (!text || !g_pattern_match_simple(pattern, text))
        g_error("%s: wanted\n%s\nand got\n%s", place, pattern, text);
}

void lab_expect_at(const char *place, Lab *lab, const char *pattern) {
    assert_matches_at(place, lab->printed->str, pattern);
    g_string_truncate(lab->printed, 0);
}

void lab_expect_value_at(const char *place, Lab *lab, const char *formula, const char *pattern) {
    g_autoptr(GError) error = NULL;
    g_autofree char *value = rn_debugger_evaluate(lab->debugger, formula, 0, &error);
    g_autofree char *problem = error ? g_strconcat("! ", error->message, NULL) : NULL;
    assert_matches_at(place, value ? value : problem, pattern);
}

const char *lab_node(Lab *lab, const char *file, unsigned line, const char *title) {
    const RnModule *module = rn_world_module(rn_debugger_world(lab->debugger));
    for (const RnOrigin *origin = module->origins; origin < module->origins + module->origin_count; origin++)
        if (g_str_equal(origin->file, file) && origin->line == line && g_pattern_match_simple(title, origin->title))
            return rn_graph_find_node(rn_project_find(lab->project, file)->graph, origin->node)->id;
    g_error("%s:%u has no node “%s”", file, line, title);
}

RnHandle lab_object(Lab *lab, const char *name) {
    g_autoptr(RnMoment) moment = rn_debugger_look(lab->debugger, RN_NONE);
    unsigned count;
    for (const RnSeenObject *object = rn_moment_objects(moment, &count); count-- > 0; object++)
        if (g_str_equal(object->name, name))
            return object->handle;
    return RN_NONE;
}

char *moment_value(RnMoment *moment, RnHandle object, const char *key, const char *id) {
    g_autoptr(GPtrArray) components = rn_moment_components(moment, object);
    for (unsigned i = 0; i < components->len; i++) {
        const RnSeenComponent *component = components->pdata[i];
        for (unsigned k = 0; g_str_equal(component->key, key) && k < component->values->len; k++)
            if (g_str_equal(((RnSeenValue *)component->values->pdata[k])->id, id))
                return g_strdup(((RnSeenValue *)component->values->pdata[k])->text);
    }
    return NULL;
}

RnMoment *lab_past(Lab *lab, unsigned tick) {
    RnMoment *moment;
    while (!(moment = rn_chronicle_get(rn_debugger_chronicle(lab->debugger), tick, NULL)))
        g_usleep(500);
    return moment;
}

void lab_rewind(Lab *lab, unsigned tick) {
    rn_debugger_begin_rewind(lab->debugger, tick);
    while (rn_debugger_rewind(lab->debugger, 1000) < 1)
        continue;
}

guint64 lab_hash(Lab *lab) {
    return rn_world_hash(rn_debugger_world(lab->debugger));
}

void feed_at_random(RnWorld *world, GRand *random) {
    static const char *const keys[] = {"Left", "Right", "Right", "Up", "Down", "Space", "E", "MouseLeft"};
    int choice = g_rand_int_range(random, 0, 24);
    RnKey key = rn_key_from_name(keys[g_rand_int_range(random, 0, G_N_ELEMENTS(keys))]);
    RnVec2 point = {g_rand_double_range(random, 0, 1000), g_rand_double_range(random, 0, 700)};
    if (choice < 2)
        rn_world_feed(world, (RnInputEvent){choice == 0 ? RN_INPUT_PRESS : RN_INPUT_RELEASE, key});
    else if (choice == 2)
        rn_world_feed(world, (RnInputEvent){RN_INPUT_POINTER, .point = point});
}
