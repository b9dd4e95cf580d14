#include "runtime/library/family.h"

/* Looking a key up hashes or compares its bytes. */
static RnText *take_key(RnCall *call, RnText *key) {
    rn_heap_charge(call->heap, rn_text_byte_count(key) / sizeof(RnSlot));
    return key;
}

static void set_entry(RnCall *call, RnMap **place, const RnType *item, RnText *key, RnValue value) {
    RnSlot *slots = rn_map_entry(call->heap, place, item, take_key(call, key));
    if (slots)
        rn_value_store(call->heap, item, slots, value);
}

static void map_has(RnCall *call) {
    call->results[0].number = rn_map_find(call->args[0].map, take_key(call, call->args[1].text)) != NULL;
}

static void map_get(RnCall *call) {
    const RnType *item = rn_item_type(call);
    const RnSlot *slots = rn_map_find(call->args[0].map, take_key(call, call->args[1].text));
    call->results[0] = rn_value_retain(item, slots ? rn_value_load(slots, rn_type_width(item)) : call->args[2]);
}

static RnList *list_entries(RnCall *call, const RnMap *map, bool keys) {
    const RnType *type = keys ? &rn_type_text : rn_item_type(call);
    RnList *list = rn_spend(call, rn_length(map)) ? rn_list_new(call->heap, type, rn_length(map)) : NULL;
    RnValue key = {0}, value;
    for (uint32_t i = 0, cursor = 0; list && rn_map_next(map, &cursor, &key.text, &value); i++)
        rn_value_store(call->heap, type, rn_list_slots(list, i), keys ? key : value);
    return list;
}

static void map_keys(RnCall *call) {
    call->results[0].list = list_entries(call, call->args[0].map, true);
}

static void map_values(RnCall *call) {
    call->results[0].list = list_entries(call, call->args[0].map, false);
}

static bool find_value(RnCall *call, RnText **key) {
    RnValue value;
    for (uint32_t cursor = 0; rn_spend(call, 1) && rn_map_next(call->args[0].map, &cursor, key, &value);)
        if (rn_value_equal(call->heap, rn_item_type(call), value, call->args[1]))
            return true;
    return false;
}

static void map_has_value(RnCall *call) {
    call->results[0].number = find_value(call, &(RnText *){NULL});
}

static void map_key_of(RnCall *call) {
    RnText *key;
    call->results[0].text = find_value(call, &key) ? rn_retain(key) : NULL;
}

static void map_keys_by_value(RnCall *call) {
    RnList *keys = list_entries(call, call->args[0].map, true), *values = list_entries(call, call->args[0].map, false);
    if (keys && values)
        call->results[0].list = rn_sort_list(call, keys, values, rn_item_type(call), -1, call->args[1].number != 0);
    rn_release(call->heap, keys);
    rn_release(call->heap, values);
}

static void map_from_lists(RnCall *call) {
    const RnList *keys = call->args[0].list, *values = call->args[1].list;
    if (rn_length(keys) != rn_length(values)) {
        rn_vm_fail(call->vm, _("Each key needs one value, but the lists have the lengths %u and %u."), rn_length(keys),
                   rn_length(values));
        return;
    }
    for (size_t i = 0; i < rn_length(keys) && rn_spend(call, 4); i++)
        set_entry(call, &call->results[0].map, call->import->parameters.types[1]->item, keys->items[i].text,
                  rn_list_get(values, i));
}

static void map_set(RnCall *call) {
    set_entry(call, &call->place->map, rn_item_type(call), call->args[1].text, call->args[2]);
}

static void map_set_all(RnCall *call) {
    RnText *key;
    RnValue value;
    for (uint32_t cursor = 0; rn_spend(call, 4) && rn_map_next(call->args[1].map, &cursor, &key, &value);)
        set_entry(call, &call->place->map, rn_item_type(call), key, value);
}

static void map_increase(RnCall *call) {
    RnSlot *slot = rn_map_entry(call->heap, &call->place->map, &rn_type_number, take_key(call, call->args[1].text));
    if (slot)
        call->results[0].number = slot->number += call->args[2].number;
}

static void map_remove(RnCall *call) {
    call->results[0].number = rn_map_remove(call->heap, &call->place->map, take_key(call, call->args[1].text));
}

