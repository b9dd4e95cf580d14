/* A tile map as its component's fields hold it, and so as scene files do. docs/tile-maps.md describes the form. */
#pragma once

#include "runtime/tiles/map.h"

/* Lists of records. */
extern const RnType rn_type_tile_layers, rn_type_tile_marks;

/* Replaces the layers. Returns NULL, or a sentence on the first mistake; what follows one in its row is left empty. */
char *rn_tile_map_read_layers(RnTileMap *map, const RnList *layers);
/* These replace the tiles' shapes, and the autotile sets. */
void rn_tile_map_read_marks(RnTileMap *map, const RnList *marks);
void rn_tile_map_read_autotiles(RnTileMap *map, const RnList *firsts);
