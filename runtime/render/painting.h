/* What the renderer's files share. */
#pragma once

#include "runtime/render/easel.h"
#include "runtime/render/images.h"
#include "runtime/render/items.h"
#include "runtime/render/lights.h"
#include "runtime/render/renderer.h"
#include "runtime/render/stamps.h"

typedef struct RnLit RnLit;

struct RnRenderer {
    RnRaster *raster;
    RnImages *images;
    struct RnTexts *texts;
    RnStampCache *stamps;
    GArray *sides;
    GArray *depths;         /* Of RnDepth, for sorting by y. */
    GString *key;           /* Room to make a stamp's. */
    GArray *spare;          /* Pixels, for a picture that is painted small or is copied for an effect. */
    double particle_pixels; /* How many the present picture's particles have covered. */
    bool is_calm, hides_light;
    RnGovernor governor;
};

/* Some items, on their way to one box of a bitmap. */
typedef struct {
    RnRenderer *renderer;
    const RnDisplayList *list;
    RnEasel easel;
    RnLit *lit;    /* NULL unless it is being lit. */
    bool is_crisp; /* Images keep to whole pixels. */
} RnPainting;

static inline RnBrush rn_item_brush(const RnItem *item) {
    return (RnBrush){rn_pixel_from_color(item->color, 1), item->blend, item->glows};
}

/* Neighbours work out their common edge apart, so a half must not be where rounding errors tip it either way. */
static inline double rn_nearest_pixel(double place) {
    return floor(place + 0.501);
}

/* renderer.c */
RnPainting rn_painting_begin(RnRenderer *renderer, const RnDisplayList *list, RnPixelBox box);
/* `outer` leads to the device from the space that the item's placement leads to. */
void rn_paint_item(const RnPainting *painting, const cairo_matrix_t *outer, const RnItem *item);
/* Paints what is in the world, under its light. `density` is how many device pixels a stage pixel takes. */
void rn_paint_world(RnPainting *painting, RnBitmap target, const cairo_matrix_t *matrix, unsigned shot,
                    const RnShotLook *look, double density);
/* The interface. This `matrix` leads from the screen. */
void rn_paint_screen(const RnPainting *painting, const cairo_matrix_t *matrix);
/* Gives the part of a context's image that is in its clip, and the matrix from its user space to that image. */
RnPixelBox rn_renderer_begin(RnRenderer *renderer, const RnView *view, cairo_t *cr, RnBitmap *target,
                             cairo_matrix_t *matrix);
void rn_renderer_end(RnRenderer *renderer, cairo_t *cr);
/* A bitmap that lasts until the next call, and may hold anything. */
RnBitmap rn_renderer_spare(RnRenderer *renderer, int width, int height);

/* sprites.c, particles.c, lines.c, mosaics.c and tiles.c. Each `matrix` leads from the item's space to the device. */
void rn_paint_image(const RnPainting *painting, const cairo_matrix_t *matrix, const RnItem *item);
void rn_paint_particles(const RnPainting *painting, const cairo_matrix_t *matrix, const RnItem *item);
void rn_paint_line(const RnPainting *painting, const cairo_matrix_t *matrix, const RnItem *item);
void rn_paint_ribbon(const RnPainting *painting, const cairo_matrix_t *matrix, const RnItem *item);
void rn_paint_mosaic(const RnPainting *painting, const cairo_matrix_t *matrix, const RnItem *item);
void rn_paint_tiles(const RnPainting *painting, const cairo_matrix_t *matrix, const RnItem *item);
/* liquid.c */
void rn_paint_liquid(const RnPainting *painting, const cairo_matrix_t *matrix, const RnItem *item);
/* meshes.c */
void rn_paint_mesh(const RnPainting *painting, const cairo_matrix_t *matrix, const RnItem *item);
/* sprites.c. Adds the effects that change colours alone. `size` is that of the image in its object's space. */
void rn_finish_add_colors(RnFinish *finish, const RnImageEffects *effects, RnVec2 size, RnBitmap image);
/* Borrows the part of an image that is to be about `size` device pixels large. It has no pixels if there is none. */
RnBitmap rn_painting_find_image(const RnPainting *painting, const char *path, RnBounds part, RnVec2 size);

/* sprite-stamps.c. These last until the picture ends, and have no pixels if there is no room. */
RnBitmap rn_stamp_nine_slice(const RnPainting *painting, RnBitmap image, const RnItem *item);
/* A white line round an image that is stretched to `size` pixels. It reaches `*margin` beyond that on each side. */
RnBitmap rn_stamp_outline(const RnPainting *painting, RnBitmap image, RnVec2 size, double width, bool is_smooth,
                          int *margin);

/* lighting.c. `matrix` leads from the world, and neither turns nor stretches. It lasts until the ops are painted. */
RnLit *rn_lit_new(const RnPainting *painting, const cairo_matrix_t *matrix, const RnShotLook *look, double density);
const RnLighting *rn_lit_lighting(const RnLit *lit);
/* NULL if the item's object has no material. `matrix` leads from a square of side 1 that its image fills. */
const RnShading *rn_lit_shade(const RnPainting *painting, const RnItem *item, const cairo_matrix_t *matrix);
RnBloom rn_bloom_on_device(const RnRenderer *renderer, RnGlow glow, double density);

/* shadows.c. Fills in 4 × `bins` depths for the light with an index. Returns false if that is put out. */
bool rn_shadows_cast(const RnDisplayList *list, unsigned index, double scale, float *depths, int bins, bool *has_any);

/* post.c. Both change an opaque bitmap. */
void rn_post_apply(RnRenderer *renderer, RnBitmap bitmap, const RnShotLook *look, double density);
void rn_post_filter(RnRenderer *renderer, RnBitmap bitmap, RnColorFilter filter);
