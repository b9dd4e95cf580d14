/* Cells: values as plain bytes, which outlast the world and hold on to nothing of it. Holding a list would make the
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
} RnCell;

/* Adds `size` zeroed bytes, rounded up to a multiple of 8. They move when more are added. */
void *rn_bytes_extend(GByteArray *bytes, size_t size);

/* The size of a cell for any value of the type, with `room` bytes for text. */
uint32_t rn_cell_size(const RnType *type, uint32_t room);
/* Fills a cell whose size is set. */
void rn_cell_fill(RnCell *cell, RnWorld *world, RnTypedValue value);
/* Fills it with no more than a collection's length, which takes no time. */
void rn_cell_fill_length(RnCell *cell, RnTypedValue value);
/* Adds a cell that is as large as the value needs, up to a few lines. */
void rn_cell_add(GByteArray *bytes, RnWorld *world, RnTypedValue value);

static inline const RnCell *rn_cell_next(const RnCell *cell) {
    return (const RnCell *)((const char *)cell + cell->size);
}

/* `name_object` gives NULL for one that is not there. */
RnSeenValue *rn_cell_read(const RnCell *cell, const char *id, RnObjectNamer name_object, void *context);
/* The same for a value of the world itself. */
RnSeenValue *rn_seen_value_new(RnWorld *world, const char *id, RnTypedValue value);
void rn_seen_value_free(void *value);
