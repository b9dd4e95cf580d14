#include "runtime/movement/cell-walls.h"

#include "runtime/movement/grids.h"
#include "runtime/physics/layers.h"

enum {
    CELL_COST = 8 /* Of looking for colliders in a cell, beside searching one of a navigation grid. */
};

RnLayerFilter rn_cell_walls_layers(const RnComponent *component, const RnList *blocking, RnLayerFilter own) {
    if (rn_length(blocking) > 0)
        own.ignored = rn_layers_resolve(component, NULL, blocking).ignored;
    return own;
}

typedef struct {
    const RnCellWalls *walls;
    RnHull probe;
    RnVec2 center;
    RnObject *oldest;
} Look;

static void look_at(const RnSolid *solid, void *context) {
    Look *look = context;
    if ((!look->oldest || solid->object->serial < look->oldest->serial) &&
        !(look->walls->is_exempt && look->walls->is_exempt(solid->object)) &&
        rn_hull_sweep(&look->probe, rn_vec2_subtract(look->center, solid->position), (RnVec2){0}, &solid->hull,
                      &(RnImpact){0}))
        look->oldest = solid->object;
}

bool rn_cell_walls_block(const RnCellWalls *walls, RnTileSpot spot, RnObject **blocker) {
    const RnTileGrid *grid = walls->grid;
    if (blocker)
        *blocker = NULL;
    if (walls->map && rn_tile_map_is_wall(walls->map, spot))
        return true;
    /* A diamond has room for a smaller box than a square has. */
    RnVec2 half = rn_vec2_scale(grid->cell, grid->kind == RN_GRID_ISOMETRIC ? 0.125 : 0.25);
    RnBounds middle = rn_bounds_transform(rn_bounds_around(rn_tile_grid_center(grid, spot), half), &walls->matrix);
    half = rn_vec2_scale(rn_vec2_subtract(middle.high, middle.low), 0.5);
    RnCorner corners[4];
    Look look = {walls, rn_hull_of_box(half, corners), rn_vec2_add(middle.low, half)};
    const RnSolidFilter filter = {{walls->walker},
                                  .layers = &walls->layers,
                                  .only_scenery = walls->only_scenery,
                                  .passes_one_way = true,
                                  .ignored_tiles = walls->map};
    rn_solids_visit(walls->solids, middle, &filter, look_at, &look);
    if (blocker)
        *blocker = look.oldest;
    return look.oldest != NULL;
}

void rn_world_find_steps(RnWorld *world, const RnStepSearch *search, RnTileSpot start, GArray *way) {
    rn_grids_spend(world, CELL_COST * rn_step_finder_search(rn_grids_step_finder(world), search, start, way));
}
