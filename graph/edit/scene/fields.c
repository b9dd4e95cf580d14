#include "graph/edit/scene/fields.h"

#include "graph/edit/change.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/literal.h"

#include <string.h>

enum {
    LONGEST_PATH = 6
};

static void set_member(RnEdit edit, JsonObject *owner, const char *key, JsonNode *value, const char *item) {
    if (rn_literal_equal(json_object_get_member(owner, key), value))
        return;
    rn_change_json_object(edit, owner, item);
    if (value)
        json_object_set_member(owner, key, rn_json_copy(value));
    else
        json_object_remove_member(owner, key);
}

void rn_edit_set_top(RnEdit edit, const char *key, JsonNode *literal) {
    set_member(edit, edit.document->json, key, literal, NULL);
}

/* Holders */

typedef struct {
    RnEdit edit;
    const RnSceneObject *object;
    const char *const *holder_at; /* Where in the path the object's holder is reached. */
    JsonNode *value;
} Setter;

/* A component with no fields still says that the object has it, unless its prefab says so. */
static bool may_go_when_empty(const Setter *self, const char *const *path) {
    bool is_component = path == self->holder_at + 1 && g_str_equal(*self->holder_at, "components");
    return !is_component || rn_scene_object_inherits(self->object, *path);
}

static void set_at(const Setter *self, JsonObject *owner, const char *const *path) {
    const char *id = self->object->id;
    bool is_new = self->value && !json_object_has_member(owner, *path);
    if (!path[1]) {
        set_member(self->edit, owner, *path, self->value, id);
    } else if (is_new) {
        g_autoptr(JsonNode) empty = rn_json_new_object(json_object_new());
        set_member(self->edit, owner, *path, empty, id);
    }
    if (is_new && (path == self->holder_at || path + 2 == self->holder_at))
        rn_holder_put_in_order(owner);
    JsonObject *inner = path[1] ? rn_json_as_object(json_object_get_member(owner, *path)) : NULL;
    if (!inner)
        return;
    set_at(self, inner, path + 1);
    if (json_object_get_size(inner) == 0 && may_go_when_empty(self, path))
        set_member(self->edit, owner, *path, NULL, id);
}

void rn_edit_set_in_holder(RnEdit edit, RnSceneObject *object, const char *const *path, JsonNode *value) {
    const char *whole[LONGEST_PATH + 1] = {NULL};
    unsigned start = 0;
    if (rn_scene_object_is_part(object)) {
        whole[start++] = "overrides";
        whole[start++] = object->source->id;
    }
    for (unsigned i = 0; path[i]; i++)
        whole[start + i] = path[i];
    edit.document = object->tree->document;
    set_at(&(Setter){edit, object, whole + start, value}, object->entry ? object->entry : object->instance->entry,
           whole);
    rn_scene_object_touch(object);
}

/* Fields */

static bool is_redundant(const RnSceneObject *object, const char *component, const char *field, JsonNode *literal) {
    bool may_inherit = !component || rn_scene_object_inherits(object, component);
    JsonNode *inherited = may_inherit ? rn_holder_get(object->base, component, field) : NULL;
    if (inherited)
        return rn_literal_equal(inherited, literal);
    const RnField *found = rn_scene_object_field(object, component, field);
    /* Of the object's own keys, the name falls back on the id, and the editor's marks are off. */
    if (!component && (!found || g_str_equal(field, "name")))
        return rn_json_is_bool(literal) && !json_node_get_boolean(literal);
    g_autoptr(JsonNode) otherwise = found ? rn_literal_default(&found->about) : NULL;
    return rn_literal_equal(otherwise, literal);
}

void rn_edit_set_field(RnEdit edit, RnSceneObject *object, const char *component, const char *field,
                       JsonNode *literal) {
    if (component && !rn_scene_object_has(object, component))
        return;
    if (literal && is_redundant(object, component, field, literal))
        literal = NULL;
    /* A key that was typed with a dot in it is only ever reverted. */
    JsonObject *own = component ? rn_holder_find_component(rn_scene_object_own(object), component) : NULL;
    g_auto(GStrv) keys = g_strsplit(field, ".", own && json_object_has_member(own, field) ? 1 : 2);
    rn_edit_set_in_holder(edit, object,
                          component
                              ? RN_CHOICES("components", component, *field ? keys[0] : "", *field ? keys[1] : NULL)
                              : RN_CHOICES(field),
                          literal);
}

void rn_edit_apply_preset(RnEdit edit, RnSceneObject *object, const char *component, const char *label) {
    const RnDescriptor *descriptor = rn_scene_object_descriptor(object, component);
    g_autoptr(JsonObject) values = json_object_new();
    for (const RnFieldPreset *preset = descriptor ? descriptor->presets : NULL; preset && preset->label; preset++) {
        g_autoptr(JsonNode) fields = rn_json_parse(preset->fields, descriptor->id, NULL, NULL);
        for (RnJsonMember member = rn_json_members(rn_json_as_object(fields)); rn_json_next(&member);) {
            if (g_str_equal(preset->label, label))
                json_object_set_member(values, member.key, json_node_ref(member.value));
            else if (!json_object_has_member(values, member.key))
                json_object_set_member(values, member.key,
                                       rn_literal_default(&rn_descriptor_find_field(descriptor, member.key)->about));
        }
    }
    for (RnJsonMember member = rn_json_members(values); rn_json_next(&member);)
        rn_edit_set_field(edit, object, component, member.key, member.value);
}

