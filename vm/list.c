#include "vm/collections.h"

#include <string.h>

static size_t size_for(RnHeap *heap, size_t width, size_t capacity) {
    return capacity <= RN_MAX_LIST_LENGTH ? sizeof(RnList) + capacity * width * sizeof(RnSlot) : heap->limit + 1;
}

static RnList *allocate(RnHeap *heap, uint8_t width, bool holds_refs, size_t capacity) {
    size_t size = size_for(heap, width, capacity);
    RnList *list = rn_heap_alloc(heap, size);
    if (!list)
        return NULL;
    list->ref = (RnRef){1, 0, (uint32_t)size, RN_TYPE_LIST, width, holds_refs};
    list->capacity = (uint32_t)capacity;
    return list;
}

static RnList *copy_range(RnHeap *heap, const RnList *list, size_t index, size_t count, size_t capacity) {
    RnList *copy = allocate(heap, list->ref.width, list->ref.holds_refs, capacity);
    if (!copy)
        return NULL;
    rn_heap_charge(heap, count);
    copy->ref.length = (uint32_t)count;
    memcpy(copy->items, &list->items[index * list->ref.width], count * list->ref.width * sizeof(RnSlot));
    for (size_t i = 0; list->ref.holds_refs && i < count; i++)
        rn_retain(copy->items[i].ref);
    return copy;
}

/* Leaves the place the only holder of a list with this much room. */
static bool make_room(RnHeap *heap, RnList **place, size_t capacity) {
    RnList *list = *place;
    if (list->ref.holders > 1) {
        list = copy_range(heap, list, 0, list->ref.length, capacity);
        (*place)->ref.holders -= list != NULL;
    } else {
        size_t size = size_for(heap, list->ref.width, capacity);
        list = rn_heap_grow(heap, list, list->ref.size, size);
        if (list) {
            list->ref.size = (uint32_t)size;
            list->capacity = (uint32_t)capacity;
        }
    }
    *place = list ? list : *place;
    return list != NULL;
}

RnList *rn_list_new(RnHeap *heap, const RnType *item, size_t length) {
    RnList *list = length > 0 ? allocate(heap, (uint8_t)rn_type_width(item), rn_type_is_ref(item), length) : NULL;
    if (!list)
        return NULL;
    rn_heap_charge(heap, length);
    list->ref.length = (uint32_t)length;
    memset(list->items, 0, length * list->ref.width * sizeof(RnSlot));
    return list;
}

bool rn_list_own(RnHeap *heap, RnList **place) {
    return !*place || (*place)->ref.holders == 1 || make_room(heap, place, (*place)->ref.length);
}

RnSlot *rn_list_insert(RnHeap *heap, RnList **place, const RnType *item, size_t index, size_t count) {
    enum {
        SMALLEST_CAPACITY = 3
    };
    size_t length = rn_length(*place), width = rn_type_width(item);
    size_t needed = count <= RN_MAX_LIST_LENGTH ? length + count : count;
    size_t capacity = needed > 2 * length ? needed : 2 * length;
    if (capacity < SMALLEST_CAPACITY)
        capacity = SMALLEST_CAPACITY;
    if (!*place) {
        *place = allocate(heap, (uint8_t)width, rn_type_is_ref(item), capacity);
        if (!*place)
            return NULL;
    } else if (((*place)->ref.holders > 1 || needed > (*place)->capacity) && !make_room(heap, place, capacity)) {
        return NULL;
    }
    RnSlot *gap = &(*place)->items[index * width];
    rn_heap_charge(heap, needed - index);
    memmove(gap + count * width, gap, (length - index) * width * sizeof(RnSlot));
    memset(gap, 0, count * width * sizeof(RnSlot));
    (*place)->ref.length = (uint32_t)needed;
    return gap;
}

bool rn_list_append(RnHeap *heap, RnList **place, const RnType *item, RnValue value) {
    RnSlot *slots = rn_list_insert(heap, place, item, rn_length(*place), 1);
    if (slots)
        rn_value_store(heap, item, slots, value);
    return slots != NULL;
}

bool rn_list_remove(RnHeap *heap, RnList **place, size_t index, size_t count) {
    if (count == 0)
        return true;
    if (!rn_list_own(heap, place))
        return false;
    RnList *list = *place;
    size_t width = list->ref.width;
    RnSlot *gap = &list->items[index * width];
    for (size_t i = 0; list->ref.holds_refs && i < count; i++)
        rn_release(heap, gap[i].ref);
    rn_heap_charge(heap, list->ref.length - index);
    list->ref.length -= (uint32_t)count;
    memmove(gap, gap + count * width, (list->ref.length - index) * width * sizeof(RnSlot));
    return true;
}

RnList *rn_list_slice(RnHeap *heap, const RnList *list, size_t index, size_t count) {
    return count > 0 ? copy_range(heap, list, index, count, count) : NULL;
}
