#include "runtime/tiles/grid.h"

#include "runtime/tiles/mesh.h"

/* Far enough off any map, and near enough that sums of these fit an int. What is no number is off it too. */
static int to_index(double number) {
    const double farthest = 1e8;
    return number > -farthest ? (int)floor(MIN(number, farthest)) : (int)-farthest;
}

RnTileSpot rn_spot_from_numbers(double column, double row) {
    return (RnTileSpot){to_index(column), to_index(row)};
}

RnSpan rn_span_between(RnTileSpot a, RnTileSpot b) {
    return (RnSpan){MIN(a.column, b.column), MIN(a.row, b.row), MAX(a.column, b.column), MAX(a.row, b.row)};
}

RnVec2 rn_tile_grid_place(const RnTileGrid *grid, RnKnot knot) {
    RnVec2 cell = grid->cell;
    if (grid->kind == RN_GRID_MESH)
        return rn_mesh_place(knot);
    if (grid->kind == RN_GRID_ISOMETRIC)
        return (RnVec2){(knot.x - knot.y + 2.0 * grid->rows) * cell.x / 4, ((double)knot.x + knot.y) * cell.y / 4};
    return (RnVec2){knot.x * cell.x / 2, knot.y * cell.y / (grid->kind == RN_GRID_HEX ? 4 : 2)};
}

static RnKnot middle_of(const RnTileGrid *grid, RnTileSpot spot) {
    if (grid->kind == RN_GRID_HEX)
        return (RnKnot){2 * spot.column + 1 + (spot.row & 1), 3 * spot.row + 2};
    return (RnKnot){2 * spot.column + 1, 2 * spot.row + 1};
}

RnVec2 rn_tile_grid_center(const RnTileGrid *grid, RnTileSpot spot) {
    if (grid->kind == RN_GRID_MESH)
        return rn_vec2_add(grid->corner, (RnVec2){(spot.column + 0.5) * grid->cell.x, (spot.row + 0.5) * grid->cell.y});
    return rn_tile_grid_place(grid, middle_of(grid, spot));
}

unsigned rn_tile_grid_corners(const RnTileGrid *grid, RnTileSpot spot, RnKnot corners[RN_MAX_CELL_CORNERS]) {
    static const RnKnot square[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    static const RnKnot hexagon[] = {{0, -2}, {1, -1}, {1, 1}, {0, 2}, {-1, 1}, {-1, -1}};
    bool is_hex = grid->kind == RN_GRID_HEX;
    const RnKnot *offsets = is_hex ? hexagon : square, middle = middle_of(grid, spot);
    unsigned count = is_hex ? G_N_ELEMENTS(hexagon) : G_N_ELEMENTS(square);
    for (unsigned i = 0; i < count; i++)
        corners[i] = (RnKnot){middle.x + offsets[i].x, middle.y + offsets[i].y};
    return count;
}

RnBounds rn_tile_grid_bounds(const RnTileGrid *grid, RnSpan span) {
    /* Of hexagons, the second row may reach further to a side than the first and last. */
    const int rows[] = {span.top, MIN(span.top + 1, span.bottom), span.bottom};
    RnBounds bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (unsigned i = 0; i < 2 * G_N_ELEMENTS(rows); i++) {
        RnVec2 center = rn_tile_grid_center(grid, (RnTileSpot){i % 2 ? span.right : span.left, rows[i / 2]});
        bounds = rn_bounds_join(bounds, rn_bounds_around(center, rn_vec2_scale(grid->cell, 0.5)));
    }
    return bounds;
}

/* Each band of three quarters of a cell's height holds the pointed tops of its own row, and between them the bottoms
 * of the row above. */
static RnTileSpot hexagon_at(RnVec2 in_cells) {
    int row = to_index(in_cells.y / 0.75);
    double x = in_cells.x - (row & 1) * 0.5;
    if (in_cells.y - row * 0.75 < fabs(x - floor(x) - 0.5) / 2)
        row--;
    return (RnTileSpot){to_index(in_cells.x - (row & 1) * 0.5), row};
}

RnTileSpot rn_tile_grid_spot_at(const RnTileGrid *grid, RnVec2 point) {
    RnVec2 at = {(point.x - grid->corner.x) / grid->cell.x, (point.y - grid->corner.y) / grid->cell.y};
    if (grid->kind == RN_GRID_ISOMETRIC)
        return rn_spot_from_numbers(at.y + at.x - grid->rows / 2.0, at.y - at.x + grid->rows / 2.0);
    return grid->kind == RN_GRID_HEX ? hexagon_at(at) : rn_spot_from_numbers(at.x, at.y);
}

RnSpan rn_tile_grid_clip(const RnTileGrid *grid, RnSpan span) {
    return (RnSpan){MAX(span.left, 0), MAX(span.top, 0), MIN(span.right, grid->columns - 1),
                    MIN(span.bottom, grid->rows - 1)};
}

RnSpan rn_tile_grid_span(const RnTileGrid *grid, RnBounds bounds) {
    const RnBounds whole = rn_tile_grid_extent(grid);
    if (!rn_bounds_meet(bounds, whole))
        return (RnSpan){0, 0, -1, -1};
    /* What only touches a cell counts. */
    const double hair = 1e-6;
    RnVec2 low = {MAX(bounds.low.x, whole.low.x) - hair, MAX(bounds.low.y, whole.low.y) - hair};
    RnVec2 high = {MIN(bounds.high.x, whole.high.x) + hair, MIN(bounds.high.y, whole.high.y) + hair};
    RnTileSpot first = rn_tile_grid_spot_at(grid, low), last = rn_tile_grid_spot_at(grid, high);
    RnSpan span = {first.column, first.row, last.column, last.row};
    if (grid->kind == RN_GRID_ISOMETRIC) {
        span.top = rn_tile_grid_spot_at(grid, (RnVec2){high.x, low.y}).row;
        span.bottom = rn_tile_grid_spot_at(grid, (RnVec2){low.x, high.y}).row;
    } else if (grid->kind == RN_GRID_HEX) {
        span = (RnSpan){span.left - 1, span.top - 1, span.right + 1, span.bottom + 1};
    }
    return rn_tile_grid_clip(grid, span);
}

unsigned rn_tile_grid_neighbours(const RnTileGrid *grid, RnTileSpot spot, bool diagonal,
                                 RnTileSpot neighbours[RN_MAX_NEIGHBOURS]) {
    static const RnTileSpot square[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    static const RnTileSpot hexagon[] = {{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}};
    bool is_hex = grid->kind == RN_GRID_HEX;
    unsigned count = is_hex ? G_N_ELEMENTS(hexagon) : diagonal ? 8 : 4;
    for (unsigned i = 0; i < count; i++) {
        RnTileSpot step = is_hex ? hexagon[i] : square[i];
        int shift = is_hex && step.row != 0 ? spot.row & 1 : 0;
        neighbours[i] = (RnTileSpot){spot.column + step.column + shift, spot.row + step.row};
    }
    return count;
}
