/* Still pictures of images and games. Any thread may make them. Each gives NULL if it cannot. */
#pragma once

#include "runtime/schema/package.h"

#include <gtk/gtk.h>

/* Takes an ARGB32 image surface, which may be NULL. */
GdkTexture *rn_picture_from_surface(cairo_surface_t *surface);
/* These fit into a square. */
GdkTexture *rn_picture_of_image(GBytes *file, int side);
GdkTexture *rn_picture_of_font(GBytes *file, int side);
/* What a player sees once the game has started. */
GdkTexture *rn_picture_of_game(RnPackage *package, int side);
/* The start scene's objects as they were authored, close up and with no background. */
GdkTexture *rn_picture_of_objects(RnPackage *package, int side);
