/* A rig: a skeleton with its pictures and animations, as a package holds it, whichever tool it came from.
 *
 * It is RN_RIG_MAGIC, the length of each table, and then the tables, all in little-endian words of 32 bits. Units are
 * the game's: pixels, +y down, degrees clockwise, seconds. A name is an offset into `letters`, where 0 is the empty
 * one; equal names have equal offsets.
 *
 * All that can be tweened is one row of channels: those of each bone, then of each slot, then of each IK. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define RN_RIG_MAGIC 0x31474952u /* "RIG1" */
#define RN_RIG_NONE G_MAXUINT32
#define RN_RIG_LARGEST 1e7       /* No number is further from zero. */
#define RN_USUAL_BONE_LIMIT 45.0 /* Degrees that a physics bone can turn each way, unless it is told otherwise. */

enum {
    RN_BONE_X,
    RN_BONE_Y,
    RN_BONE_ROTATION,
    RN_BONE_SCALE_X,
    RN_BONE_SCALE_Y,
    RN_BONE_SHEAR_X, /* Turns its x axis alone. */
    RN_BONE_SHEAR_Y,
    RN_BONE_CHANNELS,
};

enum {
    RN_SLOT_ALPHA = 3, /* After red, green and blue. Each goes from 0 to 1. */
    RN_SLOT_CHANNELS,
};

enum {
    RN_IK_MIX,
    RN_IK_BEND, /* Above zero, the second bone bends clockwise from the first. */
    RN_IK_CHANNELS,
};

/* What a bone does not take from its parent. */
enum {
    RN_IGNORES_POSITION = 1 << 0,
    RN_IGNORES_ROTATION = 1 << 1,
    RN_IGNORES_SCALE = 1 << 2,
    RN_IGNORES_REFLECTION = 1 << 3,
};

typedef enum {
    RN_RIG_NORMAL,
    RN_RIG_ADD,
    RN_RIG_MULTIPLY,
    RN_RIG_SCREEN,
} RnRigBlend;

/* Some rows of another table. */
typedef struct {
    guint32 first, count;
} RnRigRange;

typedef struct {
    guint32 name, parent; /* An earlier bone, or RN_RIG_NONE. */
    guint32 ignores;
    float length, setup[RN_BONE_CHANNELS];
} RnRigBone;

/* A place in the order of drawing, which shows one attachment at a time. */
typedef struct {
    guint32 name, bone, attachment;
    float setup[RN_SLOT_CHANNELS];
} RnRigSlot;

/* Textured triangles. An attachment is the pieces in a row that have the same skin, slot and name. */
typedef struct {
    guint32 skin, slot, name;
    guint32 image;     /* Its path; empty if it is missing. */
    guint32 blend;     /* RnRigBlend. */
    guint32 is_region; /* It never bends, and shows the whole of its part. */
    guint32 shape;     /* Deforming tracks name it by this. */
    RnRigRange vertices, corners, weights;
    float part[4]; /* Left, top, right and bottom, in shares of the image's sides. */
    float color[RN_SLOT_CHANNELS];
} RnRigPiece;

typedef struct {
    RnRigRange weights; /* Counted from its piece's first. */
    float u, v;         /* In shares of its piece's part. */
} RnRigVertex;

typedef struct {
    guint32 bone;
    float x, y, share;
} RnRigWeight;

/* Points a bone at a target, and with `has_elbow` bends it and its parent to reach that. */
typedef struct {
    guint32 name, bone, target, has_elbow;
    float setup[RN_IK_CHANNELS];
} RnRigIk;

typedef struct {
    guint32 name;
    RnRigRange tracks;
    float seconds;
} RnRigAnimation;

/* Each says what a track's `target` is, and what its keys hold. */
typedef enum {
    RN_RIG_TRACK_CHANNEL,    /* A channel; `value`. */
    RN_RIG_TRACK_ATTACHMENT, /* A slot; `name`. */
    RN_RIG_TRACK_ORDER,      /* None; `data` is indices of every slot from back to front, or empty for the setup. */
    RN_RIG_TRACK_DEFORM,     /* A shape; `data` is numbers to add to its weights' x and y, after `skip` zeros. */
    RN_RIG_TRACK_EVENT,      /* None; `name`, `text` and `value`. */
} RnRigTrackKind;

