#include "graph/import/sheets/atlas.h"

#include "graph/assets/png.h"
#include "graph/project/file-types.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/json.h"
#include "runtime/schema/maxima.h"

#include <string.h>

static void clear_page(void *data) {
    RnAtlasPage *page = data;
    g_free(page->path);
    g_bytes_unref(page->file);
    cairo_surface_destroy(page->pixels);
}

static void clear_frame(void *frame) {
    g_free(((RnAtlasFrame *)frame)->name);
}

RnAtlas *rn_atlas_new(RnConversion *conversion) {
    RnAtlas *self = g_new(RnAtlas, 1);
    *self = (RnAtlas){conversion, g_array_new(FALSE, FALSE, sizeof(RnAtlasPage)),
                      g_array_new(FALSE, FALSE, sizeof(RnAtlasFrame)), json_array_new(),
                      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    g_array_set_clear_func(self->pages, clear_page);
    g_array_set_clear_func(self->frames, clear_frame);
    return self;
}

void rn_atlas_free(RnAtlas *self) {
    g_array_unref(self->pages);
    g_array_unref(self->frames);
    json_array_unref(self->clips);
    g_hash_table_unref(self->clip_names);
    g_free(self);
}

/* Pages */

static bool make_room(RnAtlas *self, gint64 width, gint64 height, GError **error) {
    if (MAX(width, height) > RN_MAX_IMAGE_SIDE)
        return rn_conversion_fail(error, _("The image is over the limit of %d pixels a side. Make it smaller."),
                                  RN_MAX_IMAGE_SIDE);
    self->page_pixels += width * height;
    return self->page_pixels <= RN_ATLAS_MOST_PIXELS ||
           rn_conversion_fail(error, _("Its frames are over the limit of %d million pixels. Split it into several."),
                              RN_ATLAS_MOST_PIXELS / 1000000);
}

cairo_surface_t *rn_atlas_add_page(RnAtlas *self, int width, int height, GError **error) {
    if (!make_room(self, width, height, error))
        return NULL;
    RnAtlasPage page = {.pixels = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height)};
    g_array_append_val(self->pages, page);
    return page.pixels;
}

/* The size is read first, since a small file can claim any. */
static bool decode_if_png(RnAtlas *self, RnAtlasPage *page, GError **error) {
    if (!rn_is_png(page->file))
        return true;
    guint32 size[2];
    const bool has_header = rn_png_measure(page->file, size);
    if (has_header && !make_room(self, size[0], size[1], error))
        return false;
    page->pixels = has_header ? rn_png_decode(page->file) : NULL;
    return page->pixels || rn_conversion_fail(error, _("The image is damaged."));
}

bool rn_atlas_load_page(RnAtlas *self, const char *from, const char *reference, GError **error) {
    g_array_append_val(self->pages, (RnAtlasPage){0});
    RnAtlasPage *page = rn_atlas_page(self, self->pages->len - 1);
    if (rn_asset_hint(reference) == RN_HINT_IMAGE)
        page->path = rn_conversion_find(self->conversion, from, reference);
    else
        rn_conversion_lack(self->conversion, _("images of the kind of “%.200s”"), reference);
    if (!page->path)
        return true;
    page->file = rn_conversion_read(self->conversion, page->path, error);
    if (!page->file)
        return false;
    if (decode_if_png(self, page, error))
        return true;
    g_prefix_error(error, "%s: ", rn_path_name(page->path));
    return false;
}

/* Frames and clips */

bool rn_atlas_add_frame(RnAtlas *self, RnAtlasFrame frame, GError **error) {
    if (self->frames->len == RN_MAX_SHEET_FRAMES)
        return rn_conversion_fail(error, _("It is over the limit of %d frames. Split it into several."),
                                  RN_MAX_SHEET_FRAMES);
    g_autofree char *name = frame.name && *frame.name ? g_utf8_make_valid(frame.name, -1) : NULL;
    /* A name of only digits would be taken for a frame's number. */
    frame.name = name ? g_strconcat(name[strspn(name, "0123456789")] ? "" : "frame", name, NULL) : NULL;
    g_array_append_val(self->frames, frame);
    return true;
}

