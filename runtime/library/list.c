#include "runtime/library/family.h"

/* Takes `list`. A run that is failing leaves the place as it was. */
static void replace_place(RnCall *call, RnList *list) {
    if (!list || !rn_spend(call, 0)) {
        rn_release(call->heap, list);
        return;
    }
    rn_release(call->heap, call->place->list);
    call->place->list = list;
}

static bool is_item(RnCall *call, const RnList *list, size_t index, RnValue value) {
    return rn_value_equal(call->heap, rn_item_type(call), rn_list_get(list, index), value);
}

/* Gives -1 if no item from `start` on equals the value. */
static double find_item(RnCall *call, const RnList *list, size_t start, RnValue value) {
    for (size_t i = start; i < rn_length(list) && rn_spend(call, 1); i++)
        if (is_item(call, list, i, value))
            return (double)i;
    return -1;
}

static bool give_item(RnCall *call, const RnList *list, double position) {
    size_t index;
    if (!rn_take_index(call, position, rn_length(list), &index))
        return false;
    call->results[0] = rn_value_retain(rn_item_type(call), rn_list_get(list, index));
    return true;
}

static void insert_all(RnCall *call, RnList **place, size_t index, const RnList *items) {
    const RnType *item = rn_item_type(call);
    if (rn_length(items) == 0 || !rn_list_insert(call->heap, place, item, index, rn_length(items)))
        return;
    for (size_t i = 0; i < rn_length(items); i++)
        rn_value_store(call->heap, item, rn_list_slots(*place, index + i), rn_list_get(items, i));
}

static void swap_items(RnList *list, size_t a, size_t b) {
    for (size_t i = 0; i < list->ref.width; i++) {
        RnSlot slot = rn_list_slots(list, a)[i];
        rn_list_slots(list, a)[i] = rn_list_slots(list, b)[i];
        rn_list_slots(list, b)[i] = slot;
    }
}

static void reverse(RnCall *call, RnList **place) {
    size_t length = rn_length(*place);
    rn_heap_charge(call->heap, length);
    if (rn_list_own(call->heap, place))
        for (size_t i = 0; i < length / 2; i++)
            swap_items(*place, i, length - 1 - i);
}

/* Reading */

static void list_first(RnCall *call) {
    give_item(call, call->args[0].list, 0);
}

static void list_last(RnCall *call) {
    give_item(call, call->args[0].list, fmax(rn_length(call->args[0].list) - 1.0, 0));
}

static void list_item_or(RnCall *call) {
    if (rn_is_index(call->args[1].number, rn_length(call->args[0].list)))
        give_item(call, call->args[0].list, call->args[1].number);
    else
        call->results[0] = rn_value_retain(rn_item_type(call), call->args[2]);
}

static void list_contains(RnCall *call) {
    call->results[0].number = find_item(call, call->args[0].list, 0, call->args[1]) >= 0;
}

static void list_index_of(RnCall *call) {
    const RnList *list = call->args[0].list;
    call->results[0].number = find_item(call, list, rn_count(call->args[2].number, rn_length(list)), call->args[1]);
}

static void list_last_index_of(RnCall *call) {
    size_t end = rn_length(call->args[0].list);
    while (end > 0 && rn_spend(call, 1) && !is_item(call, call->args[0].list, end - 1, call->args[1]))
        end--;
    call->results[0].number = (double)end - 1;
}

static void list_count(RnCall *call) {
    for (size_t i = 0; i < rn_length(call->args[0].list) && rn_spend(call, 1); i++)
        call->results[0].number += is_item(call, call->args[0].list, i, call->args[1]);
}

static void list_sum(RnCall *call) {
    const RnList *list = call->args[0].list;
    rn_heap_charge(call->heap, 2 * (size_t)rn_length(list));
    for (size_t i = 0; i < rn_length(list); i++)
        call->results[0].number += list->items[i].number;
}

