/* Flattening a frame of an Aseprite file as Aseprite exports it. */
#include "graph/import/sheets/aseprite.h"

#include "runtime/schema/i18n.h"

#include <string.h>

enum {
    /* In pixels. */
    LAYER_COST = 64,
    CEL_COST = 2048,
    /* How many times as much as a plain pixel. */
    GROUP_COST = 4,
    BLEND_COST = 4,
};

/* Aseprite's blend modes are these, and then three that Cairo lacks. */
static const cairo_operator_t operators[] = {
    CAIRO_OPERATOR_OVER,       CAIRO_OPERATOR_MULTIPLY,       CAIRO_OPERATOR_SCREEN,      CAIRO_OPERATOR_OVERLAY,
    CAIRO_OPERATOR_DARKEN,     CAIRO_OPERATOR_LIGHTEN,        CAIRO_OPERATOR_COLOR_DODGE, CAIRO_OPERATOR_COLOR_BURN,
    CAIRO_OPERATOR_HARD_LIGHT, CAIRO_OPERATOR_SOFT_LIGHT,     CAIRO_OPERATOR_DIFFERENCE,  CAIRO_OPERATOR_EXCLUSION,
    CAIRO_OPERATOR_HSL_HUE,    CAIRO_OPERATOR_HSL_SATURATION, CAIRO_OPERATOR_HSL_COLOR,   CAIRO_OPERATOR_HSL_LUMINOSITY,
};
enum {
    BLEND_ADD = G_N_ELEMENTS(operators),
    BLEND_SUBTRACT,
    BLEND_DIVIDE,
};

typedef struct {
    RnAseprite *sprite;
    unsigned frame;
    GError **error;
} Painter;

static guint32 *row_of(cairo_surface_t *surface, int y) {
    return (guint32 *)(cairo_image_surface_get_data(surface) + (size_t)y * cairo_image_surface_get_stride(surface));
}

/* Blending */

static double mix(unsigned mode, double below, double above) {
    if (mode == BLEND_DIVIDE)
        return below <= 0 ? 0 : below >= above ? 1 : below / above;
    return mode == BLEND_ADD ? MIN(below + above, 1) : MAX(below - above, 0);
}

/* By the W3C's formula for compositing, which Cairo follows for the others. */
static guint32 blend_pixel(unsigned mode, guint32 below, guint32 above, double opacity) {
    const double below_alpha = below >> 24, above_alpha = above >> 24;
    const double back = below_alpha / 255, front = above_alpha / 255 * opacity;
    guint32 result = (guint32)((back + front - back * front) * 255 + 0.5) << 24;
    for (int shift = 0; shift < 24; shift += 8) {
        const double b = (below >> shift & 0xff) / MAX(below_alpha, 1),
                     a = (above >> shift & 0xff) / MAX(above_alpha, 1);
        const double color = a * front * (1 - back) + b * back * (1 - front) + front * back * mix(mode, b, a);
        result |= (guint32)(MIN(color, 1) * 255 + 0.5) << shift;
    }
    return result;
}

/* `box` is where the image goes, and is inside the canvas. */
static void blend(cairo_surface_t *canvas, cairo_surface_t *image, RnAtlasBox box, unsigned mode, double opacity) {
    if (mode < G_N_ELEMENTS(operators)) {
        cairo_t *cr = cairo_create(canvas);
        cairo_set_operator(cr, operators[mode]);
        cairo_set_source_surface(cr, image, box.x, box.y);
        cairo_paint_with_alpha(cr, opacity);
        cairo_destroy(cr);
        return;
    }
    cairo_surface_flush(image);
    cairo_surface_flush(canvas);
    for (int y = 0; y < box.height; y++) {
        guint32 *to = row_of(canvas, box.y + y) + box.x;
        const guint32 *from = row_of(image, y);
        for (int x = 0; x < box.width; x++)
            to[x] = from[x] ? blend_pixel(mode, to[x], from[x], opacity) : to[x];
    }
    cairo_surface_mark_dirty(canvas);
}

