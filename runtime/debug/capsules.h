/* Capsules: values as plain bytes, which outlast the world and hold on to nothing of it. Holding a list would make the
 * game copy it at its next change. A scalar is kept exactly, and anything else as the start of its printed form. */
#pragma once

#include "runtime/debug/moment.h"
#include "vm/debug.h"

typedef struct {
    uint32_t size; /* In bytes, with its payload; a multiple of 8. */
    uint8_t kind;  /* RnTypeKind. */
    bool is_cut;
    uint16_t unused;
    RnSlot payload[];
} RnCapsule;

/* Adds `size` zeroed bytes, rounded up to a multiple of 8. They move when more are added. */
void *rn_bytes_extend(GByteArray *bytes, size_t size);

/* The size of a capsule for any value of the type, with `room` bytes for text. */
uint32_t rn_capsule_size(const RnType *type, uint32_t room);
/* Fills a capsule whose size is set. */
void rn_capsule_fill(RnCapsule *capsule, RnWorld *world, RnTypedValue value);
/* Fills it with no more than a collection's length, which takes no time. */
void rn_capsule_fill_length(RnCapsule *capsule, RnTypedValue value);
/* Adds a capsule that is as large as the value needs, up to a few lines. */
void rn_capsule_add(GByteArray *bytes, RnWorld *world, RnTypedValue value);

static inline const RnCapsule *rn_capsule_next(const RnCapsule *capsule) {
    return (const RnCapsule *)((const char *)capsule + capsule->size);
}

/* `name_object` gives NULL for one that is not there. */
RnSeenValue *rn_capsule_read(const RnCapsule *capsule, const char *id, RnObjectNamer name_object, void *context);
/* The same for a value of the world itself. */
RnSeenValue *rn_seen_value_new(RnWorld *world, const char *id, RnTypedValue value);
void rn_seen_value_free(void *value);
