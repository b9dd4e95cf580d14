/* The edge of a set of nodes: where runs and values cross it. For collapsing and expanding. */
#pragma once

#include "graph/edit/reads.h"

typedef struct {
    const RnGraph *graph;
    const RnAnalysis *analysis;
    GHashTable *nodes;
    GPtrArray *entries, *exits, *inputs, *outputs; /* Of RnWire. */
    const char *head;                              /* The node that runs first; NULL if all are values. */
    /* Of RnWire: the exits by which a run leaves for good, rather than for one pass or step. Where the run just ends,
     * `to` is NULL. */
    GArray *ends;
} RnBorder;

/* With a NULL `head`, that is the first node which a run enters from outside. */
RnBorder rn_border_survey(const RnGraph *graph, const RnAnalysis *analysis, GHashTable *nodes, const char *head);
void rn_border_clear(RnBorder *border);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RnBorder, rn_border_clear)

static inline bool rn_border_holds(const RnBorder *border, const char *node) {
    return g_hash_table_contains(border->nodes, node);
}

/* The nodes that the ends lead to, each once, with NULL last if the run can just end. */
GPtrArray *rn_border_list_ways(const RnBorder *border);
