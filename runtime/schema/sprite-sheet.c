#include "runtime/schema/sprite-sheet.h"

#include "runtime/schema/i18n.h"
#include "runtime/schema/json.h"
#include "runtime/schema/maxima.h"

#include <math.h>
#include <string.h>

enum {
    FORWARD,
    REVERSE,
    PING_PONG,
    PING_PONG_REVERSE,
};

#define LENGTH(least, initial) \
    &rn_type_number, RN_UNIT_PIXELS, RN_HINT_INTEGER, (least), RN_MAX_IMAGE_SIDE, .default_number = (initial)
#define COUNT(initial) &rn_type_number, RN_UNIT_NONE, RN_HINT_INTEGER, 1, RN_MAX_IMAGE_SIDE, .default_number = (initial)
#define SHARE &rn_type_number, .minimum = -100, .maximum = 100, .default_number = 0.5

const RnParameter rn_cut_parameters[] = {
    [RN_CUT_KIND] = {"grid", N_("Cut By"), N_("What decides the cells of the grid."), &rn_type_text,
                     .choices = RN_CHOICES("none", "size", "count")},
    [RN_CUT_WIDTH] = {"cellWidth", N_("Cell Width"), NULL, LENGTH(1, 32)},
    [RN_CUT_HEIGHT] = {"cellHeight", N_("Cell Height"), NULL, LENGTH(1, 32)},
    [RN_CUT_COLUMNS] = {"columns", N_("Columns"), NULL, COUNT(4)},
    [RN_CUT_ROWS] = {"rows", N_("Rows"), NULL, COUNT(1)},
    [RN_CUT_MARGIN] = {"margin", N_("Margin"), N_("The gap round the whole grid."), LENGTH(0, 0)},
    [RN_CUT_SPACING] = {"spacing", N_("Spacing"), N_("The gap between cells."), LENGTH(0, 0)},
    {0},
};

const RnParameter rn_frame_parameters[] = {
    [RN_FRAME_NAME] = {"name", N_("Name"), N_("What sprites and clips know it by."), &rn_type_text},
    [RN_FRAME_X] = {"x", N_("X"), NULL, LENGTH(0, 0)},
    [RN_FRAME_Y] = {"y", N_("Y"), NULL, LENGTH(0, 0)},
    [RN_FRAME_WIDTH] = {"width", N_("Width"), NULL, LENGTH(1, 32)},
    [RN_FRAME_HEIGHT] = {"height", N_("Height"), NULL, LENGTH(1, 32)},
    [RN_FRAME_DURATION] = {"duration", N_("Duration"), N_("How long a clip shows it. 0 goes by the clip’s speed."),
                           &rn_type_number, RN_UNIT_SECONDS, .maximum = 3600},
    [RN_FRAME_OFFSET_X] = {"offsetX", N_("Offset X"), N_("How much was trimmed off its left."), LENGTH(0, 0)},
    [RN_FRAME_OFFSET_Y] = {"offsetY", N_("Offset Y"), N_("How much was trimmed off its top."), LENGTH(0, 0)},
    [RN_FRAME_FULL_WIDTH] = {"fullWidth", N_("Full Width"), N_("Its width before it was trimmed, or 0."), LENGTH(0, 0)},
    [RN_FRAME_FULL_HEIGHT] = {"fullHeight", N_("Full Height"), N_("Its height before it was trimmed, or 0."),
                              LENGTH(0, 0)},
    [RN_FRAME_PIVOT_X] = {"pivotX", N_("Pivot X"),
                          N_("Takes the place of the sprite’s: 0 is its left edge, and 1 its right."), SHARE},
    [RN_FRAME_PIVOT_Y] = {"pivotY", N_("Pivot Y"),
                          N_("Takes the place of the sprite’s: 0 is its top, and 1 its bottom."), SHARE},
    {0},
};

const RnParameter rn_clip_parameters[] = {
    [RN_CLIP_NAME] = {"name", N_("Name"), N_("A Sprite Animator plays it in the state of the same name."),
                      &rn_type_text},
    [RN_CLIP_FRAMES] = {"frames", N_("Frames"), N_("Numbers, ranges and names, such as “0-3, 7, wink”."),
                        &rn_type_text},
    [RN_CLIP_FPS] = {"fps", N_("Frame Rate"), N_("Frames a second."), &rn_type_number, .minimum = 0.01, .maximum = 240,
                     .default_number = RN_DEFAULT_FPS},
    [RN_CLIP_LOOP] = {"loop", N_("Loop"), N_("Otherwise it stops on its last frame."), &rn_type_bool,
                      .default_number = true},
    [RN_CLIP_DIRECTION] = {"direction", N_("Direction"), N_("The order of its frames. Ping-pong goes there and back."),
                           &rn_type_text, .choices = RN_CHOICES("forward", "reverse", "pingPong", "pingPongReverse")},
    {0},
};

