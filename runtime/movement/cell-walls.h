/* What keeps a walker out of a cell of a tile map: the map's own solid tiles, and the colliders that stand in it. */
#pragma once

#include "runtime/movement/solids.h"
#include "runtime/tiles/map.h"
#include "runtime/tiles/steps.h"

typedef struct {
    RnSolids *solids;
    const RnTileGrid *grid;
    const RnTileMap *map;  /* May be NULL. */
    cairo_matrix_t matrix; /* From the map's space to the world's. */
    RnLayerFilter layers;
    bool only_scenery;
    const RnObject *walker; /* It is not in its own way. May be NULL. */
    /* Says which objects' colliders do not count. May be NULL. */
    bool (*is_exempt)(const RnObject *object);
} RnCellWalls;

/* Narrows a filter to some named layers, if there are any. */
RnLayerFilter rn_cell_walls_layers(const RnComponent *component, const RnList *blocking, RnLayerFilter own);
/* A collider is in a cell if it reaches the middle half of it. `*blocker` is given it, or NULL for one of the map's
 * tiles, unless `blocker` is NULL. */
bool rn_cell_walls_block(const RnCellWalls *walls, RnTileSpot spot, RnObject **blocker);

/* Searches with the world's finder, and counts the work as rn_grids_spend() does. */
void rn_world_find_steps(RnWorld *world, const RnStepSearch *search, RnTileSpot start, GArray *way);
