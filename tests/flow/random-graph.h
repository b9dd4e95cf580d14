/* Random well-typed graphs, made as nodes and wires: with shared values, joins, backward wires and functions. A few
 * read a result on a path where it is not ready, which the checker must refuse. */
#pragma once

#include "graph/model/graph.h"

enum {
    /* The tick at which the graph's last event prints its variables. */
    RANDOM_GRAPH_LAST_TICK = 30
};

RnGraph *random_graph_new(guint32 seed);
