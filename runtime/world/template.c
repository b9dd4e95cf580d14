/* Reads scenes and prefabs. The build has cleaned them, but a package is not trusted: whatever does not fit is left
 * out or takes its default. */
#include "runtime/schema/json.h"
#include "runtime/schema/literal.h"
#include "runtime/schema/stage.h"
#include "runtime/world/fields.h"
#include "runtime/world/state.h"

typedef struct {
    RnWorld *world;
    RnSceneTemplate *template;
    RnObjectFields defaults;
    GError **error;
} Reader;

static bool is_stored_in_own(const RnField *field) {
    return field->offset >= offsetof(RnObject, own) && field->offset < offsetof(RnObject, own) + sizeof(RnObjectFields);
}

RnObjectFields rn_object_default_fields(RnWorld *world) {
    RnObject object = {0};
    for (const RnField *field = rn_object_descriptor.fields; field->about.id; field++)
        if (is_stored_in_own(field))
            rn_field_store(&world->heap, world->object_type, field, &object, RN_NUMBER(field->about.default_number));
    return object.own;
}

static RnObjectFields read_fields(const Reader *reader, JsonObject *json) {
    RnObject object = {.own = reader->defaults};
    for (RnJsonMember member = rn_json_members(json); rn_json_next(&member);) {
        const RnField *field = rn_descriptor_find_field(&rn_object_descriptor, member.key);
        if (field && is_stored_in_own(field))
            rn_field_load(&reader->world->heap, reader->world->object_type, field, &object, member.value, NULL, NULL);
    }
    return object.own;
}

static RnTag *hold_tag(RnHeap *heap, GHashTable *table, const char *string) {
    RnText *text = rn_text_from_string(heap, string);
    RnTag *tag = rn_tag_hold(heap, table, text);
    rn_release(heap, text);
    return tag;
}

static bool read_groups(const Reader *reader, RnObjectTemplate *object, JsonArray *groups) {
    unsigned count = groups ? json_array_get_length(groups) : 0;
    if (count > RN_MAX_GROUPS)
        return rn_package_damaged(reader->error, _("%s: “%s” is over the limit of %d groups on one object."),
                                  reader->template->path, object->id, RN_MAX_GROUPS);
    for (unsigned i = 0; i < count; i++) {
        const char *name = rn_json_as_string(json_array_get_element(groups, i));
        RnTag *tag = name ? hold_tag(&reader->world->heap, reader->world->objects.groups, name) : NULL;
        if (tag)
            g_ptr_array_add(object->groups, tag);
    }
    return true;
}

static bool has_image(const GPtrArray *images, const RnComponentType *type, const RnText *label) {
    for (unsigned i = 0; i < images->len; i++) {
        const RnImage *image = images->pdata[i];
        if (image->type == type && rn_text_equal(image->bytes->label, label))
            return true;
    }
    return false;
}

/* A graph that hides a built-in component does not meet a requirement for it. */
static RnComponentType *find_built_in(const RnWorld *world, const char *id) {
    for (unsigned i = 0; i < world->components.types->len; i++) {
        RnComponentType *type = world->components.types->pdata[i];
        if (strcmp(type->descriptor->id, id) == 0)
            return type;
    }
    return NULL;
}

void rn_images_add_required(RnWorld *world, GPtrArray *images, const RnObject *object) {
    for (unsigned i = 0; i < images->len; i++) {
        const RnRequirement *required = ((RnImage *)images->pdata[i])->type->descriptor->requirements;
        for (; required && required->id; required++) {
            RnComponentType *type = find_built_in(world, required->id);
            if (!type || has_image(images, type, NULL) || (object && rn_object_find_component(object, type, NULL)))
                continue;
            RnImage *image = rn_image_new(world, type, NULL);
            g_autoptr(JsonNode) fields = required->fields ? rn_json_parse(required->fields, NULL, NULL, NULL) : NULL;
            rn_image_set(world, image, rn_json_as_object(fields));
            g_ptr_array_add(images, image);
        }
    }
}

static bool read_components(const Reader *reader, RnObjectTemplate *object, JsonObject *components) {
    RnWorld *world = reader->world;
    RnSceneTemplate *template = reader->template;
    if (components && json_object_get_size(components) > RN_MAX_COMPONENTS)
        return rn_package_damaged(reader->error, _("%s: “%s” is over the limit of %d components on one object."),
                                  template->path, object->id, RN_MAX_COMPONENTS);
    for (RnJsonMember member = rn_json_members(components); rn_json_next(&member);) {
        RnText *label;
        RnComponentType *type = rn_components_parse(world, member.key, strlen(member.key), &label);
        if (type && type->descriptor->kind == RN_DESCRIPTOR_COMPONENT && world->heap.used <= world->heap.limit &&
            !has_image(object->images, type, label)) {
            RnImage *image = rn_image_new(world, type, label);
            rn_image_set(world, image, rn_json_as_object(member.value));
            g_ptr_array_add(object->images, image);
        }
        rn_release(&world->heap, label);
    }
    rn_images_add_required(world, object->images, NULL);
    for (unsigned i = 0; i < object->images->len; i++) {
        const RnImage *image = object->images->pdata[i];
        template->bytes += rn_component_cost(image->type);
        template->names_objects |= image->late_fields != NULL;
    }
    return true;
}

static bool read_objects(const Reader *reader, JsonNode *nodes, int parent);

