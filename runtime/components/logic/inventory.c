#include "runtime/world/component.h"
#include "vm/collections.h"

/* Counts are exact up to this. */
#define LARGEST_STACK 1e15

typedef struct {
    RnComponent base;
    double capacity;
    RnMap *starting, *items; /* Of numbers. Every count in `items` is whole, and above 0. */
} Inventory;

enum {
    ITEM_ADDED,
    ITEM_REMOVED,
    FULL
};

static double count_of(const Inventory *self, RnText *item) {
    const RnSlot *count = rn_map_find(self->items, item);
    return count ? count->number : 0;
}

static bool has_room_for(const Inventory *self, RnText *item) {
    return rn_length(self->items) < self->capacity || count_of(self, item) > 0;
}

/* Returns how many went in. */
static double put(Inventory *self, RnText *item, double count) {
    count = MIN(floor(count), LARGEST_STACK - count_of(self, item));
    RnSlot *stack = item && count > 0 && has_room_for(self, item)
                        ? rn_map_entry(rn_component_heap(&self->base), &self->items, &rn_type_number, item)
                        : NULL;
    if (stack)
        stack->number += count;
    return stack ? count : 0;
}

static void announce(const Inventory *self, unsigned event, RnText *item, double count) {
    rn_component_emit(&self->base, event, RN_VALUES(RN_TEXT(item), RN_NUMBER(count), RN_NUMBER(count_of(self, item))));
}

static void attach(RnComponent *component) {
    Inventory *self = (Inventory *)component;
    RnText *item;
    RnValue count;
    rn_release(rn_component_heap(component), g_steal_pointer(&self->items));
    rn_component_heap(component)->budget -= rn_length(self->starting);
    for (uint32_t cursor = 0; rn_map_next(self->starting, &cursor, &item, &count);)
        put(self, item, isfinite(count.number) ? count.number : 0);
}

static void start(RnComponent *component) {
    const Inventory *self = (Inventory *)component;
    if (rn_length(self->starting) > self->capacity)
        rn_component_warn(component, _("It has more Starting Items than its Capacity, so the last are left out."));
}

static char *explain_silence(const RnComponent *component, unsigned event) {
    const Inventory *self = (const Inventory *)component;
    return event != FULL
               ? NULL
               : g_strdup_printf(_("This comes when a new kind of item is turned away. It holds %u of %g kinds."),
                                 rn_length(self->items), self->capacity);
}

static void set_starting(void *holder, RnValue value) {
    Inventory *self = holder;
    rn_value_store(rn_component_heap(&self->base), RN_MAP_OF(&rn_type_number), (RnSlot *)&self->starting, value);
    if (!self->base.started)
        attach(&self->base);
}

static void add(void *holder, RnCall *call) {
    Inventory *self = holder;
    RnText *item = call->args[0].text;
    if (!self->base.active || !item || call->args[1].number == 0)
        return;
    double count = put(self, item, call->args[1].number);
    announce(self, count > 0 ? ITEM_ADDED : FULL, item, count > 0 ? count : call->args[1].number);
    call->results[0] = RN_BOOL(count > 0);
}

static void take(void *holder, RnCall *call) {
    Inventory *self = holder;
    RnHeap *heap = rn_component_heap(&self->base);
    RnText *item = call->args[0].text;
    double held = count_of(self, item), count = MIN(held, call->args[1].number);
    RnSlot *stack = self->base.active && count > 0 ? rn_map_entry(heap, &self->items, &rn_type_number, item) : NULL;
    if (!stack)
        return;
    stack->number -= count;
    if (count == held)
        rn_map_remove(heap, &self->items, item);
    announce(self, ITEM_REMOVED, item, count);
    call->results[0] = RN_NUMBER(count);
}

