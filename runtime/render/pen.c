#include "runtime/render/pen.h"

#include "runtime/geometry/vectors.h"

enum {
    RING_POINTS = 24
};

bool rn_pen_init(RnPen *pen, RnDisplayList *list, cairo_matrix_t to_world) {
    *pen = (RnPen){list, to_world, {hypot(to_world.xx, to_world.yx), hypot(to_world.xy, to_world.yy)}};
    return cairo_matrix_invert(&pen->from_world) == CAIRO_STATUS_SUCCESS;
}

void rn_pen_stroke(const RnPen *pen, const RnVec2 *points, unsigned count, RnLineForm form) {
    RnVec2 placed[RN_MAX_LINE_POINTS], scale = pen->scale;
    RnBounds bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (unsigned i = 0; i < count; i++) {
        RnVec2 point = points[i];
        cairo_matrix_transform_point(&pen->from_world, &point.x, &point.y);
        placed[i] = (RnVec2){point.x * scale.x, point.y * scale.y};
        bounds = rn_bounds_join(bounds, (RnBounds){placed[i], placed[i]});
    }
    /* A mitre reaches twice as far as an edge. */
    bounds = rn_bounds_grow(bounds, pen->width);
    RnVec2 size = rn_vec2_subtract(bounds.high, bounds.low);
    rn_display_list_add(pen->list, &(RnItem){RN_ITEM_LINE,
                                             pen->order,
                                             pen->color,
                                             {bounds.low.x / scale.x, bounds.low.y / scale.y},
                                             {size.x / scale.x, size.y / scale.y},
                                             .line = {placed, count, form, pen->width, scale}});
}

void rn_pen_line(const RnPen *pen, RnVec2 from, RnVec2 to) {
    rn_pen_stroke(pen, (RnVec2[]){from, to}, 2, RN_LINE_OPEN);
}

void rn_pen_ring(const RnPen *pen, RnVec2 center, double radius) {
    RnVec2 points[RING_POINTS];
    for (unsigned i = 0; i < RING_POINTS; i++) {
        double angle = 2 * G_PI * i / RING_POINTS;
        points[i] = (RnVec2){center.x + radius * cos(angle), center.y + radius * sin(angle)};
    }
    rn_pen_stroke(pen, points, RING_POINTS, RN_LINE_CLOSED);
}
