/* A game's icon, at the sizes that desktops ask for. */
#pragma once

#include <cairo.h>
#include <glib.h>

/* A square PNG file with the image fitted into it. Without an image it is a tile whose colour comes from the id. */
GBytes *rn_icon_draw(cairo_surface_t *image, const char *id, int side);
