/* Sequence Queue. It only keeps order: whose turn is skipped, and who has won, are for graphs to say. */
#include "runtime/world/component.h"
#include "vm/collections.h"

enum {
    MOST_ITEMS = 256
};

typedef struct {
    RnComponent base;
    RnList *items, *pending;
    RnHandle active; /* It stays when its object is destroyed. */
    double position;
    bool repeats, auto_start;
} Queue;

enum {
    ITEM_START,
    ITEM_END,
    EMPTY
};

static unsigned count_of(const Queue *self) {
    return rn_length(self->pending) + (self->active.bits != 0);
}

static bool append(Queue *self, RnHandle item) {
    return item.bits != 0 && count_of(self) < MOST_ITEMS &&
           rn_list_append(rn_component_heap(&self->base), &self->pending, &rn_type_object, RN_OBJECT(item));
}

/* A command's events all report the queue as the command left it. `position` is that of the item that `ended`. */
static void announce(const Queue *self, RnHandle ended, double position, bool starts) {
    RnValue count = RN_NUMBER(count_of(self));
    if (ended.bits != 0)
        rn_component_emit(&self->base, ITEM_END, RN_VALUES(RN_OBJECT(ended), RN_NUMBER(position), count));
    if (starts)
        rn_component_emit(&self->base, ITEM_START,
                          RN_VALUES(RN_OBJECT(self->active), RN_NUMBER(self->position), count));
    if (count_of(self) == 0)
        rn_component_emit(&self->base, EMPTY, NULL);
}

static void advance(Queue *self) {
    RnHandle ended = self->active;
    double position = self->position;
    self->active = RN_NONE;
    if (self->repeats)
        append(self, ended);
    RnHandle first = rn_length(self->pending) > 0 ? self->pending->items[0].object : RN_NONE;
    if (first.bits != 0 && rn_list_remove(rn_component_heap(&self->base), &self->pending, 0, 1)) {
        self->active = first;
        self->position++;
    }
    announce(self, ended, position, self->active.bits != 0);
}

static void forget(Queue *self) {
    rn_release(rn_component_heap(&self->base), g_steal_pointer(&self->pending));
    self->active = RN_NONE;
    self->position = -1;
}

static void attach(RnComponent *component) {
    Queue *self = (Queue *)component;
    forget(self);
    rn_heap_charge(rn_component_heap(component), rn_length(self->items));
    for (uint32_t i = 0; i < rn_length(self->items); i++)
        append(self, self->items->items[i].object);
}

static void start(RnComponent *component) {
    Queue *self = (Queue *)component;
    if (rn_length(self->items) > MOST_ITEMS)
        rn_component_warn(component, _("A queue holds %d items at most, so the last are left out."), MOST_ITEMS);
    if (self->auto_start && self->position < 0)
        advance(self);
}

static char *explain_silence(const RnComponent *component, unsigned event) {
    const Queue *self = (const Queue *)component;
    if (count_of(self) == 0)
        return g_strdup(_("The queue is empty."));
    return g_strdup(event == EMPTY && self->repeats ? _("Repeat is on, so the queue never runs out.")
                                                    : _("The queue moves on only when Next Item is used."));
}

static void set_items(void *holder, RnValue value) {
    Queue *self = holder;
    rn_value_store(rn_component_heap(&self->base), RN_LIST_OF(&rn_type_object), (RnSlot *)&self->items, value);
    if (!self->base.started)
        attach(&self->base);
}

static void enqueue(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(((RnComponent *)self)->active && append(self, call->args[0].object));
}

static void remove_item(void *holder, RnCall *call) {
    Queue *self = holder;
    RnHandle item = call->args[0].object;
    uint32_t index = 0;
    if (!self->base.active || item.bits == 0)
        return;
    bool is_active = item.bits == self->active.bits;
    while (index < rn_length(self->pending) && self->pending->items[index].object.bits != item.bits)
        index++;
    rn_heap_charge(call->heap, index);
    if (is_active)
        self->active = RN_NONE;
    else if (index == rn_length(self->pending) || !rn_list_remove(call->heap, &self->pending, index, 1))
        return;
    announce(self, is_active ? item : RN_NONE, self->position, false);
    call->results[0] = RN_BOOL(true);
}

