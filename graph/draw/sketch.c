#include "graph/draw/sketch.h"

#include <glib.h>

RnSketch rn_sketch_begin(cairo_surface_t *surface) {
    cairo_surface_flush(surface);
    return (RnSketch){surface, (uint32_t *)cairo_image_surface_get_data(surface),
                      cairo_image_surface_get_width(surface), cairo_image_surface_get_height(surface),
                      cairo_image_surface_get_stride(surface) / 4};
}

void rn_sketch_end(RnSketch *sketch) {
    cairo_surface_mark_dirty(sketch->surface);
}

static uint32_t pixel_of(RnColor color) {
    return 0xff000000 | color >> 8;
}

static int round_within(double value, int limit) {
    return (int)(CLAMP(value, 0, limit) + 0.5);
}

void rn_sketch_fill(RnSketch *sketch, RnRect rect, RnColor color) {
    int left = round_within(rect.x, sketch->width), right = round_within(rect.x + MAX(rect.width, 1), sketch->width);
    int top = round_within(rect.y, sketch->height), bottom = round_within(rect.y + MAX(rect.height, 1), sketch->height);
    uint32_t pixel = pixel_of(color);
    for (int y = top; y < bottom; y++) {
        uint32_t *row = sketch->pixels + (ptrdiff_t)y * sketch->stride;
        for (int x = left; x < right; x++)
            row[x] = pixel;
    }
}

/* `cover` is out of 256. Red and blue are worked out together. */
static inline uint32_t blend(uint32_t under, uint32_t over, uint32_t cover) {
    uint32_t red_blue = ((over & 0xff00ff) * cover + (under & 0xff00ff) * (256 - cover)) >> 8;
    uint32_t green = ((over & 0xff00) * cover + (under & 0xff00) * (256 - cover)) >> 8;
    return 0xff000000 | (red_blue & 0xff00ff) | (green & 0xff00);
}

/* Steps along the longer axis, and covers a short span across it at each pixel. */
static void draw_segment(RnSketch *sketch, RnVec2 a, RnVec2 b, double width, uint32_t pixel) {
    if (!rn_segment_clip(&a, &b, (RnRect){0, 0, sketch->width, sketch->height}))
        return;
    bool is_steep = fabs(b.y - a.y) > fabs(b.x - a.x);
    if (is_steep) {
        a = (RnVec2){a.y, a.x};
        b = (RnVec2){b.y, b.x};
    }
    RnVec2 start = a.x < b.x ? a : b, end = a.x < b.x ? b : a;
    ptrdiff_t along = is_steep ? sketch->stride : 1, across = is_steep ? 1 : sketch->stride;
    int length = is_steep ? sketch->height : sketch->width, breadth = is_steep ? sketch->width : sketch->height;
    int first = round_within(start.x, length), last = round_within(end.x, length);
    if (first == last)
        return;
    double slope = (end.y - start.y) / (end.x - start.x), half = width * sqrt(1 + slope * slope) / 2;
    for (int at = first; at < last; at++) {
        double middle = start.y + slope * (at + 0.5 - start.x);
        int low = (int)(MAX(middle - half, 0) * 256), high = (int)(MIN(middle + half, breadth) * 256);
        for (int cell = low >> 8; cell << 8 < high; cell++) {
            uint32_t *target = sketch->pixels + at * along + cell * across;
            *target = blend(*target, pixel, (uint32_t)(MIN(high, (cell + 1) << 8) - MAX(low, cell << 8)));
        }
    }
}

void rn_sketch_spline(RnSketch *sketch, const RnSpline *spline, double width, RnColor color) {
    RnRect bounds = rn_spline_bounds(spline);
    int steps = bounds.height < 1 ? 1 : (int)CLAMP(2 * sqrt(bounds.width + bounds.height), 2, 48);
    RnVec2 last = spline->points[0];
    for (int step = 1; step <= steps; step++) {
        RnVec2 next = rn_spline_at(spline, (double)step / steps);
        draw_segment(sketch, last, next, width, pixel_of(color));
        last = next;
    }
}
