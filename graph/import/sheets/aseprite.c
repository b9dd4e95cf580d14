#include "graph/import/sheets/aseprite.h"

#include "runtime/schema/i18n.h"

enum {
    MOST_WORK = 1 << 29,
};

void rn_aseprite_free(RnAseprite *self) {
    g_array_unref(self->layers);
    g_array_unref(self->frames);
    g_hash_table_unref(self->cels);
    g_hash_table_unref(self->tilesets);
    rn_marks_clear(&self->marks);
    g_free(self);
}

bool rn_aseprite_spend(RnAseprite *self, gint64 pixels, GError **error) {
    self->work += MIN(pixels, MOST_WORK + 1);
    return self->work <= MOST_WORK ||
           rn_conversion_fail(error, _("Its layers are over the limit of %d million pixels. Merge some, or split it."),
                              MOST_WORK / 1000000);
}

GBytes *rn_aseprite_unpack(RnAseprite *self, RnAseSpan packed, gint64 count, unsigned item_bytes, GError **error) {
    if (!rn_aseprite_spend(self, count > RN_ATLAS_MOST_PIXELS ? G_MAXINT64 : count, error))
        return NULL;
    GBytes *bytes = rn_inflate(packed.data, packed.size, (size_t)count * item_bytes);
    if (!bytes)
        rn_conversion_fail(error, _("Its pixels are damaged."));
    return bytes;
}

static bool convert(RnConversion *conversion, const char *path, GBytes *bytes, GError **error) {
    g_autoptr(RnAseprite) sprite = rn_aseprite_read(conversion, bytes, error);
    if (!sprite)
        return false;
    g_autoptr(RnAtlas) atlas = rn_atlas_new(conversion);
    const RnAtlasBox box = {0, 0, sprite->width, sprite->height};
    for (unsigned i = 0; i < sprite->frames->len; i++) {
        cairo_surface_t *page = rn_atlas_add_page(atlas, box.width, box.height, error);
        const RnAtlasFrame frame = {
            .page = i, .box = box, .full = box, .seconds = g_array_index(sprite->frames, RnAseFrame, i).seconds};
        if (!page || !rn_atlas_add_frame(atlas, frame, error))
            return false;
        if (!rn_aseprite_paint(sprite, i, page, error)) {
            g_prefix_error(error, _("Frame %u: "), i + 1);
            return false;
        }
    }
    return rn_atlas_add_marks(atlas, &sprite->marks, error) && rn_atlas_finish(atlas, path, error);
}

const RnImportFormat rn_aseprite_format = {N_("Aseprite sprite"), RN_CHOICES(".aseprite", ".ase"), NULL, convert,
                                           RN_HINT_IMAGE};
