/* Rectangles and curves, in a diagram's own units. */
#pragma once

#include "vm/value.h"

#include <cairo.h>
#include <math.h>

typedef cairo_rectangle_t RnRect;

/* A cubic Bézier curve. */
typedef struct {
    RnVec2 points[4];
} RnSpline;

static inline bool rn_rect_contains(RnRect rect, RnVec2 point) {
    return point.x >= rect.x && point.x <= rect.x + rect.width && point.y >= rect.y && point.y <= rect.y + rect.height;
}

static inline bool rn_rect_overlaps(RnRect a, RnRect b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

static inline bool rn_rect_encloses(RnRect outer, RnRect inner) {
    return rn_rect_contains(outer, (RnVec2){inner.x, inner.y}) &&
           rn_rect_contains(outer, (RnVec2){inner.x + inner.width, inner.y + inner.height});
}

static inline RnRect rn_rect_grow(RnRect rect, double margin) {
    return (RnRect){rect.x - margin, rect.y - margin, rect.width + 2 * margin, rect.height + 2 * margin};
}

static inline RnRect rn_rect_moved(RnRect rect, RnVec2 by) {
    return (RnRect){rect.x + by.x, rect.y + by.y, rect.width, rect.height};
}

static inline RnVec2 rn_rect_center(RnRect rect) {
    return (RnVec2){rect.x + rect.width / 2, rect.y + rect.height / 2};
}

static inline RnRect rn_rect_between(RnVec2 a, RnVec2 b) {
    return (RnRect){fmin(a.x, b.x), fmin(a.y, b.y), fabs(a.x - b.x), fabs(a.y - b.y)};
}

RnRect rn_rect_union(RnRect a, RnRect b);
/* Adds the outline to the path. */
void rn_rect_trace(cairo_t *cr, RnRect rect, double radius);

/* A wire, which leaves and arrives heading right. */
RnSpline rn_spline_between(RnVec2 from, RnVec2 to);
RnVec2 rn_spline_at(const RnSpline *spline, double t);
/* Not the tightest. */
RnRect rn_spline_bounds(const RnSpline *spline);
double rn_spline_distance(const RnSpline *spline, RnVec2 point);
bool rn_spline_crosses(const RnSpline *spline, RnVec2 a, RnVec2 b);

/* Shortens a segment to its part inside `rect`, or returns false if it has none. */
bool rn_segment_clip(RnVec2 *a, RnVec2 *b, RnRect rect);
