#include "tests/scenes/scene-fixture.h"

#include "graph/build/build.h"
#include "runtime/catalog.h"

enum {
    MOST_FILES = 6
};

Scene *scene_new(const char *objects, ...) {
    g_autofree char *list = g_strdup_printf("{'objects': [%s]}", objects), *main_scene = with_quotes(list);
    const char *names[MOST_FILES] = {NULL};
    char *texts[MOST_FILES] = {NULL};
    va_list args;
    va_start(args, objects);
    for (int i = 0; (names[i] = va_arg(args, const char *)); i++)
        texts[i] = with_quotes(va_arg(args, const char *));
    va_end(args);
    Scene *scene = g_new0(Scene, 1);
    scene->fixture = fixture_new(RN_DEFAULT_SCENE, main_scene, "main.flow", "", names[0], texts[0], names[1], texts[1],
                                 names[2], texts[2], names[3], texts[3], names[4], texts[4], NULL);
    for (int i = 0; i < MOST_FILES; i++)
        g_free(texts[i]);
    scene->chosen = g_ptr_array_new();
    scene_open(scene, RN_DEFAULT_SCENE);
    return scene;
}

void scene_free(Scene *scene) {
    rn_scene_tree_free(scene->tree);
    g_ptr_array_unref(scene->chosen);
    fixture_free(scene->fixture);
    g_free(scene);
}

void scene_open(Scene *scene, const char *path) {
    Fixture *fixture = scene->fixture;
    g_clear_pointer(&scene->tree, rn_scene_tree_free);
    scene->tree = rn_scene_tree_new(fixture->project, fixture->scope, rn_project_find(fixture->project, path));
}

RnSceneObject *scene_get(Scene *scene, const char *id) {
    RnSceneObject *object = rn_scene_tree_find(scene->tree, id);
    if (!object)
        g_error("There is no %s in %s", id, scene_outline(scene));
    return object;
}

GPtrArray *scene_choose(Scene *scene, const char *ids) {
    g_auto(GStrv) each = g_strsplit(ids, " ", -1);
    g_ptr_array_set_size(scene->chosen, 0);
    for (char **id = each; *id; id++)
        g_ptr_array_add(scene->chosen, scene_get(scene, *id));
    return scene->chosen;
}

RnEdit scene_begin(Scene *scene) {
    return rn_history_begin(scene->fixture->history, scene->tree->document, "Test", NULL);
}

void scene_end(Scene *scene, GPtrArray *ids) {
    g_assert_no_error(scene->error);
    g_clear_pointer(&ids, g_ptr_array_unref);
    fixture_end(scene->fixture);
    scene_open(scene, scene->tree->document->path);
}

void scene_refuses(Scene *scene, const char *words) {
    g_assert_nonnull(scene->error);
    assert_contains(scene->error->message, words);
    g_clear_error(&scene->error);
    rn_history_cancel(scene->fixture->history);
    scene_open(scene, scene->tree->document->path);
}

void scene_set(Scene *scene, const char *id, const char *component, const char *field, const char *json) {
    g_autofree char *text = json ? with_quotes(json) : NULL;
    g_autoptr(JsonNode) literal = text ? rn_json_parse(text, "", NULL, NULL) : NULL;
    rn_edit_set_field(scene_begin(scene), scene_get(scene, id), component, field, literal);
    scene_end(scene, NULL);
}

char *scene_outline(Scene *scene) {
    GString *out = g_string_new(NULL);
    const GPtrArray *objects = scene->tree->objects;
    for (unsigned i = 0; i < objects->len; i++) {
        const RnSceneObject *object = objects->pdata[i], *next = i + 1 < objects->len ? objects->pdata[i + 1] : NULL;
        g_string_append(out, object->id);
        for (unsigned depth = next ? next->depth : 0; depth < object->depth; depth++)
            g_string_append_c(out, ')');
        if (next)
            g_string_append_c(out, next->depth > object->depth ? '(' : ' ');
    }
    return g_string_free(out, FALSE);
}

char *scene_own(Scene *scene, const char *id) {
    GString *out = g_string_new(NULL);
    for (RnJsonMember member = rn_json_members(rn_scene_object_own(scene_get(scene, id))); rn_json_next(&member);) {
        if (g_str_equal(member.key, "id") || g_str_equal(member.key, "children"))
            continue;
        g_string_append_printf(out, "%s%s: ", out->len > 0 ? ", " : "", member.key);
        rn_json_append(out, member.value);
    }
    return g_strdelimit(g_string_free(out, FALSE), "\"", '\'');
}

char *scene_problems(Scene *scene) {
    g_autoptr(RnDiagnostics) problems = rn_diagnostics_new();
    g_autoptr(RnPackage) package = rn_build(scene->fixture->project, rn_builtin_catalog(), NULL, problems);
    g_assert_true((package != NULL) == (rn_diagnostics_count(problems, RN_SEVERITY_ERROR) == 0));
    return diagnostics_to_string(problems);
}