#define MAP TYPED(RN_MAP_OF(&rn_type_any), "map", N_("Map"))
#define KEY TEXT("key", N_("Key"))
#define ITEM ANY("value", N_("Value"))
#define GIVES_KEYS GIVES(RN_LIST_OF(&rn_type_text))

static const RnMember members[] = {
    VALUE("length", rn_give_length, PROPERTY, N_("Map Size"), N_("How many keys a map has."), TAKES(MAP),
          GIVES(&rn_type_number), .keywords = "count"),
    CONDITION("isEmpty", rn_give_is_empty, METHOD, N_("Is Map Empty"), N_("Whether a map has no keys."), TAKES(MAP)),
    CONDITION("has", map_has, METHOD, N_("Has Key"), N_("Whether a map has this key."), TAKES(MAP, KEY),
              .keywords = "contains"),
    CONDITION("hasValue", map_has_value, METHOD, N_("Has Value"), N_("Whether any key has this value."),
              TAKES(MAP, ITEM), .keywords = "contains"),
    VALUE("get", map_get, METHOD, N_("Value or Fallback"), N_("A key’s value, or the fallback if the key is missing."),
          TAKES(MAP, KEY, ANY("fallback", N_("Fallback"))), .results = RN_PARAMETERS(ITEM),
          .keywords = "lookup default"),
    VALUE("keyOf", map_key_of, METHOD, N_("Key Of"), N_("The first key that has this value, or an empty text."),
          TAKES(MAP, ITEM), .results = RN_PARAMETERS(KEY), .keywords = "find"),
    VALUE("keys", map_keys, METHOD, N_("Keys"), N_("The keys, in the order in which they were first set."), TAKES(MAP),
          GIVES_KEYS),
    VALUE("values", map_values, METHOD, N_("Values"), N_("The values, in the order of their keys."), TAKES(MAP),
          GIVES(RN_LIST_OF(&rn_type_any))),
    VALUE("keysByValue", map_keys_by_value, METHOD, N_("Keys by Value"), N_("The keys, sorted by their values."),
          TAKES(MAP, BOOL("descending", N_("Largest First"))), GIVES_KEYS, .keywords = "rank leaderboard"),
    VALUE("fromLists", map_from_lists, QUALIFIED, N_("Map from Lists"),
          N_("A map that gives each key the value at the same index."),
          TAKES(TYPED(RN_LIST_OF(&rn_type_text), "keys", N_("Keys")),
                TYPED(RN_LIST_OF(&rn_type_any), "values", N_("Values"))),
          GIVES(RN_MAP_OF(&rn_type_any)), .keywords = "zip"),
    UPDATE("set", map_set, N_("Set Key"), N_("Gives a key a value, adding the key if it is new."),
           TAKES(MAP, KEY, ITEM), .keywords = "put add"),
    UPDATE("setAll", map_set_all, N_("Set All Keys"), N_("Sets every key that another map has to its value there."),
           TAKES(MAP, TYPED(RN_MAP_OF(&rn_type_any), "other", N_("Other"))), .keywords = "merge"),
    UPDATE("increase", map_increase, N_("Increase Key"), N_("Adds to a key’s number, which starts at 0."),
           TAKES(TYPED(RN_MAP_OF(&rn_type_number), "map", N_("Map")), KEY,
                 NUMBER("amount", N_("Amount"), .default_number = 1)),
           .results = RN_PARAMETERS(NUMBER("total", N_("Total"))), .keywords = "tally inventory"),
    UPDATE("remove", map_remove, N_("Remove Key"), N_("Takes out a key and its value, if it is there."),
           TAKES(MAP, KEY), .results = RN_PARAMETERS(BOOL("removed", N_("Removed"))), .keywords = "delete"),
    UPDATE("clear", rn_clear_place, N_("Clear Map"), N_("Takes out every key."), TAKES(MAP), .keywords = "empty"),
    {0},
};

const RnDescriptor rn_map_library = {
    .id = "Map",
    .label = N_("Maps"),
    .help = N_("Values that are looked up by a text, their key."),
    .category = N_("Collections"),
    .kind = RN_DESCRIPTOR_SERVICE,
    .members = members,
};
