/* Numbered frame files. A list gives only each clip's first image, so that a frame that is drawn later joins by itself.
 */
#include "graph/import/members.h"
#include "graph/import/sheets/atlas.h"
#include "graph/import/sheets/frame-lists.h"
#include "graph/project/file-types.h"
#include "runtime/schema/i18n.h"

enum {
    LONGEST_GAP = 10, /* In the numbers, for those who count in twos or tens. */
    MISSING_SIDE = 32,
};

static bool add_image(RnAtlas *atlas, const char *from, const char *reference, GError **error) {
    if (!rn_atlas_load_page(atlas, from, reference, error))
        return false;
    cairo_surface_t *pixels = rn_atlas_page(atlas, atlas->pages->len - 1)->pixels;
    if (!pixels && rn_atlas_page(atlas, atlas->pages->len - 1)->file)
        return rn_conversion_fail(error, _("“%.200s” is no PNG file, which numbered frames must be."), reference);
    const RnAtlasBox box = {0, 0, pixels ? cairo_image_surface_get_width(pixels) : MISSING_SIDE,
                            pixels ? cairo_image_surface_get_height(pixels) : MISSING_SIDE};
    g_autofree char *name = rn_path_title(reference);
    return rn_atlas_add_frame(atlas, (RnAtlasFrame){name, atlas->pages->len - 1, box}, error);
}

/* `first` is the path of an image that is in the atlas already. */
static bool add_followers(RnAtlas *atlas, const char *first, GError **error) {
    const RnNumbering at = rn_numbering_of(first);
    for (unsigned number = at.number + 1, last = at.number; at.digits > 0 && number <= last + LONGEST_GAP; number++) {
        g_autofree char *path =
            g_strdup_printf("%.*s%0*u%s", at.start, first, at.digits, number, first + at.start + at.digits);
        if (!rn_conversion_has(atlas->conversion, path))
            continue;
        if (!add_image(atlas, path, rn_path_name(path), error))
            return false;
        last = number;
    }
    return true;
}

static bool read_clip(RnAtlas *atlas, const char *path, JsonObject *entry, GError **error) {
    const char *name = rn_json_as_string(rn_member(entry, rn_clip_parameters[RN_CLIP_NAME].id)) ?: RN_ATLAS_ONLY_CLIP;
    const char *first = rn_json_as_string(rn_member(entry, RN_KEY_FIRST_FRAME));
    const unsigned before = atlas->frames->len;
    if (!first)
        return rn_conversion_fail(error, _("The clip “%.100s” has no “%s” image."), name, RN_KEY_FIRST_FRAME);
    if (!add_image(atlas, path, first, error))
        return false;
    const char *found = rn_atlas_page(atlas, atlas->pages->len - 1)->path;
    if (found && !add_followers(atlas, found, error))
        return false;
    JsonObject *clip = rn_atlas_add_run(atlas, name, before, atlas->frames->len - 1);
    for (const RnParameter *key = &rn_clip_parameters[RN_CLIP_FPS]; clip && key->id; key++)
        if (rn_member(entry, key->id))
            json_object_set_member(clip, key->id, rn_json_copy(rn_member(entry, key->id)));
    return true;
}

/* A frame fills its sprite's box, so they need one size. They stand on its bottom, as a character does. */
static void even_out(RnAtlas *atlas) {
    int width = 0, height = 0;
    for (unsigned i = 0; i < atlas->frames->len; i++) {
        width = MAX(width, rn_atlas_frame(atlas, i)->box.width);
        height = MAX(height, rn_atlas_frame(atlas, i)->box.height);
    }
    for (unsigned i = 0; i < atlas->frames->len; i++) {
        RnAtlasFrame *frame = rn_atlas_frame(atlas, i);
        frame->full = (RnAtlasBox){(width - frame->box.width) / 2, height - frame->box.height, width, height};
    }
}

static bool convert(RnConversion *conversion, const char *path, GBytes *bytes, GError **error) {
    g_autoptr(JsonObject) root = rn_import_read_json(conversion, bytes, path, error);
    if (!root)
        return false;
    g_autoptr(RnAtlas) atlas = rn_atlas_new(conversion);
    for (RnEach clip = rn_each(root, RN_KEY_CLIPS); rn_each_next(&clip);)
        if (!read_clip(atlas, path, clip.object, error))
            return false;
    even_out(atlas);
    return rn_atlas_finish(atlas, path, error);
}

const RnImportFormat rn_frame_list_format = {N_("Numbered frames"), RN_CHOICES(RN_FRAME_LIST_ENDING), NULL, convert,
                                             RN_HINT_IMAGE};
