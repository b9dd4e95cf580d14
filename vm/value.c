#include "vm/collections.h"
#include "vm/text.h"

static void release_slots(RnHeap *heap, const RnSlot *slots, size_t count) {
    for (size_t i = 0; i < count; i++)
        rn_release(heap, slots[i].ref);
}

void rn_ref_free(RnHeap *heap, RnRef *ref) {
    if (ref->kind == RN_TYPE_LIST && ref->holds_refs) {
        release_slots(heap, ((RnList *)ref)->items, ref->length);
    } else if (ref->kind == RN_TYPE_RECORD) {
        release_slots(heap, ((RnRecord *)ref)->slots, ((RnRecord *)ref)->ref_count);
    } else if (ref->kind == RN_TYPE_MAP) {
        RnText *key;
        RnValue value;
        for (uint32_t cursor = 0; rn_map_next((RnMap *)ref, &cursor, &key, &value);) {
            rn_release(heap, key);
            if (ref->holds_refs)
                rn_release(heap, value.ref);
        }
    }
    rn_heap_free(heap, ref, ref->size);
}

void rn_value_store(RnHeap *heap, const RnType *type, RnSlot *slots, RnValue value) {
    if (rn_type_is_ref(type)) {
        rn_retain(value.ref);
        rn_release(heap, slots[0].ref);
    }
    slots[0] = value.slots[0];
    if (rn_type_width(type) == 2)
        slots[1] = value.slots[1];
}

/* Sharing lets a small value stand for a vast one, so every walk pays as it goes. */
static bool pay_for_visit(RnHeap *heap, const RnRef *ref) {
    heap->budget--;
    rn_heap_charge(heap, rn_length(ref));
    return heap->budget >= 0;
}

static bool maps_equal(RnHeap *heap, const RnType *item, const RnMap *a, const RnMap *b) {
    RnText *key;
    RnValue value;
    for (uint32_t cursor = 0; rn_map_next(a, &cursor, &key, &value);) {
        const RnSlot *other = rn_map_find(b, key);
        if (!pay_for_visit(heap, (RnRef *)key) || !other ||
            !rn_value_equal(heap, item, value, rn_value_load(other, rn_type_width(item))))
            return false;
    }
    return true;
}

static bool records_equal(RnHeap *heap, const RnType *type, const RnRecord *a, const RnRecord *b) {
    for (uint32_t i = 0; i < type->member_count; i++) {
        rn_heap_charge(heap, type->member_count);
        if (!rn_value_equal(heap, type->members[i].type, rn_record_get(a, type, i), rn_record_get(b, type, i)))
            return false;
    }
    return true;
}

bool rn_value_equal(RnHeap *heap, const RnType *type, RnValue a, RnValue b) {
    switch (type->kind) {
    case RN_TYPE_VEC2:
        return a.vec2.x == b.vec2.x && a.vec2.y == b.vec2.y;
    case RN_TYPE_TEXT:
        rn_heap_charge(heap, rn_text_byte_count(a.text) / sizeof(RnSlot));
        return heap->budget >= 0 && rn_text_equal(a.text, b.text);
    case RN_TYPE_LIST:
        if (rn_length(a.ref) != rn_length(b.ref) || !pay_for_visit(heap, a.ref))
            return false;
        for (uint32_t i = 0; i < rn_length(a.ref); i++)
            if (!rn_value_equal(heap, type->item, rn_list_get(a.list, i), rn_list_get(b.list, i)))
                return false;
        return true;
    case RN_TYPE_MAP:
        return rn_length(a.ref) == rn_length(b.ref) && pay_for_visit(heap, a.ref) &&
               maps_equal(heap, type->item, a.map, b.map);
    case RN_TYPE_RECORD:
        return pay_for_visit(heap, NULL) && records_equal(heap, type, a.record, b.record);
    default:
        return a.number == b.number;
    }
}

uint64_t rn_hash_mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return (hash ^ (hash >> 29)) + 1;
}

/* The sign of a zero and the payload of a NaN may depend on how the compiler arranged a sum. */
static uint64_t hash_scalar(uint64_t hash, RnSlot slot) {
    if (slot.number != slot.number)
        return rn_hash_mix(hash, UINT64_MAX);
    return rn_hash_mix(hash, slot.number == 0 ? 0 : slot.bits);
}

uint64_t rn_value_hash(RnHeap *heap, const RnType *type, RnValue value, uint64_t hash) {
    if (!rn_type_is_ref(type)) {
        hash = hash_scalar(hash, value.slots[0]);
        return rn_type_width(type) == 2 ? hash_scalar(hash, value.slots[1]) : hash;
    }
    if (!pay_for_visit(heap, value.ref))
        return hash;
    if (type->kind == RN_TYPE_RECORD) {
        for (uint32_t i = 0; i < type->member_count; i++) {
            rn_heap_charge(heap, type->member_count);
            hash = rn_value_hash(heap, type->members[i].type, rn_record_get(value.record, type, i), hash);
        }
        return hash;
    }
    hash = rn_hash_mix(hash, rn_length(value.ref));
    if (type->kind == RN_TYPE_TEXT) {
        for (const char *at = rn_text_string(value.text); *at; at++)
            hash = rn_hash_mix(hash, (unsigned char)*at);
    } else if (type->kind == RN_TYPE_LIST) {
        for (uint32_t i = 0; i < rn_length(value.ref); i++)
            hash = rn_value_hash(heap, type->item, rn_list_get(value.list, i), hash);
    } else {
        RnValue key = {0}, item;
        for (uint32_t cursor = 0; rn_map_next(value.map, &cursor, &key.text, &item);)
            hash = rn_value_hash(heap, type->item, item, rn_value_hash(heap, &rn_type_text, key, hash));
    }
    return hash;
}
