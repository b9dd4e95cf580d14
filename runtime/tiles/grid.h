/* Where the cells of a tile map are. Its own space starts at the top left corner of the box around all of them. */
#pragma once

#include "runtime/geometry/vectors.h"
#include "runtime/schema/tiles.h"

enum {
    RN_MAX_CELL_CORNERS = 6,
    RN_MAX_NEIGHBOURS = 8,
};

/* The far sides are included. It is empty if one of them is less than the near one. */
typedef struct {
    int left, top, right, bottom;
} RnSpan;

/* A point of the lattice that every corner of a cell, or of a slope in it, lies on. Whole numbers make edges that
 * meet exactly equal. A square or diamond is 2 by 2 in it, and a hexagon 2 by 4. */
typedef struct {
    int x, y;
} RnKnot;

static inline bool rn_spot_equal(RnTileSpot a, RnTileSpot b) {
    return a.column == b.column && a.row == b.row;
}

static inline bool rn_span_is_empty(RnSpan span) {
    return span.right < span.left || span.bottom < span.top;
}

static inline bool rn_tile_grid_holds(const RnTileGrid *grid, RnTileSpot spot) {
    return (unsigned)spot.column < (unsigned)grid->columns && (unsigned)spot.row < (unsigned)grid->rows;
}

static inline RnBounds rn_tile_grid_extent(const RnTileGrid *grid) {
    return (RnBounds){grid->corner, rn_vec2_add(grid->corner, rn_tile_grid_size(grid))};
}

/* Numbers from a graph, which may be far outside any map. */
RnTileSpot rn_spot_from_numbers(double column, double row);
RnSpan rn_span_between(RnTileSpot a, RnTileSpot b);

RnVec2 rn_tile_grid_center(const RnTileGrid *grid, RnTileSpot spot);
/* The grid goes on beyond the map. */
RnTileSpot rn_tile_grid_spot_at(const RnTileGrid *grid, RnVec2 point);
/* The part of a span that is on the map. */
RnSpan rn_tile_grid_clip(const RnTileGrid *grid, RnSpan span);
/* The map's cells that may touch some bounds, which may be infinite. */
RnSpan rn_tile_grid_span(const RnTileGrid *grid, RnBounds bounds);
/* The box around a span that is not empty. */
RnBounds rn_tile_grid_bounds(const RnTileGrid *grid, RnSpan span);

RnVec2 rn_tile_grid_place(const RnTileGrid *grid, RnKnot knot);
/* A cell's corners, clockwise. Returns how many. */
unsigned rn_tile_grid_corners(const RnTileGrid *grid, RnTileSpot spot, RnKnot corners[RN_MAX_CELL_CORNERS]);
/* The cells that share a side with one, clockwise from the next column; then, if asked for, those that share only a
 * corner. They may be off the map. Returns how many. */
unsigned rn_tile_grid_neighbours(const RnTileGrid *grid, RnTileSpot spot, bool diagonal,
                                 RnTileSpot neighbours[RN_MAX_NEIGHBOURS]);
