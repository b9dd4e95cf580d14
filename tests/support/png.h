/* Pictures that tests draw, as files. */
#pragma once

#include <cairo.h>
#include <glib.h>

GBytes *png_of(cairo_surface_t *image);
