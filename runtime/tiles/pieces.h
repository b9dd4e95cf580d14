/* What a tile map collides as, worked out for a part of it at a time, so that its size costs nothing. All is in the
 * map's own space. */
#pragma once

#include "runtime/tiles/map.h"

/* A convex polygon, clockwise. */
typedef struct {
    unsigned count;
    RnKnot corners[RN_MAX_CELL_CORNERS];
    bool is_one_way;
} RnTilePiece;

/* What one shape is in a cell, with flips. */
RnTilePiece rn_tile_piece_of(const RnTileGrid *grid, RnTileSpot spot, RnTileShape shape, unsigned flips);
/* What collides in a cell. It has no corners if nothing does. */
RnTilePiece rn_tile_map_piece(const RnTileMap *map, RnTileSpot spot);
/* Whether a point is in a piece that is not one-way. */
bool rn_tile_map_is_solid_at(const RnTileMap *map, RnVec2 point);

/* Visits the pieces in a span of the map, with solid cells merged into boxes, and one-way cells into rows. It stops,
 * and returns false, if `visit` does. */
bool rn_tile_map_visit_pieces(const RnTileMap *map, RnSpan span, bool (*visit)(void *context, const RnTilePiece *piece),
                              void *context);

/* A straight stretch of the border between what is solid and what is not, which has the solid on its right. */
typedef struct {
    RnKnot before, from, to, after; /* The outer two are where the border goes on. */
    bool is_one_way;                /* It is the top of some one-way tiles. */
} RnTileEdge;

/* A new array of the edges of a span's cells. Those of spans that lie side by side join up exactly. */
GArray *rn_tile_map_list_edges(const RnTileMap *map, RnSpan span);
