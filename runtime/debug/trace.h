/* A trace: which marks were passed for which objects, with the latest values of each. */
#pragma once

#include "runtime/debug/capsules.h"
#include "runtime/debug/legend.h"

/* Its capsules follow it. */
typedef struct {
    uint32_t size; /* In bytes, with them. */
    uint32_t mark;
    RnHandle object;
    uint32_t when;  /* The trace's `now`. */
    uint32_t count; /* Of passes then. */
} RnPassage;

typedef struct {
    RnLegend *legend;
    GByteArray *passages;
    uint32_t *latest; /* For each mark, the offsets plus one of the passages of `favourite` and of another object. */
    /* It keeps a passage for every object, and has to be cleared. Otherwise it keeps two for each mark. */
    bool keeps_all;
    RnHandle favourite;
    uint32_t now;
} RnTrace;

RnTrace *rn_trace_new(RnLegend *legend, bool keeps_all);
void rn_trace_free(RnTrace *trace);
void rn_trace_clear(RnTrace *trace);
/* Changes the favourite, keeping what has been seen of it. */
void rn_trace_favour(RnTrace *trace, RnHandle object);

/* Whether a mark tells a trace anything. */
bool rn_mark_is_traced(const RnMark *mark);
/* Call it from the mark's probe. */
void rn_trace_pass(RnTrace *trace, RnWorld *world, const RnMark *mark, const RnCallFrame *frame);
