/* The JSON that TexturePacker and Aseprite write beside a packed image. They differ only in what else they say. */
#include "graph/import/members.h"
#include "graph/import/sheets/frame-lists.h"
#include "graph/import/sheets/marks.h"
#include "graph/project/file-types.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/level-form.h"
#include "runtime/schema/maxima.h"

#include <string.h>

enum {
    MOST_PACKS = 256,
};

typedef struct {
    RnAtlas *atlas;
    GPtrArray *paths, *packs; /* Every file of a multipack, and the JsonObject of each. */
    GHashTable *numbers;      /* From the names of frames, as the file has them, to 1 more than their indices. */
} Reader;

static unsigned count_in(RnConversion *conversion, JsonObject *object, const char *key) {
    return (unsigned)MAX(rn_member_number(conversion, object, key, 0), 0);
}

static int length_in(RnConversion *conversion, JsonObject *object, const char *key, int least) {
    const double number = rn_member_number(conversion, object, key, 0);
    return (int)CLAMP(number, least, RN_MAX_IMAGE_SIDE);
}

static RnAtlasBox box_of(RnConversion *conversion, JsonObject *box) {
    return (RnAtlasBox){length_in(conversion, box, "x", -RN_MAX_IMAGE_SIDE),
                        length_in(conversion, box, "y", -RN_MAX_IMAGE_SIDE), length_in(conversion, box, "w", 0),
                        length_in(conversion, box, "h", 0)};
}

/* Frames */

static bool read_frame(Reader *self, const char *name, JsonObject *entry, GError **error) {
    RnAtlas *atlas = self->atlas;
    if (!rn_member_object(entry, "frame"))
        return rn_conversion_fail(error, _("The frame “%.100s” does not say where it is in the image."), name);
    JsonObject *pivot = rn_member_object(entry, "pivot") ?: rn_member_object(entry, "anchor");
    const RnAtlasBox kept = box_of(atlas->conversion, rn_member_object(entry, "spriteSourceSize"));
    const RnAtlasBox source = box_of(atlas->conversion, rn_member_object(entry, "sourceSize"));
    RnAtlasFrame frame = {(char *)name,
                          atlas->pages->len - 1,
                          box_of(atlas->conversion, rn_member_object(entry, "frame")),
                          rn_member_flag(atlas->conversion, entry, "rotated", false),
                          {MAX(kept.x, 0), MAX(kept.y, 0), source.width, source.height},
                          .pivot = rn_member_pair(atlas->conversion, pivot, "x", "y", 0),
                          .seconds = count_in(atlas->conversion, entry, "duration") / 1000.0};
    /* TexturePacker gives the middle to every frame that was given none, which would overrule the sprite's own. */
    frame.has_pivot = pivot && (frame.pivot.x != 0.5 || frame.pivot.y != 0.5);
    if (rn_member(entry, "vertices"))
        rn_conversion_lack(atlas->conversion, "%s", _("polygon packing, so a frame may show parts of its neighbours"));
    if (rn_member(entry, "borders") || rn_member(entry, "scale9Borders"))
        rn_conversion_lack(atlas->conversion, "%s",
                           _("the borders of frames; set the margins of a Nine-Slice instead"));
    if (!g_hash_table_contains(self->numbers, name))
        g_hash_table_insert(self->numbers, (char *)name, GUINT_TO_POINTER(atlas->frames->len + 1));
    return rn_atlas_add_frame(atlas, frame, error);
}

/* The holder's frames are an array or a hash. Without the name of an image, it has that of the JSON file. */
static bool read_page(Reader *self, const char *path, JsonObject *about, JsonObject *holder, GError **error) {
    g_autofree char *title = rn_path_title(path), *namesake = g_strconcat(title, ".png", NULL);
    if (!rn_atlas_load_page(self->atlas, path, rn_json_as_string(rn_member(about, "image")) ?: namesake, error))
        return false;
    if (rn_member_number(self->atlas->conversion, about, "scale", 1) != 1)
        rn_conversion_lack(self->atlas->conversion, "%s", _("a sheet’s scale, so frames have their size in the image"));
    if (rn_member(about, "normalMap") || rn_member(about, "normal_map"))
        rn_conversion_lack(self->atlas->conversion, "%s", _("a sheet’s normal map"));
    for (RnJsonMember frame = rn_json_members(rn_member_object(holder, "frames")); rn_json_next(&frame);)
        if (!read_frame(self, frame.key, rn_json_as_object(frame.value), error))
            return false;
    for (RnEach frame = rn_each(holder, "frames"); rn_each_next(&frame);)
        if (!read_frame(self, rn_member_text(frame.object, "filename"), frame.object, error))
            return false;
    return true;
}

