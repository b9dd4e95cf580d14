/* Turning nodes into a function, and a call back into nodes. Both fail, having changed nothing, where the graph would
 * come to behave differently. */
#pragma once

#include "graph/check/analysis.h"
#include "graph/edit/history.h"

/* Moves the nodes down to the height `top`, as the body of a new function called `name`. Wires and locals that came in
 * become its parameters, and those that went out its results. If runs leave by several ways, a further result says
 * which, and a Branch or Switch follows the call. Gives the call. */
const char *rn_edit_collapse(RnEdit edit, const RnAnalysis *analysis, GHashTable *nodes, const char *name, double top,
                             GError **error);

/* Replaces a call to one of the graph's own functions with a copy of its body, and gives the set of the new nodes. A
 * parameter or result gets a Remember node only where it needs one. */
GHashTable *rn_edit_expand(RnEdit edit, const RnAnalysis *analysis, const char *call, GError **error);
