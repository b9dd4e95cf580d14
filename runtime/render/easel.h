/* An easel turns shapes and images into the raster's ops. It takes any numbers: all is transformed and clipped in
 * doubles here, so that the kernels see only what fits their floats. */
#pragma once

#include "runtime/geometry/vectors.h"
#include "runtime/raster/raster.h"

#include <cairo.h>

enum {
    RN_MAX_POLYGON_POINTS = 256
};

typedef struct {
    RnRaster *raster;
    RnPixelBox clip;
    GArray *sides; /* Of RnSide: the shape so far. */
} RnEasel;

/* How something is put on. */
typedef struct {
    guint32 color; /* Premultiplied. An image is multiplied by it. */
    RnBlend blend;
    bool glows, is_smooth;
    const RnFinish *finish; /* It must last until the ops are painted. */
} RnBrush;

/* Premultiplies a colour. */
guint32 rn_pixel_from_color(RnColor color, double opacity);
RnBitmap rn_bitmap_of_surface(cairo_surface_t *image);
/* How long the unit vectors of a matrix's space are on the device. */
RnVec2 rn_matrix_scales(const cairo_matrix_t *matrix);

/* The pixels of the clip that some bounds touch. It is empty if they are not numbers. */
RnPixelBox rn_easel_cover(const RnEasel *easel, RnBounds bounds);
/* Whether a box is finite, and any of it is in the clip. */
bool rn_easel_shows(const RnEasel *easel, const cairo_matrix_t *matrix, RnVec2 corner, RnVec2 size);

/* Adds a polygon to the shape. Where they overlap their weights add up, to at most 1. */
void rn_easel_add_polygon(const RnEasel *easel, const cairo_matrix_t *matrix, const RnVec2 *points, unsigned count,
                          double weight);
void rn_easel_add_box(const RnEasel *easel, const cairo_matrix_t *matrix, RnVec2 corner, RnVec2 size);
void rn_easel_add_ellipse(const RnEasel *easel, const cairo_matrix_t *matrix, RnVec2 corner, RnVec2 size);
/* Paints the shape, and starts another. */
void rn_easel_fill(const RnEasel *easel, const RnBrush *brush);

void rn_easel_fill_box(const RnEasel *easel, RnPixelBox box, const RnBrush *brush);
/* A disc, or with `is_soft` one that fades from its centre, in device pixels. */
void rn_easel_put_dot(const RnEasel *easel, RnVec2 center, double radius, bool is_soft, const RnBrush *brush);
/* A turned box in device pixels, whose length lies along the unit vector `way`; or the star in that. */
void rn_easel_put_bar(const RnEasel *easel, RnVec2 center, RnVec2 way, RnVec2 size, bool is_star, const RnBrush *brush);
/* These borrow a bitmap until the ops are painted. The first puts its top left corner on a pixel, with no finish. */
void rn_easel_copy(const RnEasel *easel, RnBitmap bitmap, int x, int y, const RnBrush *brush);
/* `matrix` leads from its pixels to the device's. */
void rn_easel_put_bitmap(const RnEasel *easel, RnBitmap bitmap, const cairo_matrix_t *matrix, const RnBrush *brush);
/* The same, but only inside a triangle of the device. Its edges are hard, so that neighbours meet exactly. */
void rn_easel_put_triangle(const RnEasel *easel, RnBitmap bitmap, const cairo_matrix_t *matrix, const RnVec2 corners[3],
                           const RnBrush *brush);

void rn_cairo_set_color(cairo_t *cr, RnColor color, double opacity);
