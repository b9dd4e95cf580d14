#include "graph/edit/scene/prefabs.h"

#include "graph/edit/change.h"
#include "graph/edit/files/files.h"
#include "graph/edit/nodes.h"
#include "graph/edit/scene/entries.h"
#include "graph/edit/scene/following.h"

/* Takes `members`, and gives them to an object's entry in place of all that it has. */
static void replace_entry(RnEdit edit, const RnSceneObject *object, JsonObject *members) {
    rn_change_json_object((RnEdit){edit.history, object->tree->document}, object->entry, object->id);
    g_autoptr(GList) keys = json_object_get_members(object->entry);
    for (const GList *key = keys; key; key = key->next)
        json_object_remove_member(object->entry, key->data);
    for (RnJsonMember member = rn_json_members(members); rn_json_next(&member);)
        json_object_set_member(object->entry, member.key, json_node_ref(member.value));
    json_object_unref(members);
}

/* Making */

static char *map_to_part(const char *id, void *context) {
    const RnSceneObject *root = context, *object = rn_scene_tree_find(root->tree, id);
    return object && object != root && rn_scene_object_is_inside(object, root) ? g_strconcat(root->id, "/", id, NULL)
                                                                               : NULL;
}

static bool make_of_one(RnEdit edit, RnProject *project, RnSceneObject *root, const char *path, GError **error) {
    JsonObject *instance = json_object_new(), *top = rn_entry_copy(root, false);
    json_object_set_string_member(instance, "id", root->id);
    json_object_set_string_member(instance, "prefab", path);
    for (const char *const *key = RN_CHOICES("x", "y", RN_KEY_LOCKED, RN_KEY_HIDDEN); *key; key++) {
        if (json_object_has_member(top, *key))
            json_object_set_member(instance, *key, json_object_dup_member(top, *key));
        json_object_remove_member(top, *key);
    }
    replace_entry(edit, root, instance);
    rn_edit_follow_ids(edit, root->tree, map_to_part, root);
    RnDocument *prefab = rn_edit_add_document(edit.history, project, path, error);
    if (prefab)
        json_object_set_object_member(prefab->json, "object", top);
    else
        json_object_unref(top);
    return prefab != NULL;
}

GPtrArray *rn_edit_make_prefab(RnEdit edit, RnProject *project, const GPtrArray *objects, const char *path,
                               GError **error) {
    g_autoptr(GPtrArray) outermost = rn_scene_outermost(objects);
    RnSceneObject *root = outermost->pdata[0];
    edit.document = root->tree->document;
    g_autofree char *name = rn_file_stem(path);
    if (!rn_check_movable(outermost, error))
        return NULL;
    g_autoptr(GPtrArray) ids = outermost->len > 1 ? rn_edit_group_objects(edit, outermost, name, error)
                                                  : g_ptr_array_new_with_free_func(g_free);
    if (!ids)
        return NULL;
    if (ids->len == 0)
        g_ptr_array_add(ids, g_strdup(root->id));
    g_autoptr(RnSceneTree) grouped = rn_scene_tree_new(project, root->tree->scope, edit.document);
    root = outermost->len > 1 ? rn_scene_tree_find(grouped, ids->pdata[0]) : root;
    return make_of_one(edit, project, root, path, error) ? g_steal_pointer(&ids) : NULL;
}

GPtrArray *rn_edit_add_instance(RnEdit edit, RnSceneTree *tree, const char *path, RnVec2 at, GError **error) {
    g_autofree char *stem = rn_file_stem(path), *id = rn_id_from_name(stem);
    g_autoptr(JsonArray) entries = json_array_new();
    JsonObject *entry = json_object_new();
    json_object_set_string_member(entry, "id", id);
    json_object_set_string_member(entry, "prefab", path);
    json_array_add_object_element(entries, entry);
    return rn_edit_insert_objects(edit, tree, NULL, entries, at, error);
}

/* Unlinking */

GPtrArray *rn_instances_of(const GPtrArray *objects) {
    g_autoptr(GPtrArray) instances = g_ptr_array_new();
    for (unsigned i = 0; i < objects->len; i++)
        if (((RnSceneObject *)objects->pdata[i])->source)
            g_ptr_array_add(instances, ((RnSceneObject *)objects->pdata[i])->instance);
    return rn_scene_outermost(instances);
}

static char *map_by_table(const char *id, void *table) {
    return g_strdup(g_hash_table_lookup(table, id));
}

void rn_edit_unlink_instances(RnEdit edit, const GPtrArray *objects) {
    g_autoptr(GPtrArray) instances = rn_instances_of(objects), copies = g_ptr_array_new();
    if (instances->len == 0)
        return;
    const RnSceneTree *tree = ((RnSceneObject *)instances->pdata[0])->tree;
    for (unsigned i = 0; i < instances->len; i++)
        g_ptr_array_add(copies, rn_entry_copy(instances->pdata[i], true));
    g_autoptr(GHashTable) new_ids = rn_entries_rename_parts(copies, tree);
    for (unsigned i = 0; i < instances->len; i++)
        replace_entry(edit, instances->pdata[i], copies->pdata[i]);
    rn_edit_follow_ids(edit, tree, map_by_table, new_ids);
}

/* Overrides */

static bool is_always_own(const RnSceneObject *object, const char *key) {
    return rn_holder_key_is_outline(key) ||
           g_strv_contains(RN_CHOICES("components", RN_KEY_LOCKED, RN_KEY_HIDDEN), key) ||
           (object->entry && g_strv_contains(RN_CHOICES("x", "y", "name"), key));
}

