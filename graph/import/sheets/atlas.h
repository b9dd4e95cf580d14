/* An atlas: the frames and clips that a sheet's reader gathers, from any number of pages. It ends as what play knows
 * already, which is one image and an entry of the kind in runtime/schema/sprite-sheet.h. */
#pragma once

#include "graph/import/conversion.h"
#include "runtime/schema/sprite-sheet.h"

#include <cairo.h>

/* The name of a clip that has none, which a Sprite Animator plays without being told. */
#define RN_ATLAS_ONLY_CLIP "idle"

enum {
    RN_ATLAS_MOST_PIXELS = 1 << 26, /* Of all its pages, and again of the image that they come to. */
};

typedef cairo_rectangle_int_t RnAtlasBox;

typedef struct {
    char *path;              /* NULL unless it is from a file. */
    GBytes *file;            /* The same. */
    cairo_surface_t *pixels; /* NULL if the file is missing, or is no PNG. */
} RnAtlasPage;

typedef struct {
    char *name; /* May be NULL. */
    unsigned page;
    RnAtlasBox box;  /* Its corner on the page, and its size when upright. With no size, it is clear. */
    bool is_turned;  /* It lies on the page a quarter turn clockwise. */
    RnAtlasBox full; /* Its offset in the picture that it was trimmed from, and the size of that. */
    bool has_pivot;
    RnVec2 pivot; /* In shares of the full size. */
    double seconds;
} RnAtlasFrame;

typedef struct {
    RnConversion *conversion;
    GArray *pages, *frames;
    JsonArray *clips;
    GHashTable *clip_names; /* How many have each, in lower case. */
    gint64 page_pixels;
} RnAtlas;

RnAtlas *rn_atlas_new(RnConversion *conversion);
void rn_atlas_free(RnAtlas *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnAtlas, rn_atlas_free)

static inline RnAtlasFrame *rn_atlas_frame(const RnAtlas *self, unsigned index) {
    return &g_array_index(self->frames, RnAtlasFrame, index);
}

static inline RnAtlasPage *rn_atlas_page(const RnAtlas *self, unsigned index) {
    return &g_array_index(self->pages, RnAtlasPage, index);
}

/* Adds a clear page, and borrows its pixels. */
cairo_surface_t *rn_atlas_add_page(RnAtlas *self, int width, int height, GError **error);
/* Adds the image that `from` refers to. One that is missing gets a warning, and its frames come out grey. */
bool rn_atlas_load_page(RnAtlas *self, const char *from, const char *reference, GError **error);
/* Copies the name. */
bool rn_atlas_add_frame(RnAtlas *self, RnAtlasFrame frame, GError **error);
/* `frames` are numbers and ranges. Borrows the clip's entry, or gives NULL after a warning. */
JsonObject *rn_atlas_add_clip(RnAtlas *self, const char *name, const char *frames);
JsonObject *rn_atlas_add_run(RnAtlas *self, const char *name, unsigned first, unsigned last);
/* Puts the image and its sheet into the package. */
bool rn_atlas_finish(RnAtlas *self, const char *path, GError **error);

/* atlas-picture.c */

/* Gives one image file that has every frame upright, and moves the frames' boxes to their places in it. */
GBytes *rn_atlas_make_picture(RnAtlas *self, GError **error);