static void list_average(RnCall *call) {
    list_sum(call);
    call->results[0].number /= MAX(rn_length(call->args[0].list), 1);
}

/* The first of the smallest numbers, or with a `sign` of -1 of the largest. Gives -1 for an empty list. */
static double find_extreme(RnCall *call, double sign) {
    const RnList *list = call->args[0].list;
    size_t best = 0;
    rn_heap_charge(call->heap, 2 * (size_t)rn_length(list));
    for (size_t i = 1; i < rn_length(list); i++)
        if (sign * list->items[i].number < sign * list->items[best].number || isnan(list->items[best].number))
            best = i;
    return rn_length(list) > 0 ? (double)best : -1;
}

static void list_smallest(RnCall *call) {
    give_item(call, call->args[0].list, fmax(find_extreme(call, 1), 0));
}

static void list_largest(RnCall *call) {
    give_item(call, call->args[0].list, fmax(find_extreme(call, -1), 0));
}

static void list_index_of_smallest(RnCall *call) {
    call->results[0].number = find_extreme(call, 1);
}

static void list_index_of_largest(RnCall *call) {
    call->results[0].number = find_extreme(call, -1);
}

/* Making */

static void list_repeat(RnCall *call) {
    call->results[0].list = rn_list_new_filled(call->heap, call->import->parameters.types[0],
                                               rn_wanted_length(call->args[1].number), call->args[0]);
}

static void list_range(RnCall *call) {
    double from = call->args[0].number, to = call->args[1].number, step = call->args[2].number;
    if (step == 0) {
        rn_vm_fail(call->vm, "%s", _("A range’s step cannot be 0."));
        return;
    }
    /* The nudge lets steps of 0.1 reach 0.3. */
    size_t length = rn_wanted_length(floor((to - from) / step + 1e-9) + 1);
    RnList *list = call->results[0].list = rn_list_new(call->heap, &rn_type_number, length);
    for (size_t i = 0; i < rn_length(list); i++)
        list->items[i].number = i == 0 ? from : from + (double)i * step;
}

static void list_slice(RnCall *call) {
    size_t start, count;
    rn_take_slice(call, &start, &count);
    call->results[0].list = rn_list_slice(call->heap, call->args[0].list, start, count);
}

static void list_concat(RnCall *call) {
    call->results[0].list = rn_retain(call->args[0].list);
    insert_all(call, &call->results[0].list, rn_length(call->args[0].list), call->args[1].list);
}

static void list_reversed(RnCall *call) {
    call->results[0].list = rn_retain(call->args[0].list);
    reverse(call, &call->results[0].list);
}

static void list_sorted(RnCall *call) {
    const RnList *list = call->args[0].list;
    call->results[0].list = rn_sort_list(call, list, list, rn_item_type(call), -1, call->args[1].number != 0);
}

static void list_distinct(RnCall *call) {
    const RnList *list = call->args[0].list;
    const RnType *item = rn_item_type(call);
    RnList **kept = &call->results[0].list;
    /* From each hash to where it first is among the kept. Equal maps may hash differently, so they all share one. */
    g_autoptr(GHashTable) firsts = g_hash_table_new(NULL, NULL);
    bool can_hash = rn_type_is_ordered(item) || item->kind == RN_TYPE_OBJECT;
    for (size_t i = 0; i < rn_length(list) && rn_spend(call, 16); i++) {
        RnValue value = rn_list_get(list, i);
        void *hash = GSIZE_TO_POINTER(can_hash ? rn_value_hash(call->heap, item, value, 0) : 0), *first;
        if (!g_hash_table_lookup_extended(firsts, hash, NULL, &first))
            g_hash_table_insert(firsts, hash, GUINT_TO_POINTER(rn_length(*kept)));
        else if (find_item(call, *kept, GPOINTER_TO_UINT(first), value) >= 0)
            continue;
        rn_list_append(call->heap, kept, item, value);
    }
}