/* Before its first key it has no effect. */
typedef struct {
    guint32 kind, target;
    RnRigRange keys;
} RnRigTrack;

typedef struct {
    guint32 name, text, skip;
    guint32 is_stepped;
    RnRigRange data;
    /* The way to the next key, which is straight if this is empty. Otherwise it is the points of a chain of cubic
     * Béziers, without its two ends: pairs of a share of the time and a value. A deforming key's go from 0 to 1. */
    RnRigRange curve;
    float time, value;
} RnRigKey;

/* X(type, table, most rows) */
#define RN_RIG_TABLES(X)                \
    X(RnRigBone, bones, 1024)           \
    X(RnRigSlot, slots, 1024)           \
    X(guint32, skins, 1024)             \
    X(RnRigPiece, pieces, 16384)        \
    X(RnRigVertex, vertices, 1 << 18)   \
    X(RnRigWeight, weights, 1 << 20)    \
    X(RnRigIk, iks, 128)                \
    X(RnRigAnimation, animations, 4096) \
    X(RnRigTrack, tracks, 1 << 18)      \
    X(RnRigKey, keys, 1 << 20)          \
    X(guint32, indices, 1 << 21)        \
    X(float, numbers, 1 << 22)          \
    X(char, letters, 1 << 20)

enum {
    /* What one attachment can cost to draw. */
    RN_MAX_PIECE_CORNERS = 3 * 8192,
    RN_MAX_PIECE_VERTICES = 8192,
    RN_MAX_VERTEX_WEIGHTS = 32,
    RN_MAX_CURVE_NUMBERS = 256,
};

/* `skins` has their names. The first is the default, whose attachments show where another skin has none. */
typedef struct {
#define X(type, table, most) \
    const type *table;       \
    unsigned table##_count;
    RN_RIG_TABLES(X)
#undef X
    GBytes *bytes; /* That it was read from. */
    void *words;
} RnRig;

/* Gives NULL unless every index is in range and every number within RN_RIG_LARGEST. `bytes` may be NULL. */
RnRig *rn_rig_read(GBytes *bytes);
RnRig *rn_rig_ref(RnRig *rig);
void rn_rig_unref(RnRig *rig);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnRig, rn_rig_unref)
/* It needs only the tables. */
GBytes *rn_rig_write(const RnRig *rig);

static inline const char *rn_rig_name(const RnRig *rig, guint32 name) {
    return rig->letters + name;
}

static inline unsigned rn_rig_slot_channel(unsigned bone_count, unsigned slot) {
    return bone_count * RN_BONE_CHANNELS + slot * RN_SLOT_CHANNELS;
}

static inline unsigned rn_rig_ik_channel(unsigned bone_count, unsigned slot_count, unsigned ik) {
    return rn_rig_slot_channel(bone_count, slot_count) + ik * RN_IK_CHANNELS;
}

static inline unsigned rn_rig_channel_count(const RnRig *rig) {
    return rn_rig_ik_channel(rig->bones_count, rig->slots_count, rig->iks_count);
}

/* These give RN_RIG_NONE for an unknown name. */
guint32 rn_rig_find_bone(const RnRig *rig, const char *name);
guint32 rn_rig_find_skin(const RnRig *rig, const char *name);
guint32 rn_rig_find_animation(const RnRig *rig, const char *name);

/* The six numbers of an affine matrix, in Cairo's order. */
typedef struct {
    double xx, yx, xy, yy, x0, y0;
} RnRigMatrix;

#define RN_MATRIX_FROM_RIG(matrix)                                        \
    ({                                                                    \
        const RnRigMatrix six = (matrix);                                 \
        (cairo_matrix_t){six.xx, six.yx, six.xy, six.yy, six.x0, six.y0}; \
    })

/* From a bone's own space to its parent's, given its channels. */
RnRigMatrix rn_bone_matrix(const float *channels);
