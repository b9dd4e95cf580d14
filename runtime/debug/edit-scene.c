/* Makes the objects of a play follow what was changed in the scenes and prefabs that they came from. Whatever the edit
 * did not touch stays as play has left it. */
#include "runtime/debug/edit.h"
#include "runtime/schema/json.h"
#include "runtime/world/state.h"

typedef struct {
    JsonObject *json;
    const char *id, *parent;
} Entry;

/* One version of a scene or prefab. */
typedef struct {
    JsonNode *root;     /* NULL if the package lacks it. */
    GPtrArray *entries; /* Parents first. */
    GHashTable *by_id;
} Version;

typedef struct {
    Version old, new;
} Change;

static JsonNode *member_of(JsonObject *object, const char *key) {
    return object ? json_object_get_member(object, key) : NULL;
}

static void list_object(Version *version, JsonNode *node, const char *parent) {
    JsonObject *json = rn_json_as_object(node);
    JsonArray *children = rn_json_as_array(json ? member_of(json, "children") : node);
    const char *id = rn_json_as_string(member_of(json, "id"));
    if (id) {
        Entry *entry = g_memdup2(&(Entry){json, id, parent}, sizeof(Entry));
        g_ptr_array_add(version->entries, entry);
        g_hash_table_insert(version->by_id, (char *)id, entry);
    }
    for (unsigned i = 0; children && i < json_array_get_length(children); i++)
        list_object(version, json_array_get_element(children, i), id);
}

static Version read_version(const RnPackage *package, const char *path) {
    Version version = {rn_package_parse(package, path, NULL), g_ptr_array_new_with_free_func(g_free),
                       g_hash_table_new(g_str_hash, g_str_equal)};
    list_object(&version, member_of(rn_json_as_object(version.root), "objects"), NULL);
    list_object(&version, member_of(rn_json_as_object(version.root), "object"), NULL);
    return version;
}

static void clear_version(Version *version) {
    g_hash_table_unref(version->by_id);
    g_ptr_array_unref(version->entries);
    g_clear_pointer(&version->root, json_node_unref);
}

static void free_change(void *change) {
    if (!change)
        return;
    clear_version(&((Change *)change)->old);
    clear_version(&((Change *)change)->new);
    g_free(change);
}

/* NULL if the file is as it was, or has gone. */
static const Change *get_change(const RnWorld *world, const RnPackage *before, GHashTable *changes, const char *path) {
    Change *change = NULL;
    if (!path || g_hash_table_lookup_extended(changes, path, NULL, (void **)&change))
        return change;
    if (rn_package_get(world->package, path) && rn_package_differs(before, world->package, path))
        change = g_memdup2(&(Change){read_version(before, path), read_version(world->package, path)}, sizeof(Change));
    g_hash_table_insert(changes, (char *)path, change);
    return change;
}

static bool differs(JsonObject *old, JsonObject *new, const char *key) {
    JsonNode *a = member_of(old, key), *b = member_of(new, key);
    return a && b ? !json_node_equal(a, b) : a != b;
}

/* Objects that were there */

static RnObject *find_in_scene(const RnWorld *world, const char *id) {
    RnObject *object = id ? g_hash_table_lookup(world->scene.objects_by_id, id) : NULL;
    return rn_object_exists(object) ? object : NULL;
}

static RnHandle find_handle(void *self, const char *id) {
    const RnObject *object = find_in_scene(((RnObject *)self)->world, id);
    return rn_object_handle(object || strcmp(id, "self") != 0 ? object : self);
}

static JsonNode *default_of(const RnComponentType *type, const RnField *field) {
    JsonNode *given = type->graph ? member_of(type->graph->defaults, field->about.id) : NULL;
    return given ? json_node_ref(given) : rn_literal_default(&field->about);
}