static void clear(void *holder, RnCall *call) {
    Inventory *self = holder;
    RnMap *items = self->base.active ? g_steal_pointer(&self->items) : NULL;
    RnText *item;
    RnValue count;
    for (uint32_t cursor = 0; rn_map_next(items, &cursor, &item, &count);)
        announce(self, ITEM_REMOVED, item, count.number);
    rn_release(call->heap, items);
}

static void count_item(void *self, RnCall *call) {
    call->results[0] = RN_NUMBER(count_of(self, call->args[0].text));
}

static void has(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(count_of(self, call->args[0].text) > 0);
}

static void has_at_least(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(count_of(self, call->args[0].text) >= call->args[1].number);
}

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"capacity", N_("Capacity"), N_("How many kinds of item it can hold."), &rn_type_number, .hint = RN_HINT_INTEGER,
      .maximum = INFINITY, .default_number = 99},
     .offset = offsetof(Inventory, capacity)},
    {{"startingItems", N_("Starting Items"), N_("How many of each item it starts with."), RN_MAP_OF(&rn_type_number)},
     .offset = offsetof(Inventory, starting),
     .set = set_starting},
    {{"items", N_("Items"), N_("How many of each item it holds, in the order in which they came."),
      RN_MAP_OF(&rn_type_number)},
     .offset = offsetof(Inventory, items),
     .output = true},
    {{0}},
};

#define ITEM \
    { "item", N_("Item Name"), NULL, &rn_type_text }
#define COUNT                                                                                           \
    {                                                                                                   \
        "count", N_("Count"), NULL, &rn_type_number, .hint = RN_HINT_INTEGER, .maximum = LARGEST_STACK, \
                                                     .default_number = 1                                \
    }

static const RnParameter one_item[] = {ITEM, {0}}, stack[] = {ITEM, COUNT, {0}};
static const RnParameter change[] = {
    ITEM, COUNT, {"total", N_("Total"), N_("How many of that item it holds now."), &rn_type_number}, {0}};

static const RnMember members[] = {
    {"add", N_("Add Item"), N_("Puts items in, unless they are of a new kind and it is full."), "give collect",
     .parameters = stack, RN_PARAMETERS({"added", N_("Added"), NULL, &rn_type_bool}), add},
    {"remove", N_("Remove Item"), N_("Takes items out, or as many of them as it has."), "take use drop",
     .parameters = stack, RN_PARAMETERS({"removed", N_("Removed"), NULL, &rn_type_number}), take},
    {"clear", N_("Clear Inventory"), N_("Takes everything out."), "empty", .act = clear},
    {"count", N_("Item Count"), N_("How many of an item it holds."), "amount", RN_MEMBER_VALUE, .parameters = one_item,
     RN_PARAMETERS({"count", N_("Count"), NULL, &rn_type_number}), count_item},
    {"has", N_("Has Item"), N_("Whether it holds any of an item."), "key", RN_MEMBER_CONDITION, .parameters = one_item,
     .act = has},
    {"hasAtLeast", N_("Has at Least"), N_("Whether it holds that many of an item, or more."), NULL, RN_MEMBER_CONDITION,
     .parameters = stack, .act = has_at_least},
    {0},
};

static const RnEvent events[] = {
    [ITEM_ADDED] = {"itemAdded", N_("Item Added"), N_("Items were put in."), NULL, change, .filter_count = 1},
    [ITEM_REMOVED] = {"itemRemoved", N_("Item Removed"), N_("Items were taken out."), NULL, change, .filter_count = 1},
    [FULL] = {"full", N_("Inventory Full"), N_("Items were turned away for want of room."), NULL, change},
    {0},
};

const RnDescriptor rn_inventory_component = {
    .id = "inventory",
    .label = N_("Inventory"),
    .help = N_("Keeps count of named items."),
    .category = N_("Items"),
    .icon = "package-x-generic-symbolic",
    .several = true,
    .fields = fields,
    .members = members,
    .events = events,
    .size = sizeof(Inventory),
    .hooks = &(const RnComponentHooks){.attach = attach, .start = start, .explain_silence = explain_silence},
};
