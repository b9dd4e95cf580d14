/* Images: decoding them, and keeping them at the sizes that they are drawn at. */
#pragma once

#include "runtime/raster/ops.h"
#include "runtime/schema/package.h"
#include "vm/value.h"

#include <cairo.h>

typedef struct RnImages RnImages;

RnImages *rn_images_new(RnPackage *package);
void rn_images_free(RnImages *images);
void rn_images_set_package(RnImages *images, RnPackage *package);

/* Borrows an image, halved for as long as it stays at least `size` pixels large; or gives NULL if it is missing,
 * damaged or over the limit. Cairo's good filter for shrinking is many times slower than this. */
cairo_surface_t *rn_images_get(RnImages *images, const char *path, RnVec2 size);
/* The same. It has no pixels where that gives NULL. */
RnBitmap rn_images_get_bitmap(RnImages *images, const char *path, RnVec2 size);

/* Reads an image's size from the start of its file. The size is zero if it has none, and may be over the limit. */
RnVec2 rn_image_measure(GBytes *file);
/* A new copy of an image file that fits into a square, and is never enlarged. Fails with a sentence that does not name
 * the file. */
cairo_surface_t *rn_image_load_within(GBytes *file, int side, GError **error);
