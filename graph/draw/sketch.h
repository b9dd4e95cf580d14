/* Writes thin lines and plain rectangles straight into an image. Seen from afar, a graph has thousands of each, and
 * Cairo's general stroker would take many times a frame's length over them. */
#pragma once

#include "graph/draw/geometry.h"

typedef struct {
    cairo_surface_t *surface;
    uint32_t *pixels;
    int width, height, stride; /* In pixels. */
} RnSketch;

/* `surface` is an opaque 32-bit image. Cairo must not draw on it until the end. */
RnSketch rn_sketch_begin(cairo_surface_t *surface);
void rn_sketch_end(RnSketch *sketch);

/* Coordinates are pixels, and may lie outside. Alpha is ignored. */
void rn_sketch_fill(RnSketch *sketch, RnRect rect, RnColor color);
/* An antialiased curve, `width` pixels wide. */
void rn_sketch_spline(RnSketch *sketch, const RnSpline *spline, double width, RnColor color);
