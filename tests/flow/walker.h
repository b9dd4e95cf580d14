/* Plays a graph by walking its nodes and wires, as docs/language.md describes them. It knows the nodes that random
 * graphs have, and is what the checker, compiler and VM together are compared with. */
#pragma once

#include "graph/model/graph.h"

/* What the graph's On Start events print, one after another; or NULL if they take too long or wait past `ticks`. */
char *walk_graph(const RnGraph *graph, unsigned ticks);
