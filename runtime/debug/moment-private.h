/* How a moment is laid out. It is a few parts, each a row of records that start with their size. No record holds an
 * address or an offset, so from one tick to the next nearly every byte stays the same, which history relies on. */
#pragma once

#include "runtime/debug/trace.h"
#include "runtime/world/brains.h"

typedef enum {
    RN_PART_OBJECTS,
    RN_PART_PASSAGES,
    RN_PART_WAITS,
    RN_PART_BRAINS,
    RN_PART_PICTURE,
    RN_PART_COUNT = RN_PART_PICTURE + RN_PICTURE_PARTS,
} RnMomentPart;

/* Its name, source and id follow it as capsules, and then its holders. */
typedef struct {
    uint32_t size;
    uint16_t is_global, is_active;
    RnHandle handle, parent;
} RnObjectRecord;

/* An object's own fields, or a component's. Its label follows it as a capsule, and then a capsule for each field that
 * rn_field_is_recorded(), if the moment has the object's details. */
typedef struct {
    uint32_t size;
    uint32_t kind;
} RnHolderRecord;

typedef struct {
    uint32_t size;
    uint32_t instruction;
    RnHandle object;
    gint64 deadline; /* As a real tick if time goes on as usual; or 0. */
    guint64 is_innermost;
} RnWaitRecord;

/* The brain's label follows it as a capsule, and then its notes. */
typedef struct {
    uint32_t size;
    uint32_t kind;
    RnHandle object;
    gint64 last_tick;
    uint32_t node_count, state_count;
    RnMachine machine;
} RnBrainRecord;

typedef struct {
    unsigned tick, trace_now, wait_total;
} RnMomentHead;

struct RnMoment {
    RnLegend *legend;
    RnMomentHead head;
    GByteArray *parts[RN_PART_COUNT];
    /* These are made when they are first needed. */
    GArray *objects;     /* Of RnSeenObject. */
    GPtrArray *records;  /* Theirs. */
    GHashTable *indexes; /* From the bits of handles to indexes plus one. */
};

#define RN_FOR_EACH_RECORD(type, record, first, end)                                             \
    for (const type *record = (const void *)(first); (const void *)record < (const void *)(end); \
         record = (const void *)((const char *)record + record->size))
#define RN_FOR_EACH_IN_PART(type, record, moment, part) \
    RN_FOR_EACH_RECORD(type, record, (moment)->parts[part]->data, rn_bytes_end((moment)->parts[part]))

static inline const void *rn_bytes_end(const GByteArray *bytes) {
    return bytes->len > 0 ? bytes->data + bytes->len : bytes->data;
}

/* An empty one. */
RnMoment *rn_moment_new(RnLegend *legend);
/* Fills it anew. It has details for every object if the trace keeps all; otherwise for its favourite, for `also` and
 * for the globals. With a `list` to draw in, it has a picture. */
void rn_moment_capture(RnMoment *moment, RnWorld *world, const RnTrace *trace, RnHandle also, RnDisplayList *list);

/* What is worked out from other fields is left out where that is slow. */
bool rn_field_is_recorded(const RnDescriptor *descriptor, const RnField *field);
/* "timer#reload" */
char *rn_holder_key(const RnHolderKind *kind, const RnCapsule *label);
/* Whether the kind is a graph that has the nodes of a file. */
bool rn_holder_kind_runs(const RnHolderKind *kind, const char *file);
