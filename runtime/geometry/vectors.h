/* Arithmetic on points and boxes. */
#pragma once

#include "vm/value.h"

#include <cairo.h>
#include <math.h>

typedef struct {
    RnVec2 low, high;
} RnBounds;

static inline bool rn_vec2_is_zero(RnVec2 vector) {
    return vector.x == 0 && vector.y == 0;
}

static inline RnVec2 rn_vec2_add(RnVec2 a, RnVec2 b) {
    return (RnVec2){a.x + b.x, a.y + b.y};
}

static inline RnVec2 rn_vec2_subtract(RnVec2 a, RnVec2 b) {
    return (RnVec2){a.x - b.x, a.y - b.y};
}

static inline RnVec2 rn_vec2_scale(RnVec2 vector, double factor) {
    return (RnVec2){vector.x * factor, vector.y * factor};
}

static inline double rn_vec2_dot(RnVec2 a, RnVec2 b) {
    return a.x * b.x + a.y * b.y;
}

static inline double rn_vec2_cross(RnVec2 a, RnVec2 b) {
    return a.x * b.y - a.y * b.x;
}

static inline double rn_vec2_length(RnVec2 vector) {
    return sqrt(rn_vec2_dot(vector, vector));
}

static inline double rn_vec2_distance(RnVec2 a, RnVec2 b) {
    return rn_vec2_length(rn_vec2_subtract(a, b));
}

/* Zero for a vector that is too short or too long to have a direction. */
static inline RnVec2 rn_vec2_direction(RnVec2 vector) {
    double length = rn_vec2_length(vector);
    return length > 1e-9 && isfinite(length) ? rn_vec2_scale(vector, 1 / length) : (RnVec2){0};
}

static inline RnVec2 rn_vec2_mix(RnVec2 from, RnVec2 to, double share) {
    return rn_vec2_add(from, rn_vec2_scale(rn_vec2_subtract(to, from), share));
}

/* How far along a segment, from 0 to 1, it comes nearest to a point. */
static inline double rn_segment_share(RnVec2 from, RnVec2 to, RnVec2 point) {
    RnVec2 way = rn_vec2_subtract(to, from);
    double along = rn_vec2_dot(rn_vec2_subtract(point, from), way), square = rn_vec2_dot(way, way);
    return !(along > 0) ? 0 : along >= square ? 1 : along / square;
}

static inline RnBounds rn_bounds_around(RnVec2 center, RnVec2 half) {
    return (RnBounds){rn_vec2_subtract(center, half), rn_vec2_add(center, half)};
}

static inline RnBounds rn_bounds_join(RnBounds a, RnBounds b) {
    return (RnBounds){{a.low.x < b.low.x ? a.low.x : b.low.x, a.low.y < b.low.y ? a.low.y : b.low.y},
                      {a.high.x > b.high.x ? a.high.x : b.high.x, a.high.y > b.high.y ? a.high.y : b.high.y}};
}

/* Where they do not meet, it is inside out. */
static inline RnBounds rn_bounds_intersect(RnBounds a, RnBounds b) {
    return (RnBounds){{fmax(a.low.x, b.low.x), fmax(a.low.y, b.low.y)},
                      {fmin(a.high.x, b.high.x), fmin(a.high.y, b.high.y)}};
}

static inline RnVec2 rn_bounds_size(RnBounds bounds) {
    return rn_vec2_subtract(bounds.high, bounds.low);
}

static inline RnVec2 rn_bounds_center(RnBounds bounds) {
    return (RnVec2){bounds.low.x / 2 + bounds.high.x / 2, bounds.low.y / 2 + bounds.high.y / 2};
}

static inline RnBounds rn_bounds_grow(RnBounds bounds, double margin) {
    return (RnBounds){{bounds.low.x - margin, bounds.low.y - margin}, {bounds.high.x + margin, bounds.high.y + margin}};
}

static inline RnBounds rn_bounds_shift(RnBounds bounds, RnVec2 by) {
    return (RnBounds){rn_vec2_add(bounds.low, by), rn_vec2_add(bounds.high, by)};
}

static inline RnVec2 rn_vec2_transform(RnVec2 point, const cairo_matrix_t *matrix) {
    cairo_matrix_transform_point(matrix, &point.x, &point.y);
    return point;
}

/* What it multiplies areas by. That is negative if it mirrors. */
static inline double rn_matrix_area(const cairo_matrix_t *matrix) {
    return matrix->xx * matrix->yy - matrix->xy * matrix->yx;
}

static inline bool rn_matrix_mirrors(const cairo_matrix_t *matrix) {
    return rn_matrix_area(matrix) < 0;
}

/* What it multiplies lengths by, on average. */
static inline double rn_matrix_scale(const cairo_matrix_t *matrix) {
    return sqrt(fabs(rn_matrix_area(matrix)));
}

/* The upright box around what a matrix makes of one. */
static inline RnBounds rn_bounds_transform(RnBounds bounds, const cairo_matrix_t *matrix) {
    RnVec2 half = rn_vec2_scale(rn_vec2_subtract(bounds.high, bounds.low), 0.5);
    return rn_bounds_around(rn_vec2_transform(rn_vec2_add(bounds.low, half), matrix),
                            (RnVec2){fabs(matrix->xx) * half.x + fabs(matrix->xy) * half.y,
                                     fabs(matrix->yx) * half.x + fabs(matrix->yy) * half.y});
}

/* Touching counts. */
static inline bool rn_bounds_meet(RnBounds a, RnBounds b) {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

static inline bool rn_bounds_hold(RnBounds bounds, RnVec2 point) {
    return rn_bounds_meet(bounds, (RnBounds){point, point});
}
