/* A picture that is kept between frames, and knows which of its pixels are out of date. */
#pragma once

#include "graph/draw/painter.h"

typedef struct {
    cairo_surface_t *image;
    RnLens lens;            /* Its origin is on a whole pixel, so that a pan can shift what is there. */
    cairo_region_t *damage; /* In the image's logical pixels. */
} RnBacking;

/* Paints what `cr` is clipped to, which is `area` of the world. */
typedef void (*RnAreaPainter)(void *context, cairo_t *cr, RnRect area);

/* A zeroed one is ready for use. */
void rn_backing_clear(RnBacking *backing);
/* Makes it the size of `like`, and as near to `lens` as it can. What it had is shifted, or else stretched to stand in.
 */
void rn_backing_fit(RnBacking *backing, cairo_surface_t *like, RnLens lens, RnColor blank);
/* Marks part of the world, or with NULL all of it. */
void rn_backing_damage(RnBacking *backing, const RnRect *area);
/* Repaints the damage, or as much as fits into a frame. Returns whether none is left. */
bool rn_backing_repair(RnBacking *backing, bool must_finish, RnAreaPainter paint, void *context);
