#include "graph/edit/scene/placing.h"

#include "graph/edit/files/files.h"
#include "graph/edit/files/sprite-sheets.h"
#include "graph/edit/scene/entries.h"
#include "graph/edit/scene/prefabs.h"
#include "graph/import/import.h"
#include "graph/project/file-types.h"
#include "graph/scene/references.h"
#include "runtime/schema/i18n.h"

#include <string.h>

static bool add_files(RnEdit edit, RnProject *project, const RnPreset *preset, GError **error) {
    for (unsigned i = 0; preset->files && i < json_array_get_length(preset->files); i++) {
        const char *path = json_array_get_string_element(preset->files, i);
        g_autofree char *name = rn_file_is_graph(rn_file_kind(path)) ? rn_graph_name_of(path) : NULL;
        if (rn_project_has_file(project, path) ||
            (name && (rn_project_has_file(project, name) || rn_project_find_graph(project, name))))
            continue;
        g_autoptr(GBytes) bytes = rn_preset_read_file(path);
        if (!rn_edit_add_file(edit.history, project, path, bytes, error))
            return false;
        RnEdit settings = {edit.history, rn_project_settings(project)};
        int sheet = rn_sheets_find(preset->sheets, path);
        if (sheet >= 0 && settings.document->json)
            rn_edit_put_sheet(settings, path,
                              json_array_get_object_element(json_node_get_array(preset->sheets), sheet));
    }
    return true;
}

static char *map_to_stand_in(const char *id, void *context) {
    const char *const *ids = context;
    return g_str_equal(id, ids[0]) ? g_strdup(ids[1]) : NULL;
}

static JsonArray *entries_for(const RnPreset *preset, const RnSceneTree *tree) {
    for (unsigned i = 0; preset->shares && i < tree->objects->len; i++) {
        if (!rn_scene_object_gets(rn_scene_tree_at(tree, i), RN_CHOICES(preset->shares)))
            continue;
        const unsigned last = json_array_get_length(preset->objects) - 1;
        const char *ids[] = {rn_object_id(json_array_get_object_element(preset->objects, last)),
                             rn_scene_tree_at(tree, i)->id};
        JsonArray *entries = json_array_new();
        for (unsigned k = 0; k < last; k++) {
            JsonNode *copy = rn_json_copy(json_array_get_element(preset->objects, k));
            rn_remap_components(tree->scope, rn_object_components(json_node_get_object(copy)), map_to_stand_in, ids);
            json_array_add_element(entries, copy);
        }
        return entries;
    }
    return json_array_ref(preset->objects);
}

GPtrArray *rn_edit_add_preset(RnEdit edit, RnProject *project, RnSceneTree *tree, const RnPreset *preset, RnVec2 at,
                              GError **error) {
    g_autoptr(JsonArray) entries = entries_for(preset, tree);
    g_autoptr(GPtrArray) ids = rn_edit_insert_objects(edit, tree, NULL, entries, at, error);
    for (unsigned i = ids ? ids->len : 0; i-- > 1;)
        if (!json_object_get_boolean_member_with_default(json_array_get_object_element(entries, i), "visible", TRUE))
            g_ptr_array_remove_index(ids, i);
    return ids && add_files(edit, project, preset, error) ? g_steal_pointer(&ids) : NULL;
}

/* Dropping */

static void name_after_file(JsonObject *entry, const char *path) {
    g_autofree char *title = rn_path_title(path), *name = g_utf8_make_valid(title, -1), *id = rn_id_from_name(name);
    json_object_set_string_member(entry, "id", id);
    json_object_set_string_member(entry, "name", name);
}

