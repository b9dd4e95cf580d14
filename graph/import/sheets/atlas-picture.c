/* Packing an atlas's frames into one PNG, in rows from the tallest down. */
#include "graph/import/sheets/atlas.h"

#include "graph/assets/png.h"
#include "graph/project/file-types.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/maxima.h"

#include <math.h>

enum {
    GAP = 2, /* So that smoothing never mixes two frames. */
};

typedef struct {
    unsigned frame;
    RnAtlasBox place;
    bool is_repeat; /* It shares the place of the piece before it. */
} Piece;

static bool is_clear(const RnAtlasFrame *frame) {
    return frame->box.width <= 0 || frame->box.height <= 0;
}

static bool check_frame(const RnAtlas *self, const RnAtlasFrame *frame, GError **error) {
    cairo_surface_t *page = rn_atlas_page(self, frame->page)->pixels;
    const int across = frame->is_turned ? frame->box.height : frame->box.width;
    const int down = frame->is_turned ? frame->box.width : frame->box.height;
    if (!page || is_clear(frame) ||
        (frame->box.x >= 0 && frame->box.x + across <= cairo_image_surface_get_width(page) && frame->box.y >= 0 &&
         frame->box.y + down <= cairo_image_surface_get_height(page)))
        return true;
    return rn_conversion_fail(error, _("The frame “%.100s” is not inside its image. Export the two again."),
                              frame->name ?: "");
}

static bool is_ready_made(const RnAtlas *self) {
    for (unsigned i = 0; i < self->frames->len; i++)
        if (rn_atlas_frame(self, i)->is_turned || is_clear(rn_atlas_frame(self, i)))
            return false;
    return self->pages->len == 1 && rn_atlas_page(self, 0)->file;
}

/* Laying out */

/* 0 for two that show the same pixels. */
static int compare_sources(const RnAtlasFrame *a, const RnAtlasFrame *b) {
    return b->box.height - a->box.height ?: b->box.width - a->box.width ?: (int)a->page - (int)b->page
           ?: a->box.y - b->box.y ?: a->box.x - b->box.x ?: a->is_turned - b->is_turned;
}

static int compare_pieces(const void *a, const void *b, void *atlas) {
    return compare_sources(rn_atlas_frame(atlas, ((const Piece *)a)->frame),
                           rn_atlas_frame(atlas, ((const Piece *)b)->frame));
}

static GArray *list_pieces(RnAtlas *self) {
    GArray *pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
    for (unsigned i = 0; i < self->frames->len; i++) {
        const RnAtlasFrame *frame = rn_atlas_frame(self, i);
        Piece piece = {i, {0, 0, is_clear(frame) ? 1 : frame->box.width, is_clear(frame) ? 1 : frame->box.height}};
        g_array_append_val(pieces, piece);
    }
    g_array_sort_with_data(pieces, compare_pieces, self);
    Piece *all = (Piece *)pieces->data;
    for (unsigned i = 1; i < pieces->len; i++)
        all[i].is_repeat = compare_pieces(&all[i - 1], &all[i], self) == 0;
    return pieces;
}

/* Gives the size of the whole, which is about square. */
static RnAtlasBox lay_out(Piece *pieces, unsigned count) {
    double area = 0;
    for (unsigned i = 0; i < count; i++)
        area += pieces[i].is_repeat ? 0 : (double)(pieces[i].place.width + GAP) * (pieces[i].place.height + GAP);
    const double wanted_width = sqrt(area);
    RnAtlasBox whole = {0};
    int x = 0, y = 0;
    for (unsigned i = 0; i < count; i++) {
        RnAtlasBox *place = &pieces[i].place;
        if (pieces[i].is_repeat) {
            *place = pieces[i - 1].place;
            continue;
        }
        if (x > 0 && (x >= wanted_width || x + place->width > RN_MAX_IMAGE_SIDE)) {
            x = 0;
            y = whole.height + GAP;
        }
        *place = (RnAtlasBox){x, y, place->width, place->height};
        whole = (RnAtlasBox){0, 0, MAX(whole.width, x + place->width), MAX(whole.height, y + place->height)};
        x += place->width + GAP;
    }
    return whole;
}

/* Painting */

static void paint_piece(cairo_t *cr, const RnAtlas *self, const Piece *piece) {
    const RnAtlasFrame *frame = rn_atlas_frame(self, piece->frame);
    cairo_surface_t *page = rn_atlas_page(self, frame->page)->pixels;
    cairo_identity_matrix(cr);
    cairo_rectangle(cr, piece->place.x, piece->place.y, piece->place.width, piece->place.height);
    cairo_translate(cr, piece->place.x, piece->place.y);
    if (frame->is_turned)
        cairo_transform(cr, &(cairo_matrix_t){.yx = -1, .xy = 1, .y0 = piece->place.height});
    if (page)
        cairo_set_source_surface(cr, page, -frame->box.x, -frame->box.y);
    else
        cairo_set_source_rgba(cr, 0.5, 0.5, 0.5, 0.5);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_NEAREST);
    cairo_fill(cr);
}

static GBytes *paint(const RnAtlas *self, const GArray *pieces, RnAtlasBox whole, GError **error) {
    cairo_surface_t *picture = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, whole.width, whole.height);
    cairo_t *cr = cairo_create(picture);
    for (unsigned i = 0; i < pieces->len; i++) {
        const Piece *piece = &g_array_index(pieces, Piece, i);
        if (!piece->is_repeat && !is_clear(rn_atlas_frame(self, piece->frame)))
            paint_piece(cr, self, piece);
    }
    cairo_destroy(cr);
    cairo_status_t status;
    g_autoptr(GBytes) png = rn_png_encode(picture, &status);
    if (status == CAIRO_STATUS_SUCCESS)
        return g_steal_pointer(&png);
    rn_conversion_fail(error, "%s", cairo_status_to_string(status));
    return NULL;
}

static bool check_pages(const RnAtlas *self, GError **error) {
    for (unsigned i = 0; i < self->pages->len; i++)
        if (rn_atlas_page(self, i)->file && !rn_atlas_page(self, i)->pixels)
            return rn_conversion_fail(
                error, _("“%s” is no PNG file. Frames that are turned, or are in several images, must be in those."),
                rn_path_name(rn_atlas_page(self, i)->path));
    return true;
}

GBytes *rn_atlas_make_picture(RnAtlas *self, GError **error) {
    for (unsigned i = 0; i < self->frames->len; i++)
        if (!check_frame(self, rn_atlas_frame(self, i), error))
            return NULL;
    if (is_ready_made(self))
        return g_bytes_ref(rn_atlas_page(self, 0)->file);
    if (!check_pages(self, error))
        return NULL;
    g_autoptr(GArray) pieces = list_pieces(self);
    const RnAtlasBox whole = lay_out((Piece *)pieces->data, pieces->len);
    if (whole.height > RN_MAX_IMAGE_SIDE || (gint64)whole.width * whole.height > RN_ATLAS_MOST_PIXELS) {
        rn_conversion_fail(error, _("Its frames are over the limit of %d million pixels. Split it into several."),
                           RN_ATLAS_MOST_PIXELS / 1000000);
        return NULL;
    }
    GBytes *png = paint(self, pieces, whole, error);
    for (unsigned i = 0; i < pieces->len; i++)
        rn_atlas_frame(self, g_array_index(pieces, Piece, i).frame)->box = g_array_index(pieces, Piece, i).place;
    return png;
}
