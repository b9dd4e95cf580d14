/* What the library's families are written with. Only their own files include this. */
#pragma once

#include "runtime/library/library.h"
#include "runtime/schema/i18n.h"

#include <math.h>

/* Parameters and results. Further fields of RnParameter may follow the label. */
#define TYPED(value_type, name, ...) \
    { .type = (value_type), .id = (name), .label = __VA_ARGS__ }
#define BOOL(...) TYPED(&rn_type_bool, __VA_ARGS__)
#define NUMBER(...) TYPED(&rn_type_number, __VA_ARGS__)
#define WHOLE(...) NUMBER(__VA_ARGS__, .hint = RN_HINT_INTEGER)
#define DEGREES(...) NUMBER(__VA_ARGS__, .unit = RN_UNIT_DEGREES)
#define FRACTION(...) NUMBER(__VA_ARGS__, .maximum = 1)
#define VEC2(...) TYPED(&rn_type_vec2, __VA_ARGS__)
#define COLOR(...) TYPED(&rn_type_color, __VA_ARGS__)
#define TEXT(...) TYPED(&rn_type_text, __VA_ARGS__)
#define ANY(...) TYPED(&rn_type_any, __VA_ARGS__)

#define TAKES(...) .parameters = RN_PARAMETERS(__VA_ARGS__)
#define GIVES(value_type) .results = RN_PARAMETERS(TYPED(value_type, "result", N_("Result")))

/* Members: an id, its function, how Flow text spells it, its label and help, then further fields of RnMember. */
#define MEMBER(member_kind, name, function, spelling, title, ...)                                       \
    {                                                                                                   \
        .kind = (member_kind), .id = (name), .call = (function), .flags = (spelling), .label = (title), \
        .help = __VA_ARGS__                                                                             \
    }
#define VALUE(...) MEMBER(RN_MEMBER_VALUE, __VA_ARGS__)
#define CONDITION(...) MEMBER(RN_MEMBER_CONDITION, __VA_ARGS__)
#define UPDATE(name, function, ...) MEMBER(RN_MEMBER_ACTION, name, function, METHOD | RN_MEMBER_UPDATES, __VA_ARGS__)

enum {
    QUALIFIED = 0, /* Only as Family.member(…). */
    BARE = RN_MEMBER_BARE,
    METHOD = RN_MEMBER_METHOD,
    PROPERTY = RN_MEMBER_PROPERTY,
};

/* These define a member's function that gives one number or bool, worked out from the numbers a, b and c. */
#define FORMULA_1(name, formula)             \
    static void name(RnCall *call) {         \
        double a = call->args[0].number;     \
        call->results[0].number = (formula); \
    }
#define FORMULA_2(name, formula)                                   \
    static void name(RnCall *call) {                               \
        double a = call->args[0].number, b = call->args[1].number; \
        call->results[0].number = (formula);                       \
    }
#define FORMULA_3(name, formula)                                                             \
    static void name(RnCall *call) {                                                         \
        double a = call->args[0].number, b = call->args[1].number, c = call->args[2].number; \
        call->results[0].number = (formula);                                                 \
    }

/* NaN gives `low`. */
static inline double rn_hold_between(double number, double low, double high) {
    return number > high ? high : number > low ? number : low;
}

/* Exact at both ends. */
static inline double rn_blend(double from, double to, double amount) {
    return amount == 1 ? to : from + (to - from) * amount;
}

/* Rounds to decimals, with halves away from zero. */
double rn_round_to(double number, double places);

/* Rounds a count or position down, and holds it between 0 and `most`. */
static inline size_t rn_count(double number, size_t most) {
    return (size_t)rn_hold_between(number, 0, (double)most);
}

/* A length that a list may not have comes out as one that its allocation refuses. */
static inline size_t rn_wanted_length(double number) {
    return rn_count(number, RN_MAX_LIST_LENGTH + 1);
}

static inline bool rn_is_index(double number, size_t length) {
    return number >= 0 && number < (double)length;
}

/* Rounds an index down, or ends the run because it is out of range. */
static inline bool rn_take_index(RnCall *call, double number, uint32_t length, size_t *index) {
    if (!rn_is_index(number, length)) {
        rn_vm_fail_index(call->vm, number, length);
        return false;
    }
    *index = (size_t)number;
    return true;
}

/* Turns a slice's start, which counts from the end if it is negative, and count, which is all if it is, into a range.
 */
static inline void rn_take_slice(const RnCall *call, size_t *start, size_t *count) {
    size_t length = rn_length(call->args[0].ref);
    double first = floor(call->args[1].number), wanted = call->args[2].number;
    *start = rn_count(first < 0 ? first + (double)length : first, length);
    *count = wanted < 0 ? length - *start : rn_count(wanted, length - *start);
}

#define SLICE_START NUMBER("start", N_("Start"), .help = N_("Counts from 0, or from the end if it is negative."))
#define SLICE_COUNT \
    WHOLE("count", N_("Count"), .help = N_("A negative count takes all the rest."), .default_number = -1)

/* Charges for visiting `count` items one by one. Once this gives false the run is ending, so any result will do. */
static inline bool rn_spend(RnCall *call, size_t count) {
    call->heap->budget -= (int64_t)((count + 1) / 2);
    return call->heap->budget >= 0 && !call->heap->exhausted;
}

/* The item type of the list or map that is a call's first parameter. */
static inline const RnType *rn_item_type(const RnCall *call) {
    return call->import->parameters.types[0]->item;
}

static inline RnSlot *rn_list_slots(RnList *list, size_t index) {
    return &list->items[index * list->ref.width];
}

/* Cuts a list to `length`, or adds `value` until it has it. */
static inline void rn_resize_list(RnHeap *heap, RnList **place, const RnType *item, size_t length, RnValue value) {
    size_t old_length = rn_length(*place);
    if (length <= old_length)
        rn_list_remove(heap, place, length, old_length - length);
    else if (rn_list_insert(heap, place, item, old_length, length - old_length))
        for (size_t i = old_length; i < length; i++)
            rn_value_store(heap, item, rn_list_slots(*place, i), value);
}

static inline RnList *rn_list_new_filled(RnHeap *heap, const RnType *item, size_t length, RnValue value) {
    RnList *list = NULL;
    rn_resize_list(heap, &list, item, length, value);
    return list;
}

/* Whether values of a type have an order, as all but objects and maps do. */
bool rn_type_is_ordered(const RnType *type);
/* Negative if `a` sorts first. Gives 0 once the budget has run out. */
int rn_compare_values(RnCall *call, const RnType *type, RnValue a, RnValue b);
/* Sorts a list by the key at the same index of `keys`, or by one member of each if they are records and `member` is
 * not -1. Items with equal keys keep their order. Gives the sorted copy. */
RnList *rn_sort_list(RnCall *call, const RnList *list, const RnList *keys, const RnType *key_type, int member,
                     bool descending);

/* Members that texts, lists and maps have alike. */
static inline void rn_give_length(RnCall *call) {
    call->results[0].number = rn_length(call->args[0].ref);
}

static inline void rn_give_is_empty(RnCall *call) {
    call->results[0].number = rn_length(call->args[0].ref) == 0;
}

static inline void rn_clear_place(RnCall *call) {
    rn_release(call->heap, call->place->ref);
    call->place->ref = NULL;
}
