/* Paths on the screen for the parts of a tile map that are within Cairo's clip. `matrix` leads from the map to the
 * world. Those that would be too fine to see are left out. */
#pragma once

#include "graph/draw/painter.h"
#include "runtime/tiles/map.h"

void rn_trace_tile_colliders(cairo_t *cr, RnLens lens, const cairo_matrix_t *matrix, const RnTileMap *map);
void rn_trace_tile_grid(cairo_t *cr, RnLens lens, const cairo_matrix_t *matrix, const RnTileGrid *grid);
/* The outline of a block of cells. That of hexagons is the box around them, unless there is only one. */
void rn_trace_tile_span(cairo_t *cr, RnLens lens, const cairo_matrix_t *matrix, const RnTileGrid *grid, RnSpan span);