/* Cels */

typedef struct {
    const RnAseCel *cel;
    const RnAseTileset *tileset; /* Or NULL. */
    const guint8 *items, *tiles;
} Source;

/* NULL where there is no tile. */
static const guint8 *find_pixel(const Source *source, size_t pixel_bytes, int x, int y) {
    const RnAseCel *cel = source->cel;
    const RnAseTileset *set = source->tileset;
    if (!set)
        return source->items + ((size_t)y * cel->box.width + x) * pixel_bytes;
    guint32 tile = 0;
    memcpy(&tile, source->items + ((size_t)(y / set->height) * cel->box.width + x / set->width) * cel->tile_bytes,
           cel->tile_bytes);
    tile = GUINT32_FROM_LE(tile);
    const int across = tile & cel->flip_x_mask ? set->width - 1 - x % set->width : x % set->width;
    const int down = tile & cel->flip_y_mask ? set->height - 1 - y % set->height : y % set->height;
    const int column = tile & cel->transpose_mask ? down : across, row = tile & cel->transpose_mask ? across : down;
    const size_t index = tile & cel->tile_mask;
    if (index >= set->count || column >= set->width || row >= set->height)
        return NULL;
    return source->tiles + ((index * set->height + row) * set->width + column) * pixel_bytes;
}

static guint32 premultiply(unsigned red, unsigned green, unsigned blue, unsigned alpha) {
    return alpha << 24 | (red * alpha + 127) / 255 << 16 | (green * alpha + 127) / 255 << 8 |
           (blue * alpha + 127) / 255;
}

static guint32 color_of(const Painter *self, const RnAseLayer *layer, const guint8 *pixel) {
    const RnAseprite *sprite = self->sprite;
    if (!pixel || (sprite->pixel_bytes == 1 && *pixel == sprite->clear_index && !layer->is_background))
        return 0;
    if (sprite->pixel_bytes == 2)
        return premultiply(pixel[0], pixel[0], pixel[0], pixel[1]);
    if (sprite->pixel_bytes == 1)
        pixel = g_array_index(sprite->frames, RnAseFrame, self->frame).palette[*pixel];
    return premultiply(pixel[0], pixel[1], pixel[2], pixel[3]);
}

static GBytes *unpack_cel(const Painter *self, const RnAseCel *cel) {
    const gint64 count = (gint64)cel->box.width * cel->box.height;
    const unsigned item_bytes = cel->kind == RN_ASE_CEL_TILES ? cel->tile_bytes : self->sprite->pixel_bytes;
    if (cel->kind != RN_ASE_CEL_RAW)
        return rn_aseprite_unpack(self->sprite, cel->pixels, count, item_bytes, self->error);
    if ((guint64)count * item_bytes <= cel->pixels.size)
        return g_bytes_new_static(cel->pixels.data, cel->pixels.size);
    rn_conversion_fail(self->error, _("Its pixels are damaged."));
    return NULL;
}

/* A clear surface, once painting it has been paid for. */
static cairo_surface_t *start_image(const Painter *self, RnAtlasBox box, int cost) {
    if (!rn_aseprite_spend(self->sprite, CEL_COST + (gint64)box.width * box.height * cost, self->error))
        return NULL;
    return cairo_image_surface_create(CAIRO_FORMAT_ARGB32, box.width, box.height);
}

