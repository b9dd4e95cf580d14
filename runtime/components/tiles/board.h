/* The cells that grid movers, crates and goals stand on, and what is in them. */
#pragma once

#include "runtime/movement/cell-walls.h"

/* A tile map's cells; or, without one, cells of 32 px whose middles are at multiples of that. Good for one hook. */
typedef struct {
    RnWorld *world;
    const RnTileMap *map; /* May be NULL. */
    RnHandle owner;       /* The map's object. */
    RnTileGrid grid;
    cairo_matrix_t matrix, inverse; /* From the grid's space to the world's, and back. */
} RnBoard;

/* That of an object's tile map, or if it has none, of the scene's first. `map` may be NULL. */
RnBoard rn_board_of(RnWorld *world, const RnObject *map);
RnTileSpot rn_board_spot_of(const RnBoard *board, const RnObject *object);
RnVec2 rn_board_center(const RnBoard *board, RnTileSpot spot);
/* Puts an object in the middle of a cell. */
void rn_board_place(const RnBoard *board, RnObject *object, RnTileSpot spot);
/* A direction is an index among rn_tile_grid_neighbours(), diagonals included. */
RnTileSpot rn_board_neighbour(const RnBoard *board, RnTileSpot spot, unsigned direction);
/* The direction that is `way` across and down, each -1, 0 or 1 and not both 0. */
unsigned rn_board_direction(const RnBoard *board, RnTileSpot spot, RnTileSpot way);

static inline bool rn_board_is_diagonal(const RnBoard *board, unsigned direction) {
    return board->grid.kind != RN_GRID_HEX && direction >= 4;
}

/* Tells apart the cells that are within 32,768 of each other, as a key of a GHashTable. */
static inline void *rn_spot_key(RnTileSpot spot) {
    return GUINT_TO_POINTER((guint)spot.row << 16 | ((guint)spot.column & 0xffff));
}
