/* The Tile Map 2D component, for its own files and for what walks on one. */
#pragma once

#include "runtime/render/tiles.h"
#include "runtime/world/component.h"

typedef struct {
    RnComponent base;
    RnTileMap *map;
    guint64 authored; /* The map's checksum as it began. */
    RnText *image;
    RnTileset tileset; /* Its tiles' size is filled in as it is asked for. */
    int grid_kind;
    RnVec2 tile_size;
    double overhang, columns, rows, render_order;
    RnList *layers, *marks, *autotiles;
    bool collides;
    double friction, restitution, skin;
    RnText *layer;
    RnList *collides_with;
} RnTileMap2d;

/* The first two are those of everything that collides. */
enum {
    RN_TILE_MAP_CELL_CHANGED = 2,
    RN_TILE_MAP_CLEARED,
    RN_TILE_MAP_COLLISION_CHANGED,
};

extern const RnDescriptor rn_tile_map2d_component;
extern const RnMember rn_tile_map2d_members[];

RnTileset rn_tile_map2d_tileset(const RnTileMap2d *self);
/* These go between cells and the world. A map that is scaled to nothing has no cell on it anywhere. */
RnTileSpot rn_tile_map2d_spot_at(const RnTileMap2d *self, RnVec2 point);
RnVec2 rn_tile_map2d_center(const RnTileMap2d *self, RnTileSpot spot);
