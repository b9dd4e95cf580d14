#include "runtime/timeline/animation.h"

#include "runtime/movement/tween.h"
#include "runtime/schema/json.h"
#include "runtime/schema/literal.h"

#include <math.h>

/* Reading */

static RnValue glide_of(JsonNode *literal) {
    const RnType *type = rn_json_as_array(literal)    ? &rn_type_vec2
                         : rn_json_as_string(literal) ? &rn_type_color
                                                      : &rn_type_number;
    return rn_literal_to_value(NULL, type, literal, NULL, NULL);
}

static JsonArray *list_in(JsonObject *holder, const char *key, unsigned most, unsigned *count) {
    JsonArray *list = rn_json_as_array(rn_json_get(holder, key));
    *count = list ? MIN(json_array_get_length(list), most) : 0;
    return list;
}

static int compare_keys(const void *a, const void *b, void *unused) {
    double first = ((const RnKeyframe *)a)->frame, second = ((const RnKeyframe *)b)->frame;
    return (first > second) - (first < second);
}

static RnKeyTrack read_track(JsonObject *json) {
    unsigned count;
    JsonArray *list = list_in(json, RN_KEY_KEYS, RN_MAX_TRACK_KEYS, &count);
    GArray *keys = g_array_sized_new(FALSE, FALSE, sizeof(RnKeyframe), count);
    for (unsigned i = 0; i < count; i++) {
        JsonObject *key = rn_json_as_object(json_array_get_element(list, i));
        JsonNode *literal = rn_json_get(key, RN_KEY_VALUE);
        if (literal)
            g_array_append_vals(
                keys,
                &(RnKeyframe){rn_parameter_read(&rn_keyframe_parameters[RN_KEYFRAME_FRAME], key),
                              (unsigned)rn_parameter_read(&rn_keyframe_parameters[RN_KEYFRAME_EASING], key), literal,
                              glide_of(literal)},
                1);
    }
    g_array_sort_with_data(keys, compare_keys, NULL);
    count = keys->len;
    return (RnKeyTrack){(RnTrackKind)rn_parameter_read(&rn_track_parameters[RN_TRACK_KIND], json),
                        rn_parameter_read_text(&rn_track_parameters[RN_TRACK_PATH], json),
                        rn_parameter_read_text(&rn_track_parameters[RN_TRACK_TARGET], json),
                        rn_parameter_read(&rn_track_parameters[RN_TRACK_RELATIVE], json) != 0,
                        (RnKeyframe *)g_array_free(keys, FALSE),
                        count};
}

RnAnimation *rn_animation_new(JsonNode *json) {
    JsonObject *top = rn_json_as_object(json);
    RnAnimation *animation = g_rc_box_new(RnAnimation);
    *animation =
        (RnAnimation){rn_parameter_read(&rn_timeline_parameters[RN_TIMELINE_FRAMES], top),
                      rn_parameter_read(&rn_timeline_parameters[RN_TIMELINE_FPS], top),
                      (RnLooping)rn_parameter_read(&rn_timeline_parameters[RN_TIMELINE_LOOP], top), .json = json};
    JsonArray *list = list_in(top, RN_KEY_TRACKS, RN_MAX_TRACKS, &animation->track_count);
    animation->tracks = g_new(RnKeyTrack, animation->track_count);
    for (unsigned i = 0; i < animation->track_count; i++)
        animation->tracks[i] = read_track(rn_json_as_object(json_array_get_element(list, i)));
    return animation;
}

RnAnimation *rn_animation_ref(RnAnimation *animation) {
    return g_rc_box_acquire(animation);
}

static void clear(void *data) {
    RnAnimation *animation = data;
    for (unsigned i = 0; i < animation->track_count; i++)
        g_free(animation->tracks[i].keys);
    g_free(animation->tracks);
    g_clear_pointer(&animation->json, json_node_unref);
}

void rn_animation_unref(RnAnimation *animation) {
    g_rc_box_release_full(animation, clear);
}

/* Sampling */

static double lap_of(const RnAnimation *animation) {
    return animation->frames * (animation->looping == RN_LOOP_PING_PONG ? 2 : 1);
}

double rn_animation_frame_at(const RnAnimation *animation, double played) {
    if (animation->looping == RN_LOOP_ONCE)
        return fmin(played, animation->frames);
    double along = fmod(played, lap_of(animation));
    return fmin(along, 2 * animation->frames - along);
}

/* How many keys are at or before a frame. */
static unsigned track_count_until(const RnKeyTrack *track, double frame) {
    unsigned low = 0, high = track->key_count;
    while (low < high) {
        unsigned middle = (low + high) / 2;
        if (track->keys[middle].frame <= frame)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const RnKeyframe *rn_track_key_at(const RnKeyTrack *track, double frame) {
    const unsigned count = track_count_until(track, frame);
    return &track->keys[count > 0 ? count - 1 : 0];
}

RnValue rn_track_glide(const RnKeyTrack *track, const RnType *type, double frame) {
    const RnKeyframe *key = rn_track_key_at(track, frame), *next = key + 1;
    if (frame <= key->frame || next == track->keys + track->key_count)
        return key->glide;
    return rn_tween_value(type, key->glide, next->glide,
                          rn_ease(key->easing, (frame - key->frame) / (next->frame - key->frame)));
}

/* `from` and `to` count from the start of the lap. */
static void pass_lap(const RnAnimation *animation, const RnKeyTrack *track, double from, double to, RnKeyVisitor visit,
                     void *context) {
    const double end = animation->frames;
    for (unsigned i = track_count_until(track, from); i < track_count_until(track, fmin(to, end)); i++)
        visit(context, track, &track->keys[i]);
    if (animation->looping != RN_LOOP_PING_PONG)
        return;
    /* On the way back, without the two ends, which are passed once at each turn. */
    for (unsigned i = track_count_until(track, fmin(2 * end - from, end)); i-- > 0;) {
        const double frame = track->keys[i].frame;
        if (frame == 0 || 2 * end - frame > to)
            break;
        if (frame < end && 2 * end - frame > from)
            visit(context, track, &track->keys[i]);
    }
}

void rn_animation_pass(const RnAnimation *animation, const RnKeyTrack *track, double from, double to,
                       RnKeyVisitor visit, void *context) {
    const double lap = animation->looping == RN_LOOP_ONCE ? INFINITY : lap_of(animation);
    const double first = fmax(from, 0) - fmod(fmax(from, 0), lap), last = to - fmod(to, lap);
    pass_lap(animation, track, from - first, to - first, visit, context);
    if (last > first)
        pass_lap(animation, track, -1, to - last, visit, context);
}
