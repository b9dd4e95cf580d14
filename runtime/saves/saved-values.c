#include "runtime/saves/saved-values.h"

#include "runtime/schema/i18n.h"
#include "runtime/schema/json.h"
#include "runtime/schema/literal.h"
#include "runtime/schema/maxima.h"

#include <math.h>

enum {
    DEEPEST = RN_MAX_NESTING / 2, /* Leaves room for the slot, and for a playtest's manifest, around it. */
    LEAST_BYTES = 8,              /* That any value counts towards the limit. */
};

typedef struct {
    gint64 room; /* Shared lists can spell out to far more than the memory that they take. */
    bool is_too_deep, is_not_finite;
} Writer;

static JsonNode *write_value(Writer *writer, const RnType *type, RnValue value, unsigned depth);

static JsonNode *write_number(Writer *writer, double number) {
    writer->is_not_finite |= !isfinite(number);
    return rn_json_new_number(number);
}

static JsonNode *write_list(Writer *writer, const RnType *item, const RnList *list, unsigned depth) {
    JsonArray *items = json_array_new();
    for (uint32_t i = 0; i < rn_length(list) && writer->room >= 0; i++)
        json_array_add_element(items, write_value(writer, item, rn_list_get(list, i), depth));
    return rn_json_new_array(items);
}

static JsonNode *write_members(Writer *writer, const RnType *type, RnValue value, unsigned depth) {
    JsonObject *members = json_object_new();
    for (uint32_t i = 0; i < type->member_count && writer->room >= 0; i++)
        json_object_set_member(members, type->members[i].name,
                               write_value(writer, type->members[i].type, rn_record_get(value.record, type, i), depth));
    RnText *key;
    RnValue item;
    for (uint32_t cursor = 0; type->item && writer->room >= 0 && rn_map_next(value.map, &cursor, &key, &item);) {
        writer->room -= rn_text_byte_count(key);
        json_object_set_member(members, rn_text_string(key), write_value(writer, type->item, item, depth));
    }
    return rn_json_new_object(members);
}

static JsonNode *write_value(Writer *writer, const RnType *type, RnValue value, unsigned depth) {
    writer->room -= LEAST_BYTES + (type->kind == RN_TYPE_TEXT ? rn_text_byte_count(value.text) : 0);
    writer->is_too_deep |= depth > DEEPEST;
    switch (writer->room >= 0 ? type->kind : RN_TYPE_ANY) {
    case RN_TYPE_BOOL:
        return rn_json_new_bool(value.number != 0);
    case RN_TYPE_NUMBER:
        return write_number(writer, value.number);
    case RN_TYPE_COLOR: {
        g_autofree char *color = rn_color_to_string(rn_color_from_number(value.number));
        return rn_json_new_string(color);
    }
    case RN_TYPE_ENUM:
        return rn_json_new_string(
            value.number >= 0 && value.number < type->member_count ? type->members[(uint32_t)value.number].name : "");
    case RN_TYPE_VEC2: {
        JsonArray *pair = json_array_sized_new(2);
        json_array_add_element(pair, write_number(writer, value.vec2.x));
        json_array_add_element(pair, write_number(writer, value.vec2.y));
        return rn_json_new_array(pair);
    }
    case RN_TYPE_TEXT:
        return rn_json_new_string(rn_text_string(value.text));
    case RN_TYPE_LIST:
        return write_list(writer, type->item, value.list, depth + 1);
    case RN_TYPE_MAP:
    case RN_TYPE_RECORD:
        return write_members(writer, type, value, depth + 1);
    default:
        return json_node_new(JSON_NODE_NULL);
    }
}

JsonNode *rn_value_to_saved(RnCall *call, const RnType *type, RnValue value) {
    Writer writer = {RN_MAX_SAVE_BYTES};
    g_autoptr(JsonNode) saved = write_value(&writer, type, value, 0);
    call->heap->budget -= RN_MAX_SAVE_BYTES - MAX(writer.room, 0);
    if (writer.room < 0)
        rn_vm_fail(call->vm, _("The limit of %d MiB of save data has been reached."), RN_MAX_SAVE_BYTES >> 20);
    else if (writer.is_too_deep)
        rn_vm_fail(call->vm, _("This is past the nesting limit of %d."), DEEPEST);
    else if (writer.is_not_finite)
        rn_vm_fail(call->vm, _("A number that is not finite cannot be saved."));
    else
        return g_steal_pointer(&saved);
    return NULL;
}

/* Reading */

static bool fits(const RnType *type, JsonNode *saved) {
    const char *text = rn_json_as_string(saved);
    JsonArray *items = rn_json_as_array(saved);
    RnColor color;
    switch (type->kind) {
    case RN_TYPE_BOOL:
        return rn_json_is_bool(saved);
    case RN_TYPE_NUMBER:
        return rn_json_is_number(saved);
    case RN_TYPE_COLOR:
        return text && rn_color_parse(text, &color);
    case RN_TYPE_ENUM:
        return text && rn_type_find_member(type, text) >= 0;
    case RN_TYPE_VEC2:
        return items && json_array_get_length(items) == 2;
    case RN_TYPE_TEXT:
        return text;
    case RN_TYPE_LIST:
        return items;
    case RN_TYPE_MAP:
    case RN_TYPE_RECORD:
        return rn_json_as_object(saved);
    default:
        return false;
    }
}

RnValue rn_value_from_saved(RnHeap *heap, const RnType *type, JsonNode *saved, RnValue fallback) {
    if (!fits(type, saved))
        return rn_value_retain(type, fallback);
    if (type->kind != RN_TYPE_RECORD)
        return rn_literal_to_value(heap, type, saved, NULL, NULL);
    RnRecord *record = NULL;
    RnSlot *slots = rn_record_own(heap, &record, type);
    for (uint32_t i = 0; slots && i < type->member_count; i++) {
        const RnTypeMember *member = &type->members[i];
        RnValue part =
            rn_value_from_saved(heap, member->type, json_object_get_member(json_node_get_object(saved), member->name),
                                rn_record_get(fallback.record, type, i));
        rn_value_store(heap, member->type, slots + rn_record_slot(type, i), part);
        rn_value_release(heap, member->type, part);
    }
    return (RnValue){.record = record};
}
