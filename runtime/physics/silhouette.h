/* Fitting a polygon to a picture. */
#pragma once

#include "runtime/physics/outline.h"

#include <cairo.h>

/* Makes a proper polygon of up to twelve points around the largest solid part of a 32-bit image, in its pixels, with
 * any holes filled in. Returns false if none of it is solid. */
bool rn_outline_trace(RnOutline *outline, cairo_surface_t *image);
