/* Which of a graph's nodes no playtest reached. */
#pragma once

#include "graph/model/graph.h"

/* A new set of ids. `verdicts`, which may be NULL, maps the ids of the nodes that have code to whether that has run. A
 * node without any was reached if one that it leads to was. */
GHashTable *rn_graph_unreached(const RnGraph *graph, GHashTable *verdicts);

/* How many of its nodes could be reached, which frames cannot. */
unsigned rn_graph_count_reachable(const RnGraph *graph);
