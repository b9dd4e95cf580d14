/* Graphs as NAME.flow.json. */
#pragma once

#include "graph/model/graph.h"
#include "runtime/schema/diagnostics.h"

/* Reads decoded text, keeping what it does not know. Returns NULL after reporting a file that it cannot keep whole. */
RnGraph *rn_graph_from_json(const char *text, const char *file, RnDiagnostics *diagnostics);

/* One declaration, node or wire a line, in the graph's order, with defaults left out. */
char *rn_graph_to_json(const RnGraph *graph);
