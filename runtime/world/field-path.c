#include "runtime/world/field-path.h"

#include "runtime/world/state.h"

enum {
    LONGEST_OWNER = 255
};

static RnComponent *find_labelled(const RnObject *object, const RnComponentType *type, const char *label) {
    RnComponent *component = object ? object->components : NULL;
    while (component && (component->type != type || strcmp(rn_text_string(component->label), label) != 0))
        component = component->next;
    return component;
}

/* It cuts `owner` off at its label. */
static void find_owner(RnFieldPlace *place, RnObject *object, char *owner) {
    RnWorld *world = place->world;
    const RnObject *global = g_hash_table_lookup(world->scene.globals, owner);
    if (global && global->scripts) {
        place->holder = &global->scripts->base;
        place->type = global->scripts->base.type;
        return;
    }
    char *mark = strchr(owner, '#');
    if (mark)
        *mark = '\0';
    place->type = g_hash_table_lookup(world->components.by_id, owner);
    if (place->type && place->type->descriptor->kind == RN_DESCRIPTOR_COMPONENT)
        place->holder = find_labelled(object, place->type, mark ? mark + 1 : "");
    else if (place->type && !mark)
        place->holder = place->type == world->object_type ? (void *)object : world;
}

bool rn_field_place_find(RnWorld *world, RnObject *object, const char *path, RnFieldPlace *place) {
    const char *dot = strchr(path, '.');
    *place = dot ? (RnFieldPlace){world} : (RnFieldPlace){world, world->object_type, .holder = object};
    if (dot && dot - path <= LONGEST_OWNER) {
        char owner[LONGEST_OWNER + 1];
        g_strlcpy(owner, path, dot - path + 1);
        find_owner(place, object, owner);
    }
    place->field = place->holder ? rn_descriptor_find_field(place->type->descriptor, dot ? dot + 1 : path) : NULL;
    return place->field && !place->field->sealed;
}

RnValue rn_field_place_read(const RnFieldPlace *place) {
    return rn_parameter_publish(&place->world->heap, &place->field->about,
                                rn_field_read(place->type, place->field, place->holder));
}

bool rn_field_place_write(const RnFieldPlace *place, RnValue value) {
    const RnParameter *about = &place->field->about;
    RnWorld *world = place->world;
    if (!rn_field_is_writable(place->field) || !rn_value_is_finite(&world->heap, about->type, value))
        return false;
    if (place->type->descriptor->kind == RN_DESCRIPTOR_COMPONENT && rn_component_is_dormant(place->holder))
        return false;
    if (about->choices)
        value = RN_NUMBER(rn_parameter_find_choice(about, rn_text_string(value.text)));
    else if (about->type->kind == RN_TYPE_NUMBER)
        value.number = rn_parameter_fit(about, value.number);
    if (about->choices && value.number < 0)
        return false;
    rn_field_write(&world->heap, place->type, place->field, place->holder, value);
    if (world->spatial && place->type == world->object_type)
        rn_spatial_suspect(world->spatial, place->holder);
    return true;
}
