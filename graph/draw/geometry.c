#include "graph/draw/geometry.h"

#include <glib.h>

enum {
    SPLINE_STEPS = 32
};

RnRect rn_rect_union(RnRect a, RnRect b) {
    return rn_rect_between((RnVec2){MIN(a.x, b.x), MIN(a.y, b.y)},
                           (RnVec2){MAX(a.x + a.width, b.x + b.width), MAX(a.y + a.height, b.y + b.height)});
}

void rn_rect_trace(cairo_t *cr, RnRect rect, double radius) {
    radius = MIN(radius, MIN(rect.width, rect.height) / 2);
    double left = rect.x + radius, right = rect.x + rect.width - radius;
    double top = rect.y + radius, bottom = rect.y + rect.height - radius;
    cairo_new_sub_path(cr);
    cairo_arc(cr, right, top, radius, -G_PI_2, 0);
    cairo_arc(cr, right, bottom, radius, 0, G_PI_2);
    cairo_arc(cr, left, bottom, radius, G_PI_2, G_PI);
    cairo_arc(cr, left, top, radius, G_PI, 3 * G_PI_2);
    cairo_close_path(cr);
}

RnSpline rn_spline_between(RnVec2 from, RnVec2 to) {
    double across = to.x - from.x, down = fabs(to.y - from.y);
    /* A wire that goes back swings wide, so that it shows which way it runs. */
    double reach = across >= 0 ? MAX(across / 2, MIN(down / 3, 48)) : MIN(48 + (down - across) / 4, 200);
    /* A long wire does its climbing or falling at its higher end, and so keeps under the nodes that lie between. */
    double lean = across > 0 ? MAX(reach - 56, 0) * MIN(down / 96, 1) * (to.y > from.y ? -1 : 1) : 0;
    return (RnSpline){{from, {from.x + reach + lean, from.y}, {to.x - reach + lean, to.y}, to}};
}

RnVec2 rn_spline_at(const RnSpline *spline, double t) {
    const RnVec2 *p = spline->points;
    double u = 1 - t, a = u * u * u, b = 3 * u * u * t, c = 3 * u * t * t, d = t * t * t;
    return (RnVec2){a * p[0].x + b * p[1].x + c * p[2].x + d * p[3].x,
                    a * p[0].y + b * p[1].y + c * p[2].y + d * p[3].y};
}

RnRect rn_spline_bounds(const RnSpline *spline) {
    const RnVec2 *p = spline->points;
    double left = MIN(p[0].x, p[2].x), right = MAX(p[1].x, p[3].x);
    return (RnRect){left, MIN(p[0].y, p[3].y), right - left, fabs(p[0].y - p[3].y)};
}

static double segment_distance(RnVec2 a, RnVec2 b, RnVec2 point) {
    double dx = b.x - a.x, dy = b.y - a.y, length = dx * dx + dy * dy;
    double t = length > 0 ? ((point.x - a.x) * dx + (point.y - a.y) * dy) / length : 0;
    t = CLAMP(t, 0, 1);
    return hypot(a.x + t * dx - point.x, a.y + t * dy - point.y);
}

double rn_spline_distance(const RnSpline *spline, RnVec2 point) {
    double least = INFINITY;
    RnVec2 last = spline->points[0];
    for (int step = 1; step <= SPLINE_STEPS; step++) {
        RnVec2 next = rn_spline_at(spline, (double)step / SPLINE_STEPS);
        least = fmin(least, segment_distance(last, next, point));
        last = next;
    }
    return least;
}

static bool is_left_of(RnVec2 a, RnVec2 b, RnVec2 point) {
    return (b.x - a.x) * (point.y - a.y) < (b.y - a.y) * (point.x - a.x);
}

bool rn_spline_crosses(const RnSpline *spline, RnVec2 a, RnVec2 b) {
    RnVec2 last = spline->points[0];
    for (int step = 1; step <= SPLINE_STEPS; step++) {
        RnVec2 next = rn_spline_at(spline, (double)step / SPLINE_STEPS);
        if (is_left_of(a, b, last) != is_left_of(a, b, next) && is_left_of(last, next, a) != is_left_of(last, next, b))
            return true;
        last = next;
    }
    return false;
}

/* Narrows [enter, leave] to where start + t × change lies in [low, high]. */
static bool clip_axis(double start, double change, double low, double high, double *enter, double *leave) {
    if (change == 0)
        return start >= low && start <= high;
    double first = (low - start) / change, second = (high - start) / change;
    *enter = MAX(*enter, MIN(first, second));
    *leave = MIN(*leave, MAX(first, second));
    return *enter <= *leave;
}

bool rn_segment_clip(RnVec2 *a, RnVec2 *b, RnRect rect) {
    if (rn_rect_contains(rect, *a) && rn_rect_contains(rect, *b))
        return true;
    RnVec2 start = *a, change = {b->x - a->x, b->y - a->y};
    double enter = 0, leave = 1;
    if (!clip_axis(start.x, change.x, rect.x, rect.x + rect.width, &enter, &leave) ||
        !clip_axis(start.y, change.y, rect.y, rect.y + rect.height, &enter, &leave))
        return false;
    *a = (RnVec2){start.x + enter * change.x, start.y + enter * change.y};
    *b = (RnVec2){start.x + leave * change.x, start.y + leave * change.y};
    return true;
}