/* Changing */

static void list_add(RnCall *call) {
    rn_list_append(call->heap, &call->place->list, rn_item_type(call), call->args[1]);
}

static void list_add_all(RnCall *call) {
    insert_all(call, &call->place->list, rn_length(call->place->list), call->args[1].list);
}

static void list_insert(RnCall *call) {
    size_t index = rn_length(call->place->list);
    if (floor(call->args[1].number) != (double)index &&
        !rn_take_index(call, call->args[1].number, (uint32_t)index, &index))
        return;
    RnSlot *slots = rn_list_insert(call->heap, &call->place->list, rn_item_type(call), index, 1);
    if (slots)
        rn_value_store(call->heap, rn_item_type(call), slots, call->args[2]);
}

static void take_out(RnCall *call, double position) {
    if (give_item(call, call->place->list, position))
        rn_list_remove(call->heap, &call->place->list, (size_t)position, 1);
}

static void list_remove_at(RnCall *call) {
    take_out(call, call->args[1].number);
}

static void list_remove_first(RnCall *call) {
    take_out(call, 0);
}

static void list_remove_last(RnCall *call) {
    take_out(call, fmax(rn_length(call->place->list) - 1.0, 0));
}

static void list_remove(RnCall *call) {
    double index = find_item(call, call->place->list, 0, call->args[1]);
    call->results[0].number = index >= 0 && rn_list_remove(call->heap, &call->place->list, (size_t)index, 1);
}

static void list_remove_all(RnCall *call) {
    RnList **place = &call->place->list;
    size_t length = rn_length(*place), kept = 0;
    if (!rn_spend(call, length) || !rn_list_own(call->heap, place))
        return;
    for (size_t i = 0; i < length; i++)
        if (!is_item(call, *place, i, call->args[1]))
            swap_items(*place, kept++, i);
    rn_list_remove(call->heap, place, kept, length - kept);
    call->results[0].number = (double)(length - kept);
}

static void list_swap(RnCall *call) {
    uint32_t length = rn_length(call->place->list);
    size_t a, b;
    if (rn_take_index(call, call->args[1].number, length, &a) &&
        rn_take_index(call, call->args[2].number, length, &b) && rn_list_own(call->heap, &call->place->list))
        swap_items(call->place->list, a, b);
}

static void list_reverse(RnCall *call) {
    reverse(call, &call->place->list);
}

static void list_fill(RnCall *call) {
    replace_place(call,
                  rn_list_new_filled(call->heap, rn_item_type(call), rn_length(call->place->list), call->args[1]));
}

static void list_resize(RnCall *call) {
    rn_resize_list(call->heap, &call->place->list, rn_item_type(call), rn_wanted_length(call->args[1].number),
                   call->args[2]);
}

static void list_sort(RnCall *call) {
    const RnList *list = call->place->list;
    replace_place(call, rn_sort_list(call, list, list, rn_item_type(call), -1, call->args[1].number != 0));
}

static void list_sort_by(RnCall *call) {
    const RnList *list = call->place->list;
    const RnType *item = rn_item_type(call);
    const char *name = rn_text_string(call->args[1].text);
    int member = item->kind == RN_TYPE_RECORD ? rn_type_find_member(item, name) : -1;
    if (member < 0)
        rn_vm_fail(call->vm, _("The type %s has no member “%s” to sort by."), RN_TYPE_NAME(item), name);
    else
        replace_place(call, rn_sort_list(call, list, list, item, member, call->args[2].number != 0));
}

static void list_sort_by_keys(RnCall *call) {
    const RnList *list = call->place->list, *keys = call->args[1].list;
    if (rn_length(keys) != rn_length(list))
        rn_vm_fail(call->vm, _("Each item needs one key, but the lists have the lengths %u and %u."), rn_length(list),
                   rn_length(keys));
    else
        replace_place(call, rn_sort_list(call, list, keys, &rn_type_number, -1, call->args[2].number != 0));
}

