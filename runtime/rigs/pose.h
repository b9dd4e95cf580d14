/* A rig in one pose. Posing is sampling an animation into channels, which may then be mixed or changed, and placing the
 * bones from those. None of it allocates. */
#pragma once

#include "runtime/render/items.h"
#include "runtime/schema/rig.h"

/* Tools round their times, so a key this near counts as reached. */
#define RN_RIG_TIME_SLACK 1e-4

/* A shape's place between two deforming keys. It has none if `from` is NULL. */
typedef struct {
    const RnRigKey *from, *to;
    float share;
} RnDeform;

typedef struct {
    RnRig *rig;
    float *channels;
    cairo_matrix_t *bones; /* From each one's space to the rig's. */
    guint32 skin;
    guint32 *attachments; /* Each slot's, by name. */
    guint32 *shown;       /* Each slot's first piece, or RN_RIG_NONE. */
    const guint32 *order; /* NULL for the setup's. */
    RnDeform *deforms;    /* By shape. */
    RnVec2 *points;       /* Room for any one piece's vertices. */
} RnRigPose;

/* It starts in the setup pose, with the default skin. */
RnRigPose *rn_rig_pose_new(RnRig *rig);
void rn_rig_pose_free(RnRigPose *pose);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnRigPose, rn_rig_pose_free)

static inline float *rn_rig_pose_bone(const RnRigPose *pose, guint32 bone) {
    return pose->channels + (size_t)bone * RN_BONE_CHANNELS;
}

/* Sets all but the bones' places. RN_RIG_NONE gives the setup pose. */
void rn_rig_pose_sample(RnRigPose *pose, guint32 animation, double seconds);
/* Moves the channels towards others, by a share of the way. Angles go the shorter way round. */
void rn_rig_pose_mix(RnRigPose *pose, const float *channels, double share);
/* Finds what the slots show. Sampling does so too. */
void rn_rig_pose_dress(RnRigPose *pose);

/* bones.c */
/* Places a bone whose parent is in place. */
void rn_rig_pose_place(RnRigPose *pose, guint32 bone);
/* Places every bone, and turns those that IK moves. */
void rn_rig_pose_solve(RnRigPose *pose);
/* These set a bone's channels so that it points along a direction, or starts at a point, of the rig's space. */
void rn_rig_pose_aim(RnRigPose *pose, guint32 bone, RnVec2 direction);
void rn_rig_pose_move(RnRigPose *pose, guint32 bone, RnVec2 point);

static inline RnVec2 rn_matrix_origin(const cairo_matrix_t *matrix) {
    return (RnVec2){matrix->x0, matrix->y0};
}

static inline RnVec2 rn_matrix_turn(const cairo_matrix_t *matrix, RnVec2 vector) {
    cairo_matrix_transform_distance(matrix, &vector.x, &vector.y);
    return vector;
}

static inline double rn_vec2_degrees(RnVec2 vector) {
    return atan2(vector.y, vector.x) * 180 / G_PI;
}

/* skinning.c */
/* Goes through the pieces that a slot shows: `piece` is the one before, or NULL for the first. */
const RnRigPiece *rn_rig_pose_next_piece(const RnRigPose *pose, guint32 slot, const RnRigPiece *piece);
/* Where a piece's vertex is, with its bones at `bones`. */
RnVec2 rn_rig_pose_vertex(const RnRigPose *pose, const cairo_matrix_t *bones, const RnRigPiece *piece, guint32 vertex);
/* Adds a mesh for each piece that shows. `look` has their order, smoothing and glow, and a colour that tints them. */
void rn_rig_pose_draw(const RnRigPose *pose, const cairo_matrix_t *bones, const RnItem *look, RnDisplayList *list);
/* Whether a bone is the one that most moves some vertex that shows, for each bone. */
void rn_rig_pose_find_carriers(const RnRigPose *pose, bool *carries);
guint32 rn_rig_vertex_bone(const RnRig *rig, const RnRigPiece *piece, guint32 vertex);