/* Two keys that are side by side in their table. */
static RnVec2 read_pair(JsonObject *entry, const RnParameter *first) {
    return (RnVec2){rn_parameter_read(first, entry), rn_parameter_read(first + 1, entry)};
}

/* Frames */

static void cut_cells(GArray *frames, JsonObject *entry, RnVec2 image) {
    const RnParameter *keys = rn_cut_parameters;
    const int kind = (int)rn_parameter_read(&keys[RN_CUT_KIND], entry);
    const double margin = rn_parameter_read(&keys[RN_CUT_MARGIN], entry);
    const double gap = rn_parameter_read(&keys[RN_CUT_SPACING], entry);
    const RnVec2 room = {image.x - 2 * margin + gap, image.y - 2 * margin + gap};
    RnVec2 cell = read_pair(entry, &keys[RN_CUT_WIDTH]), count = read_pair(entry, &keys[RN_CUT_COLUMNS]);
    if (kind == RN_CUT_BY_COUNT)
        cell = (RnVec2){floor(room.x / count.x) - gap, floor(room.y / count.y) - gap};
    else
        count = (RnVec2){floor(room.x / (cell.x + gap)), floor(room.y / (cell.y + gap))};
    if (kind == RN_CUT_NONE || fmin(cell.x, cell.y) < 1 || fmin(count.x, count.y) < 1)
        return;
    for (unsigned i = 0; i < MIN(count.x * count.y, RN_MAX_SHEET_FRAMES); i++) {
        unsigned column = i % (unsigned)count.x, row = i / (unsigned)count.x;
        RnSpriteFrame frame = {g_strdup_printf("%u", i),
                               {margin + column * (cell.x + gap), margin + row * (cell.y + gap)},
                               cell,
                               .full = cell,
                               .pivot = {NAN, NAN}};
        g_array_append_val(frames, frame);
    }
}

static double read_pivot(JsonObject *entry, const RnParameter *about) {
    return rn_json_get(entry, about->id) ? rn_parameter_read(about, entry) : NAN;
}

static RnSpriteFrame read_frame(JsonObject *entry, unsigned index, RnVec2 image) {
    const RnParameter *keys = rn_frame_parameters;
    const char *name = rn_parameter_read_text(&keys[RN_FRAME_NAME], entry);
    const RnVec2 at = read_pair(entry, &keys[RN_FRAME_X]), size = read_pair(entry, &keys[RN_FRAME_WIDTH]);
    const RnVec2 corner = {fmin(at.x, image.x - 1), fmin(at.y, image.y - 1)};
    const RnVec2 offset = read_pair(entry, &keys[RN_FRAME_OFFSET_X]),
                 full = read_pair(entry, &keys[RN_FRAME_FULL_WIDTH]);
    return (RnSpriteFrame){
        .name = *name ? g_strdup(name) : g_strdup_printf("%u", index),
        .corner = corner,
        .size = {fmin(size.x, image.x - corner.x), fmin(size.y, image.y - corner.y)},
        .offset = offset,
        .full = {fmax(full.x, offset.x + size.x), fmax(full.y, offset.y + size.y)},
        .pivot = {read_pivot(entry, &keys[RN_FRAME_PIVOT_X]), read_pivot(entry, &keys[RN_FRAME_PIVOT_Y])},
        .seconds = rn_parameter_read(&keys[RN_FRAME_DURATION], entry),
    };
}

/* Reads digits, and moves past them. Gives the frame that has that number, or −1. */
static int read_number(const RnSpriteSheet *sheet, const char **text) {
    char *end = (char *)*text;
    guint64 number = g_ascii_isdigit(**text) ? g_ascii_strtoull(*text, &end, 10) : G_MAXUINT64;
    *text = end;
    return number < sheet->frame_count ? (int)number : -1;
}

const RnSpriteFrame *rn_sprite_sheet_find_frame(const RnSpriteSheet *sheet, const char *name) {
    if (!sheet)
        return NULL;
    const char *rest = name;
    int number = read_number(sheet, &rest);
    return number >= 0 && !*rest ? &sheet->frames[number] : g_hash_table_lookup(sheet->frames_by_name, name);
}

/* Clips */

/* A name, a number, or a range that may count down. Returns whether the sheet has it. */
static bool add_steps(GArray *steps, const RnSpriteSheet *sheet, const char *word) {
    const RnSpriteFrame *frame = rn_sprite_sheet_find_frame(sheet, word);
    int first = frame ? (int)(frame - sheet->frames) : read_number(sheet, &word), last = first;
    if (!frame) {
        const char *dash = word + strspn(word, " ");
        word = *dash == '-' ? dash + 1 + strspn(dash + 1, " ") : "";
        last = read_number(sheet, &word);
        if (first < 0 || last < 0 || *word)
            return false;
    }
    for (int i = 0; i <= ABS(last - first) && steps->len < RN_MAX_SHEET_FRAMES; i++)
        g_array_append_vals(steps, &(unsigned){last < first ? first - i : first + i}, 1);
    return true;
}

