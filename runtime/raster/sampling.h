/* The part of the kernels that makes a row of an op's own pixels. */
#pragma once

#include "runtime/raster/lanes.h"

/* Narrows the columns from `*first` up to `*end` to those at which `start` + column × `step` is from `low` to `high`.
 */
INLINE void keep_between(float start, float step, float low, float high, int *first, int *end) {
    if (step == 0) {
        *end = start >= low && start <= high ? *end : *first;
        return;
    }
    float a = (low - start) / step, b = (high - start) / step, from = MIN(a, b), to = MAX(a, b) + 1;
    *first = from > (float)*first ? (int)MIN(from, (float)*end) : *first;
    *end = to < (float)*end ? (int)MAX(to, 0) : *end;
}

/* Where a row of an op starts in its image. */
typedef struct {
    float u, v;
} Start;

INLINE Start start_of_row(const RnRasterOp *op, int row) {
    const RnSampling *sampling = &op->sampling;
    Start start = {sampling->u + sampling->u_by_y * (float)row, sampling->v + sampling->v_by_y * (float)row};
    if (G_UNLIKELY(op->finish && op->finish->wave != 0)) {
        float slide = op->finish->wave * sinf(op->finish->phase + op->finish->wave_rate * (float)row);
        start = (Start){start.u + slide * sampling->u_by_x, start.v + slide * sampling->v_by_x};
    }
    return start;
}

INLINE void trim_to_image(const RnSampling *sampling, Start start, int *first, int *end) {
    float u_margin = 0.5f / sampling->u_sharpness, v_margin = 0.5f / sampling->v_sharpness;
    keep_between(start.u, sampling->u_by_x, -u_margin, (float)sampling->image.width + u_margin, first, end);
    keep_between(start.v, sampling->v_by_x, -v_margin, (float)sampling->image.height + v_margin, first, end);
}

/* The first column whose middle is on or past a side, which goes down from corner `a` to `b`. Two triangles that share
 * the side work this out from the same numbers, so each pixel goes to just one of them. */
INLINE double cross_side(const RnTriangle *triangle, int a, int b, double y) {
    const double *xs = triangle->x, *ys = triangle->y;
    return ceil(xs[a] + (xs[b] - xs[a]) * ((y - ys[a]) / (ys[b] - ys[a])) - 0.5);
}

INLINE void trim_to_triangle(const RnRasterOp *op, int row, int *first, int *end) {
    const RnTriangle *triangle = op->sampling.triangle;
    const double y = op->box.top + row + 0.5;
    if (y < triangle->y[0] || y >= triangle->y[2]) {
        *end = *first;
        return;
    }
    const int upper = y >= triangle->y[1];
    const double a = cross_side(triangle, 0, 2, y) - op->box.left;
    const double b = cross_side(triangle, upper, upper + 1, y) - op->box.left;
    *first = (int)CLAMP(MIN(a, b), *first, *end);
    *end = (int)CLAMP(MAX(a, b), *first, *end);
}

INLINE Floats cover(Floats at, int size, float sharpness) {
    return clamp(at * sharpness + 0.5f, 0, 1) - clamp((at - (float)size) * sharpness + 0.5f, 0, 1);
}

/* `shares` go from 0 to 256. */
INLINE Pixels blend_between(Pixels a, Pixels b, Halves shares) {
    Halves rest = 256 - shares;
    return (Pixels)((red_and_blue(a) * rest + red_and_blue(b) * shares + 128) >> 8 |
                    ((alpha_and_green(a) * rest + alpha_and_green(b) * shares + 128) & 0xff00));
}

INLINE Pixels fetch_nearest(const RnBitmap *image, Floats u, Floats v) {
    Ints x = to_ints(clamp(u, 0, (float)image->width - 1)), y = to_ints(clamp(v, 0, (float)image->height - 1));
    return gather(image->pixels, y * (int)image->stride + x);
}

/* Some places among an image's pixels: the index of the top left of the four around each, and the shares of the others.
 */
typedef struct {
    guint32 indices[RN_LANES];
    Halves across, down;
} Places;

INLINE void find_places(const RnBitmap *image, Floats u, Floats v, Places *places) {
    Floats x = clamp(u - 0.5f, 0, (float)image->width - 1), y = clamp(v - 0.5f, 0, (float)image->height - 1);
    Ints left = to_ints(least(x, splat((float)MAX(image->width - 2, 0))));
    Ints top = to_ints(least(y, splat((float)MAX(image->height - 2, 0)))), indices = top * (int)image->stride + left;
    memcpy(places->indices, &indices, sizeof indices);
    places->across = twice((Pixels)to_ints((x - to_floats(left)) * 256 + 0.5f));
    places->down = twice((Pixels)to_ints((y - to_floats(top)) * 256 + 0.5f));
}

INLINE Pixels fetch_across(const RnBitmap *image, const guint32 *row, const Places *places) {
    if (G_UNLIKELY(image->width == 1)) {
        Ints indices;
        memcpy(&indices, places->indices, sizeof indices);
        return gather(row, indices);
    }
    Pairs pairs = gather_pairs(row, places->indices);
    return blend_between(pairs.left, pairs.right, places->across);
}

INLINE Pixels fetch_places(const RnBitmap *image, const Places *places) {
    return blend_between(fetch_across(image, image->pixels, places),
                         fetch_across(image, image->pixels + (image->height > 1) * image->stride, places),
                         places->down);
}