/* A multipack is either one file with several textures, or files that name one another. */
static bool read_pack(Reader *self, const char *path, GError **error) {
    g_autoptr(GBytes) bytes = rn_conversion_read(self->atlas->conversion, path, error);
    JsonObject *pack = bytes ? rn_import_read_json(self->atlas->conversion, bytes, path, error) : NULL;
    JsonObject *meta = rn_member_object(pack, "meta");
    if (!pack)
        return false;
    g_ptr_array_add(self->packs, pack);
    for (RnEach texture = rn_each(pack, "textures"); rn_each_next(&texture);)
        if (!read_page(self, path, texture.object, texture.object, error))
            return false;
    for (RnEach related = rn_each(meta, "related_multi_packs"); rn_each_next(&related);) {
        g_autofree char *other =
            rn_conversion_find(self->atlas->conversion, path, rn_json_as_string(related.node) ?: "");
        if (other && !g_ptr_array_find_with_equal_func(self->paths, other, g_str_equal, NULL))
            g_ptr_array_add(self->paths, g_steal_pointer(&other));
        if (self->paths->len > MOST_PACKS)
            return rn_conversion_fail(error, _("It is over the limit of %d files in a multipack."), MOST_PACKS);
    }
    return rn_member(pack, "textures") || read_page(self, path, meta, pack, error);
}

/* TexturePacker's clips */

static void append_frame(const Reader *self, GString *frames, const char *clip, const char *name) {
    const unsigned number = GPOINTER_TO_UINT(g_hash_table_lookup(self->numbers, name));
    if (number > 0)
        g_string_append_printf(frames, "%s%u", frames->len > 0 ? ", " : "", number - 1);
    else
        rn_conversion_miss(self->atlas->conversion, _("“%.100s” goes without “%.100s”, which the sheet lacks."), clip,
                           name);
}

static void read_animations(const Reader *self) {
    /* Each file of a multipack may list all of them. */
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < self->packs->len; i++) {
        JsonObject *animations = rn_member_object(self->packs->pdata[i], "animations");
        for (RnJsonMember clip = rn_json_members(animations); rn_json_next(&clip);) {
            if (!g_hash_table_add(seen, (char *)clip.key))
                continue;
            g_autoptr(GString) frames = g_string_new("");
            RnEach name = rn_each(animations, clip.key);
            if (name.count > RN_MAX_SHEET_FRAMES)
                rn_conversion_lack(self->atlas->conversion, _("more than %d frames in a clip"), RN_MAX_SHEET_FRAMES);
            while (name.taken < RN_MAX_SHEET_FRAMES && rn_each_next(&name))
                append_frame(self, frames, clip.key, rn_json_as_string(name.node) ?: "");
            rn_atlas_add_clip(self->atlas, clip.key, frames->str);
        }
    }
}

static void guess_animations(const Reader *self) {
    g_autofree const char **names = (const char **)g_hash_table_get_keys_as_array(self->numbers, NULL);
    g_autoptr(GPtrArray) runs = rn_name_runs_new(names);
    for (unsigned i = 0; i < runs->len; i++) {
        const RnNameRun *run = runs->pdata[i];
        if (run->names->len < 2)
            continue;
        g_autoptr(GString) frames = g_string_new("");
        for (unsigned k = 0; k < run->names->len; k++)
            append_frame(self, frames, run->stem, run->names->pdata[k]);
        rn_atlas_add_clip(self->atlas, *run->stem ? run->stem : RN_ATLAS_ONLY_CLIP, frames->str);
    }
}

/* Aseprite's tags and slices */

