#include "runtime/render/figures.h"

enum {
    ARC_POINTS = RN_ROUNDED_BOX_POINTS / 4
};

static void add_polygon(RnDisplayList *list, double order, RnColor color, RnVec2 *points, unsigned count,
                        const cairo_matrix_t *matrix) {
    for (unsigned i = 0; i < count; i++)
        points[i] = rn_vec2_transform(points[i], matrix);
    RnBounds bounds = {points[0], points[0]};
    for (unsigned i = 1; i < count; i++)
        bounds = rn_bounds_join(bounds, (RnBounds){points[i], points[i]});
    rn_display_list_add(
        list, &(RnItem){RN_ITEM_POLYGON, order, color, bounds.low, rn_bounds_size(bounds), .polygon = {points, count}});
}

void rn_figure_streak(RnDisplayList *list, double order, RnColor color, RnVec2 tail, RnVec2 head, double width,
                      const cairo_matrix_t *matrix) {
    RnVec2 ahead = rn_vec2_scale(rn_vec2_direction(rn_vec2_subtract(head, tail)), width / 2);
    RnVec2 aside = {-ahead.y, ahead.x};
    RnVec2 points[] = {tail, rn_vec2_add(head, aside), rn_vec2_add(head, ahead), rn_vec2_subtract(head, aside)};
    add_polygon(list, order, color, points, G_N_ELEMENTS(points), matrix);
}

unsigned rn_figure_round_corners(RnBounds box, double radius, RnVec2 points[RN_ROUNDED_BOX_POINTS]) {
    /* The sines of a right angle's sixths. */
    static const double sines[ARC_POINTS] = {0, 0.258819, 0.5, 0.707107, 0.866025, 0.965926, 1};
    const RnVec2 size = rn_bounds_size(box);
    radius = fmax(fmin(radius, fmin(size.x, size.y) / 2), 0);
    const RnBounds core = rn_bounds_grow(box, -radius);
    const size_t count = radius > 0 ? ARC_POINTS : 1;
    for (size_t i = 0; i < count; i++) {
        double rise = radius * sines[i], fall = radius * sines[ARC_POINTS - 1 - i];
        points[i] = (RnVec2){core.high.x + rise, core.low.y - fall};
        points[i + count] = (RnVec2){core.high.x + fall, core.high.y + rise};
        points[i + 2 * count] = (RnVec2){core.low.x - rise, core.high.y + fall};
        points[i + 3 * count] = (RnVec2){core.low.x - fall, core.low.y - rise};
    }
    return 4 * count;
}

void rn_figure_rounded_box(RnDisplayList *list, double order, RnColor color, RnBounds box, double radius,
                           const cairo_matrix_t *matrix) {
    RnVec2 points[RN_ROUNDED_BOX_POINTS];
    if (color & 0xff && box.low.x < box.high.x && box.low.y < box.high.y)
        add_polygon(list, order, color, points, rn_figure_round_corners(box, radius, points), matrix);
}

bool rn_figure_upright(RnDisplayList *list, cairo_matrix_t *matrix) {
    *matrix = rn_display_list_placement(list)->transform;
    matrix->x0 = matrix->y0 = 0;
    return cairo_matrix_invert(matrix) == CAIRO_STATUS_SUCCESS;
}
