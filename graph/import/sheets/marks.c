#include "graph/import/sheets/marks.h"

#include "runtime/schema/i18n.h"

enum {
    MOST_PASSES = 100,
};

static void clear_tag(void *tag) {
    g_free(((RnFrameTag *)tag)->name);
}

static void clear_slice(void *slice) {
    g_free(((RnSlice *)slice)->name);
    g_array_unref(((RnSlice *)slice)->keys);
}

RnMarks rn_marks_new(void) {
    RnMarks marks = {g_array_new(FALSE, FALSE, sizeof(RnFrameTag)), g_array_new(FALSE, FALSE, sizeof(RnSlice))};
    g_array_set_clear_func(marks.tags, clear_tag);
    g_array_set_clear_func(marks.slices, clear_slice);
    return marks;
}

void rn_marks_clear(RnMarks *marks) {
    g_array_unref(marks->tags);
    g_array_unref(marks->slices);
}

RnSlice *rn_marks_add_slice(RnMarks *marks, char *name) {
    g_array_append_val(marks->slices, ((RnSlice){name, g_array_new(FALSE, FALSE, sizeof(RnSliceKey))}));
    return &g_array_index(marks->slices, RnSlice, marks->slices->len - 1);
}

/* Tags */

/* A ping-pong shows the frame that it turns on only once. */
static char *spell_passes(RnFrameTag tag) {
    GString *text = g_string_new("");
    const bool turns = tag.direction >= RN_TAG_PING_PONG;
    bool goes_back = tag.direction == RN_TAG_REVERSE || tag.direction == RN_TAG_PING_PONG_REVERSE;
    for (unsigned pass = 0; pass < tag.passes; pass++, goes_back ^= turns) {
        const unsigned skip = turns && pass > 0 && tag.last > tag.first;
        g_string_append_printf(text, "%s%u-%u", pass > 0 ? ", " : "", goes_back ? tag.last - skip : tag.first + skip,
                               goes_back ? tag.first : tag.last);
    }
    return g_string_free(text, FALSE);
}

static void add_tag(RnAtlas *atlas, RnFrameTag tag) {
    if (tag.first > tag.last || tag.last >= atlas->frames->len) {
        rn_conversion_miss(atlas->conversion, _("The tag “%.100s” is left out, since the sheet lacks its frames."),
                           tag.name);
        return;
    }
    if (tag.passes > MOST_PASSES || tag.passes * (tag.last - tag.first + 1) > RN_MAX_SHEET_FRAMES) {
        rn_conversion_lack(atlas->conversion, _("as many repeats as “%.100s” has, so it loops"), tag.name);
        tag.passes = 0;
    }
    const RnParameter *direction = &rn_clip_parameters[RN_CLIP_DIRECTION];
    g_autofree char *passes = spell_passes(tag);
    JsonObject *clip = tag.passes > 0 ? rn_atlas_add_clip(atlas, tag.name, passes)
                                      : rn_atlas_add_run(atlas, tag.name, tag.first, tag.last);
    if (clip && tag.passes > 0)
        json_object_set_boolean_member(clip, rn_clip_parameters[RN_CLIP_LOOP].id, FALSE);
    else if (clip)
        json_object_set_string_member(clip, direction->id, direction->choices[tag.direction]);
}

/* Slices */

/* The part of a frame that a key shows, which trimming may have taken some or all of. */
static RnAtlasFrame cut(RnAtlasFrame frame, const RnSliceKey *key) {
    const RnAtlasBox wanted = key->box, kept = {frame.full.x, frame.full.y, frame.box.width, frame.box.height};
    const int left = MAX(wanted.x, kept.x), right = MIN(wanted.x + wanted.width, kept.x + kept.width);
    const int top = MAX(wanted.y, kept.y), bottom = MIN(wanted.y + wanted.height, kept.y + kept.height);
    frame.full = (RnAtlasBox){0, 0, MAX(wanted.width, 1), MAX(wanted.height, 1)};
    frame.has_pivot = key->has_pivot;
    frame.pivot = (RnVec2){key->pivot.x / frame.full.width, key->pivot.y / frame.full.height};
    if (right <= left || bottom <= top) {
        frame.box = (RnAtlasBox){0};
        return frame;
    }
    frame.box =
        (RnAtlasBox){frame.box.x + (frame.is_turned ? kept.y + kept.height - bottom : left - kept.x),
                     frame.box.y + (frame.is_turned ? left - kept.x : top - kept.y), right - left, bottom - top};
    frame.full.x = left - wanted.x;
    frame.full.y = top - wanted.y;
    return frame;
}

/* One that stays put is a frame. One that moves is a frame for each of the sprite's, and a clip of those. */
static bool add_slice(RnAtlas *atlas, const RnSlice *slice, unsigned frame_count, GError **error) {
    const RnSliceKey *keys = (RnSliceKey *)slice->keys->data;
    const unsigned key_count = slice->keys->len, before = atlas->frames->len;
    if (key_count == 0 || keys->frame >= frame_count) {
        rn_conversion_miss(atlas->conversion, _("The slice “%.100s” is left out, since the sheet lacks its frames."),
                           slice->name);
        return true;
    }
    if (slice->has_centre)
        rn_conversion_lack(atlas->conversion, "%s",
                           _("the centres of slices; set the margins of a Nine-Slice instead"));
    for (unsigned i = keys->frame, key = 0; i < (key_count > 1 ? frame_count : keys->frame + 1); i++) {
        while (key + 1 < key_count && keys[key + 1].frame <= i)
            key++;
        RnAtlasFrame frame = cut(*rn_atlas_frame(atlas, i), &keys[key]);
        frame.name = i == keys->frame ? slice->name : NULL;
        if (!rn_atlas_add_frame(atlas, frame, error))
            return false;
    }
    if (key_count > 1)
        rn_atlas_add_run(atlas, slice->name, before, atlas->frames->len - 1);
    return true;
}

bool rn_atlas_add_marks(RnAtlas *atlas, const RnMarks *marks, GError **error) {
    const unsigned frame_count = atlas->frames->len;
    if (marks->has_user_data)
        rn_conversion_lack(atlas->conversion, "%s", _("Aseprite’s user data"));
    for (unsigned i = 0; i < marks->tags->len; i++)
        add_tag(atlas, g_array_index(marks->tags, RnFrameTag, i));
    if (json_array_get_length(atlas->clips) == 0 && frame_count > 1)
        rn_atlas_add_run(atlas, RN_ATLAS_ONLY_CLIP, 0, frame_count - 1);
    for (unsigned i = 0; i < marks->slices->len; i++)
        if (!add_slice(atlas, &g_array_index(marks->slices, RnSlice, i), frame_count, error))
            return false;
    return true;
}
