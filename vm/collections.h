/* Lists, maps and records. They are values: a function that changes one takes the place that holds it, and first
 * copies it if it has other holders. Those that return a pointer or bool give NULL or false when the heap is
 * exhausted. Indexes must be in range. */
#pragma once

#include "vm/value.h"

#define RN_MAX_LIST_LENGTH (UINT32_MAX / 32)

struct RnList {
    RnRef ref;
    uint32_t capacity;
    RnSlot items[];
};

/* A list of `length` empty items, which its maker may fill through `items`. */
RnList *rn_list_new(RnHeap *heap, const RnType *item, size_t length);
/* Makes a list that is not empty safe to write through `items`. */
bool rn_list_own(RnHeap *heap, RnList **place);
/* Opens `count` > 0 empty items at `index`, and returns the first. */
RnSlot *rn_list_insert(RnHeap *heap, RnList **place, const RnType *item, size_t index, size_t count);
bool rn_list_append(RnHeap *heap, RnList **place, const RnType *item, RnValue value);
bool rn_list_remove(RnHeap *heap, RnList **place, size_t index, size_t count);
RnList *rn_list_slice(RnHeap *heap, const RnList *list, size_t index, size_t count);

/* Borrows an item. */
static inline RnValue rn_list_get(const RnList *list, size_t index) {
    return rn_value_load(&list->items[index * list->ref.width], list->ref.width);
}

/* Maps have text keys and keep the order in which keys were first set. Gives a key's value to read, or NULL. */
const RnSlot *rn_map_find(const RnMap *map, RnText *key);
/* Gives a key's value to write, adding an empty one if need be. */
RnSlot *rn_map_entry(RnHeap *heap, RnMap **place, const RnType *item, RnText *key);
/* Returns whether the key was removed. */
bool rn_map_remove(RnHeap *heap, RnMap **place, RnText *key);
/* Borrows the next entry. `*cursor` starts at 0. */
bool rn_map_next(const RnMap *map, uint32_t *cursor, RnText **key, RnValue *value);

/* References come first, so that a record can be freed without its type. */
struct RnRecord {
    RnRef ref;
    uint32_t ref_count;
    RnSlot slots[];
};

/* Where a member starts in `slots`. */
uint32_t rn_record_slot(const RnType *type, uint32_t member);
/* Borrows a member. */
RnValue rn_record_get(const RnRecord *record, const RnType *type, uint32_t member);
/* Gives the record's slots to write, making the record if the place is empty. */
RnSlot *rn_record_own(RnHeap *heap, RnRecord **place, const RnType *type);
