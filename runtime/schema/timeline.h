/* Timelines, as files hold them. NAME.timeline.json is one animation:
 *
 *   { "frames": 30, "loop": "loop", "tracks": [
 *     { "field": "rotation", "target": "Arm", "keys": [ { "frame": 0, "value": 0, "easing": "easeOutQuad" }, … ] },
 *     { "kind": "events", "keys": [ { "frame": 12, "value": "footstep" } ] } ] }
 *
 * These tables give the file's checks, the runtime's reader and the editor's rows. */
#pragma once

#include "runtime/schema/literal.h"

#define RN_TIMELINE_ENDING ".timeline.json"
#define RN_KEY_TRACKS "tracks"
#define RN_KEY_KEYS "keys"
#define RN_KEY_VALUE "value"

enum {
    RN_MAX_TRACKS = 64,
    RN_MAX_TRACK_KEYS = 1000,
    RN_MAX_FRAMES = 100000,
    RN_MAX_FPS = 240,
};

typedef enum {
    RN_LOOP_ONCE,
    RN_LOOP_AGAIN,
    RN_LOOP_PING_PONG,
} RnLooping;

typedef enum {
    RN_TRACK_FIELD,
    RN_TRACK_EVENTS,
    RN_TRACK_SOUNDS,
} RnTrackKind;

/* Each enum has the places in its table, which ends with a NULL id. */
enum {
    RN_TIMELINE_FRAMES,
    RN_TIMELINE_FPS,
    RN_TIMELINE_LOOP,
};
extern const RnParameter rn_timeline_parameters[];

enum {
    RN_TRACK_KIND,
    RN_TRACK_PATH,
    RN_TRACK_TARGET,
    RN_TRACK_RELATIVE,
};
extern const RnParameter rn_track_parameters[];

/* A key has a value too, whose type is its field's; or else one of these two. */
enum {
    RN_KEYFRAME_FRAME,
    RN_KEYFRAME_EASING,
};
extern const RnParameter rn_keyframe_parameters[];
extern const RnParameter rn_event_key_parameter, rn_sound_key_parameter;

/* Whether values of a type glide from key to key. Others jump. */
static inline bool rn_type_glides(const RnType *type) {
    return type->kind == RN_TYPE_NUMBER || type->kind == RN_TYPE_VEC2 || type->kind == RN_TYPE_COLOR;
}

static inline bool rn_type_adds_up(const RnType *type) {
    return type->kind == RN_TYPE_NUMBER || type->kind == RN_TYPE_VEC2;
}
