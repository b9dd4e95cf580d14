/* An animation: a timeline's file, read and ready to sample. It never changes, and is shared by counting. */
#pragma once

#include "runtime/schema/timeline.h"

typedef struct {
    double frame;
    unsigned easing;
    JsonNode *literal;
    RnValue glide; /* The literal as a number, a vec2 or a colour, if it is one. */
} RnKeyframe;

typedef struct {
    RnTrackKind kind;
    const char *path, *target;
    bool is_relative;
    RnKeyframe *keys; /* In order of time. */
    unsigned key_count;
} RnKeyTrack;

typedef struct {
    double frames, fps;
    RnLooping looping;
    RnKeyTrack *tracks;
    unsigned track_count;
    JsonNode *json; /* Owns the texts and literals. */
} RnAnimation;

/* Takes `json`, which may be NULL or anything. What does not fit is left out, or has its default. */
RnAnimation *rn_animation_new(JsonNode *json);
RnAnimation *rn_animation_ref(RnAnimation *animation);
void rn_animation_unref(RnAnimation *animation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnAnimation, rn_animation_unref)

/* The frame that shows once so many have been played, with loops counted. */
double rn_animation_frame_at(const RnAnimation *animation, double played);

/* These two need a key. Before the first and after the last, those hold. */
const RnKeyframe *rn_track_key_at(const RnKeyTrack *track, double frame);
RnValue rn_track_glide(const RnKeyTrack *track, const RnType *type, double frame);

/* Visits, in order, the keys that are passed after `from` frames have been played and up to `to`. To take in frame 0,
 * start below it. Of several whole loops it visits only the first and last. */
typedef void (*RnKeyVisitor)(void *context, const RnKeyTrack *track, const RnKeyframe *key);
void rn_animation_pass(const RnAnimation *animation, const RnKeyTrack *track, double from, double to,
                       RnKeyVisitor visit, void *context);