void rn_edit_set_fields(RnEdit edit, const GArray *changes) {
    for (unsigned i = 0; i < changes->len; i++) {
        const RnFieldChange *change = &g_array_index(changes, RnFieldChange, i);
        rn_edit_set_field(edit, change->object, change->component, change->field, change->literal);
    }
}

/* Components */

static void set_removed(RnEdit edit, RnSceneObject *object, const char *key, bool is_removed) {
    JsonArray *old = rn_json_as_array(rn_holder_get(rn_scene_object_own(object), NULL, "removed"));
    JsonArray *keys = json_array_new();
    g_autoptr(JsonNode) list = rn_json_new_array(keys);
    for (unsigned i = 0; old && i < json_array_get_length(old); i++)
        if (g_strcmp0(rn_json_as_string(json_array_get_element(old, i)), key) != 0)
            json_array_add_element(keys, rn_json_copy(json_array_get_element(old, i)));
    if (is_removed)
        json_array_add_string_element(keys, key);
    rn_edit_set_in_holder(edit, object, RN_CHOICES("removed"), json_array_get_length(keys) > 0 ? list : NULL);
}

/* `fields` is JSON, or NULL. Adding what was removed from the prefab's components brings that back. */
static void put(RnEdit edit, RnSceneObject *object, const char *key, const char *fields) {
    if (rn_holder_removes(rn_scene_object_own(object), key))
        set_removed(edit, object, key, false);
    if (rn_scene_object_has(object, key))
        return;
    g_autoptr(JsonNode) value = rn_json_parse(fields ? fields : "{}", key, NULL, NULL);
    rn_edit_set_in_holder(edit, object, RN_CHOICES("components", key), value);
}

void rn_edit_put_component(RnEdit edit, RnSceneObject *object, const char *key) {
    if (!rn_scene_object_has(object, key))
        put(edit, object, key, NULL);
}

/* The fields that a component has so far had by being brought along, as JSON; or NULL. */
static const char *find_brought_fields(RnSceneObject *object, const char *id) {
    for (RnJsonMember each = rn_json_members(rn_object_components(rn_scene_object_values(object)));
         rn_json_next(&each);) {
        const RnDescriptor *descriptor = rn_scene_object_descriptor(object, each.key);
        for (const RnRequirement *needed = descriptor ? descriptor->requirements : NULL; needed && needed->id; needed++)
            if (g_str_equal(needed->id, id))
                return needed->fields;
    }
    return NULL;
}

void rn_edit_add_component(RnEdit edit, RnSceneObject *object, const RnDescriptor *descriptor) {
    if (!descriptor->several && rn_scene_object_has(object, descriptor->id))
        return;
    g_autofree char *key = g_strdup(descriptor->id);
    for (unsigned number = 2; rn_scene_object_has(object, key); number++) {
        g_free(key);
        key = g_strdup_printf("%s#%s%u", descriptor->id, descriptor->id, number);
    }
    put(edit, object, key, find_brought_fields(object, key));
    for (const RnRequirement *needed = descriptor->requirements; needed && needed->id; needed++) {
        const RnDescriptor *other = rn_catalog_find(rn_scope_catalog(object->tree->scope), needed->id);
        if (other && !rn_scene_object_has(object, needed->id))
            rn_edit_add_component(edit, object, other);
    }
}

void rn_edit_remove_component(RnEdit edit, RnSceneObject *object, const char *key) {
    if (rn_scene_object_inherits(object, key))
        set_removed(edit, object, key, true);
    rn_edit_set_in_holder(edit, object, RN_CHOICES("components", key), NULL);
}

bool rn_edit_label_component(RnEdit edit, RnSceneObject *object, const char *key, const char *label, GError **error) {
    g_autofree char *id = g_strndup(key, strcspn(key, "#"));
    g_autofree char *wanted = g_strconcat(id, label ? "#" : NULL, label, NULL);
    if (!rn_scene_object_has(object, key) || g_str_equal(key, wanted))
        return true;
    if (rn_scene_object_inherits(object, key))
        return rn_edit_refuse(error, _("This component comes from a prefab. Open the prefab to change its label."));
    if (label && !rn_is_identifier(label))
        return rn_edit_refuse(error, _("“%s” cannot be a label. Use one word of letters, digits and _."), label);
    if (rn_scene_object_has(object, wanted))
        return rn_edit_refuse(error, _("This object has another with the same label."));
    JsonObject *components = rn_object_components(rn_scene_object_own(object));
    edit.document = object->tree->document;
    rn_change_json_object(edit, components, object->id);
    rn_json_rename_member(components, key, wanted);
    rn_scene_object_touch(object);
    return true;
}
