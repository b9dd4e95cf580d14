/* Pictures of graphs, drawn by the canvas's own code. */
#pragma once

#include "graph/check/scope.h"
#include "graph/draw/theme.h"

/* A graph of a finished scope, arranged and ready to paint. It borrows both. */
typedef struct RnGraphPicture RnGraphPicture;

/* With `shows_flow`, the Flow of a brain's tasks and states, and its own, come under its machine and trees. */
RnGraphPicture *rn_graph_picture_new(RnScope *scope, const RnGraph *graph, bool shows_flow);
void rn_graph_picture_free(RnGraphPicture *picture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnGraphPicture, rn_graph_picture_free)
RnVec2 rn_graph_picture_size(const RnGraphPicture *picture);
/* From the origin of `cr`, with no background. */
void rn_graph_picture_paint(const RnGraphPicture *picture, cairo_t *cr, const RnTheme *theme);

/* Writes a graph of a finished scope as SVG if `path` ends in .svg, and otherwise as PNG. Nodes that have no place are
 * arranged, and problems show on their nodes. Of a brain it draws the machine and trees, without their Flow. */
bool rn_picture_write(RnScope *scope, const RnGraph *graph, const char *path, bool dark, GError **error);