static void next(void *holder, RnCall *call) {
    Queue *self = holder;
    if (self->base.active)
        advance(self);
    call->results[0] = RN_OBJECT(self->base.active ? self->active : RN_NONE);
}

static void clear(void *holder, RnCall *call) {
    Queue *self = holder, before = *self;
    bool had_items = count_of(self) > 0;
    if (!self->base.active)
        return;
    forget(self);
    if (had_items)
        announce(self, before.active, before.position, false);
}

static RnValue get_count(void *self) {
    return RN_NUMBER(count_of(self));
}

static void is_empty(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(count_of(self) == 0);
}

static void has_active(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(((Queue *)self)->active.bits != 0);
}

#define AT(member) .offset = offsetof(Queue, member)
#define ITEM \
    { "itemId", N_("Item"), NULL, &rn_type_object }

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"items", N_("Initial Items"), N_("The objects that it starts with, in order. One may be there several times."),
      RN_LIST_OF(&rn_type_object)},
     AT(items),
     .set = set_items},
    {{"repeat", N_("Repeat"), N_("Next Item puts the item that it ends at the back."), &rn_type_bool}, AT(repeats)},
    {{"autoStart", N_("Start by Itself"), N_("The first item begins when its object starts."), &rn_type_bool},
     AT(auto_start)},
    {{"activeId", N_("Active Item"), N_("The item whose turn it is, or none."), &rn_type_object},
     AT(active),
     .output = true},
    {{"position", N_("Position"), N_("Counts the items that have begun, from 0. It is -1 before the first."),
      &rn_type_number, .hint = RN_HINT_INTEGER, .default_number = -1},
     AT(position),
     .output = true},
    {{"queuedCount", N_("Count"), N_("How many items it has, with the active one."), &rn_type_number,
      .hint = RN_HINT_INTEGER},
     .output = true,
     .get = get_count},
    {{"pending", N_("Waiting Items"), N_("The items that wait, in order."), RN_LIST_OF(&rn_type_object)},
     AT(pending),
     .output = true},
    {{0}},
};

static const RnParameter one_item[] = {ITEM, {0}};
static const RnParameter accepted[] = {{"accepted", N_("Accepted"), NULL, &rn_type_bool}, {0}};
static const RnParameter snapshot[] = {ITEM,
                                       {"position", N_("Position"), NULL, &rn_type_number},
                                       {"queuedCount", N_("Count"), NULL, &rn_type_number},
                                       {0}};

static const RnMember members[] = {
    {"enqueue", N_("Enqueue"), N_("Puts an object at the back, unless it is none or the queue has 256."), "add push",
     .parameters = one_item, accepted, enqueue},
    {"remove", N_("Remove from Queue"), N_("Ends an object’s turn if it is active, or else drops its first in line."),
     NULL, .parameters = one_item, accepted, remove_item},
    {"next", N_("Next Item"), N_("Ends the active item, and begins the next, even if that has been destroyed."),
     "turn advance", .results = one_item, next},
    {"clear", N_("Clear Queue"), N_("Ends the active item, and drops the others."), NULL, .act = clear},
    {"isEmpty", N_("Queue Is Empty"), N_("Whether no item is active or waiting."), NULL, RN_MEMBER_CONDITION,
     .act = is_empty},
    {"hasActive", N_("Has Active Item"), N_("Whether it is some item’s turn."), NULL, RN_MEMBER_CONDITION,
     .act = has_active},
    {0},
};

static const RnEvent events[] = {
    [ITEM_START] = {"itemStart", N_("Item Started"), N_("An item’s turn has begun."), "turn", snapshot},
    [ITEM_END] = {"itemEnd", N_("Item Ended"), N_("An item’s turn has ended."), "turn", snapshot},
    [EMPTY] = {"empty", N_("Queue Empty"), N_("It has run out of items, or Next Item found none.")},
    {0},
};

const RnDescriptor rn_sequence_queue_component = {
    .id = "sequenceQueue",
    .label = N_("Sequence Queue"),
    .help = N_("Gives objects their turns, one after another."),
    .category = N_("Logic"),
    .icon = "view-list-ordered-symbolic",
    .several = true,
    .fields = fields,
    .members = members,
    .events = events,
    .size = sizeof(Queue),
    .hooks = &(const RnComponentHooks){.attach = attach, .start = start, .explain_silence = explain_silence},
};