/* A ping-pong that loops leaves out the step on which its next pass starts. */
static void direct(GArray *steps, int direction, bool loops) {
    const unsigned count = steps->len;
    for (unsigned i = 0; (direction == REVERSE || direction == PING_PONG_REVERSE) && i < count / 2; i++) {
        unsigned *all = (unsigned *)steps->data, first = all[i];
        all[i] = all[count - 1 - i];
        all[count - 1 - i] = first;
    }
    for (int i = (int)count - 2; direction >= PING_PONG && i >= loops; i--)
        g_array_append_vals(steps, &(unsigned){g_array_index(steps, unsigned, i)}, 1);
}

static RnSpriteClip read_clip(JsonObject *entry, const RnSpriteSheet *sheet) {
    const RnParameter *keys = rn_clip_parameters;
    RnSpriteClip clip = {g_strdup(rn_parameter_read_text(&keys[RN_CLIP_NAME], entry)),
                         .fps = rn_parameter_read(&keys[RN_CLIP_FPS], entry),
                         .loops = rn_parameter_read(&keys[RN_CLIP_LOOP], entry) != 0};
    GArray *steps = g_array_new(FALSE, FALSE, sizeof(unsigned));
    g_auto(GStrv) words = g_strsplit(rn_parameter_read_text(&keys[RN_CLIP_FRAMES], entry), ",", RN_MAX_SHEET_FRAMES);
    for (char **word = words; *word; word++)
        if (*g_strstrip(*word) && !add_steps(steps, sheet, *word) && !clip.unknown)
            clip.unknown = g_strdup(*word);
    direct(steps, (int)rn_parameter_read(&keys[RN_CLIP_DIRECTION], entry), clip.loops);
    clip.step_count = steps->len;
    clip.steps = (unsigned *)g_array_free(steps, FALSE);
    return clip;
}

const RnSpriteClip *rn_sprite_sheet_find_clip(const RnSpriteSheet *sheet, const char *name) {
    for (unsigned i = 0; sheet && i < sheet->clip_count; i++)
        if (g_ascii_strcasecmp(sheet->clips[i].name, name) == 0)
            return &sheet->clips[i];
    return NULL;
}

/* Sheets */

RnSpriteSheet *rn_sprite_sheet_new(JsonObject *entry, RnVec2 image_size) {
    JsonArray *listed = rn_json_as_array(rn_json_get(entry, RN_KEY_FRAMES));
    JsonArray *clips = rn_json_as_array(rn_json_get(entry, RN_KEY_CLIPS));
    GArray *frames = g_array_new(FALSE, FALSE, sizeof(RnSpriteFrame));
    cut_cells(frames, entry, image_size);
    RnSpriteSheet *sheet = g_new(RnSpriteSheet, 1);
    *sheet = (RnSpriteSheet){image_size, .cell_count = frames->len,
                             .clip_count = clips ? MIN(json_array_get_length(clips), RN_MAX_SHEET_CLIPS) : 0,
                             .frames_by_name = g_hash_table_new(g_str_hash, g_str_equal)};
    for (unsigned i = 0; listed && i < MIN(json_array_get_length(listed), RN_MAX_SHEET_FRAMES); i++) {
        RnSpriteFrame frame = read_frame(rn_json_as_object(json_array_get_element(listed, i)), frames->len, image_size);
        g_array_append_val(frames, frame);
    }
    sheet->frame_count = frames->len;
    sheet->frames = (RnSpriteFrame *)g_array_free(frames, FALSE);
    /* Of two with one name, the first counts. */
    for (unsigned i = sheet->frame_count; i-- > sheet->cell_count;)
        g_hash_table_insert(sheet->frames_by_name, sheet->frames[i].name, &sheet->frames[i]);
    sheet->clips = g_new(RnSpriteClip, sheet->clip_count);
    for (unsigned i = 0; i < sheet->clip_count; i++)
        sheet->clips[i] = read_clip(rn_json_as_object(json_array_get_element(clips, i)), sheet);
    return sheet;
}

void rn_sprite_sheet_free(RnSpriteSheet *sheet) {
    if (!sheet)
        return;
    for (unsigned i = 0; i < sheet->frame_count; i++)
        g_free(sheet->frames[i].name);
    for (unsigned i = 0; i < sheet->clip_count; i++) {
        g_free(sheet->clips[i].name);
        g_free(sheet->clips[i].steps);
        g_free(sheet->clips[i].unknown);
    }
    g_hash_table_unref(sheet->frames_by_name);
    g_free(sheet->frames);
    g_free(sheet->clips);
    g_free(sheet);
}