static void read_tag(RnConversion *conversion, RnMarks *marks, JsonObject *entry) {
    static const char *const directions[] = {"forward", "reverse", "pingpong", "pingpongreverse"};
    RnFrameTag tag = {g_strdup(rn_member_text(entry, "name")), count_in(conversion, entry, "from"),
                      count_in(conversion, entry, "to"), .passes = count_in(conversion, entry, "repeat")};
    g_autofree char *direction = rn_level_fold_name(rn_member_text(entry, "direction"));
    size_t found = 0;
    while (found < G_N_ELEMENTS(directions) && strcmp(direction, directions[found]) != 0)
        found++;
    if (found < G_N_ELEMENTS(directions))
        tag.direction = found;
    else if (*direction)
        rn_conversion_lack(conversion, _("the direction “%.50s” of tags"), rn_member_text(entry, "direction"));
    g_array_append_val(marks->tags, tag);
}

static void read_slice(RnConversion *conversion, RnMarks *marks, JsonObject *entry) {
    RnSlice *slice = rn_marks_add_slice(marks, g_strdup(rn_member_text(entry, "name")));
    for (RnEach each = rn_each(entry, "keys"); rn_each_next(&each);) {
        JsonObject *key = each.object, *pivot = rn_member_object(key, "pivot");
        g_array_append_val(slice->keys, ((RnSliceKey){count_in(conversion, key, "frame"),
                                                      box_of(conversion, rn_member_object(key, "bounds")),
                                                      pivot != NULL, rn_member_pair(conversion, pivot, "x", "y", 0)}));
        slice->has_centre |= rn_member(key, "center") != NULL;
    }
}

static bool read_marks(RnConversion *conversion, RnAtlas *atlas, JsonObject *meta, GError **error) {
    static const struct {
        const char *key;
        void (*read)(RnConversion *conversion, RnMarks *marks, JsonObject *entry);
    } lists[] = {{"frameTags", read_tag}, {"slices", read_slice}, {"layers"}};
    g_auto(RnMarks) marks = rn_marks_new();
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        for (RnEach entry = rn_each(meta, lists[i].key); rn_each_next(&entry);) {
            marks.has_user_data |= rn_member(entry.object, "data") || rn_member(entry.object, "properties");
            if (lists[i].read)
                lists[i].read(conversion, &marks, entry.object);
        }
    }
    return rn_atlas_add_marks(atlas, &marks, error);
}

/* The format */

static bool convert(RnConversion *conversion, const char *path, GBytes *bytes, GError **error) {
    g_autoptr(RnAtlas) atlas = rn_atlas_new(conversion);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) packs = g_ptr_array_new_with_free_func((GDestroyNotify)json_object_unref);
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);
    Reader self = {atlas, paths, packs, numbers};
    g_ptr_array_add(paths, g_strdup(path));
    for (unsigned i = 0; i < paths->len; i++)
        if (!read_pack(&self, paths->pdata[i], error))
            return false;
    JsonObject *meta = rn_member_object(packs->pdata[0], "meta");
    read_animations(&self);
    if (rn_member(meta, "frameTags") || rn_member(meta, "slices") || strstr(rn_member_text(meta, "app"), "aseprite"))
        return read_marks(conversion, atlas, meta, error) && rn_atlas_finish(atlas, path, error);
    if (json_array_get_length(atlas->clips) == 0)
        guess_animations(&self);
    return rn_atlas_finish(atlas, path, error);
}

/* A damaged one still counts, so that the designer hears of its line. */
static bool recognizes(GBytes *bytes) {
    g_autofree char *text = rn_decode_text(bytes, "", NULL);
    if (!text || !strstr(text, "\"frames\"") || !strstr(text, "\"frame\""))
        return false;
    g_autoptr(JsonNode) node = rn_json_parse(text, "", NULL, NULL);
    JsonObject *root = rn_json_as_object(node);
    if (!node)
        return strstr(text, "\"sourceSize\"") != NULL;
    return rn_each(root, "textures").count > 0 ||
           (rn_member(root, "frames") && (rn_member_object(root, "meta") || strstr(text, "\"sourceSize\"")));
}

const RnImportFormat rn_packed_sheet_format = {N_("TexturePacker or Aseprite sheet"), RN_CHOICES(".json"), recognizes,
                                               convert, RN_HINT_IMAGE};
