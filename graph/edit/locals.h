/* Locals: the outputs that formulas know by name. One is in view at the nodes that can only run after its own, and
 * there it hides a variable, or an earlier local, of the same name. */
#pragma once

#include "graph/check/analysis.h"
#include "graph/edit/history.h"

/* What an output was named, or for an event's or function's its id; or NULL. */
const char *rn_local_name(const RnNode *node, const char *pin);
/* How many nodes give an output this name. */
unsigned rn_graph_count_locals(const RnGraph *graph, const char *name);
/* `stem`, with a number if a local or declaration has that name, or a formula uses it. */
char *rn_unused_local_name(const RnGraph *graph, const char *stem);

/* These two give sets of ids, which borrow from the graph: the nodes whose formulas would mean this local by its name,
 * and those for which some local has the name. */
GHashTable *rn_local_readers(const RnGraph *graph, const RnNode *node, const char *name);
GHashTable *rn_nodes_seeing_local(const RnGraph *graph, const RnAnalysis *analysis, const char *name);

/* Respells a name, where it stands alone, in the formulas of a node that is in no document. Returns whether any had it.
 */
bool rn_node_respell_local(RnNode *node, const char *old_name, const char *new_name);
bool rn_node_mentions(const RnNode *node, const char *name);
/* The set of the names that stand alone in any formula. Most locals are only wired, and so need no looking after. */
GHashTable *rn_graph_list_mentions(const RnGraph *graph);

/* Names an output, or with NULL unnames it. The formulas that use it follow. */
bool rn_edit_rename_output(RnEdit edit, const char *node, const char *pin, const char *name, GError **error);