JsonObject *rn_atlas_add_clip(RnAtlas *self, const char *name, const char *frames) {
    if (json_array_get_length(self->clips) == RN_MAX_SHEET_CLIPS) {
        rn_conversion_lack(self->conversion, _("more than %d clips in a sheet"), RN_MAX_SHEET_CLIPS);
        return NULL;
    }
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    char *key = g_ascii_strdown(valid, -1);
    const unsigned number = GPOINTER_TO_UINT(g_hash_table_lookup(self->clip_names, key)) + 1;
    g_hash_table_insert(self->clip_names, key, GUINT_TO_POINTER(number));
    g_autofree char *own = number > 1 ? g_strdup_printf("%s %u", valid, number) : g_strdup(valid);
    JsonObject *clip = json_object_new();
    json_object_set_string_member(clip, rn_clip_parameters[RN_CLIP_NAME].id, own);
    json_object_set_string_member(clip, rn_clip_parameters[RN_CLIP_FRAMES].id, frames);
    json_array_add_object_element(self->clips, clip);
    return clip;
}

JsonObject *rn_atlas_add_run(RnAtlas *self, const char *name, unsigned first, unsigned last) {
    g_autofree char *frames = g_strdup_printf("%u-%u", first, last);
    return rn_atlas_add_clip(self, name, frames);
}

/* The result */

static JsonObject *describe_frame(const RnAtlasFrame *frame) {
    const bool is_trimmed = frame->full.width != frame->box.width || frame->full.height != frame->box.height;
    const double numbers[] = {
        [RN_FRAME_X] = frame->box.x,
        [RN_FRAME_Y] = frame->box.y,
        [RN_FRAME_WIDTH] = frame->box.width,
        [RN_FRAME_HEIGHT] = frame->box.height,
        [RN_FRAME_DURATION] = frame->seconds,
        [RN_FRAME_OFFSET_X] = frame->full.x,
        [RN_FRAME_OFFSET_Y] = frame->full.y,
        [RN_FRAME_FULL_WIDTH] = is_trimmed ? frame->full.width : 0,
        [RN_FRAME_FULL_HEIGHT] = is_trimmed ? frame->full.height : 0,
        [RN_FRAME_PIVOT_X] = frame->pivot.x,
        [RN_FRAME_PIVOT_Y] = frame->pivot.y,
    };
    JsonObject *entry = json_object_new();
    if (frame->name)
        json_object_set_string_member(entry, rn_frame_parameters[RN_FRAME_NAME].id, frame->name);
    for (size_t key = RN_FRAME_X; key < G_N_ELEMENTS(numbers); key++)
        if (key >= RN_FRAME_PIVOT_X ? frame->has_pivot : numbers[key] != 0)
            json_object_set_member(entry, rn_frame_parameters[key].id, rn_json_new_number(numbers[key]));
    return entry;
}

bool rn_atlas_finish(RnAtlas *self, const char *path, GError **error) {
    if (self->frames->len == 0)
        return rn_conversion_fail(error, _("It has no frames."));
    g_autoptr(GBytes) picture = rn_atlas_make_picture(self, error);
    if (!picture)
        return false;
    JsonObject *sheet = json_object_new();
    JsonArray *frames = json_array_new();
    for (unsigned i = 0; i < self->frames->len; i++)
        json_array_add_object_element(frames, describe_frame(rn_atlas_frame(self, i)));
    json_object_set_array_member(sheet, RN_KEY_FRAMES, frames);
    json_object_set_array_member(sheet, RN_KEY_CLIPS, json_array_ref(self->clips));
    g_autofree char *name = g_strconcat(RN_SHEET_PREFIX, path, NULL);
    rn_conversion_put(self->conversion, path, picture);
    rn_conversion_put_json(self->conversion, name, sheet);
    return true;
}
