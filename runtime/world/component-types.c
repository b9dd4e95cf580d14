/* The types of components, and the images that components are copied from. */
#include "runtime/schema/json.h"
#include "runtime/schema/literal.h"
#include "runtime/world/state.h"

void rn_components_init(RnComponents *components, const RnCatalog *catalog) {
    *components = (RnComponents){
        .types = g_ptr_array_new(),
        .by_id = g_hash_table_new(g_str_hash, g_str_equal),
        .by_descriptor = g_hash_table_new(NULL, NULL),
        .removed = g_ptr_array_new(),
    };
    for (const RnDescriptor *const *descriptor = catalog->descriptors; *descriptor; descriptor++)
        rn_components_add_type(components, *descriptor, NULL);
}

void rn_component_type_free(RnWorld *world, RnComponentType *type) {
    rn_image_free(world, type->defaults);
    rn_pool_clear(&type->pool);
    g_ptr_array_unref(type->instances);
    g_array_unref(type->ref_offsets);
    g_clear_pointer(&type->told, g_hash_table_unref);
    g_free(type->topics);
    g_free(type);
}

GPtrArray *rn_components_take_graphs(RnComponents *components) {
    GPtrArray *graphs = g_ptr_array_new();
    g_hash_table_remove_all(components->by_id);
    for (unsigned i = 0; i < components->types->len; i++) {
        RnComponentType *type = components->types->pdata[i];
        const RnDescriptor *descriptor = type->descriptor;
        for (unsigned event = 0; descriptor->events && descriptor->events[event].id; event++)
            type->topics[event] = NULL;
        if (type->graph) {
            g_ptr_array_add(graphs, type);
            g_hash_table_remove(components->by_descriptor, descriptor);
        } else {
            g_hash_table_insert(components->by_id, (char *)descriptor->id, type);
        }
    }
    g_ptr_array_set_size(components->types, (int)(components->types->len - graphs->len));
    return graphs;
}

void rn_components_clear(RnWorld *world) {
    RnComponents *components = &world->components;
    for (unsigned i = 0; i < components->types->len; i++)
        rn_component_type_free(world, components->types->pdata[i]);
    g_ptr_array_unref(components->types);
    g_ptr_array_unref(components->removed);
    g_hash_table_unref(components->by_id);
    g_hash_table_unref(components->by_descriptor);
}

static GArray *find_ref_offsets(const RnDescriptor *descriptor) {
    GArray *offsets = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (const RnField *field = descriptor->fields; field && field->about.id; field++)
        if (field->offset > 0 && rn_type_is_ref(field->about.type) && !field->about.choices)
            g_array_append_val(offsets, field->offset);
    return offsets;
}

RnComponentType *rn_components_add_type(RnComponents *components, const RnDescriptor *descriptor, RnGraphCode *graph) {
    static const RnComponentHooks no_hooks;
    unsigned event_count = 0;
    while (descriptor->events && descriptor->events[event_count].id)
        event_count++;
    RnComponentType *type = g_new(RnComponentType, 1);
    *type = (RnComponentType){
        .descriptor = descriptor,
        .hooks = descriptor->hooks ? descriptor->hooks : &no_hooks,
        .graph = graph,
        .index = components->types->len,
        .topics = g_new0(RnTopic *, event_count),
        .ref_offsets = find_ref_offsets(descriptor),
        .instances = g_ptr_array_new(),
    };
    rn_pool_init(&type->pool, descriptor->size);
    g_ptr_array_add(components->types, type);
    g_hash_table_replace(components->by_id, (char *)descriptor->id, type);
    g_hash_table_insert(components->by_descriptor, (void *)descriptor, type);
    return type;
}

RnComponentType *rn_world_type(const RnWorld *world, const RnDescriptor *descriptor) {
    return g_hash_table_lookup(world->components.by_descriptor, descriptor);
}

RnComponentType *rn_components_parse(RnWorld *world, const char *id, size_t length, RnText **label) {
    g_autofree char *owner = g_strndup(id, length);
    char *mark = strchr(owner, '#');
    if (mark)
        *mark = '\0';
    RnComponentType *type = g_hash_table_lookup(world->components.by_id, owner);
    if (type && mark && type->descriptor->kind != RN_DESCRIPTOR_COMPONENT)
        type = NULL;
    *label = type && mark ? rn_text_from_string(&world->heap, mark + 1) : NULL;
    return type;
}

size_t rn_component_cost(const RnComponentType *type) {
    return type->descriptor->size + (type->graph ? type->graph->handler_count * sizeof(RnListener) : 0);
}

static RnRef *ref_at(const RnComponent *component, unsigned index) {
    return *(RnRef **)((char *)component + g_array_index(component->type->ref_offsets, size_t, index));
}

static void copy_component(RnComponent *to, const RnComponent *from) {
    memcpy(to, from, from->type->descriptor->size);
    rn_retain(to->label);
    for (unsigned i = 0; i < to->type->ref_offsets->len; i++)
        rn_retain(ref_at(to, i));
}

static void release_component(RnHeap *heap, RnComponent *component) {
    rn_release(heap, component->label);
    for (unsigned i = 0; i < component->type->ref_offsets->len; i++)
        rn_release(heap, ref_at(component, i));
    heap->used -= rn_component_cost(component->type);
}

static void clear_late_field(void *late) {
    json_node_unref(((RnLateField *)late)->literal);
}

static void add_late_field(RnImage *image, const RnField *field, JsonNode *literal) {
    if (!image->late_fields) {
        image->late_fields = g_array_new(FALSE, FALSE, sizeof(RnLateField));
        g_array_set_clear_func(image->late_fields, clear_late_field);
    }
    g_array_append_vals(image->late_fields, &(RnLateField){field, json_node_ref(literal)}, 1);
}

