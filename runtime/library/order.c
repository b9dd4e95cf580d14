/* The order of values, and sorting by it. */
#include "runtime/library/family.h"

#include <string.h>

bool rn_type_is_ordered(const RnType *type) {
    for (uint32_t i = 0; type->kind == RN_TYPE_RECORD && i < type->member_count; i++)
        if (!rn_type_is_ordered(type->members[i].type))
            return false;
    if (type->kind == RN_TYPE_LIST)
        return rn_type_is_ordered(type->item);
    return type->kind != RN_TYPE_OBJECT && type->kind != RN_TYPE_MAP;
}

/* NaN comes last, so that the order is total. */
static int compare_numbers(double a, double b) {
    return isnan(a) || isnan(b) ? !!isnan(a) - !!isnan(b) : (a > b) - (a < b);
}

/* By Unicode number, where letter case counts only between texts that are otherwise the same. */
static int compare_texts(RnCall *call, const char *a, const char *b) {
    int by_case = 0, order = 0;
    size_t count = 0;
    for (; order == 0 && (*a || *b); a = g_utf8_next_char(a), b = g_utf8_next_char(b), count++) {
        gunichar first = g_utf8_get_char(a), second = g_utf8_get_char(b);
        order = compare_numbers(g_unichar_tolower(first), g_unichar_tolower(second));
        by_case = by_case != 0 ? by_case : compare_numbers(first, second);
    }
    rn_spend(call, count);
    return order != 0 ? order : by_case;
}

static int compare_lists(RnCall *call, const RnType *item, const RnList *a, const RnList *b) {
    int order = 0;
    for (size_t i = 0; order == 0 && i < MIN(rn_length(a), rn_length(b)) && call->heap->budget >= 0; i++)
        order = rn_compare_values(call, item, rn_list_get(a, i), rn_list_get(b, i));
    return order != 0 ? order : compare_numbers(rn_length(a), rn_length(b));
}

int rn_compare_values(RnCall *call, const RnType *type, RnValue a, RnValue b) {
    int order = 0;
    if (!rn_spend(call, 1))
        return 0;
    switch (type->kind) {
    case RN_TYPE_TEXT:
        return compare_texts(call, rn_text_string(a.text), rn_text_string(b.text));
    case RN_TYPE_LIST:
        return compare_lists(call, type->item, a.list, b.list);
    case RN_TYPE_RECORD:
        for (uint32_t i = 0; order == 0 && i < type->member_count && rn_spend(call, i / 4); i++)
            order = rn_compare_values(call, type->members[i].type, rn_record_get(a.record, type, i),
                                      rn_record_get(b.record, type, i));
        return order;
    case RN_TYPE_VEC2:
        order = compare_numbers(a.vec2.x, b.vec2.x);
        return order != 0 ? order : compare_numbers(a.vec2.y, b.vec2.y);
    default:
        return compare_numbers(a.number, b.number);
    }
}

typedef struct {
    RnValue key;
    size_t index;
} Entry;

typedef struct {
    RnCall *call;
    const RnType *type;
    int direction;
} Order;

static int compare_entries(const void *a, const void *b, void *context) {
    const Order *order = context;
    return order->direction *
           rn_compare_values(order->call, order->type, ((const Entry *)a)->key, ((const Entry *)b)->key);
}

RnList *rn_sort_list(RnCall *call, const RnList *list, const RnList *keys, const RnType *key_type, int member,
                     bool descending) {
    size_t length = rn_length(list);
    Order order = {call, member < 0 ? key_type : key_type->members[member].type, descending ? -1 : 1};
    if (!rn_type_is_ordered(order.type)) {
        rn_vm_fail(call->vm, _("Values of the type %s have no order. Use Sort by Keys, with a number for each item."),
                   RN_TYPE_NAME(order.type));
        return NULL;
    }
    /* GLib's sort cannot be stopped, so one that the budget cannot cover is not started. */
    int64_t least_cost = (int64_t)(length * g_bit_storage(length) / 2);
    if (least_cost > call->heap->budget) {
        call->heap->budget -= least_cost;
        return NULL;
    }

    g_autoptr(GArray) entries = g_array_sized_new(FALSE, FALSE, sizeof(Entry), (unsigned)length);
    for (size_t i = 0; i < length && rn_spend(call, member < 0 ? 1 : key_type->member_count / 4); i++) {
        RnValue key = rn_list_get(keys, i);
        Entry entry = {member < 0 ? key : rn_record_get(key.record, key_type, (uint32_t)member), i};
        g_array_append_val(entries, entry);
    }
    g_array_sort_with_data(entries, compare_entries, &order);

    /* A copy holds the same references, so its slots can be rearranged without counting them again. */
    RnList *sorted = entries->len == length ? rn_list_slice(call->heap, list, 0, length) : NULL;
    for (size_t i = 0; sorted && i < length; i++) {
        RnValue item = rn_list_get(list, g_array_index(entries, Entry, i).index);
        memcpy(rn_list_slots(sorted, i), item.slots, sorted->ref.width * sizeof(RnSlot));
    }
    return sorted;
}
