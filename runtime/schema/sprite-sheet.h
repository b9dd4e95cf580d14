/* Sprite sheets: how an image is cut into frames, and the clips that those make. docs/sprites.md has the stored form,
 * which is an entry of project.json's list RN_KEY_SHEETS. A package has that entry under RN_SHEET_PREFIX and the
 * image's path. */
#pragma once

#include "runtime/schema/literal.h"

#define RN_KEY_SHEETS "sheets"
#define RN_KEY_IMAGE "image"
#define RN_KEY_FRAMES "frames"
#define RN_KEY_CLIPS "clips"
#define RN_SHEET_PREFIX ":sheet:"

enum {
    RN_MAX_SHEET_FRAMES = 16384, /* Cells; as many again may be named, and as many are in one clip. */
    RN_MAX_SHEET_CLIPS = 1024,
    RN_DEFAULT_FPS = 10,
};

/* The keys of a sheet, and of the entries of its two lists. Each enum has the places in its table. */
extern const RnParameter rn_cut_parameters[], rn_frame_parameters[], rn_clip_parameters[];
enum {
    RN_CUT_KIND,
    RN_CUT_WIDTH,
    RN_CUT_HEIGHT,
    RN_CUT_COLUMNS,
    RN_CUT_ROWS,
    RN_CUT_MARGIN,
    RN_CUT_SPACING
};
enum {
    RN_CUT_NONE,
    RN_CUT_BY_SIZE,
    RN_CUT_BY_COUNT
};
enum {
    RN_FRAME_NAME,
    RN_FRAME_X,
    RN_FRAME_Y,
    RN_FRAME_WIDTH,
    RN_FRAME_HEIGHT,
    RN_FRAME_DURATION,
    RN_FRAME_OFFSET_X,
    RN_FRAME_OFFSET_Y,
    RN_FRAME_FULL_WIDTH,
    RN_FRAME_FULL_HEIGHT,
    RN_FRAME_PIVOT_X,
    RN_FRAME_PIVOT_Y,
};
enum {
    RN_CLIP_NAME,
    RN_CLIP_FRAMES,
    RN_CLIP_FPS,
    RN_CLIP_LOOP,
    RN_CLIP_DIRECTION
};

typedef struct {
    char *name;          /* Its own, or else its number. */
    RnVec2 corner, size; /* In the image, and inside that. */
    RnVec2 offset, full; /* Its place in the picture that it was trimmed from, and the size of that. */
    RnVec2 pivot;        /* In shares of `full`. Each part is NaN unless it has its own. */
    double seconds;      /* 0 leaves it to the clip. */
} RnSpriteFrame;

typedef struct {
    char *name;
    unsigned *steps; /* The indices of frames, as they are played in one pass. */
    unsigned step_count;
    double fps;
    bool loops;
    char *unknown; /* The first frame that it lists and the sheet lacks, or NULL. */
} RnSpriteClip;

typedef struct {
    RnVec2 image_size;
    RnSpriteFrame *frames; /* The grid's cells row by row, and then those that are listed. */
    unsigned frame_count, cell_count;
    RnSpriteClip *clips;
    unsigned clip_count;
    GHashTable *frames_by_name;
} RnSpriteSheet;

/* Takes any JSON, and makes the best of it. The image must have a size. */
RnSpriteSheet *rn_sprite_sheet_new(JsonObject *entry, RnVec2 image_size);
void rn_sprite_sheet_free(RnSpriteSheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnSpriteSheet, rn_sprite_sheet_free)

/* These give NULL if there is none, or no sheet. A frame goes by its name or number, and a clip's letter case is free.
 */
const RnSpriteFrame *rn_sprite_sheet_find_frame(const RnSpriteSheet *sheet, const char *name);
const RnSpriteClip *rn_sprite_sheet_find_clip(const RnSpriteSheet *sheet, const char *name);

static inline double rn_sprite_frame_seconds(const RnSpriteFrame *frame, double fps) {
    return frame->seconds > 0 ? frame->seconds : 1 / fps;
}
