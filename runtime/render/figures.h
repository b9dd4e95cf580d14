/* Shapes that components draw for themselves. */
#pragma once

#include "runtime/render/items.h"
#include "runtime/schema/colors.h"

enum {
    RN_ROUNDED_BOX_POINTS = 28
};

/* Clockwise. Its corners are no rounder than its size allows. Returns how many points that takes. */
unsigned rn_figure_round_corners(RnBounds box, double radius, RnVec2 points[RN_ROUNDED_BOX_POINTS]);

/* In these, `matrix` leads to the own space of the object that is being drawn. */

/* Its head is `width` across, and its tail is a point. */
void rn_figure_streak(RnDisplayList *list, double order, RnColor color, RnVec2 tail, RnVec2 head, double width,
                      const cairo_matrix_t *matrix);
void rn_figure_rounded_box(RnDisplayList *list, double order, RnColor color, RnBounds box, double radius,
                           const cairo_matrix_t *matrix);

/* For what must not turn or scale with the object that is being drawn: gives the matrix to its own space from one that
 * has the same origin and the world's axes. Returns false if the object is scaled to nothing. */
bool rn_figure_upright(RnDisplayList *list, cairo_matrix_t *matrix);
