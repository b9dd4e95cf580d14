/* The lines of trees and machines: their shapes, and how they are painted. */
#pragma once

#include "graph/draw/diagram.h"

/* Whether it starts and ends at one box, or at two of which one holds the other. */
bool rn_arrow_is_loop(const RnArrow *arrow);
/* From its start to its label's middle, and on to its end. One that leads nowhere stops at its label. */
void rn_arrow_splines(const RnArrow *arrow, RnSpline halves[2]);
/* The ends of the shortest good line between two rectangles: level or upright if they face each other. */
void rn_rects_face(RnRect from, RnRect to, RnVec2 *start, RnVec2 *end);

/* Paints the arrows, and the lines from parents to children, that may show in `visible`. */
void rn_paint_arrows(cairo_t *cr, const RnDiagram *diagram, RnRect visible, const RnTheme *theme);
/* A straight arrow, in the current source. */
void rn_paint_straight_arrow(cairo_t *cr, RnVec2 from, RnVec2 to);
