/* Turning literals into the VM's values. */
#include "runtime/schema/json.h"
#include "runtime/schema/literal.h"

typedef struct {
    RnHeap *heap;
    RnObjectFinder find_object;
    void *context;
} Maker;

static RnValue make_value(const Maker *maker, const RnType *type, JsonNode *literal);

static double number_of(JsonNode *literal) {
    return rn_json_is_number(literal) ? json_node_get_double(literal) : 0;
}

static void fill(const Maker *maker, const RnType *type, RnSlot *slots, JsonNode *literal) {
    RnValue value = make_value(maker, type, literal);
    rn_value_store(maker->heap, type, slots, value);
    rn_value_release(maker->heap, type, value);
}

static RnList *make_list(const Maker *maker, const RnType *item, JsonArray *array) {
    size_t length = array ? json_array_get_length(array) : 0;
    RnList *list = length > 0 ? rn_list_new(maker->heap, item, length) : NULL;
    for (size_t i = 0; list && i < length; i++)
        fill(maker, item, &list->items[i * rn_type_width(item)], json_array_get_element(array, (unsigned)i));
    return list;
}

static RnMap *make_map(const Maker *maker, const RnType *item, JsonObject *object) {
    RnMap *map = NULL;
    for (RnJsonMember member = rn_json_members(object); rn_json_next(&member);) {
        RnText *key = rn_text_from_string(maker->heap, member.key);
        RnSlot *slots = rn_map_entry(maker->heap, &map, item, key);
        if (slots)
            fill(maker, item, slots, member.value);
        rn_release(maker->heap, key);
    }
    return map;
}

static RnRecord *make_record(const Maker *maker, const RnType *type, JsonObject *object) {
    RnRecord *record = NULL;
    for (RnJsonMember member = rn_json_members(object); rn_json_next(&member);) {
        int index = rn_type_find_member(type, member.key);
        RnSlot *slots = index >= 0 ? rn_record_own(maker->heap, &record, type) : NULL;
        if (slots)
            fill(maker, type->members[index].type, slots + rn_record_slot(type, (uint32_t)index), member.value);
    }
    return record;
}

static RnValue make_value(const Maker *maker, const RnType *type, JsonNode *literal) {
    const char *text = rn_json_as_string(literal);
    JsonArray *array = rn_json_as_array(literal);
    RnValue value = {0};
    RnColor color;
    switch (type->kind) {
    case RN_TYPE_BOOL:
        value.number = rn_json_is_bool(literal) && json_node_get_boolean(literal);
        break;
    case RN_TYPE_NUMBER:
        value.number = number_of(literal);
        break;
    case RN_TYPE_COLOR:
        value.number = text && rn_color_parse(text, &color) ? color : 0;
        break;
    case RN_TYPE_OBJECT:
        value.object = text && maker->find_object ? maker->find_object(maker->context, text) : RN_NONE;
        break;
    case RN_TYPE_ENUM:
        value.number = text ? MAX(rn_type_find_member(type, text), 0) : 0;
        break;
    case RN_TYPE_VEC2:
        for (unsigned i = 0; array && i < MIN(json_array_get_length(array), 2); i++)
            value.slots[i].number = number_of(json_array_get_element(array, i));
        break;
    case RN_TYPE_TEXT:
        value.text = rn_text_from_string(maker->heap, text);
        break;
    case RN_TYPE_LIST:
        value.list = make_list(maker, type->item, array);
        break;
    case RN_TYPE_MAP:
        value.map = make_map(maker, type->item, rn_json_as_object(literal));
        break;
    case RN_TYPE_RECORD:
        value.record = make_record(maker, type, rn_json_as_object(literal));
        break;
    case RN_TYPE_ANY:
        break;
    }
    return value;
}

RnValue rn_literal_to_value(RnHeap *heap, const RnType *type, JsonNode *literal, RnObjectFinder find_object,
                            void *context) {
    return make_value(&(Maker){heap, find_object, context}, type, literal);
}
