/* Poses on their way from the host to a guest's screen. */
#pragma once

#include "runtime/net/wire.h"

/* The parts of a pose. */
enum {
    RN_MOVES = 1 << 0,
    RN_TURNS = 1 << 1,
    RN_SCALES = 1 << 2,
    RN_POSE_PART_BITS = 3,
};

unsigned rn_pose_changes(const RnPose *a, const RnPose *b);

typedef struct {
    gint64 tick;
    unsigned parts; /* Those of the pose that it gives. The others are as they were at rest. */
    RnPose pose;
} RnSample;

/* An entry of a motion packet. Ids go up, so each is given as a step from `*id`, which starts as 0. */
void rn_put_motion(GByteArray *out, guint64 *id, guint64 next_id, unsigned parts, const RnPose *pose);
RnSample rn_get_motion(RnReader *reader, guint64 *id);
/* To the bit. */
void rn_put_pose(GByteArray *out, const RnPose *pose);
RnPose rn_get_pose(RnReader *reader);

enum {
    RN_TRACK_SAMPLES = 8
};

/* What a guest knows of where an object is to be. */
typedef struct {
    RnPose rest;     /* The latest exact pose. */
    RnSample passed; /* The latest that the playhead has passed. */
    RnSample ahead[RN_TRACK_SAMPLES];
    unsigned ahead_count;
} RnTrack;

void rn_track_add(RnTrack *track, RnSample sample);
void rn_track_rest(RnTrack *track, gint64 tick, RnPose pose);
/* The pose at a time of the host's. `*is_jump` says whether it has been put somewhere else, and has not gone there. */
RnPose rn_track_play(RnTrack *track, double playhead, bool *is_jump);
