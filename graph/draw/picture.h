/* Pictures of graphs, drawn by the canvas's own code. */
#pragma once

#include "graph/check/scope.h"

/* Writes a graph of a finished scope as SVG if `path` ends in .svg, and otherwise as PNG. Nodes that have no place are
 * arranged, and problems show on their nodes. Of a brain it draws the machine and trees, without their Flow. */
bool rn_picture_write(RnScope *scope, const RnGraph *graph, const char *path, bool dark, GError **error);
