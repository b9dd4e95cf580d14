/* What the stage draws over its picture: the grid, the selection and its grips. `cr` is in screen pixels. */
#pragma once

#include "graph/scene/grips.h"
#include "ui/stage/scenery.h"

/* What is selected has this over the game's own colours, whatever the window's theme. */
#define RN_STAGE_ACCENT 0x3584e4ff

/* Lines that would be too close together are left out. */
void rn_paint_grid(cairo_t *cr, RnLens lens, RnVec2 size, double step);
/* Each object's box and collider, or nothing if they are too many to tell apart. */
void rn_paint_selected(cairo_t *cr, RnLens lens, RnScenery *scenery, const GPtrArray *objects);
/* `hot` is the index of the grip under the pointer, or −1. */
void rn_paint_grips(cairo_t *cr, RnLens lens, const RnGrips *grips, int hot);
/* A box that is being dragged out, or that stands in for many objects. */
void rn_paint_band(cairo_t *cr, RnLens lens, RnFrame frame);
