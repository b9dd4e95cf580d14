/* Values, and the heap that holds the counted ones.
 *
 * Zero bits are the empty value of every type: false, 0, none, and through NULL the empty text, list, map and record.
 * Functions borrow their arguments and return owned references, unless they say otherwise. */
#pragma once

#include "vm/type.h"

/* What every counted value starts with. */
typedef struct {
    uint32_t holders;
    uint32_t length; /* Characters of a text, items of a list, entries of a map, slots of a record. */
    uint32_t size;   /* Bytes allocated. */
    uint8_t kind;    /* RnTypeKind. */
    uint8_t width;   /* Slots in each item of a list or map. */
    bool holds_refs; /* Whether those items are references. */
} RnRef;

typedef struct RnText RnText;
typedef struct RnList RnList;
typedef struct RnMap RnMap;
typedef struct RnRecord RnRecord;

typedef struct {
    double x, y;
} RnVec2;

/* 0xRRGGBBAA, not premultiplied. Slots hold it as a number. */
typedef uint32_t RnColor;

/* Names one of the host's objects; zero bits are `none`. Code can forge any handle, so hosts check each one. */
typedef struct {
    uint64_t bits;
} RnHandle;

/* The unit of storage: a register, a variable, a list item. Bools, colours and enums are numbers. */
typedef union {
    double number;
    RnHandle object;
    RnRef *ref;
    RnText *text;
    RnList *list;
    RnMap *map;
    RnRecord *record;
    uint64_t bits;
} RnSlot;

/* One whole value of any type, as hosts see it. */
typedef union {
    RnSlot slots[2];
    double number;
    RnVec2 vec2;
    RnHandle object;
    RnRef *ref;
    RnText *text;
    RnList *list;
    RnMap *map;
    RnRecord *record;
} RnValue;

/* A handle's 52 free bits sit under an exponent, so that handles are ordinary numbers that compare as such. */
#define RN_HANDLE_TAG UINT64_C(0x4330000000000000)
#define RN_HANDLE_MASK UINT64_C(0x000fffffffffffff)
#define RN_NONE ((RnHandle){0})

static inline RnHandle rn_handle_new(uint64_t id) {
    return (RnHandle){RN_HANDLE_TAG | (id & RN_HANDLE_MASK)};
}

static inline RnColor rn_color_from_number(double number) {
    return number >= 0 && number <= UINT32_MAX ? (RnColor)number : 0;
}

enum {
    RN_HEAP_SIZE_CLASSES = 32
};

/* Pools small blocks, so that steady play allocates nothing, and meters both memory and work.
 *
 * An allocation over the limit sets `exhausted`, and its function gives the empty value or changes nothing. The VM
 * turns that flag into a fault after each host call, so host functions need not check every result. */
typedef struct {
    size_t used, limit; /* Bytes. */
    int64_t budget;     /* Work left. Copies and comparisons are charged by size; long ones give up below zero. */
    bool exhausted;
    void *spare[RN_HEAP_SIZE_CLASSES];
    size_t spare_bytes;
} RnHeap;

void rn_heap_init(RnHeap *heap, size_t limit);
/* Frees the pools. Every value must have been released. */
void rn_heap_clear(RnHeap *heap);
/* Raw blocks under the same limit. They are not zeroed, and are freed with the size they were asked for. */
void *rn_heap_alloc(RnHeap *heap, size_t size);
void rn_heap_free(RnHeap *heap, void *block, size_t size);
/* Keeps the contents. If it gives NULL, the block is as it was. */
void *rn_heap_grow(RnHeap *heap, void *block, size_t size, size_t new_size);

/* Charges for touching `count` items or bytes in bulk. Eight cost as much as a loop pass. */
static inline void rn_heap_charge(RnHeap *heap, size_t count) {
    heap->budget -= (int64_t)(count / 8);
}

void rn_ref_free(RnHeap *heap, RnRef *ref);

/* These three take a text, list, map or record, or NULL. */
static inline void *rn_retain(void *ref) {
    if (ref)
        ((RnRef *)ref)->holders++;
    return ref;
}

static inline void rn_release(RnHeap *heap, void *ref) {
    if (ref && --((RnRef *)ref)->holders == 0)
        rn_ref_free(heap, (RnRef *)ref);
}

static inline uint32_t rn_length(const void *ref) {
    return ref ? ((const RnRef *)ref)->length : 0;
}

static inline RnValue rn_value_retain(const RnType *type, RnValue value) {
    if (rn_type_is_ref(type))
        rn_retain(value.ref);
    return value;
}

static inline void rn_value_release(RnHeap *heap, const RnType *type, RnValue value) {
    if (rn_type_is_ref(type))
        rn_release(heap, value.ref);
}

/* Borrows the value that is stored in `width` slots. */
static inline RnValue rn_value_load(const RnSlot *slots, uint32_t width) {
    return (RnValue){.slots = {slots[0], width == 2 ? slots[1] : (RnSlot){0}}};
}

/* Replaces a stored value, retaining the new one and releasing the old. */
void rn_value_store(RnHeap *heap, const RnType *type, RnSlot *slots, RnValue value);

/* Compares contents. Maps are equal whatever their order. Gives false if the budget runs out. */
bool rn_value_equal(RnHeap *heap, const RnType *type, RnValue a, RnValue b);

/* Folds a value's contents into `hash`, whatever its addresses and sharing. Stops when the budget runs out. */
uint64_t rn_value_hash(RnHeap *heap, const RnType *type, RnValue value, uint64_t hash);
uint64_t rn_hash_mix(uint64_t hash, uint64_t word);