static bool read_object(const Reader *reader, JsonObject *json, int parent) {
    RnSceneTemplate *template = reader->template;
    RnHeap *heap = &reader->world->heap;
    const char *id = json ? rn_json_as_string(json_object_get_member(json, "id")) : NULL;
    if (!id)
        return rn_package_damaged(reader->error, _("%s: An object has no id."), template->path);
    if (template->objects->len == RN_MAX_OBJECTS)
        return rn_package_damaged(reader->error, _("%s: This is over the limit of %d objects."), template->path,
                                  RN_MAX_OBJECTS);
    const char *name = rn_json_as_string(json_object_get_member(json, "name"));
    int index = (int)template->objects->len;
    g_array_set_size(template->objects, index + 1);
    RnObjectTemplate *object = &g_array_index(template->objects, RnObjectTemplate, index);
    *object = (RnObjectTemplate){
        .id = g_string_chunk_insert_const(reader->world->scene.names, id),
        .source = template->path,
        .name = hold_tag(heap, reader->world->objects.names, name ? name : id),
        .fields = read_fields(reader, json),
        .parent = parent,
        .groups = g_ptr_array_new(),
        .images = g_ptr_array_new(),
    };
    if (!read_groups(reader, object, rn_json_as_array(json_object_get_member(json, "groups"))) ||
        !read_components(reader, object, rn_json_as_object(json_object_get_member(json, "components"))))
        return false;
    if (heap->exhausted || heap->used > heap->limit) {
        heap->exhausted = false;
        return rn_package_damaged(reader->error, _("%s: This is over the memory limit of %d MiB."), template->path,
                                  RN_MAX_VALUE_BYTES >> 20);
    }
    return read_objects(reader, json_object_get_member(json, "children"), index);
}

static bool read_objects(const Reader *reader, JsonNode *nodes, int parent) {
    JsonArray *array = rn_json_as_array(nodes);
    for (unsigned i = 0; array && i < json_array_get_length(array); i++)
        if (!read_object(reader, rn_json_as_object(json_array_get_element(array, i)), parent))
            return false;
    return true;
}

static double read_side(JsonNode *node, double otherwise) {
    return rn_json_is_number(node) ? CLAMP(json_node_get_double(node), 1, RN_MAX_IMAGE_SIDE) : otherwise;
}

static void read_stage(RnHeap *heap, RnSceneTemplate *template, JsonObject *json) {
    JsonNode *gravity = json_object_get_member(json, "gravity");
    const char *background = rn_json_as_string(json_object_get_member(json, "background"));
    template->size.x = read_side(json_object_get_member(json, "width"), RN_DEFAULT_STAGE_WIDTH);
    template->size.y = read_side(json_object_get_member(json, "height"), RN_DEFAULT_STAGE_HEIGHT);
    template->gravity =
        gravity ? rn_literal_to_value(heap, &rn_type_vec2, gravity, NULL, NULL).vec2 : (RnVec2){0, RN_DEFAULT_GRAVITY};
    if (!background || !rn_color_parse(background, &template->background))
        rn_color_parse(RN_DEFAULT_BACKGROUND, &template->background);
}

RnSceneTemplate *rn_template_read(RnWorld *world, const char *path, JsonObject *json, GError **error) {
    RnSceneTemplate *template = g_new(RnSceneTemplate, 1);
    *template = (RnSceneTemplate){
        .path = g_string_chunk_insert_const(world->scene.names, path),
        .objects = g_array_new(FALSE, TRUE, sizeof(RnObjectTemplate)),
        .is_prefab = json_object_has_member(json, "object"),
    };
    read_stage(&world->heap, template, json);
    const Reader reader = {world, template, rn_object_default_fields(world), error};
    if (template->is_prefab ? read_object(&reader, rn_json_as_object(json_object_get_member(json, "object")), -1)
                            : read_objects(&reader, json_object_get_member(json, "objects"), -1))
        return template;
    rn_template_free(world, template);
    return NULL;
}

const RnSceneTemplate *rn_template_get(RnWorld *world, const char *path, bool is_prefab, GError **error) {
    RnSceneTemplate *template = g_hash_table_lookup(world->scene.templates, path);
    if (!template) {
        /* Charging for the bytes keeps a loop from reading a damaged file over and over. */
        GBytes *bytes = rn_package_get(world->package, path);
        g_autoptr(JsonNode) root = rn_package_parse(world->package, path, error);
        template = root ? rn_template_read(world, path, json_node_get_object(root), error) : NULL;
        if (!template) {
            world->heap.budget -= bytes ? (gint64)g_bytes_get_size(bytes) : 0;
            return NULL;
        }
        g_hash_table_insert(world->scene.templates, (char *)template->path, template);
    }
    if (template->is_prefab == is_prefab)
        return template;
    if (is_prefab)
        rn_package_damaged(error, _("“%.200s” is not a prefab."), path);
    else
        rn_package_damaged(error, _("“%.200s” is not a scene."), path);
    return NULL;
}

const RnSceneTemplate *rn_call_template(RnCall *call, bool is_prefab) {
    g_autoptr(GError) error = NULL;
    rn_heap_charge(call->heap, rn_text_byte_count(call->args[0].text));
    const RnSceneTemplate *template =
        rn_template_get(call->context, rn_text_string(call->args[0].text), is_prefab, &error);
    if (!template)
        rn_world_fail(call->context, "%s", error->message);
    return template;
}

void rn_template_free(RnWorld *world, RnSceneTemplate *template) {
    for (unsigned i = 0; i < template->objects->len; i++) {
        RnObjectTemplate *object = &g_array_index(template->objects, RnObjectTemplate, i);
        rn_tag_release(&world->heap, object->name);
        for (unsigned k = 0; k < object->groups->len; k++)
            rn_tag_release(&world->heap, object->groups->pdata[k]);
        for (unsigned k = 0; k < object->images->len; k++)
            rn_image_free(world, object->images->pdata[k]);
        g_ptr_array_unref(object->groups);
        g_ptr_array_unref(object->images);
    }
    g_array_unref(template->objects);
    g_free(template);
}