/* Puts the asset into a preset's first object, if the field that it names takes that kind of file. */
static bool fill_preset(const RnPreset *preset, const RnScope *scope, RnStageDrop drop, RnHint hint) {
    g_auto(GStrv) names = g_strsplit(preset->takes, ".", 2);
    const RnDescriptor *component = rn_catalog_find(rn_scope_catalog(scope), names[0]);
    const RnField *field = rn_descriptor_find_field(component, names[1]);
    const RnField *frame = rn_descriptor_find_hinted(component, RN_HINT_FRAME);
    if (field->about.hint != hint)
        return false;
    JsonObject *entry = json_array_get_object_element(preset->objects, 0);
    json_object_set_string_member(rn_holder_find_component(entry, names[0]), names[1], drop.path);
    if (frame && drop.frame)
        json_object_set_string_member(rn_holder_find_component(entry, names[0]), frame->about.id, drop.frame);
    name_after_file(entry, drop.path);
    if (drop.size.x > 0 && drop.size.y > 0) {
        json_object_set_double_member(entry, "width", drop.size.x);
        json_object_set_double_member(entry, "height", drop.size.y);
    }
    return true;
}

static const RnDescriptor *find_thinker(const RnScope *scope) {
    for (const RnDescriptor *const *each = rn_scope_catalog(scope)->descriptors; *each; each++)
        if (rn_descriptor_find_hinted(*each, RN_HINT_BRAIN))
            return *each;
    return NULL;
}

/* A brain is no component itself, but is named by one. */
static GPtrArray *drop_graph(RnEdit edit, RnSceneTree *tree, RnStageDrop drop, const RnDescriptor *graph,
                             const RnDescriptor *brain, GError **error) {
    const char *field = brain ? rn_descriptor_find_hinted(graph, RN_HINT_BRAIN)->about.id : NULL;
    g_autoptr(JsonNode) name = brain ? rn_json_new_string(brain->id) : NULL;
    if (drop.onto) {
        if (!rn_scene_object_has(drop.onto, graph->id))
            rn_edit_add_component(edit, drop.onto, graph);
        if (brain)
            rn_edit_set_field(edit, drop.onto, graph->id, field, name);
        GPtrArray *ids = g_ptr_array_new_with_free_func(g_free);
        g_ptr_array_add(ids, g_strdup(drop.onto->id));
        return ids;
    }
    JsonObject *entry = json_object_new(), *components = json_object_new();
    g_autoptr(JsonArray) entries = json_array_new();
    name_after_file(entry, drop.path);
    json_object_set_object_member(components, graph->id, json_object_new());
    json_object_set_object_member(entry, "components", components);
    if (brain)
        json_object_set_member(rn_holder_find_component(entry, graph->id), field, g_steal_pointer(&name));
    json_array_add_object_element(entries, entry);
    return rn_edit_insert_objects(edit, tree, NULL, entries, drop.at, error);
}

GPtrArray *rn_edit_drop_file(RnEdit edit, RnProject *project, RnSceneTree *tree, RnStageDrop drop, GError **error) {
    const RnDocument *document = rn_project_find(project, drop.path);
    if (document && document->kind == RN_FILE_PREFAB)
        return rn_edit_add_instance(edit, tree, drop.path, drop.at, error);
    bool is_graph = document && document->graph && !document->graph->is_library;
    const RnDescriptor *brain = is_graph ? rn_scope_find_brain(tree->scope, drop.path) : NULL;
    const RnDescriptor *graph = brain      ? find_thinker(tree->scope)
                                : is_graph ? rn_scope_find_component(tree->scope, document->graph->name)
                                           : NULL;
    if (graph)
        return drop_graph(edit, tree, drop, graph, brain, error);
    g_autoptr(GPtrArray) presets = rn_presets_load();
    for (unsigned i = 0; i < presets->len; i++) {
        const RnPreset *preset = presets->pdata[i];
        if (preset->takes && fill_preset(preset, tree->scope, drop, rn_project_file_hint(project, drop.path)))
            return rn_edit_add_preset(edit, project, tree, preset, drop.at, error);
    }
    rn_edit_refuse(error, _("“%s” is not something that can stand in a scene."), drop.path);
    return NULL;
}
