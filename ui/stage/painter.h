/* The tile painter: a panel over the stage, which has the stage's pointer and arrow keys while it is open. */
#pragma once

#include "ui/stage/stage.h"

#define RN_TYPE_TILE_PAINTER (rn_tile_painter_get_type())
G_DECLARE_FINAL_TYPE(RnTilePainter, rn_tile_painter, RN, TILE_PAINTER, GtkBox)

/* Gives the stage the "tiles" actions, and "scene.paint-tiles". */
void rn_tile_painter_attach(RnTilePainter *self, RnStage *stage);
/* Follows the selection and the document. It closes unless one tile map is selected. */
void rn_tile_painter_refresh(RnTilePainter *self);
/* Takes back the stroke under way, if there is one. The scenery must not have followed the tree since it began. */
void rn_tile_painter_drop_stroke(RnTilePainter *self);

bool rn_tile_painter_is_open(RnTilePainter *self);
/* How much of the stage's width it hides. */
int rn_tile_painter_cover(RnTilePainter *self);
/* These return false, having done nothing, while it is closed. */
bool rn_tile_painter_paint_marks(RnTilePainter *self, cairo_t *cr);
bool rn_tile_painter_take_key(RnTilePainter *self, unsigned key, GdkModifierType state);
