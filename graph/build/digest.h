/* Telling whether two builds are of the same graphs. */
#pragma once

#include "graph/model/graph.h"

/* A digest of what a graph means. Places, frames, comments and help do not count. */
char *rn_graph_digest(const RnGraph *graph);
