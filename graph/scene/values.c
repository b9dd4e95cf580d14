#include "graph/scene/values.h"

#include "runtime/schema/literal.h"

#include <string.h>

/* Holders */

static JsonNode *member_of(JsonObject *object, const char *key) {
    return object ? json_object_get_member(object, key) : NULL;
}

JsonObject *rn_object_components(JsonObject *holder) {
    return rn_json_as_object(member_of(holder, "components"));
}

JsonObject *rn_holder_find_component(JsonObject *holder, const char *key) {
    return rn_json_as_object(member_of(rn_object_components(holder), key));
}

const char *rn_object_id(JsonObject *holder) {
    return rn_json_as_string(member_of(holder, "id"));
}

JsonNode *rn_holder_get(JsonObject *holder, const char *component, const char *field) {
    JsonObject *fields = component ? rn_holder_find_component(holder, component) : holder;
    const char *dot = component && fields && !json_object_has_member(fields, field) ? strchr(field, '.') : NULL;
    g_autofree char *outer = dot ? g_strndup(field, dot - field) : NULL;
    return dot ? member_of(rn_json_as_object(member_of(fields, outer)), dot + 1) : member_of(fields, field);
}

bool rn_holder_removes(JsonObject *holder, const char *component) {
    JsonArray *removed = rn_json_as_array(member_of(holder, "removed"));
    for (unsigned i = 0; removed && i < json_array_get_length(removed); i++)
        if (g_strcmp0(rn_json_as_string(json_array_get_element(removed, i)), component) == 0)
            return true;
    return false;
}

bool rn_holder_key_is_outline(const char *key) {
    return g_strv_contains(RN_CHOICES("id", "prefab", "removed", "overrides", "children"), key);
}

void rn_holder_put_in_order(JsonObject *holder) {
    for (const char *const *key = RN_CHOICES("removed", "components", "overrides", "children"); *key; key++) {
        JsonNode *value = json_object_get_member(holder, *key);
        if (value) {
            json_node_ref(value);
            json_object_remove_member(holder, *key);
            json_object_set_member(holder, *key, value);
        }
    }
}

/* Reading */

JsonNode *rn_vec2_to_literal(RnVec2 point) {
    JsonArray *pair = json_array_new();
    json_array_add_double_element(pair, point.x);
    json_array_add_double_element(pair, point.y);
    return rn_json_new_array(pair);
}

JsonObject *rn_scene_object_own(const RnSceneObject *object) {
    if (object->entry)
        return object->entry;
    JsonObject *overrides = rn_json_as_object(member_of(object->instance->entry, "overrides"));
    return rn_json_as_object(member_of(overrides, object->source->id));
}

bool rn_scene_object_inherits(const RnSceneObject *object, const char *component) {
    return rn_holder_find_component(object->base, component) &&
           !rn_holder_removes(rn_scene_object_own(object), component);
}

bool rn_scene_object_has(const RnSceneObject *object, const char *component) {
    return rn_holder_find_component(rn_scene_object_own(object), component) ||
           rn_scene_object_inherits(object, component);
}

bool rn_scene_objects_have(const GPtrArray *objects, const char *component) {
    for (unsigned i = 0; i < objects->len; i++)
        if (!rn_scene_object_has(objects->pdata[i], component))
            return false;
    return true;
}

void rn_scene_object_list_components(const RnSceneObject *object, GPtrArray *keys) {
    JsonObject *own = rn_scene_object_own(object);
    for (RnJsonMember each = rn_json_members(rn_object_components(object->base)); rn_json_next(&each);)
        if (!rn_holder_removes(own, each.key))
            g_ptr_array_add(keys, (char *)each.key);
    for (RnJsonMember each = rn_json_members(rn_object_components(own)); rn_json_next(&each);)
        if (!object->base || !rn_scene_object_inherits(object, each.key))
            g_ptr_array_add(keys, (char *)each.key);
}