INLINE Pixels fetch_smooth(const RnBitmap *image, Floats u, Floats v) {
    Places places;
    find_places(image, u, v, &places);
    return fetch_places(image, &places);
}

/* A batch's places are all found before any is fetched, so that the loads need not wait for their indices. */
INLINE void sample_row(const RnSampling *shared, bool is_smooth, Start start, int first, int count, guint32 *row) {
    enum {
        BATCH = 8
    };
    /* A copy cannot be what `row` points at, so it stays in registers. */
    const RnSampling sampling = *shared;
    Places places[BATCH];
    Pixels shares[BATCH];
    for (int done = 0; done < count; done += BATCH * RN_LANES) {
        const int size = MIN((count - done + RN_LANES - 1) / RN_LANES, BATCH);
        for (int i = 0; i < size; i++) {
            Floats columns = count_from(first + done + i * RN_LANES);
            Floats u = start.u + columns * sampling.u_by_x, v = start.v + columns * sampling.v_by_x;
            shares[i] = to_shares(cover(u, sampling.image.width, sampling.u_sharpness) *
                                  cover(v, sampling.image.height, sampling.v_sharpness));
            if (is_smooth)
                find_places(&sampling.image, u, v, &places[i]);
            else
                store_pixels(row + done + i * RN_LANES, fade(fetch_nearest(&sampling.image, u, v), shares[i]),
                             RN_LANES);
        }
        for (int i = 0; is_smooth && i < size; i++)
            store_pixels(row + done + i * RN_LANES, fade(fetch_places(&sampling.image, &places[i]), shares[i]),
                         RN_LANES);
    }
}

/* `x` and `y` are from its centre. */
INLINE Pixels dot_at(const RnRasterOp *op, Floats x, float y) {
    float radius = op->dot.radius;
    Floats square = x * x + y * y, inside = most(1 - square * (1 / (radius * radius)), splat(0));
    Floats covered = op->dot.is_soft ? inside * inside : clamp(radius + 0.5f - root(square), 0, 1);
    return fade(splat_pixel(op->color), to_shares(covered));
}

/* How much of each pixel a strip covers, at distances from its middle. */
INLINE Floats strip_at(float half, Floats distances) {
    return clamp(half + 0.5f - magnitude(distances), 0, MIN(2 * half, 1));
}

/* A star's sides are hyperbolas. How far a pixel is inside one is near enough its height there over the slope. */
INLINE Floats star_at(const RnRasterOp *op, Floats along, Floats across) {
    const float waist = 0.3f, radius = MIN(op->bar.half_length, op->bar.half_width);
    const Floats a = magnitude(along) * (1 / op->bar.half_length) + waist;
    const Floats b = magnitude(across) * (1 / op->bar.half_width) + waist;
    return clamp((waist * (1 + waist) - a * b) * radius / most(a, b) + 0.5f, 0, MIN(radius, 1));
}

/* A dot's, bar's or star's pixels, from a place in its box on. */
INLINE Pixels figure_at(const RnRasterOp *op, RnOpKind kind, int column, int row) {
    if (kind == RN_OP_DOT)
        return dot_at(op, count_from(column) - op->dot.x, (float)row - op->dot.y);
    const Floats x = count_from(column) - op->bar.x;
    const float y = (float)row - op->bar.y;
    const Floats along = x * op->bar.cosine + y * op->bar.sine, across = y * op->bar.cosine - x * op->bar.sine;
    return fade(splat_pixel(op->color), to_shares(kind == RN_OP_STAR ? star_at(op, along, across)
                                                                     : strip_at(op->bar.half_length, along) *
                                                                           strip_at(op->bar.half_width, across)));
}

INLINE Pixels dissolve(const RnRasterOp *op, Pixels pixels, Start start, int first) {
    const RnFinish *finish = op->finish;
    const float most_grains = 1 << 20;
    Floats u = start.u + count_from(first) * op->sampling.u_by_x, v = start.v + count_from(first) * op->sampling.v_by_x;
    Pixels hash = (Pixels)to_ints(clamp(u * finish->grain_u, 0, most_grains)) * 0x9e3779b1u ^
                  ((Pixels)to_ints(clamp(v * finish->grain_v, 0, most_grains)) * 0x85ebca6bu + finish->seed);
    hash = (hash ^ hash >> 15) * 0x2c1b3c6du;
    hash = (hash ^ hash >> 13) * 0x297a2d39u;
    return pixels & (Pixels)(to_floats((Ints)(hash >> 8)) >= finish->dissolve * (1 << 24));
}

INLINE Pixels apply_finish(const RnRasterOp *op, Pixels pixels, Start start, int first) {
    const RnFinish *finish = op->finish;
    Pixels alpha = pixels >> 24;
    if (finish->gray) {
        Pixels gray = ((pixels >> 16 & 0xff) * 54 + (pixels >> 8 & 0xff) * 183 + (pixels & 0xff) * 19) >> 8;
        pixels = blend_between(pixels, gray * 0x010101 | alpha << 24,
                               twice(splat_pixel(finish->gray + (finish->gray >> 7))));
    }
    if (finish->tint)
        pixels = fade(pixels, splat_pixel(~finish->tint >> 24)) + fade(splat_pixel(finish->tint), alpha);
    return finish->dissolve > 0 ? dissolve(op, pixels, start, first) : pixels;
}
