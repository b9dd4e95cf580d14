#include "runtime/world/fields.h"

#include "runtime/schema/json.h"
#include "runtime/world/state.h"

#include <math.h>

bool rn_field_is_slots(const RnComponentType *type, const RnField *field) {
    if (type->graph && field->offset >= offsetof(RnScript, variables))
        return true;
    RnTypeKind kind = field->about.type->kind;
    return !field->about.choices && kind != RN_TYPE_BOOL && kind != RN_TYPE_COLOR;
}

RnValue rn_field_read(const RnComponentType *type, const RnField *field, void *holder) {
    const RnType *value_type = field->about.type;
    const void *place = (char *)holder + field->offset;
    if (field->get && G_UNLIKELY(type->told) && rn_component_is_dormant(holder))
        return rn_component_told(holder, field);
    if (field->get)
        return field->get(holder);
    if (rn_field_is_slots(type, field))
        return rn_value_retain(value_type, rn_value_load(place, rn_type_width(value_type)));
    if (field->about.choices)
        return RN_NUMBER(*(const int *)place);
    return RN_NUMBER(value_type->kind == RN_TYPE_BOOL ? *(const bool *)place : *(const RnColor *)place);
}

void rn_field_store(RnHeap *heap, const RnComponentType *type, const RnField *field, void *holder, RnValue value) {
    void *place = (char *)holder + field->offset;
    if (rn_field_is_slots(type, field))
        rn_value_store(heap, field->about.type, place, value);
    else if (field->about.choices)
        *(int *)place = (int)value.number;
    else if (field->about.type->kind == RN_TYPE_BOOL)
        *(bool *)place = value.number != 0;
    else
        *(RnColor *)place = rn_color_from_number(value.number);
}

void rn_field_write(RnHeap *heap, const RnComponentType *type, const RnField *field, void *holder, RnValue value) {
    if (field->set)
        field->set(holder, value);
    else
        rn_field_store(heap, type, field, holder, value);
    if (type->descriptor->kind == RN_DESCRIPTOR_COMPONENT)
        ((RnComponent *)holder)->dirty |= field->dirty_mask;
    else if (type->descriptor->kind == RN_DESCRIPTOR_OBJECT)
        ((RnObject *)holder)->dirty |= field->dirty_mask;
}

RnValue rn_parameter_from_literal(RnHeap *heap, const RnParameter *parameter, JsonNode *literal,
                                  RnObjectFinder find_object, void *context) {
    if (parameter->choices) {
        const char *choice = rn_json_as_string(literal);
        return RN_NUMBER(choice ? MAX(rn_parameter_find_choice(parameter, choice), 0) : 0);
    }
    RnValue value = rn_literal_to_value(heap, parameter->type, literal, find_object, context);
    if (parameter->type->kind == RN_TYPE_NUMBER)
        value.number = rn_parameter_fit(parameter, value.number);
    return value;
}

void rn_field_load(RnHeap *heap, const RnComponentType *type, const RnField *field, void *holder, JsonNode *literal,
                   RnObjectFinder find_object, void *context) {
    if (field->get && field->offset == 0)
        return;
    RnValue value = rn_parameter_from_literal(heap, &field->about, literal, find_object, context);
    rn_field_store(heap, type, field, holder, value);
    if (!field->about.choices)
        rn_value_release(heap, field->about.type, value);
}

void rn_list_append_string(RnHeap *heap, RnList **list, const char *string) {
    RnText *text = rn_text_from_string(heap, string);
    rn_list_append(heap, list, &rn_type_text, RN_TEXT(text));
    rn_release(heap, text);
}

bool rn_type_holds_objects(const RnType *type) {
    while (type->item)
        type = type->item;
    /* Looking inside records could take as long as they are wide, and a false alarm costs only speed. */
    return type->kind == RN_TYPE_OBJECT || type->kind == RN_TYPE_RECORD;
}

bool rn_value_is_finite(RnHeap *heap, const RnType *type, RnValue value) {
    const RnSlot *slots = value.slots;
    size_t count = 1;
    if (type->kind == RN_TYPE_LIST && value.list) {
        type = type->item;
        slots = value.list->items;
        count = rn_length(value.list);
    }
    if (type->kind != RN_TYPE_NUMBER && type->kind != RN_TYPE_VEC2)
        return true;
    rn_heap_charge(heap, count);
    for (size_t i = 0; i < count * rn_type_width(type); i++)
        if (!isfinite(slots[i].number))
            return false;
    return true;
}

double rn_parameter_fit(const RnParameter *parameter, double number) {
    if (parameter->hint == RN_HINT_INTEGER)
        number = floor(number);
    return rn_parameter_has_range(parameter) ? CLAMP(number, parameter->minimum, parameter->maximum) : number;
}

static const char *label_of(const RnParameter *parameter) {
    return parameter->label ? rn_translate(parameter->label) : parameter->id;
}

static bool accept_choice(RnWorld *world, const RnParameter *parameter, RnValue *value) {
    int index = rn_parameter_find_choice(parameter, rn_text_string(value->text));
    if (index < 0) {
        g_autofree char *choices = g_strjoinv(", ", (char **)parameter->choices);
        rn_vm_fail(world->vm, _("%s cannot be “%.60s”. Choose from %s."), label_of(parameter),
                   rn_text_string(value->text), choices);
        return false;
    }
    *value = RN_NUMBER(index);
    return true;
}

bool rn_parameter_accept(RnWorld *world, const RnParameter *parameter, bool needs_finite, RnValue *value) {
    if (parameter->choices)
        return accept_choice(world, parameter, value);
    bool is_number = parameter->type->kind == RN_TYPE_NUMBER;
    bool fits_no_range = is_number && isnan(value->number) && rn_parameter_has_range(parameter);
    if (fits_no_range || (needs_finite && !rn_value_is_finite(&world->heap, parameter->type, *value))) {
        rn_world_fail_not_finite(world, label_of(parameter));
        return false;
    }
    if (is_number)
        value->number = rn_parameter_fit(parameter, value->number);
    return true;
}

RnValue rn_parameter_publish(RnHeap *heap, const RnParameter *parameter, RnValue value) {
    return parameter->choices ? RN_TEXT(rn_text_from_string(heap, parameter->choices[(int)value.number])) : value;
}

RnValue rn_parameter_default(RnHeap *heap, const RnParameter *parameter) {
    g_autoptr(JsonNode) literal = rn_literal_default(parameter);
    return rn_parameter_from_literal(heap, parameter, literal, NULL, NULL);
}
