#include "runtime/components/tiles/board.h"

#include "runtime/components/tiles/tile-map2d.h"
#include "runtime/world/state.h"

enum {
    BARE_CELL = 32
};

RnBoard rn_board_of(RnWorld *world, const RnObject *map) {
    const RnTileMap2d *tiles = map ? rn_object_get_active(map, &rn_tile_map2d_component) : NULL;
    const GPtrArray *all = rn_world_instances(world, &rn_tile_map2d_component);
    for (unsigned i = 0; !tiles && i < all->len; i++) {
        const RnComponent *other = all->pdata[i];
        tiles = other->active && rn_object_exists(other->object) ? all->pdata[i] : NULL;
    }
    RnBoard board = {world};
    if (tiles) {
        board = (RnBoard){world, tiles->map, tiles->base.object->handle, tiles->map->grid};
        board.inverse = board.matrix = rn_object_matrix(tiles->base.object);
        if (cairo_matrix_invert(&board.inverse) == CAIRO_STATUS_SUCCESS)
            return board;
    }
    board = (RnBoard){world, NULL, RN_NONE, {.cell = {BARE_CELL, BARE_CELL}}};
    cairo_matrix_init_translate(&board.matrix, -BARE_CELL / 2.0, -BARE_CELL / 2.0);
    cairo_matrix_init_translate(&board.inverse, BARE_CELL / 2.0, BARE_CELL / 2.0);
    return board;
}

RnTileSpot rn_board_spot_of(const RnBoard *board, const RnObject *object) {
    return rn_tile_grid_spot_at(&board->grid, rn_vec2_transform(rn_object_world_position(object), &board->inverse));
}

RnVec2 rn_board_center(const RnBoard *board, RnTileSpot spot) {
    return rn_vec2_transform(rn_tile_grid_center(&board->grid, spot), &board->matrix);
}

void rn_board_place(const RnBoard *board, RnObject *object, RnTileSpot spot) {
    RnVec2 center = rn_board_center(board, spot);
    /* One that carries the map would take the cell along. */
    if (isfinite(center.x + center.y) && object->handle.bits != board->owner.bits)
        rn_object_set_world_position(object, center);
}

RnTileSpot rn_board_neighbour(const RnBoard *board, RnTileSpot spot, unsigned direction) {
    RnTileSpot around[RN_MAX_NEIGHBOURS];
    unsigned count = rn_tile_grid_neighbours(&board->grid, spot, true, around);
    return direction < count ? around[direction] : spot;
}

unsigned rn_board_direction(const RnBoard *board, RnTileSpot spot, RnTileSpot way) {
    RnTileSpot to = {spot.column + way.column, spot.row + way.row};
    /* Of the two hexagons above or below, one is in the same column, and which one depends on the row. */
    if (board->grid.kind == RN_GRID_HEX && way.column != 0 && way.row != 0)
        to.column = spot.column + (spot.row & 1) - (way.column < 0);
    unsigned direction = 0;
    while (direction < RN_MAX_NEIGHBOURS - 1 && !rn_spot_equal(rn_board_neighbour(board, spot, direction), to))
        direction++;
    return direction;
}