static void set_field(RnWorld *world, RnImage *image, const RnField *field, JsonNode *literal) {
    /* Once there are late fields, an empty literal may have to undo a default among them. */
    JsonArray *array = rn_json_as_array(literal);
    bool is_empty = JSON_NODE_HOLDS_NULL(literal) || (array && json_array_get_length(array) == 0);
    if (rn_type_holds_objects(field->about.type) && (!is_empty || image->late_fields))
        add_late_field(image, field, literal);
    else
        rn_field_load(&world->heap, image->type, field, image->bytes, literal, NULL, NULL);
}

static RnImage *make_defaults(RnWorld *world, RnComponentType *type) {
    RnImage *image = g_new(RnImage, 1);
    *image = (RnImage){.type = type, .bytes = g_malloc0(type->descriptor->size)};
    world->heap.used += rn_component_cost(type);
    image->bytes->type = type;
    image->bytes->enabled = true;
    for (const RnField *field = type->descriptor->fields; field && field->about.id; field++) {
        JsonNode *given = type->graph ? json_object_get_member(type->graph->defaults, field->about.id) : NULL;
        g_autoptr(JsonNode) literal = type->graph ? NULL : rn_literal_default(&field->about);
        if (given || literal)
            set_field(world, image, field, given ? given : literal);
    }
    return image;
}

RnImage *rn_image_new(RnWorld *world, RnComponentType *type, RnText *label) {
    if (!type->defaults)
        type->defaults = make_defaults(world, type);
    RnImage *image = g_new(RnImage, 1);
    *image = (RnImage){.type = type, .bytes = g_malloc(type->descriptor->size)};
    world->heap.used += rn_component_cost(type);
    copy_component(image->bytes, type->defaults->bytes);
    image->bytes->label = rn_retain(label);
    const GArray *late_fields = type->defaults->late_fields;
    for (unsigned i = 0; late_fields && i < late_fields->len; i++) {
        const RnLateField *late = &g_array_index(late_fields, RnLateField, i);
        add_late_field(image, late->field, late->literal);
    }
    return image;
}

void rn_image_free(RnWorld *world, RnImage *image) {
    if (!image)
        return;
    release_component(&world->heap, image->bytes);
    g_clear_pointer(&image->late_fields, g_array_unref);
    g_free(image->bytes);
    g_free(image);
}

void rn_image_set(RnWorld *world, RnImage *image, JsonObject *fields) {
    for (RnJsonMember member = rn_json_members(fields); rn_json_next(&member);) {
        const RnField *field = rn_descriptor_find_field(image->type->descriptor, member.key);
        if (field && !field->output)
            set_field(world, image, field, member.value);
    }
}

RnComponent *rn_component_new(RnObject *object, const RnImage *image) {
    RnComponentType *type = image->type;
    RnComponent *component = rn_pool_take(&type->pool);
    object->world->heap.used += rn_component_cost(type);
    copy_component(component, image->bytes);
    component->object = object;
    RnComponent **last = &object->components;
    while (*last)
        last = &(*last)->next;
    *last = component;
    g_ptr_array_add(type->instances, component);
    if (type->graph)
        rn_script_attach((RnScript *)component);
    return component;
}

typedef struct {
    const RnObject *self;
    GHashTable *ids;
} Scope;

static RnHandle find_by_id(void *context, const char *id) {
    const Scope *scope = context;
    const RnObject *object = scope->ids ? g_hash_table_lookup(scope->ids, id) : NULL;
    if (!object)
        object = g_hash_table_lookup(scope->self->world->scene.objects_by_id, id);
    if (!object && strcmp(id, "self") == 0)
        object = scope->self;
    return rn_object_handle(object);
}

void rn_component_link(RnComponent *component, const RnImage *image, GHashTable *ids) {
    Scope scope = {component->object, ids};
    for (unsigned i = 0; image->late_fields && i < image->late_fields->len; i++) {
        const RnLateField *late = &g_array_index(image->late_fields, RnLateField, i);
        RnHeap *heap = rn_component_heap(component);
        size_t used = heap->used;
        rn_field_load(heap, component->type, late->field, component, late->literal, find_by_id, &scope);
        rn_heap_charge(heap, heap->used > used ? heap->used - used : 0);
    }
}

static void sweep_type(RnComponentType *type) {
    GPtrArray *instances = type->instances;
    unsigned kept = 0;
    for (unsigned i = 0; i < instances->len; i++)
        if (!((RnComponent *)instances->pdata[i])->removed)
            instances->pdata[kept++] = instances->pdata[i];
    g_ptr_array_set_size(instances, (int)kept);
    for (unsigned i = 0; type->graph && i < type->graph->handler_count; i++) {
        rn_audience_sweep(&type->graph->handlers[i].topic->audience);
        rn_audience_sweep(&type->graph->handlers[i].topic->onlookers);
    }
    type->needs_sweep = false;
}

void rn_component_free(RnWorld *world, RnComponent *component) {
    if (component->type->hooks->free)
        component->type->hooks->free(component);
    if (G_UNLIKELY(component->type->told))
        rn_component_forget_told(world, component);
    release_component(&world->heap, component);
    rn_pool_give(&component->type->pool, component);
}

void rn_components_sweep(RnWorld *world) {
    GPtrArray *removed = world->components.removed;
    for (unsigned i = 0; i < removed->len; i++) {
        RnComponent *component = removed->pdata[i];
        if (component->type->needs_sweep)
            sweep_type(component->type);
    }
    for (unsigned i = 0; i < removed->len; i++)
        rn_component_free(world, removed->pdata[i]);
    g_ptr_array_set_size(removed, 0);
}
