#include "runtime/world/reach.h"

#include "runtime/net/owners.h"
#include "runtime/world/field-path.h"
#include "runtime/world/state.h"

static void make_local(RnObject *object) {
    if (object->is_local || object->global)
        return;
    object->is_local = true;
    RN_FOR_EACH (link, &object->children)
        make_local(RN_CONTAINER(link, RnObject, sibling));
}

/* Its UI Element may have yet to be attached. */
static bool is_in_interface(const RnObject *object) {
    while (object && !rn_object_get(object, &rn_ui_element_component))
        object = object->parent;
    return object != NULL;
}

void rn_component_claim_locality(const RnComponent *component) {
    RnObject *object = component->object;
    /* The guests have been told what an object is that has started, and a guest goes by that. */
    if (object->world->is_guest || (object->started && object->world->is_in_room))
        return;
    if (component->type->graph ? is_in_interface(object) : !rn_object_get(object, &rn_network_owner_component))
        make_local(object);
}

bool rn_component_is_dormant(const RnComponent *component) {
    const RnComponentType *type = component->type;
    if (!component->object->world->is_guest)
        return false;
    return type->graph ? !type->graph->is_local
                       : !component->object->is_local && type->descriptor->reach == RN_REACH_USUAL;
}

bool rn_world_acts_locally(const RnWorld *world) {
    return world->current.script && world->current.script->graph->is_local;
}

static bool is_shared(const RnComponentType *type, const void *holder) {
    switch (type->descriptor->kind) {
    case RN_DESCRIPTOR_SERVICE:
        return type->descriptor->reach == RN_REACH_SHARED;
    case RN_DESCRIPTOR_OBJECT:
        return !((const RnObject *)holder)->is_local;
    default:
        return type->graph ? !type->graph->is_local : !((const RnComponent *)holder)->object->is_local;
    }
}

bool rn_world_may_change(RnWorld *world, const RnComponentType *type, const void *holder) {
    if (!world->is_in_room || !rn_world_acts_locally(world) || !is_shared(type, holder))
        return true;
    rn_world_report(world, RN_PROBLEM_NOT_LOCAL,
                    _("A local graph cannot change what the players share. Call a network action instead."));
    return false;
}

bool rn_world_may_call(const RnComponentType *type, const RnMember *member, const void *holder, const RnCall *call) {
    RnWorld *world = call->context;
    if (member->kind != RN_MEMBER_ACTION || member->flags & (RN_MEMBER_HARMLESS | RN_MEMBER_UPDATES))
        return true;
    if (!rn_world_may_change(world, type, holder))
        return false;
    /* A service acts on the object that it is given first, or on the field of that which it is given next. */
    const RnParameter *first = type->descriptor->kind == RN_DESCRIPTOR_SERVICE ? member->parameters : NULL;
    if (!first || !first->id || first->type->kind != RN_TYPE_OBJECT)
        return true;
    RnObject *object = rn_world_find_object(world, call->args[0].object);
    RnFieldPlace place;
    if (rn_hint_is_field(first[1].hint) &&
        rn_field_place_find(world, object, rn_text_string(call->args[1].text), &place))
        return rn_world_may_change(world, place.type, place.holder);
    return !object || rn_world_may_change(world, world->object_type, object);
}

static void reset_variables(RnWorld *world, RnComponent *script) {
    RnComponentType *type = script->type;
    for (const RnField *field = type->descriptor->fields; field->about.id; field++) {
        RnValue value = rn_field_read(type, field, type->defaults->bytes);
        rn_field_write(&world->heap, type, field, script, value);
        rn_value_release(&world->heap, field->about.type, value);
    }
}

void rn_world_set_guest(RnWorld *world, bool is_guest) {
    const GPtrArray *all = world->objects.all;
    if (world->is_guest == is_guest)
        return;
    world->is_guest = is_guest;
    for (unsigned i = 0; i < all->len; i++) {
        RnObject *object = all->pdata[i];
        for (RnComponent *component = object->components; component; component = component->next)
            if (rn_component_is_dormant(component))
                rn_component_stop(component);
        for (RnScript *script = object->scripts; object->global && !is_guest && script; script = script->next)
            if (!script->graph->is_local)
                reset_variables(world, &script->base);
    }
}

/* What the host has told */

static RnValue *find_told(const RnComponent *component) {
    return component->type->told ? g_hash_table_lookup(component->type->told, component) : NULL;
}

void rn_component_tell(RnComponent *component, const RnField *field, RnValue value) {
    RnComponentType *type = component->type;
    const RnField *fields = type->descriptor->fields, *end = fields;
    RnValue *told = find_told(component);
    if (!told) {
        while (end->about.id)
            end++;
        told = g_new0(RnValue, end - fields);
        if (!type->told)
            type->told = g_hash_table_new_full(NULL, NULL, NULL, g_free);
        g_hash_table_insert(type->told, component, told);
    }
    rn_value_store(rn_component_heap(component), rn_field_type(field), told[field - fields].slots, value);
}

RnValue rn_component_told(const RnComponent *component, const RnField *field) {
    const RnValue *told = find_told(component);
    return told ? rn_value_retain(rn_field_type(field), told[field - component->type->descriptor->fields])
                : (RnValue){0};
}

void rn_component_forget_told(RnWorld *world, const RnComponent *component) {
    const RnValue *told = find_told(component);
    if (!told)
        return;
    for (const RnField *field = component->type->descriptor->fields; field->about.id; field++)
        rn_value_release(&world->heap, rn_field_type(field), *told++);
    g_hash_table_remove(component->type->told, component);
}