static void follow_fields(RnObject *object, const RnComponentType *type, void *holder, JsonObject *old,
                          JsonObject *new) {
    RnHeap *heap = &object->world->heap;
    for (const RnField *field = type->descriptor->fields; field && field->about.id; field++) {
        bool is_outline = holder == object && field->offset == 0;
        if (is_outline || !rn_field_is_writable(field) || !differs(old, new, field->about.id))
            continue;
        JsonNode *given = member_of(new, field->about.id);
        g_autoptr(JsonNode) literal = given ? json_node_ref(given) : default_of(type, field);
        RnValue value = rn_parameter_from_literal(heap, &field->about, literal, find_handle, object);
        rn_field_write(heap, type, field, holder, value);
        if (!field->about.choices)
            rn_value_release(heap, field->about.type, value);
    }
}

static void follow_component(RnObject *object, const char *key, JsonObject *old, JsonObject *new) {
    RnText *label;
    RnComponentType *type = rn_components_parse(object->world, key, strlen(key), &label);
    if (type && type->descriptor->kind == RN_DESCRIPTOR_COMPONENT) {
        if (!old && !rn_object_find_component(object, type, label))
            rn_object_add_component(object, type, label);
        RnComponent *component = rn_object_find_component(object, type, label);
        if (component && new)
            follow_fields(object, type, component, old, new);
        else if (component)
            rn_component_remove(component);
    }
    rn_release(&object->world->heap, label);
}

static void follow_components(RnObject *object, JsonObject *old, JsonObject *new) {
    for (RnJsonMember member = rn_json_members(old); rn_json_next(&member);)
        if (!member_of(new, member.key) && rn_json_as_object(member.value))
            follow_component(object, member.key, rn_json_as_object(member.value), NULL);
    for (RnJsonMember member = rn_json_members(new); rn_json_next(&member);)
        if (differs(old, new, member.key) && rn_json_as_object(member.value))
            follow_component(object, member.key, rn_json_as_object(member_of(old, member.key)),
                             rn_json_as_object(member.value));
}

static bool lists(JsonArray *array, JsonNode *item) {
    for (unsigned i = 0; array && i < json_array_get_length(array); i++)
        if (json_node_equal(json_array_get_element(array, i), item))
            return true;
    return false;
}

/* Joins or leaves the groups that are in the first list alone. */
static void follow_groups(RnObject *object, JsonArray *groups, JsonArray *others, bool joins) {
    RnHeap *heap = &object->world->heap;
    for (unsigned i = 0; groups && i < MIN(json_array_get_length(groups), RN_MAX_GROUPS); i++) {
        JsonNode *group = json_array_get_element(groups, i);
        RnText *name = lists(others, group) ? NULL : rn_text_from_string(heap, rn_json_as_string(group));
        bool is_new = name && joins && object->group_count < RN_MAX_GROUPS && !rn_object_in_group(object, name);
        RnTag *tag = is_new ? rn_tag_hold(heap, object->world->objects.groups, name) : NULL;
        if (tag) {
            rn_object_join(object, tag);
            rn_tag_release(heap, tag);
        } else if (name && !joins) {
            rn_object_leave(object, name);
        }
        rn_release(heap, name);
    }
}

static void follow_object(RnObject *object, const Entry *old, const Entry *new) {
    RnWorld *world = object->world;
    if (object->source == world->scene.path && g_strcmp0(old->parent, new->parent) != 0)
        rn_object_set_parent(object, find_in_scene(world, new->parent), false);
    if (differs(old->json, new->json, "name")) {
        const char *given = rn_json_as_string(member_of(new->json, "name"));
        RnText *name = rn_text_from_string(&world->heap, given ? given : new->id);
        rn_object_rename(object, name);
        rn_release(&world->heap, name);
    }
    JsonArray *old_groups = rn_json_as_array(member_of(old->json, "groups"));
    JsonArray *new_groups = rn_json_as_array(member_of(new->json, "groups"));
    follow_groups(object, old_groups, new_groups, false);
    follow_groups(object, new_groups, old_groups, true);
    follow_fields(object, world->object_type, object, old->json, new->json);
    follow_components(object, rn_json_as_object(member_of(old->json, "components")),
                      rn_json_as_object(member_of(new->json, "components")));
    if (object->dirty)
        rn_object_moved(object);
}

