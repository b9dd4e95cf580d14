/* The cells of a tile map, and what its tiles collide as. Play and the editor's painter both work on this. */
#pragma once

#include "runtime/tiles/grid.h"

#include <glib.h>

typedef struct {
    RnCell **rows; /* It and each of them are NULL until a tile is put there. */
    bool is_hidden;
    bool is_decoration; /* Its tiles do not collide. */
    double order;
} RnTileLayer;

typedef struct RnTileMap {
    RnHeap *heap; /* Meters its memory. A cell that there is no room for stays empty. */
    RnTileGrid grid;
    unsigned layer_count;
    RnTileLayer layers[RN_MAX_TILE_LAYERS];
    GByteArray *shapes;  /* An RnTileShape for each tile, up to the last that has one. */
    GArray *autotiles;   /* Of int: the first tile of each set. */
    struct RnMesh *mesh; /* What it collides as in place of cells, or NULL. */
    double skin;         /* How far its colliders stand out. */
    guint64 checksum;    /* Of the cells and shapes, whatever order they were set in. */
} RnTileMap;

RnTileMap *rn_tile_map_new(RnHeap *heap, RnTileGrid grid);
/* It is counted, since colliders see a map for a while after its component has gone. */
RnTileMap *rn_tile_map_ref(RnTileMap *map);
void rn_tile_map_unref(RnTileMap *map);
/* Keeps the cells that both sizes have. */
void rn_tile_map_set_grid(RnTileMap *map, RnTileGrid grid);

/* Anywhere off the map, or on a layer that it lacks, is empty. */
static inline RnCell rn_tile_map_get(const RnTileMap *map, unsigned layer, RnTileSpot spot) {
    RnCell *const *rows = layer < map->layer_count ? map->layers[layer].rows : NULL;
    return rows && rn_tile_grid_holds(&map->grid, spot) && rows[spot.row] ? rows[spot.row][spot.column] : 0;
}

/* Adds layers as it needs them. Returns whether the cell changed, which one off the map never does. */
bool rn_tile_map_set(RnTileMap *map, unsigned layer, RnTileSpot spot, RnCell cell);
void rn_tile_map_clear_layer(RnTileMap *map, unsigned layer);
/* Sets a cell, and all that are joined to it by cells of the same tile, through `set`. */
void rn_tile_map_flood(const RnTileMap *map, unsigned layer, RnTileSpot start,
                       void (*set)(void *context, RnTileSpot spot), void *context);

static inline RnTileShape rn_tile_map_shape(const RnTileMap *map, int tile) {
    return (unsigned)tile < map->shapes->len ? map->shapes->data[tile] : RN_SHAPE_NONE;
}

void rn_tile_map_set_shape(RnTileMap *map, int tile, RnTileShape shape);
/* The cell that collides at a spot, or 0: a solid one on any layer, and otherwise the last layer's that has a shape. */
RnCell rn_tile_map_collider(const RnTileMap *map, RnTileSpot spot);
/* Whether a walker could not step there. One-way tiles are no walls. */
bool rn_tile_map_is_wall(const RnTileMap *map, RnTileSpot spot);

/* The first tile of the autotile set that a tile is in, or -1. */
int rn_tile_map_autotile_of(const RnTileMap *map, int tile);
/* A cell as it is drawn: the first tile of an autotile set becomes the one that suits its neighbours. */
RnCell rn_tile_map_shown(const RnTileMap *map, unsigned layer, RnTileSpot spot);
