/* Drawing tile maps. A display list holds only the cells that can be seen, so a map's size costs nothing. */
#pragma once

#include "runtime/render/images.h"
#include "runtime/render/items.h"
#include "runtime/tiles/map.h"

typedef enum {
    RN_TILES_FROM_ATLAS,
    RN_TILES_FROM_IMAGE, /* Every tile is the whole image. */
} RnTileSource;

typedef enum {
    RN_FIT_CONTAIN,
    RN_FIT_COVER,
    RN_FIT_STRETCH,
    RN_FIT_CROP,
} RnImageFit;

/* How tiles are cut from an image. They are numbered from 0, row by row. */
typedef struct {
    RnVec2 image_size; /* Zero if there is none, which makes each tile a plain colour. */
    RnVec2 tile_size;
    double margin, spacing, opacity;
    int source, fit; /* RnTileSource and RnImageFit. */
    bool smooth;
} RnTileset;

/* A map as the editor is given it. It borrows from the map's component. */
typedef struct RnTileView {
    RnTileMap *map;
    RnTileset tileset;
    const char *image;
    cairo_matrix_t matrix; /* To the world. */
    bool collides;
} RnTileView;

/* What an item of the kind RN_ITEM_TILES shows. Its text is the image's path. */
typedef struct RnTilePicture {
    RnTileset tileset;
    RnTileGrid grid;
    RnSpan span;
    RnCell cells[]; /* The span's, row by row. */
} RnTilePicture;

/* Whether it has a tile at a point of the map's space. */
bool rn_tile_picture_holds(const RnTilePicture *picture, RnVec2 point);

/* How many whole tiles an atlas has across, and down. */
RnTileSpot rn_tileset_extent(const RnTileset *tileset);
/* A new picture of one cell that is so many pixels large, with its flips and the opacity. */
cairo_surface_t *rn_tileset_stamp(const RnTileset *tileset, RnImages *images, const char *path, RnGridKind kind,
                                  RnCell cell, int width, int height);

/* Adds an item for each layer that shows anything. */
void rn_tiles_draw(RnDisplayList *list, const RnTileMap *map, const RnTileset *tileset, const char *path, double order);
