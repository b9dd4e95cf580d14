/* Aseprite's tags and slices, which its own files and its JSON have alike. */
#pragma once

#include "graph/import/sheets/atlas.h"

/* Aseprite numbers them so, and so does a clip's list of directions. */
typedef enum {
    RN_TAG_FORWARD,
    RN_TAG_REVERSE,
    RN_TAG_PING_PONG,
    RN_TAG_PING_PONG_REVERSE,
} RnTagDirection;

typedef struct {
    char *name;
    unsigned first, last;
    RnTagDirection direction;
    unsigned passes; /* 0 for ever. Each way of a ping-pong is one. */
} RnFrameTag;

typedef struct {
    unsigned frame; /* It holds from there to the next key. */
    RnAtlasBox box; /* In the untrimmed frame. */
    bool has_pivot;
    RnVec2 pivot; /* In pixels from its corner. */
} RnSliceKey;

typedef struct {
    char *name;
    GArray *keys;
    bool has_centre;
} RnSlice;

typedef struct {
    GArray *tags, *slices;
    bool has_user_data;
} RnMarks;

RnMarks rn_marks_new(void);
void rn_marks_clear(RnMarks *marks);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RnMarks, rn_marks_clear)

/* Takes the name, and borrows the new slice. */
RnSlice *rn_marks_add_slice(RnMarks *marks, char *name);
/* Makes a clip of each tag, or else one of all the frames, and frames of the slices. */
bool rn_atlas_add_marks(RnAtlas *atlas, const RnMarks *marks, GError **error);
