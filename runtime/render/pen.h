/* Drawing lines that lie in the world, for ropes and the debug overlay. */
#pragma once

#include "runtime/render/items.h"

typedef struct RnPen {
    RnDisplayList *list;
    cairo_matrix_t from_world; /* To the space of the object that is being drawn. */
    RnVec2 scale;              /* Of that object. */
    RnColor color;
    double width, order;
} RnPen;

/* `to_world` is where the object that is being drawn is taken to be. Returns false if that is flattened. */
bool rn_pen_init(RnPen *pen, RnDisplayList *list, cairo_matrix_t to_world);
/* Takes from 2 to RN_MAX_LINE_POINTS points, or to RN_MAX_CURVE_POINTS for a curve. */
void rn_pen_stroke(const RnPen *pen, const RnVec2 *points, unsigned count, RnLineForm form);
void rn_pen_line(const RnPen *pen, RnVec2 from, RnVec2 to);
void rn_pen_ring(const RnPen *pen, RnVec2 center, double radius);
