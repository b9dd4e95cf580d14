#include "runtime/tiles/pieces.h"

#include "runtime/tiles/mesh.h"

static const struct {
    int left, right;
} heights[] = {
#define X(name, id, label, left, right) {left, right},
    RN_TILE_SHAPES(X)
#undef X
};

static RnKnot flip(RnKnot knot, unsigned flips) {
    knot = flips & RN_CELL_FLIP_DIAGONAL ? (RnKnot){knot.y, knot.x} : knot;
    return (RnKnot){flips & RN_CELL_FLIP_X ? 2 - knot.x : knot.x, flips & RN_CELL_FLIP_Y ? 2 - knot.y : knot.y};
}

RnTilePiece rn_tile_piece_of(const RnTileGrid *grid, RnTileSpot spot, RnTileShape shape, unsigned flips) {
    RnTilePiece piece = {.is_one_way = shape == RN_SHAPE_ONE_WAY};
    /* Only squares have an up to be one-way from. */
    if (shape == RN_SHAPE_NONE || (piece.is_one_way && grid->kind != RN_GRID_SQUARE))
        return piece;
    if (shape == RN_SHAPE_SOLID || piece.is_one_way || grid->kind == RN_GRID_HEX) {
        piece.count = rn_tile_grid_corners(grid, spot, piece.corners);
        return piece;
    }
    const RnKnot corners[] = {{0, 2 - heights[shape].left}, {2, 2 - heights[shape].right}, {2, 2}, {0, 2}};
    bool is_mirrored = __builtin_parity(flips);
    for (unsigned i = 0; i < G_N_ELEMENTS(corners); i++) {
        unsigned index = is_mirrored ? 3 - i : i;
        if ((index == 0 && heights[shape].left == 0) || (index == 1 && heights[shape].right == 0))
            continue;
        RnKnot knot = flip(corners[index], flips);
        piece.corners[piece.count++] = (RnKnot){2 * spot.column + knot.x, 2 * spot.row + knot.y};
    }
    return piece;
}

RnTilePiece rn_tile_map_piece(const RnTileMap *map, RnTileSpot spot) {
    RnCell cell = rn_tile_map_collider(map, spot);
    return rn_tile_piece_of(&map->grid, spot, rn_tile_map_shape(map, rn_cell_tile(cell)), cell & RN_CELL_FLIPS);
}

typedef struct {
    const RnTileGrid *grid;
    RnVec2 point;
} Probe;

static bool misses(void *context, const RnTilePiece *piece) {
    const Probe *probe = context;
    for (unsigned i = 0; i < piece->count; i++) {
        RnVec2 from = rn_tile_grid_place(probe->grid, piece->corners[i]);
        RnVec2 along = rn_vec2_subtract(rn_tile_grid_place(probe->grid, piece->corners[(i + 1) % piece->count]), from);
        if (rn_vec2_cross(along, rn_vec2_subtract(probe->point, from)) < -1e-9)
            return true;
    }
    return piece->count == 0 || piece->is_one_way;
}

bool rn_tile_map_is_solid_at(const RnTileMap *map, RnVec2 point) {
    const RnTileSpot spot = rn_tile_grid_spot_at(&map->grid, point);
    Probe probe = {&map->grid, point};
    if (map->mesh)
        return !rn_mesh_visit_pieces(map, rn_span_between(spot, spot), misses, &probe);
    const RnTilePiece piece = rn_tile_map_piece(map, spot);
    return !misses(&probe, &piece);
}

/* Merging */

static RnTileShape shape_at(const RnTileMap *map, int column, int row) {
    return rn_tile_map_shape(map, rn_cell_tile(rn_tile_map_collider(map, (RnTileSpot){column, row})));
}

/* Whether a row has a run of solid cells with just these ends, within the span. */
static bool has_run(const RnTileMap *map, RnSpan span, int row, int first, int last) {
    if (row < span.top || row > span.bottom || (first > span.left && shape_at(map, first - 1, row) == RN_SHAPE_SOLID))
        return false;
    for (int column = first; column <= last; column++)
        if (shape_at(map, column, row) != RN_SHAPE_SOLID)
            return false;
    return last == span.right || shape_at(map, last + 1, row) != RN_SHAPE_SOLID;
}

/* The piece that starts at a cell, which has no corners if it is part of one that started above. `*last` is its last
 * column. Equal runs are stacked, which needs no memory of what has been merged. */
static RnTilePiece merge(const RnTileMap *map, RnSpan span, RnTileSpot spot, RnTileShape shape, int *last) {
    RnTilePiece piece = rn_tile_map_piece(map, spot);
    if (piece.count == 0 || map->grid.kind == RN_GRID_HEX || (shape != RN_SHAPE_SOLID && !piece.is_one_way))
        return piece;
    while (*last < span.right && shape_at(map, *last + 1, spot.row) == shape)
        ++*last;
    if (!piece.is_one_way && has_run(map, span, spot.row - 1, spot.column, *last))
        return (RnTilePiece){0};
    int bottom = spot.row;
    while (!piece.is_one_way && has_run(map, span, bottom + 1, spot.column, *last))
        bottom++;
    piece.corners[1].x = piece.corners[2].x = 2 * *last + 2;
    piece.corners[2].y = piece.corners[3].y = 2 * bottom + 2;
    return piece;
}

bool rn_tile_map_visit_pieces(const RnTileMap *map, RnSpan span, bool (*visit)(void *context, const RnTilePiece *piece),
                              void *context) {
    if (map->mesh)
        return rn_mesh_visit_pieces(map, span, visit, context);
    for (int row = span.top; row <= span.bottom; row++) {
        for (int column = span.left; column <= span.right; column++) {
            RnTileShape shape = shape_at(map, column, row);
            if (shape == RN_SHAPE_NONE)
                continue;
            RnTilePiece piece = merge(map, span, (RnTileSpot){column, row}, shape, &column);
            if (piece.count > 0 && !visit(context, &piece))
                return false;
        }
    }
    return true;
}
