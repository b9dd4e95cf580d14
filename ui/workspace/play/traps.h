/* A project's breakpoints and watches. They are the designer's own, and so are kept with the editor's state and not in
 * the project's folder. */
#pragma once

#include "graph/project/project.h"

typedef struct {
    RnDocument *graph;
    const char *node;
    const char *condition; /* Empty if it has none. */
    bool is_on;
} RnBreakpoint;

typedef struct RnTraps RnTraps;

/* Reads what was kept for the project, which it borrows. Each change is stored, and then `changed` is called. */
RnTraps *rn_traps_new(RnProject *project, void (*changed)(void *context), void *context);
void rn_traps_free(RnTraps *traps);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnTraps, rn_traps_free)
/* Graphs may have been renamed. */
void rn_traps_follow_files(RnTraps *traps);

/* Of RnBreakpoint, which it lends. One whose node has been deleted is left out, and comes back if the node does. */
GPtrArray *rn_traps_breakpoints(const RnTraps *traps);
/* NULL if there is none. */
const RnBreakpoint *rn_traps_find(const RnTraps *traps, const RnDocument *graph, const char *node);
/* Adds one, or changes the node's. The strings are copied. */
void rn_traps_set(RnTraps *traps, RnBreakpoint breakpoint);
void rn_traps_remove(RnTraps *traps, const RnDocument *graph, const char *node);
void rn_traps_remove_breakpoints(RnTraps *traps);

/* Of formulas. */
const GPtrArray *rn_traps_watches(const RnTraps *traps);
void rn_traps_add_watch(RnTraps *traps, const char *formula);
void rn_traps_remove_watch(RnTraps *traps, const char *formula);

/* Whether a run can stop at it. */
bool rn_node_takes_breakpoint(const RnNode *node);