static bool paint_cel(const Painter *self, const RnAseLayer *layer, const RnAseCel *cel, cairo_surface_t *canvas) {
    const RnAseprite *sprite = self->sprite;
    const RnAseTileset *set =
        cel->kind == RN_ASE_CEL_TILES ? g_hash_table_lookup(sprite->tilesets, GUINT_TO_POINTER(layer->tileset)) : NULL;
    const gint64 right = cel->box.x + (gint64)cel->box.width * (set ? set->width : 1);
    const gint64 bottom = cel->box.y + (gint64)cel->box.height * (set ? set->height : 1);
    RnAtlasBox box = {MAX(cel->box.x, 0), MAX(cel->box.y, 0)};
    box.width = (int)MIN(right, sprite->width) - box.x;
    box.height = (int)MIN(bottom, sprite->height) - box.y;
    if (MIN(box.width, box.height) <= 0 || (cel->kind == RN_ASE_CEL_TILES && !set))
        return true;
    g_autoptr(GBytes) items = unpack_cel(self, cel);
    cairo_surface_t *image = items ? start_image(self, box, layer->blend_mode || set ? BLEND_COST : 1) : NULL;
    if (!image)
        return false;
    const Source source = {cel, set, g_bytes_get_data(items, NULL), set ? g_bytes_get_data(set->pixels, NULL) : NULL};
    cairo_surface_flush(image);
    for (int y = 0; y < box.height; y++) {
        guint32 *row = row_of(image, y);
        for (int x = 0; x < box.width; x++)
            row[x] = color_of(self, layer,
                              find_pixel(&source, sprite->pixel_bytes, box.x + x - cel->box.x, box.y + y - cel->box.y));
    }
    cairo_surface_mark_dirty(image);
    blend(canvas, image, box, layer->blend_mode, layer->opacity * cel->opacity);
    cairo_surface_destroy(image);
    return true;
}

/* Layers */

typedef struct {
    unsigned layer, end; /* A group's own layers follow it, up to `end`. */
    const RnAseCel *cel; /* NULL for a group. */
    int z_index;
} Step;

static int compare_steps(const void *first, const void *second) {
    const Step *a = first, *b = second;
    return ((int)a->layer + a->z_index) - ((int)b->layer + b->z_index) ?: a->z_index - b->z_index;
}

static GArray *list_steps(const Painter *self, unsigned first, unsigned end) {
    const RnAseLayer *layers = (RnAseLayer *)self->sprite->layers->data;
    GArray *steps = g_array_new(FALSE, FALSE, sizeof(Step));
    for (unsigned i = first; i < end;) {
        const RnAseLayer *layer = &layers[i];
        Step step = {i, i + 1,
                     layer->is_group ? NULL : g_hash_table_lookup(self->sprite->cels, rn_ase_cel_key(self->frame, i))};
        const bool is_whole = layer->is_group && (!layer->is_shown || self->sprite->blends_groups);
        while (is_whole && step.end < end && layers[step.end].depth > layer->depth)
            step.end++;
        step.z_index = step.cel ? step.cel->z_index : 0;
        if (layer->is_shown && (step.cel || is_whole))
            g_array_append_val(steps, step);
        i = step.end;
    }
    g_array_sort(steps, compare_steps);
    return steps;
}

static bool paint_layers(const Painter *self, unsigned first, unsigned end, cairo_surface_t *canvas) {
    const RnAtlasBox whole = {0, 0, self->sprite->width, self->sprite->height};
    g_autoptr(GArray) steps = list_steps(self, first, end);
    bool is_fine = rn_aseprite_spend(self->sprite, (gint64)(end - first) * LAYER_COST, self->error);
    for (unsigned i = 0; is_fine && i < steps->len; i++) {
        const Step *step = &g_array_index(steps, Step, i);
        const RnAseLayer *layer = &g_array_index(self->sprite->layers, RnAseLayer, step->layer);
        if (step->cel) {
            is_fine = paint_cel(self, layer, step->cel, canvas);
            continue;
        }
        cairo_surface_t *group = start_image(self, whole, GROUP_COST);
        is_fine = group && paint_layers(self, step->layer + 1, step->end, group);
        if (is_fine)
            blend(canvas, group, whole, layer->blend_mode, layer->opacity);
        cairo_surface_destroy(group);
    }
    return is_fine;
}

bool rn_aseprite_paint(RnAseprite *self, unsigned frame, cairo_surface_t *canvas, GError **error) {
    return paint_layers(&(Painter){self, frame, error}, 0, self->layers->len, canvas);
}
