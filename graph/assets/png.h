/* PNG files in memory. */
#pragma once

#include <cairo.h>
#include <glib.h>
#include <stdbool.h>

/* Whether a file, which may be NULL, starts as a PNG does. It may still be damaged. */
bool rn_is_png(GBytes *file);
/* Reads the width and height that its header claims. Returns false, and leaves `size` alone, if it has no header. */
bool rn_png_measure(GBytes *file, guint32 size[2]);
/* Whether each chunk fits inside the file. libpng allocates whatever length a damaged one claims. */
bool rn_png_is_whole(GBytes *file);
/* NULL if it is damaged. The caller must have judged its size. */
cairo_surface_t *rn_png_decode(GBytes *file);
/* Takes the image. If it fails, `status`, which may be NULL, says why, and the file is not whole. */
GBytes *rn_png_encode(cairo_surface_t *image, cairo_status_t *status);
