/* The state hash. It leaves out what depends on how a graph was compiled: registers, and the nodes' own state. */
#include "runtime/world/hash.h"

#include "runtime/input/devices.h"
#include "runtime/saves/saves.h"
#include "runtime/world/state.h"

guint64 rn_hash_number(guint64 hash, double number) {
    return rn_hash_mix(hash, RN_NUMBER(number).slots[0].bits);
}

guint64 rn_hash_point(guint64 hash, RnVec2 point) {
    return rn_hash_number(rn_hash_number(hash, point.x), point.y);
}

static guint64 hash_text(RnWorld *world, RnText *text, guint64 hash) {
    return rn_value_hash(&world->heap, &rn_type_text, RN_TEXT(text), hash);
}

static guint64 hash_fields(RnWorld *world, const RnComponentType *type, void *holder, guint64 hash) {
    for (const RnField *field = type->descriptor->fields; field && field->about.id; field++) {
        if (field->timed)
            continue;
        const RnType *value_type = rn_field_type(field);
        RnValue value = rn_field_read(type, field, holder);
        hash = rn_value_hash(&world->heap, value_type, value, hash);
        rn_value_release(&world->heap, value_type, value);
    }
    return hash;
}

static guint64 hash_runs(const RnWorld *world, const RnScript *script, guint64 hash) {
    RN_FOR_EACH (link, &script->runs) {
        const RnRun *run = RN_CONTAINER(link, RnRun, sibling);
        hash = rn_hash_mix(hash, &world->program.handlers[run->handler] - script->graph->handlers);
        hash = rn_hash_mix(hash, run->deadline != 0 ? run->deadline - world->time.now[script->base.clock] : 0);
    }
    return hash;
}

static guint64 hash_component(RnWorld *world, RnComponent *component, guint64 hash) {
    const RnComponentType *type = component->type;
    hash = rn_hash_mix(hash, g_str_hash(type->descriptor->id));
    hash = rn_hash_mix(hash_text(world, component->label, hash), rn_component_now(component));
    hash = hash_fields(world, type, component, hash);
    if (type->graph)
        hash = hash_runs(world, (RnScript *)component, hash);
    return type->hooks->hash ? type->hooks->hash(component, hash) : hash;
}

/* Fields that are worked out from others would add nothing, and those that follow the hierarchy are slow. */
static guint64 hash_object(RnWorld *world, RnObject *object, guint64 hash) {
    for (const RnField *field = rn_object_descriptor.fields; field->about.id; field++)
        if (!field->get)
            hash =
                rn_value_hash(&world->heap, field->about.type, rn_field_read(world->object_type, field, object), hash);
    hash = rn_hash_mix(rn_hash_mix(hash, object->handle.bits), rn_object_handle(object->parent).bits);
    hash = hash_text(world, object->name->text, hash);
    for (unsigned i = 0; i < object->group_count; i++)
        hash = hash_text(world, object->groups[i]->text, hash);
    for (RnComponent *component = object->components; component; component = component->next)
        hash = hash_component(world, component, hash);
    return hash;
}

guint64 rn_world_hash(RnWorld *world) {
    /* Shared lists can make a value far larger than the memory that it takes, so the work has a bound of its own. */
    gint64 budget = world->heap.budget;
    bool exhausted = world->heap.exhausted;
    world->heap.budget = RN_DEFAULT_BUDGET;

    guint64 hash = rn_hash_mix(rn_hash_mix(0, world->random), world->time.owed);
    hash = rn_input_hash(world->input, rn_saves_hash(world, rn_services_hash(world, hash)));
    const GPtrArray *types = world->components.types, *objects = world->objects.all;
    for (unsigned i = 0; i < types->len; i++) {
        const RnComponentType *type = types->pdata[i];
        if (type->descriptor->kind == RN_DESCRIPTOR_SERVICE)
            hash = hash_fields(world, type, world, hash);
    }
    for (unsigned i = 0; i < objects->len; i++)
        hash = hash_object(world, objects->pdata[i], hash);

    world->heap.budget = budget;
    world->heap.exhausted = exhausted;
    return hash;
}
