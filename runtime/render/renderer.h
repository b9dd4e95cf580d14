/* Paints display lists into Cairo image surfaces, within the box around a context's clip. Images are decoded and fonts
 * started on first use, and both are cached. An image that is missing or damaged shows as a placeholder. */
#pragma once

#include "runtime/render/display-list.h"
#include "runtime/render/quality.h"

typedef struct RnRenderer RnRenderer;

/* `package` holds the assets. */
RnRenderer *rn_renderer_new(RnPackage *package);
void rn_renderer_free(RnRenderer *renderer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnRenderer, rn_renderer_free)

/* Takes assets from another package, keeping the cached images whose bytes are the same. */
void rn_renderer_set_package(RnRenderer *renderer, RnPackage *package);
struct RnImages *rn_renderer_images(RnRenderer *renderer);
struct RnRaster *rn_renderer_raster(RnRenderer *renderer);
/* For a window. Anything but Auto wins over the game's own setting. Until this is called, Auto is always High. */
void rn_renderer_want_quality(RnRenderer *renderer, RnQuality quality);
/* Has it paint as if there were no lights, materials or dark. */
void rn_renderer_hide_light(RnRenderer *renderer, bool hides);

/* A calm renderer leaves out cameras' shakes, for those who have asked for less motion. */
void rn_renderer_set_calm(RnRenderer *renderer, bool is_calm);

/* Paints what a player sees in a window: each camera's view with its background and border, then the HUD, and black
 * where there is no view. */
void rn_renderer_present(RnRenderer *renderer, const RnDisplayList *list, cairo_t *cr, RnVec2 window_size);

/* Paints the objects alone, taking `cr`'s user space for the world. Those outside its clip cost little. It has light,
 * which makes all in the clip opaque, but no bloom or post effects. */
void rn_renderer_paint(RnRenderer *renderer, const RnDisplayList *list, cairo_t *cr);

/* Writes the latest tick as a PNG file of the stage's size. */
bool rn_world_write_screenshot(RnWorld *world, const char *path, GError **error);