bool rn_scene_object_overrides(const RnSceneObject *object, const char *component, const char *field) {
    return object->source && rn_holder_get(rn_scene_object_own(object), component, field) &&
           (component ? rn_scene_object_inherits(object, component) : !is_always_own(object, field));
}

static void add_override(GArray *overrides, RnSceneObject *object, const char *component, const char *field) {
    g_array_append_vals(overrides, &(RnOverride){object, g_intern_string(component), g_intern_string(field)}, 1);
}

static void add_field_overrides(GArray *overrides, RnSceneObject *object, const char *component,
                                const RnJsonMember *field) {
    const RnField *known = rn_scene_object_field(object, component, field->key);
    JsonObject *variables = known && known->about.hint == RN_HINT_OVERRIDES ? rn_json_as_object(field->value) : NULL;
    if (!variables)
        add_override(overrides, object, component, field->key);
    for (RnJsonMember variable = rn_json_members(variables); rn_json_next(&variable);) {
        g_autofree char *key = g_strconcat(field->key, ".", variable.key, NULL);
        add_override(overrides, object, component, key);
    }
}

static void list_overrides_of(GArray *overrides, RnSceneObject *object) {
    JsonObject *own = rn_scene_object_own(object);
    for (RnJsonMember member = rn_json_members(own); rn_json_next(&member);)
        if (!is_always_own(object, member.key))
            add_override(overrides, object, NULL, member.key);
    for (RnJsonMember each = rn_json_members(own ? rn_object_components(object->base) : NULL); rn_json_next(&each);)
        if (!rn_scene_object_has(object, each.key))
            add_override(overrides, object, each.key, NULL);
    for (RnJsonMember each = rn_json_members(rn_object_components(own)); rn_json_next(&each);) {
        bool is_added = !rn_scene_object_inherits(object, each.key);
        if (is_added)
            add_override(overrides, object, each.key, NULL);
        for (RnJsonMember field = rn_json_members(is_added ? NULL : json_node_get_object(each.value));
             rn_json_next(&field);)
            add_field_overrides(overrides, object, each.key, &field);
    }
}

GArray *rn_instance_list_overrides(RnSceneObject *instance) {
    GArray *overrides = g_array_new(FALSE, FALSE, sizeof(RnOverride));
    for (unsigned i = 0; instance->source && i < instance->source->end; i++)
        list_overrides_of(overrides, rn_scene_tree_at(instance->tree, instance->index + i));
    return overrides;
}

void rn_edit_revert_override(RnEdit edit, RnOverride override) {
    if (override.field) {
        rn_edit_set_field(edit, override.object, override.component, override.field, NULL);
        return;
    }
    rn_edit_set_in_holder(edit, override.object, RN_CHOICES("components", override.component), NULL);
    if (rn_holder_find_component(override.object->base, override.component))
        rn_edit_put_component(edit, override.object, override.component);
}

static char *map_into_prefab(const char *id, void *context) {
    const RnSceneObject *instance = context, *object = rn_scene_tree_find(instance->tree, id);
    return object && object->instance == instance ? g_strdup(object->source->id) : NULL;
}

/* A copy of the object's values, with references as the prefab would spell them. */
static JsonObject *values_for_prefab(RnSceneObject *object) {
    JsonObject *values = json_object_new();
    for (RnJsonMember member = rn_json_members(rn_scene_object_values(object)); rn_json_next(&member);)
        if (!rn_holder_key_is_outline(member.key))
            json_object_set_member(values, member.key, rn_json_copy(member.value));
    rn_remap_components(object->tree->scope, rn_object_components(values), map_into_prefab, object->instance);
    return values;
}

void rn_edit_apply_override(RnEdit edit, RnOverride override) {
    RnSceneObject *source = override.object->source;
    const char *component = override.component;
    g_autoptr(JsonObject) values = values_for_prefab(override.object);
    /* The instance changes first, so that undo shows it rather than opening the prefab. */
    rn_edit_revert_override(edit, override);
    if (override.field) {
        rn_edit_set_field(edit, source, component, override.field, rn_holder_get(values, component, override.field));
        return;
    }
    JsonObject *fields = rn_holder_find_component(values, component);
    rn_edit_remove_component(edit, source, component);
    if (fields)
        rn_edit_put_component(edit, source, component);
    for (RnJsonMember member = rn_json_members(fields); rn_json_next(&member);)
        rn_edit_set_field(edit, source, component, member.key, member.value);
}

static void for_each_override(RnEdit edit, RnSceneObject *instance, void (*act)(RnEdit, RnOverride)) {
    g_autoptr(GArray) overrides = rn_instance_list_overrides(instance);
    for (unsigned i = 0; i < overrides->len; i++)
        act(edit, g_array_index(overrides, RnOverride, i));
}

void rn_edit_revert_instance(RnEdit edit, RnSceneObject *instance) {
    if (!instance->source)
        return;
    for_each_override(edit, instance, rn_edit_revert_override);
    rn_edit_set_in_holder(edit, instance, RN_CHOICES("overrides"), NULL);
    rn_edit_set_in_holder(edit, instance, RN_CHOICES("removed"), NULL);
}

void rn_edit_apply_instance(RnEdit edit, RnSceneObject *instance) {
    for_each_override(edit, instance, rn_edit_apply_override);
}