JsonNode *rn_scene_object_get(const RnSceneObject *object, const char *component, const char *field) {
    if (object->draft)
        return rn_holder_get(object->draft, component, field);
    JsonNode *own = rn_holder_get(rn_scene_object_own(object), component, field);
    if (own || (component && !rn_scene_object_inherits(object, component)))
        return own;
    return rn_holder_get(object->base, component, field);
}

JsonNode *rn_scene_object_read(const RnSceneObject *object, const char *component, const RnParameter *about) {
    JsonNode *typed = rn_scene_object_get(object, component, about->id);
    JsonNode *clean = typed ? rn_literal_clean(about, typed, NULL) : NULL;
    return clean ? clean : rn_literal_default(about);
}

double rn_scene_object_number(const RnSceneObject *object, const char *component, const char *field, double otherwise) {
    JsonNode *typed = rn_scene_object_get(object, component, field);
    if (rn_json_is_number(typed))
        return json_node_get_double(typed);
    double number;
    return rn_json_as_string(typed) && rn_number_parse(json_node_get_string(typed), &number) ? number : otherwise;
}

bool rn_scene_object_is_marked(const RnSceneObject *object, const char *key) {
    for (; object; object = object->parent) {
        JsonNode *mark = rn_scene_object_get(object, NULL, key);
        if (rn_json_is_bool(mark) && json_node_get_boolean(mark))
            return true;
    }
    return false;
}

const char *rn_scene_object_title(const RnSceneObject *object) {
    const char *name = rn_json_as_string(rn_scene_object_get(object, NULL, "name"));
    return name ? name : object->id;
}

const RnDescriptor *rn_scene_object_descriptor(const RnSceneObject *object, const char *component) {
    if (!component)
        return rn_catalog_find(rn_scope_catalog(object->tree->scope), RN_OBJECT_ID);
    const RnDescriptor *descriptor = rn_scope_find_component(object->tree->scope, component);
    return descriptor && descriptor->kind == RN_DESCRIPTOR_COMPONENT ? descriptor : NULL;
}

RnDocument *rn_scene_object_graph(const RnSceneObject *object, const char *component) {
    const RnDescriptor *descriptor = rn_scene_object_descriptor(object, component);
    bool is_graph = descriptor && descriptor != rn_catalog_find(rn_scope_catalog(object->tree->scope), descriptor->id);
    return is_graph ? rn_project_find_graph(object->tree->project, descriptor->id) : NULL;
}

const RnField *rn_descriptor_find_hinted(const RnDescriptor *descriptor, RnHint hint) {
    for (const RnField *field = descriptor ? descriptor->fields : NULL; field && field->about.id; field++)
        if (field->about.hint == hint)
            return field;
    return NULL;
}

const RnDescriptor *rn_scene_object_brain(const RnSceneObject *object, const char *component) {
    const RnField *field = rn_descriptor_find_hinted(rn_scene_object_descriptor(object, component), RN_HINT_BRAIN);
    const char *typed = field ? rn_json_as_string(rn_scene_object_get(object, component, field->about.id)) : NULL;
    g_autofree char *path = typed ? rn_path_clean(typed) : NULL;
    return path ? rn_scope_find_brain(object->tree->scope, path) : NULL;
}

const RnField *rn_scene_object_field(const RnSceneObject *object, const char *component, const char *field) {
    const char *dot = strchr(field, '.');
    const RnDescriptor *owner =
        dot ? rn_scene_object_brain(object, component) : rn_scene_object_descriptor(object, component);
    return owner ? rn_descriptor_find_field(owner, dot ? dot + 1 : field) : NULL;
}

/* Merging. Values are shared, and only the containers that differ are new. */

static JsonObject *lay_over(JsonObject *below, JsonObject *above) {
    for (RnJsonMember member = rn_json_members(above); rn_json_next(&member);)
        json_object_set_member(below, member.key, json_node_ref(member.value));
    return below;
}

static JsonObject *copy_members(JsonObject *object) {
    return lay_over(json_object_new(), object);
}

