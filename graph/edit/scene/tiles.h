/* Commands for the tile map of an object that has one. Layers count from 0, the furthest back. Those that can fail do
 * so, changing nothing, if what they would rewrite has a mistake in it. */
#pragma once

#include "graph/edit/scene/fields.h"
#include "runtime/schema/tiles.h"

typedef struct {
    RnTileSpot spot;
    RnCell cell;
} RnCellChange;

/* Takes an array of RnCellChange. It rewrites only their rows, and adds layers up to this one if there are too few. */
bool rn_edit_paint_cells(RnEdit edit, RnSceneObject *object, unsigned layer, const GArray *changes, GError **error);

bool rn_edit_add_tile_layer(RnEdit edit, RnSceneObject *object, unsigned index, GError **error);
bool rn_edit_remove_tile_layer(RnEdit edit, RnSceneObject *object, unsigned index, GError **error);
bool rn_edit_move_tile_layer(RnEdit edit, RnSceneObject *object, unsigned from, unsigned to, GError **error);
/* Sets a key such as "name" or "hidden". NULL removes it. */
bool rn_edit_set_tile_layer(RnEdit edit, RnSceneObject *object, unsigned index, const char *key, JsonNode *literal,
                            GError **error);

/* Takes an array of int. */
bool rn_edit_mark_tiles(RnEdit edit, RnSceneObject *object, const GArray *tiles, RnTileShape shape, GError **error);
/* Makes a set of the 47 tiles from `first`, in place of any that it overlaps; or only removes those. */
bool rn_edit_set_autotile(RnEdit edit, RnSceneObject *object, int first, bool is_set, GError **error);
