#include "ui/stage/tracing.h"

/* A line is cut to what can be on a screen, since every dash of it costs time. The bounds are the same wherever the
 * clip is, so that dashes meet where a picture is painted in parts. */
static const RnRect screen = {-64, -64, 8192, 8192};

static RnVec2 to_screen(RnLens lens, const cairo_matrix_t *matrix, RnVec2 point) {
    if (matrix)
        cairo_matrix_transform_point(matrix, &point.x, &point.y);
    return rn_lens_to_screen(lens, point);
}

void rn_trace_line(cairo_t *cr, RnLens lens, const cairo_matrix_t *matrix, const RnVec2 *points, unsigned count,
                   bool is_closed) {
    bool is_joined = false;
    for (unsigned i = 0; i + !is_closed < count; i++) {
        RnVec2 a = to_screen(lens, matrix, points[i]), b = to_screen(lens, matrix, points[(i + 1) % count]);
        bool ends_inside = rn_rect_contains(screen, b);
        if (!(fabs(a.x) + fabs(a.y) + fabs(b.x) + fabs(b.y) < 1e15) || !rn_segment_clip(&a, &b, screen)) {
            is_joined = false;
            continue;
        }
        if (!is_joined)
            cairo_move_to(cr, a.x, a.y);
        cairo_line_to(cr, b.x, b.y);
        is_joined = ends_inside;
    }
}

void rn_trace_box(cairo_t *cr, RnLens lens, const cairo_matrix_t *matrix, RnRect box) {
    double right = box.x + box.width, bottom = box.y + box.height;
    rn_trace_line(cr, lens, matrix, (RnVec2[]){{box.x, box.y}, {right, box.y}, {right, bottom}, {box.x, bottom}}, 4,
                  true);
}
