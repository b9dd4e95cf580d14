#include "runtime/interface/settings.h"

#include "runtime/saves/saves.h"
#include "runtime/schema/json.h"
#include "runtime/world/field-path.h"
#include "runtime/world/state.h"

static JsonNode *to_json(const RnType *type, RnValue value) {
    return type->kind == RN_TYPE_NUMBER ? rn_json_new_number(value.number)
           : type->kind == RN_TYPE_BOOL ? rn_json_new_bool(value.number != 0)
                                        : rn_json_new_string(rn_text_string(value.text));
}

/* Gives an owned value. Returns false if `saved`, which may be NULL, is of another type. */
static bool from_json(RnWorld *world, const RnType *type, JsonNode *saved, RnValue *value) {
    if (type->kind == RN_TYPE_NUMBER && rn_json_is_number(saved))
        *value = RN_NUMBER(json_node_get_double(saved));
    else if (type->kind == RN_TYPE_BOOL && rn_json_is_bool(saved))
        *value = RN_BOOL(json_node_get_boolean(saved));
    else if (type->kind == RN_TYPE_TEXT && rn_json_as_string(saved))
        *value = RN_TEXT(rn_text_from_string(&world->heap, rn_json_as_string(saved)));
    else
        return false;
    return true;
}

static bool find_field(const RnComponent *widget, const char *path, const RnType *type, RnFieldPlace *place) {
    if (!rn_field_place_find(widget->object->world, widget->object, path, place))
        rn_component_warn(widget, _("There is no field “%.100s”."), path);
    else if (place->field->about.type->kind != type->kind)
        rn_component_warn(widget, _("“%s” is of the type %s, and this takes a field of the type %s."), path,
                          RN_TYPE_NAME(place->field->about.type), RN_TYPE_NAME(type));
    else
        return true;
    return false;
}

bool rn_setting_get(const RnComponent *widget, const RnText *setting, const RnType *type, RnValue *value) {
    RnWorld *world = widget->object->world;
    const char *path = rn_text_string(setting);
    RnFieldPlace place;
    if (!strchr(path, '.'))
        return *path && from_json(world, type, rn_saves_get(world->saves, RN_FIRST_SLOT, path), value);
    if (!find_field(widget, path, type, &place))
        return false;
    *value = rn_field_place_read(&place);
    /* A graph's variable can hold what no widget may. */
    return rn_value_is_finite(&world->heap, type, *value);
}

void rn_setting_put(const RnComponent *widget, const RnText *setting, const RnType *type, RnValue value) {
    RnWorld *world = widget->object->world;
    const char *path = rn_text_string(setting);
    RnFieldPlace place;
    if (!*path)
        return;
    if (!strchr(path, '.')) {
        if (!rn_saves_put(world->saves, RN_FIRST_SLOT, path, to_json(type, value)))
            rn_component_warn(widget, _("The save data is full, so “%.100s” is not kept."), path);
        return;
    }
    if (!find_field(widget, path, type, &place))
        return;
    if (!rn_field_place_write(&place, value))
        rn_component_warn(widget, _("“%.100s” cannot be given that value."), path);
    else if (place.holder == world || (place.type->graph && ((RnComponent *)place.holder)->object->global))
        rn_saves_set_setting(world->saves, path, to_json(type, value));
}

void rn_setting_keep(RnWorld *world, const char *service, const RnParameter *about, double value) {
    g_autofree char *path = g_strconcat(service, ".", about->id, NULL);
    rn_saves_set_setting(world->saves, path,
                         about->choices ? rn_json_new_string(about->choices[(int)value])
                                        : to_json(about->type, RN_NUMBER(value)));
}

double rn_setting_recall(RnWorld *world, const char *service, const RnParameter *about) {
    g_autofree char *path = g_strconcat(service, ".", about->id, NULL);
    JsonNode *saved = rn_saves_get_setting(world->saves, path);
    RnValue value;
    if (about->choices)
        return rn_parameter_from_literal(&world->heap, about, saved, NULL, NULL).number;
    return from_json(world, about->type, saved, &value) ? rn_parameter_fit(about, value.number) : about->default_number;
}

static void restore(RnWorld *world, const char *owner, const RnDescriptor *descriptor) {
    for (const RnField *field = descriptor->fields; field && field->about.id; field++) {
        const RnType *type = field->about.type;
        g_autofree char *path = g_strconcat(owner, ".", field->about.id, NULL);
        RnFieldPlace place;
        RnValue value;
        /* A service's text, such as the language, may name what the game no longer has. It knows what to do then. */
        if ((descriptor->kind == RN_DESCRIPTOR_SERVICE && type->kind == RN_TYPE_TEXT) ||
            !from_json(world, type, rn_saves_get_setting(world->saves, path), &value))
            continue;
        if (rn_field_place_find(world, NULL, path, &place) && place.field == field)
            rn_field_place_write(&place, value);
        rn_value_release(&world->heap, type, value);
    }
}

void rn_settings_restore(RnWorld *world) {
    for (const RnDescriptor *const *each = world->catalog->descriptors; *each; each++)
        if ((*each)->kind == RN_DESCRIPTOR_SERVICE)
            restore(world, (*each)->id, *each);
    for (unsigned i = 0; i < world->objects.global_count; i++) {
        const RnObject *global = world->objects.all->pdata[i];
        restore(world, rn_object_name(global), global->scripts->base.type->descriptor);
    }
}
