/* Stamps: small images that Cairo has painted for the raster to copy, such as a text or a tile at its size on the
 * device. One is kept for a few pictures after its last use. */
#pragma once

#include <cairo.h>
#include <glib.h>
#include <stdbool.h>

typedef struct RnStampCache RnStampCache;

RnStampCache *rn_stamp_cache_new(void);
void rn_stamp_cache_free(RnStampCache *stamps);

/* A key is any bytes that say all that the stamp depends on. Borrows the stamp, or gives NULL. */
cairo_surface_t *rn_stamp_cache_find(RnStampCache *stamps, const GString *key);
/* Takes an image, and lends it back at least until the picture ends. With no key it goes then. */
cairo_surface_t *rn_stamp_cache_keep(RnStampCache *stamps, const GString *key, cairo_surface_t *image);
/* Whether a picture has taken so much memory that it gets no more. */
bool rn_stamp_cache_is_full(const RnStampCache *stamps);

void rn_stamp_cache_end_picture(RnStampCache *stamps);
void rn_stamp_cache_clear(RnStampCache *stamps);
