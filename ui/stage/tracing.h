/* Paths on the screen from points of the world, which may be too far away or too flat for Cairo to transform. */
#pragma once

#include "graph/draw/painter.h"

/* `matrix` leads to the world, and may be NULL. */
void rn_trace_line(cairo_t *cr, RnLens lens, const cairo_matrix_t *matrix, const RnVec2 *points, unsigned count,
                   bool is_closed);
void rn_trace_box(cairo_t *cr, RnLens lens, const cairo_matrix_t *matrix, RnRect box);
/* The box of this size around the origin. */
static inline RnRect rn_box_of_size(RnVec2 size) {
    return (RnRect){-size.x / 2, -size.y / 2, size.x, size.y};
}
