#include "runtime/rigs/pose.h"

#include <string.h>

RnRigPose *rn_rig_pose_new(RnRig *rig) {
    RnRigPose *pose = g_new(RnRigPose, 1);
    *pose = (RnRigPose){rn_rig_ref(rig),
                        g_new(float, rn_rig_channel_count(rig)),
                        g_new(cairo_matrix_t, rig->bones_count),
                        .attachments = g_new(guint32, rig->slots_count),
                        .shown = g_new(guint32, rig->slots_count),
                        .deforms = g_new(RnDeform, rig->pieces_count)};
    guint32 most = 0;
    for (unsigned i = 0; i < rig->pieces_count; i++)
        most = MAX(most, rig->pieces[i].vertices.count);
    pose->points = g_new(RnVec2, most);
    rn_rig_pose_sample(pose, RN_RIG_NONE, 0);
    rn_rig_pose_solve(pose);
    return pose;
}

void rn_rig_pose_free(RnRigPose *pose) {
    rn_rig_unref(pose->rig);
    g_free(pose->channels);
    g_free(pose->bones);
    g_free(pose->attachments);
    g_free(pose->shown);
    g_free(pose->deforms);
    g_free(pose->points);
    g_free(pose);
}

/* Curves */

static double bezier(double a, double b, double c, double d, double at) {
    const double rest = 1 - at;
    return rest * rest * (rest * a + 3 * at * b) + at * at * (3 * rest * c + at * d);
}

/* The value at a share of the time from a key to the next. */
static double follow_curve(const RnRig *rig, const RnRigKey *key, double from, double to, double share) {
    enum {
        HALVINGS = 20,
        SPAN = 6, /* Two handles and an end. */
    };
    if (key->curve.count == 0 || share <= 0)
        return from + (to - from) * share;
    const float *points = rig->numbers + key->curve.first;
    unsigned left = key->curve.count;
    RnVec2 start = {0, from};
    for (; left > SPAN && points[4] < share; points += SPAN, left -= SPAN)
        start = (RnVec2){points[4], points[5]};
    const RnVec2 end = left > SPAN ? (RnVec2){points[4], points[5]} : (RnVec2){1, to};
    double at = 0.5, step = 0.25;
    for (int i = 0; i < HALVINGS; i++) {
        at += bezier(start.x, points[0], points[2], end.x, at) < share ? step : -step;
        step /= 2;
    }
    return bezier(start.y, points[1], points[3], end.y, at);
}

/* Sampling */

/* How many of a track's keys have been reached. */
static unsigned count_reached(const RnRigKey *keys, unsigned count, double seconds) {
    unsigned low = 0;
    while (low < count) {
        const unsigned middle = (low + count) / 2;
        if (keys[middle].time <= seconds + RN_RIG_TIME_SLACK)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

static void apply_track(RnRigPose *pose, const RnRigTrack *track, double seconds) {
    const RnRig *rig = pose->rig;
    const unsigned reached = count_reached(rig->keys + track->keys.first, track->keys.count, seconds);
    if (reached == 0)
        return;
    const RnRigKey *key = &rig->keys[track->keys.first + reached - 1];
    const RnRigKey *next = reached < track->keys.count && !key->is_stepped ? key + 1 : key;
    const double share = next == key ? 0 : fmax(seconds - key->time, 0) / ((double)next->time - key->time);
    if (track->kind == RN_RIG_TRACK_CHANNEL)
        pose->channels[track->target] = (float)follow_curve(rig, key, key->value, next->value, share);
    else if (track->kind == RN_RIG_TRACK_ATTACHMENT)
        pose->attachments[track->target] = key->name;
    else if (track->kind == RN_RIG_TRACK_ORDER)
        pose->order = key->data.count > 0 ? rig->indices + key->data.first : NULL;
    else if (track->kind == RN_RIG_TRACK_DEFORM)
        pose->deforms[track->target] = (RnDeform){key, next, (float)follow_curve(rig, key, 0, 1, share)};
}

static void set_up(RnRigPose *pose) {
    const RnRig *rig = pose->rig;
    float *channel = pose->channels;
    for (unsigned i = 0; i < rig->bones_count; i++, channel += RN_BONE_CHANNELS)
        memcpy(channel, rig->bones[i].setup, sizeof rig->bones[i].setup);
    for (unsigned i = 0; i < rig->slots_count; i++, channel += RN_SLOT_CHANNELS) {
        memcpy(channel, rig->slots[i].setup, sizeof rig->slots[i].setup);
        pose->attachments[i] = rig->slots[i].attachment;
    }
    for (unsigned i = 0; i < rig->iks_count; i++, channel += RN_IK_CHANNELS)
        memcpy(channel, rig->iks[i].setup, sizeof rig->iks[i].setup);
    for (unsigned i = 0; i < rig->pieces_count; i++)
        pose->deforms[i].from = NULL;
    pose->order = NULL;
}

void rn_rig_pose_sample(RnRigPose *pose, guint32 animation, double seconds) {
    const RnRigRange tracks = animation != RN_RIG_NONE ? pose->rig->animations[animation].tracks : (RnRigRange){0};
    set_up(pose);
    for (unsigned i = 0; i < tracks.count; i++)
        apply_track(pose, &pose->rig->tracks[tracks.first + i], seconds);
    rn_rig_pose_dress(pose);
}

void rn_rig_pose_mix(RnRigPose *pose, const float *channels, double share) {
    for (unsigned i = 0; i < rn_rig_channel_count(pose->rig); i++) {
        const bool is_angle = i < pose->rig->bones_count * RN_BONE_CHANNELS && i % RN_BONE_CHANNELS == RN_BONE_ROTATION;
        const double way = (double)channels[i] - pose->channels[i];
        pose->channels[i] += (float)(share * (is_angle ? remainder(way, 360) : way));
    }
}

void rn_rig_pose_dress(RnRigPose *pose) {
    const RnRig *rig = pose->rig;
    for (unsigned i = 0; i < rig->slots_count; i++)
        pose->shown[i] = RN_RIG_NONE;
    for (unsigned i = 0; i < rig->pieces_count; i++) {
        const RnRigPiece *piece = &rig->pieces[i];
        guint32 *shown = &pose->shown[piece->slot];
        if (piece->name == pose->attachments[piece->slot] && (piece->skin == pose->skin || piece->skin == 0) &&
            (*shown == RN_RIG_NONE || rig->pieces[*shown].skin < piece->skin))
            *shown = i;
    }
}
