/* A legend: what the numbers in traces and moments stand for. It describes one version of a world's code, outlives it,
 * and never changes, so any thread may read it. */
#pragma once

#include "runtime/schema/marks.h"
#include "runtime/world/world.h"

typedef struct {
    RnMarkKind kind;
    uint32_t instruction;
    const RnOrigin *origin;
    char **names;       /* Ends with NULL. */
    bool is_every_tick; /* It is the event of an On Tick. */
} RnMark;

/* A type of component. */
typedef struct {
    const RnDescriptor *descriptor; /* If it is built in. */
    JsonObject *graph;              /* Otherwise its entry in the manifest. */
} RnHolderKind;

typedef struct {
    RnPackage *package;
    JsonNode *manifest;
    RnModule *module;    /* NULL if there is no code. */
    RnHolderKind *kinds; /* By the index of the world's type. */
    RnMark *marks;
    uint32_t mark_count;
    uint32_t *marks_before; /* By instruction: how many there are before it. */
} RnLegend;

RnLegend *rn_legend_new(const RnWorld *world);
RnLegend *rn_legend_ref(RnLegend *legend);
void rn_legend_unref(RnLegend *legend);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnLegend, rn_legend_unref)

/* The first mark at or after an instruction, or NULL. */
static inline const RnMark *rn_legend_mark_from(const RnLegend *legend, uint32_t instruction) {
    uint32_t index = legend->marks_before[instruction];
    return index < legend->mark_count ? &legend->marks[index] : NULL;
}

/* Whether a run can be stopped there. */
static inline bool rn_mark_is_arrival(const RnMark *mark) {
    return mark->kind == RN_MARK_NODE || mark->kind == RN_MARK_EVENT || mark->kind == RN_MARK_STATE;
}

/* `node` may be NULL for any. */
bool rn_mark_is_of(const RnMark *mark, const char *file, const char *node);

/* Who is at work, going by the marks and turns that have been passed. */
typedef struct {
    const RnMark *open;
    const char *turn; /* If no node is open. */
} RnBlame;

/* Passes a mark, and gives the node that was at work up to it, or NULL if that was the turn. */
const RnMark *rn_blame_pass(RnBlame *blame, const RnMark *mark);
