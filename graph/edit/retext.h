/* Applies what was typed in a graph's Text view. */
#pragma once

#include "graph/check/analysis.h"
#include "graph/edit/history.h"

/* Makes the graph mean what `wanted`, which was read from text, does. Nodes that are still there keep their ids, places
 * and comments. What text cannot say stays too: frames, the reroutes of wires that remain, and formulas that mean what
 * they did. New nodes have no place. `analysis` is of the graph as it stands. */
void rn_edit_become(RnEdit edit, const RnAnalysis *analysis, const RnGraph *wanted);