/* The first index from `start` whose record's member prints as the text, or else the length. */
static uint32_t find_by_member(RnCall *call, uint32_t start) {
    const RnList *list = call->args[0].list;
    const RnType *item = rn_item_type(call);
    const char *name = rn_text_string(call->args[1].text);
    int member = item->kind == RN_TYPE_RECORD ? rn_type_find_member(item, name) : -1;
    if (member < 0)
        rn_vm_fail(call->vm, _("The type %s has nothing called “%s”."), RN_TYPE_NAME(item), name);
    for (uint32_t i = start; member >= 0 && i < rn_length(list) && call->heap->budget-- >= 0; i++) {
        RnPrinter printer;
        rn_vm_init_printer(call->vm, &printer);
        rn_printer_add_value(&printer, item->members[member].type,
                             rn_record_get(rn_list_get(list, i).record, item, (uint32_t)member));
        RnText *printed = rn_printer_finish(&printer);
        bool matches = rn_text_equal(printed, call->args[2].text);
        rn_release(call->heap, printed);
        if (matches)
            return i;
    }
    return rn_length(list);
}

static void list_find_by(RnCall *call) {
    uint32_t index = find_by_member(call, 0);
    if (index < rn_length(call->args[0].list))
        call->results[0] = rn_value_retain(rn_item_type(call), rn_list_get(call->args[0].list, index));
    else if (rn_type_find_member(rn_item_type(call), rn_text_string(call->args[1].text)) >= 0)
        rn_vm_fail(call->vm, _("No item has “%.60s” as its “%.60s”."), rn_text_string(call->args[2].text),
                   rn_text_string(call->args[1].text));
}

static void list_filter_by(RnCall *call) {
    const RnList *list = call->args[0].list;
    for (uint32_t i = find_by_member(call, 0); i < rn_length(list); i = find_by_member(call, i + 1))
        rn_list_append(call->heap, &call->results[0].list, rn_item_type(call), rn_list_get(list, i));
}

#define LIST TYPED(RN_LIST_OF(&rn_type_any), "list", N_("List"))
#define OTHER TYPED(RN_LIST_OF(&rn_type_any), "other", N_("Other"))
#define NUMBERS TYPED(RN_LIST_OF(&rn_type_number), "list", N_("List"))
#define ITEM ANY("item", N_("Item"))
#define INDEX NUMBER("index", N_("Index"))
#define DESCENDING BOOL("descending", N_("Largest First"))
#define PART TEXT("member", N_("Member"), .hint = RN_HINT_RECORD_MEMBER)
#define WANTED TEXT("value", N_("Value"), .hint = RN_HINT_PRINTED)
#define GIVES_NUMBER GIVES(&rn_type_number)
#define GIVES_ITEM .results = RN_PARAMETERS(ITEM)
#define GIVES_LIST GIVES(RN_LIST_OF(&rn_type_any))