/* A brain's variables are overridden one by one, as fields are. */
static JsonObject *merge_fields(const RnDescriptor *descriptor, JsonObject *base, JsonObject *own) {
    JsonObject *merged = lay_over(copy_members(base), own);
    const RnField *field = rn_descriptor_find_hinted(descriptor, RN_HINT_OVERRIDES);
    JsonObject *inherited = field ? rn_json_as_object(member_of(base, field->about.id)) : NULL;
    if (inherited)
        json_object_set_object_member(
            merged, field->about.id,
            lay_over(copy_members(inherited), rn_json_as_object(member_of(own, field->about.id))));
    return merged;
}

static JsonObject *merge(const RnScope *scope, JsonObject *base, JsonObject *own) {
    JsonObject *merged = lay_over(copy_members(base), own), *components = json_object_new();
    for (RnJsonMember each = rn_json_members(rn_object_components(base)); rn_json_next(&each);)
        if (!rn_holder_removes(own, each.key))
            json_object_set_member(components, each.key, json_node_ref(each.value));
    for (RnJsonMember each = rn_json_members(rn_object_components(own)); rn_json_next(&each);)
        json_object_set_object_member(components, each.key,
                                      merge_fields(scope ? rn_scope_find_component(scope, each.key) : NULL,
                                                   rn_json_as_object(member_of(components, each.key)),
                                                   json_node_get_object(each.value)));
    json_object_set_object_member(merged, "components", components);
    return merged;
}

JsonObject *rn_scene_object_values(RnSceneObject *object) {
    JsonObject *own = rn_scene_object_own(object);
    if (object->draft)
        return object->draft;
    if (!object->base || !own)
        return own ? own : object->base;
    if (!object->merged)
        object->merged = merge(object->tree->scope, object->base, own);
    return object->merged;
}

void rn_scene_object_touch(RnSceneObject *object) {
    g_clear_pointer(&object->merged, json_object_unref);
    object->version = 0;
}

/* Versions */

static guint64 mix(guint64 hash, guint64 word) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15;
    return hash ^ hash >> 29;
}

static guint64 hash_text(guint64 hash, const char *text) {
    for (; *text; text++)
        hash = (hash ^ (guchar)*text) * 0x100000001b3;
    return mix(hash, 1);
}

static guint64 hash_node(guint64 hash, JsonNode *node) {
    JsonNodeType type = json_node_get_node_type(node);
    hash = mix(hash, type);
    if (type == JSON_NODE_VALUE && json_node_get_value_type(node) == G_TYPE_STRING)
        return hash_text(hash, json_node_get_string(node));
    if (type == JSON_NODE_VALUE) {
        double number = json_node_get_double(node);
        guint64 bits;
        memcpy(&bits, &number, sizeof bits);
        return mix(hash, bits);
    }
    JsonArray *items = rn_json_as_array(node);
    for (unsigned i = 0; items && i < json_array_get_length(items); i++)
        hash = hash_node(hash, json_array_get_element(items, i));
    for (RnJsonMember member = rn_json_members(rn_json_as_object(node)); rn_json_next(&member);)
        hash = hash_node(hash_text(hash, member.key), member.value);
    return mix(hash, 2);
}

static guint64 hash_holder(guint64 hash, JsonObject *holder) {
    for (RnJsonMember member = rn_json_members(holder); rn_json_next(&member);)
        if (strcmp(member.key, "children") != 0 && strcmp(member.key, "overrides") != 0)
            hash = hash_node(hash_text(hash, member.key), member.value);
    return hash;
}

guint64 rn_scene_object_version(RnSceneObject *object) {
    if (object->version == 0) {
        /* Remapping depends only on the object's id, so the source can speak for all that is inherited. */
        guint64 inherited = object->source && !object->draft ? rn_scene_object_version(object->source) : 1;
        object->version =
            hash_holder(hash_text(inherited, object->id), object->draft ? object->draft : rn_scene_object_own(object));
    }
    return object->version;
}

/* Trying changes */

static void clear_change(void *change) {
    json_node_unref(((RnFieldChange *)change)->literal);
}

