#include "vm/collections.h"

#include <string.h>

uint32_t rn_record_slot(const RnType *type, uint32_t member) {
    bool is_ref = rn_type_is_ref(type->members[member].type);
    uint32_t slot = 0;
    for (uint32_t i = 0; i < type->member_count; i++) {
        const RnType *other = type->members[i].type;
        if (rn_type_is_ref(other) == is_ref ? i < member : !is_ref)
            slot += rn_type_width(other);
    }
    return slot;
}

RnValue rn_record_get(const RnRecord *record, const RnType *type, uint32_t member) {
    if (!record)
        return (RnValue){0};
    return rn_value_load(&record->slots[rn_record_slot(type, member)], rn_type_width(type->members[member].type));
}

RnSlot *rn_record_own(RnHeap *heap, RnRecord **place, const RnType *type) {
    RnRecord *old = *place;
    if (old && old->ref.holders == 1)
        return old->slots;
    uint32_t slot_count = 0, ref_count = 0;
    for (uint32_t i = 0; i < type->member_count; i++) {
        slot_count += rn_type_width(type->members[i].type);
        ref_count += rn_type_is_ref(type->members[i].type);
    }
    size_t size = sizeof(RnRecord) + slot_count * sizeof(RnSlot);
    RnRecord *record = rn_heap_alloc(heap, size);
    if (!record)
        return NULL;
    rn_heap_charge(heap, slot_count);
    *record = (RnRecord){{1, slot_count, (uint32_t)size, RN_TYPE_RECORD}, ref_count};
    for (uint32_t i = 0; i < slot_count; i++)
        record->slots[i] = old ? old->slots[i] : (RnSlot){0};
    for (uint32_t i = 0; i < ref_count; i++)
        rn_retain(record->slots[i].ref);
    rn_release(heap, old);
    *place = record;
    return record->slots;
}