/* The scene itself */

static RnSceneTemplate *read_without(RnWorld *world, JsonObject *json, const char *left_out, bool is_object) {
    g_autoptr(JsonObject) copy = json_object_new(), prefab = json_object_new();
    for (RnJsonMember member = rn_json_members(json); rn_json_next(&member);)
        if (strcmp(member.key, left_out) != 0)
            json_object_set_member(copy, member.key, json_node_ref(member.value));
    json_object_set_object_member(prefab, "object", json_object_ref(copy));
    return rn_template_read(world, world->scene.path, is_object ? prefab : copy, NULL);
}

static void follow_stage(RnWorld *world, JsonObject *old, JsonObject *new) {
    RnSceneTemplate *stage = read_without(world, new, "objects", false);
    if (!stage)
        return;
    world->scene.size = stage->size;
    if (differs(old, new, "gravity"))
        world->scene.gravity = stage->gravity;
    if (differs(old, new, "background"))
        world->scene.background = stage->background;
    rn_template_free(world, stage);
}

/* They are all made before any is linked, since they may name each other. */
static void add_objects(RnWorld *world, const Change *change) {
    g_autoptr(GPtrArray) templates = g_ptr_array_new();
    const GPtrArray *all = world->objects.all;
    unsigned first = all->len;
    for (unsigned i = 0; i < change->new.entries->len && all->len < RN_MAX_OBJECTS; i++) {
        const Entry *entry = change->new.entries->pdata[i];
        RnObject *parent = find_in_scene(world, entry->parent);
        bool is_wanted = !g_hash_table_contains(change->old.by_id, entry->id) && (parent || !entry->parent);
        RnSceneTemplate *template = is_wanted ? read_without(world, entry->json, "children", true) : NULL;
        if (!template)
            continue;
        RnObject *object = rn_object_from_template(world, (RnObjectTemplate *)template->objects->data, parent);
        g_hash_table_replace(world->scene.objects_by_id, (char *)object->id, object);
        g_ptr_array_add(templates, template);
    }
    for (unsigned i = 0; i < templates->len; i++)
        rn_object_link_components(all->pdata[first + i],
                                  (RnObjectTemplate *)((RnSceneTemplate *)templates->pdata[i])->objects->data);
    for (unsigned i = 0; i < templates->len; i++) {
        RnObject *object = all->pdata[first + i];
        rn_object_attach_components(object);
        rn_world_post(world, RN_DELIVER_START, object, (RnSlot){.object = object->handle});
        rn_template_free(world, templates->pdata[i]);
    }
}

void rn_world_follow_scenes(RnWorld *world, const RnPackage *before) {
    g_autoptr(GHashTable) changes = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_change);
    g_autoptr(GPtrArray) removed = g_ptr_array_new();
    const Change *scene = get_change(world, before, changes, world->scene.path);
    unsigned count = world->objects.all->len;
    if (scene) {
        follow_stage(world, rn_json_as_object(scene->old.root), rn_json_as_object(scene->new.root));
        add_objects(world, scene);
    }
    for (unsigned i = 0; i < count; i++) {
        RnObject *object = world->objects.all->pdata[i];
        const Change *change = get_change(world, before, changes, object->source);
        const Entry *old = change ? g_hash_table_lookup(change->old.by_id, object->id) : NULL;
        const Entry *new = old ? g_hash_table_lookup(change->new.by_id, object->id) : NULL;
        if (new)
            follow_object(object, old, new);
        else if (old)
            g_ptr_array_add(removed, object);
    }
    /* Last, so that children which were moved elsewhere do not go with them. */
    for (unsigned i = 0; i < removed->len; i++)
        rn_object_destroy(removed->pdata[i]);
}
