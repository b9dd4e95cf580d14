/* Laying out a graph that no canvas shows, such as one just made from text. */
#pragma once

#include "graph/check/analysis.h"

/* Gives every node of a Flow graph its place, without a step of undo. It leaves room for `problems`, which may be NULL.
 */
void rn_layout_whole_graph(RnGraph *graph, const RnAnalysis *analysis, const RnDiagnostics *problems);