GArray *rn_field_changes_new(void) {
    GArray *changes = g_array_new(FALSE, FALSE, sizeof(RnFieldChange));
    g_array_set_clear_func(changes, clear_change);
    return changes;
}

void rn_field_changes_add(GArray *changes, RnSceneObject *object, const char *component, const char *field,
                          JsonNode *literal) {
    g_array_append_vals(changes, &(RnFieldChange){object, component, field, literal}, 1);
}

/* Puts a copy in place of an object that `owner` shares with others. */
static JsonObject *own_copy(JsonObject *owner, const char *key) {
    JsonObject *copy = copy_members(rn_json_as_object(member_of(owner, key)));
    json_object_set_object_member(owner, key, copy);
    return copy;
}

void rn_scene_tree_try(RnSceneTree *tree, const GArray *changes) {
    for (unsigned i = 0; i < tree->drafted->len; i++) {
        RnSceneObject *object = tree->drafted->pdata[i];
        g_clear_pointer(&object->draft, json_object_unref);
        object->version = 0;
    }
    g_ptr_array_set_size(tree->drafted, 0);
    for (unsigned i = 0; changes && i < changes->len; i++) {
        const RnFieldChange *change = &g_array_index(changes, RnFieldChange, i);
        RnSceneObject *object = change->object;
        if (!object->draft) {
            object->draft = copy_members(rn_scene_object_values(object));
            object->version = 0;
            g_ptr_array_add(tree->drafted, object);
        }
        JsonObject *fields =
            change->component ? own_copy(own_copy(object->draft, "components"), change->component) : object->draft;
        json_object_set_member(fields, change->field, json_node_ref(change->literal));
    }
}

/* Conditions in descriptors */

bool rn_scene_object_meets(const RnSceneObject *object, const char *component, const char *when) {
    const RnDescriptor *descriptor = rn_scene_object_descriptor(object, component);
    g_autoptr(JsonNode) wanted = when ? rn_json_parse(when, descriptor->id, NULL, NULL) : NULL;
    for (RnJsonMember member = rn_json_members(rn_json_as_object(wanted)); rn_json_next(&member);) {
        g_autoptr(JsonNode) value =
            rn_scene_object_read(object, component, &rn_descriptor_find_field(descriptor, member.key)->about);
        if (!rn_literal_equal(value, member.value))
            return false;
    }
    return true;
}

bool rn_scene_object_gets(const RnSceneObject *object, const char *const *ids) {
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    rn_scene_object_list_components(object, keys);
    for (unsigned i = 0; i < keys->len; i++) {
        const RnDescriptor *descriptor = rn_scene_object_descriptor(object, keys->pdata[i]);
        if (descriptor && g_strv_contains(ids, descriptor->id))
            return true;
        for (const RnRequirement *brought = descriptor ? descriptor->requirements : NULL; brought && brought->id;
             brought++)
            if (g_strv_contains(ids, brought->id))
                return true;
    }
    return false;
}

static bool has_enabled(const RnSceneObject *object, const char *const *ids) {
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    if (object)
        rn_scene_object_list_components(object, keys);
    for (unsigned i = 0; i < keys->len; i++) {
        const RnDescriptor *descriptor = rn_scene_object_descriptor(object, keys->pdata[i]);
        if (descriptor && g_strv_contains(ids, descriptor->id) &&
            rn_scene_object_meets(object, keys->pdata[i], "{\"enabled\": true}"))
            return true;
    }
    return false;
}

bool rn_caution_applies(const RnCaution *caution, const RnSceneObject *object, const char *component) {
    const RnSceneObject *host =
        caution->on
            ? rn_scene_tree_find(object->tree, rn_json_as_string(rn_scene_object_get(object, component, caution->on)))
            : object;
    return rn_scene_object_meets(object, component, caution->when) &&
           !(caution->without && (!host || rn_scene_object_gets(host, caution->without))) &&
           (!caution->with || has_enabled(host, caution->with));
}
