/* Aseprite's own files, as its “ase-file-specs” describes them. Pixels stay packed in the file until they are painted.
 */
#pragma once

#include "graph/import/sheets/marks.h"

enum {
    RN_ASE_PALETTE_SIZE = 256,
    RN_ASE_DEEPEST_GROUP = 32,
};

typedef struct {
    const guint8 *data;
    size_t size;
} RnAseSpan;

typedef struct {
    bool is_shown, is_background, is_group;
    unsigned depth, blend_mode, tileset;
    double opacity;
} RnAseLayer;

typedef enum {
    RN_ASE_CEL_RAW,
    RN_ASE_CEL_LINKED,
    RN_ASE_CEL_PACKED,
    RN_ASE_CEL_TILES,
} RnAseCelKind;

typedef struct {
    RnAseCelKind kind; /* A linked one has become a copy of what it is linked to. */
    RnAtlasBox box;    /* Its size is in tiles, if it has those. */
    double opacity;
    int z_index;
    unsigned tile_bytes;
    guint32 tile_mask, flip_x_mask, flip_y_mask, transpose_mask;
    RnAseSpan pixels;
} RnAseCel;

typedef struct {
    unsigned count;
    int width, height;
    GBytes *pixels; /* The tiles, one below another. */
} RnAseTileset;

typedef struct {
    double seconds;
    guint8 palette[RN_ASE_PALETTE_SIZE][4];
} RnAseFrame;

typedef struct {
    int width, height;
    unsigned pixel_bytes, clear_index;
    bool blends_groups; /* Each is then painted apart, with an opacity and a blend mode of its own. */
    GArray *layers, *frames;
    GHashTable *cels;     /* By rn_ase_cel_key(). */
    GHashTable *tilesets; /* By id. */
    RnMarks marks;
    gint64 work; /* Pixels unpacked and painted so far. */
} RnAseprite;

static inline void *rn_ase_cel_key(unsigned frame, unsigned layer) {
    return GUINT_TO_POINTER(frame << 16 | layer);
}

extern const RnImportFormat rn_aseprite_format;

/* It points into the bytes. */
RnAseprite *rn_aseprite_read(RnConversion *conversion, GBytes *bytes, GError **error);
void rn_aseprite_free(RnAseprite *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnAseprite, rn_aseprite_free)

/* Counts work before it is done, and fails once there is too much. A few bytes can ask for any amount. */
bool rn_aseprite_spend(RnAseprite *self, gint64 pixels, GError **error);
/* Unpacks exactly `count` items of `item_bytes` each. */
GBytes *rn_aseprite_unpack(RnAseprite *self, RnAseSpan packed, gint64 count, unsigned item_bytes, GError **error);
/* Paints the visible layers of a frame onto a clear surface of the sprite's size. */
bool rn_aseprite_paint(RnAseprite *self, unsigned frame, cairo_surface_t *canvas, GError **error);