static const RnMember members[] = {
    VALUE("length", rn_give_length, PROPERTY, N_("List Length"), N_("How many items a list has."), TAKES(LIST),
          GIVES_NUMBER, .keywords = "count size"),
    CONDITION("isEmpty", rn_give_is_empty, METHOD, N_("Is List Empty"), N_("Whether a list has no items."),
              TAKES(LIST)),
    VALUE("first", list_first, PROPERTY | METHOD, N_("First Item"), N_("The first item. The list must not be empty."),
          TAKES(LIST), GIVES_ITEM),
    VALUE("last", list_last, PROPERTY | METHOD, N_("Last Item"), N_("The last item. The list must not be empty."),
          TAKES(LIST), GIVES_ITEM),
    VALUE("itemOr", list_item_or, METHOD, N_("Item or Fallback"),
          N_("The item at an index, or the fallback if there is none."),
          TAKES(LIST, INDEX, ANY("fallback", N_("Fallback"))), GIVES_ITEM, .keywords = "get safe"),
    CONDITION("contains", list_contains, METHOD, N_("List Contains"), N_("Whether a list has this item."),
              TAKES(LIST, ITEM), .keywords = "has includes"),
    VALUE("indexOf", list_index_of, METHOD, N_("Index Of"), N_("Where an item first is, or -1."),
          TAKES(LIST, ITEM, NUMBER("start", N_("Start"))), GIVES_NUMBER, .keywords = "find search position"),
    VALUE("lastIndexOf", list_last_index_of, METHOD, N_("Last Index Of"), N_("Where an item last is, or -1."),
          TAKES(LIST, ITEM), GIVES_NUMBER, .keywords = "find search"),
    VALUE("count", list_count, METHOD, N_("Count in List"), N_("How often a list has this item."), TAKES(LIST, ITEM),
          GIVES_NUMBER),
    VALUE("sum", list_sum, METHOD, N_("Sum"), N_("All the numbers added up."), TAKES(NUMBERS), GIVES_NUMBER,
          .keywords = "total"),
    VALUE("average", list_average, METHOD, N_("Average"), N_("The mean of the numbers, or 0 if there are none."),
          TAKES(NUMBERS), GIVES_NUMBER),
    VALUE("smallest", list_smallest, METHOD, N_("Smallest in List"),
          N_("The smallest number. The list must not be empty."), TAKES(NUMBERS), GIVES_NUMBER, .keywords = "minimum"),
    VALUE("largest", list_largest, METHOD, N_("Largest in List"), N_("The largest number. The list must not be empty."),
          TAKES(NUMBERS), GIVES_NUMBER, .keywords = "maximum"),
    VALUE("indexOfSmallest", list_index_of_smallest, METHOD, N_("Index of Smallest"),
          N_("Where the smallest number first is, or -1."), TAKES(NUMBERS), GIVES_NUMBER),
    VALUE("indexOfLargest", list_index_of_largest, METHOD, N_("Index of Largest"),
          N_("Where the largest number first is, or -1."), TAKES(NUMBERS), GIVES_NUMBER),
    VALUE("repeat", list_repeat, QUALIFIED, N_("List of Copies"), N_("A list that has one item several times."),
          TAKES(ITEM, WHOLE("count", N_("Count"), .default_number = 2)), GIVES_LIST, .keywords = "filled new"),
    VALUE("range", list_range, BARE, N_("Number Range"), N_("The numbers from one to another, both included."),
          TAKES(NUMBER("from", N_("From")), NUMBER("to", N_("To"), .default_number = 9),
                NUMBER("step", N_("Step"), .default_number = 1)),
          GIVES(RN_LIST_OF(&rn_type_number)), .keywords = "sequence"),
    VALUE("slice", list_slice, METHOD, N_("Part of List"), N_("Some items in a row, or as many of them as there are."),
          TAKES(LIST, SLICE_START, SLICE_COUNT), GIVES_LIST, .keywords = "sublist take skip"),
    VALUE("concat", list_concat, METHOD, N_("Combine Lists"), N_("The items of one list, then those of another."),
          TAKES(LIST, OTHER), GIVES_LIST),
    VALUE("reversed", list_reversed, METHOD, N_("Reversed List"), N_("A copy with the items from last to first."),
          TAKES(LIST), GIVES_LIST),
    VALUE("sorted", list_sorted, METHOD, N_("Sorted List"), N_("A copy in the order that Sort gives."),
          TAKES(LIST, DESCENDING), GIVES_LIST),
    VALUE("distinct", list_distinct, METHOD, N_("Without Repeats"), N_("A copy with only the first of equal items."),
          TAKES(LIST), GIVES_LIST, .keywords = "unique duplicates"),
    VALUE("findBy", list_find_by, METHOD, N_("Find by Member"),
          N_("The first record whose member has this value. There must be one."), TAKES(LIST, PART, WANTED), GIVES_ITEM,
          .keywords = "look up row table search"),
    VALUE("filterBy", list_filter_by, METHOD, N_("Filter by Member"), N_("The records whose member has this value."),
          TAKES(LIST, PART, WANTED), GIVES_LIST, .keywords = "where rows table select"),
    UPDATE("add", list_add, N_("Add to List"), N_("Puts an item at the end."), TAKES(LIST, ITEM),
           .keywords = "append push"),
    UPDATE("addAll", list_add_all, N_("Add All to List"), N_("Puts the items of another list at the end."),
           TAKES(LIST, OTHER), .keywords = "append extend"),
    UPDATE("insert", list_insert, N_("Insert"), N_("Puts an item at an index, moving later ones along."),
           TAKES(LIST, INDEX, ITEM)),
    UPDATE("removeAt", list_remove_at, N_("Remove at Index"), N_("Takes out the item at an index."), TAKES(LIST, INDEX),
           GIVES_ITEM, .keywords = "delete"),
    UPDATE("removeFirst", list_remove_first, N_("Remove First"),
           N_("Takes out the first item. The list must not be empty."), TAKES(LIST), GIVES_ITEM,
           .keywords = "shift queue"),
    UPDATE("removeLast", list_remove_last, N_("Remove Last"),
           N_("Takes out the last item. The list must not be empty."), TAKES(LIST), GIVES_ITEM,
           .keywords = "pop stack"),
    UPDATE("remove", list_remove, N_("Remove from List"),
           N_("Takes out the first item that equals this one, if there is one."), TAKES(LIST, ITEM),
           .results = RN_PARAMETERS(BOOL("removed", N_("Removed"))), .keywords = "delete"),
    UPDATE("removeAll", list_remove_all, N_("Remove Every"), N_("Takes out every item that equals this one."),
           TAKES(LIST, ITEM), .results = RN_PARAMETERS(WHOLE("count", N_("Count"))), .keywords = "delete"),
    UPDATE("clear", rn_clear_place, N_("Clear List"), N_("Takes out every item."), TAKES(LIST), .keywords = "empty"),
    UPDATE("swap", list_swap, N_("Swap Items"), N_("Lets the items at two indexes change places."),
           TAKES(LIST, INDEX, NUMBER("other", N_("Other Index"), .default_number = 1))),
    UPDATE("reverse", list_reverse, N_("Reverse List"), N_("Puts the items in the opposite order."), TAKES(LIST)),
    UPDATE("fill", list_fill, N_("Fill List"), N_("Sets every item to this one."), TAKES(LIST, ITEM)),
    UPDATE("resize", list_resize, N_("Resize List"), N_("Cuts a list to a length, or adds this item until it has it."),
           TAKES(LIST, WHOLE("length", N_("Length")), ITEM)),
    UPDATE(
        "sort", list_sort, N_("Sort"),
        N_("Puts numbers in rising order, texts in the order of the alphabet, and records in that of their members."),
        TAKES(LIST, DESCENDING), .keywords = "order"),
    UPDATE("sortBy", list_sort_by, N_("Sort by Member"), N_("Sorts records by one member. Ties keep their order."),
           TAKES(LIST, PART, DESCENDING), .keywords = "order field rank"),
    UPDATE("sortByKeys", list_sort_by_keys, N_("Sort by Keys"),
           N_("Sorts any items by the numbers at the same indexes of another list. Ties keep their order."),
           TAKES(LIST, TYPED(RN_LIST_OF(&rn_type_number), "keys", N_("Keys")), DESCENDING), .keywords = "order rank"),
    {0},
};

const RnDescriptor rn_list_library = {
    .id = "List",
    .label = N_("Lists"),
    .help = N_("Items in a row, counted from 0."),
    .category = N_("Collections"),
    .kind = RN_DESCRIPTOR_SERVICE,
    .members = members,
};
