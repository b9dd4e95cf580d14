/* Motion is sent unreliably, since a late pose is of no use. Each entry stands alone, so a lost one is only a longer
 * glide. An object that has come to rest has its exact pose sent reliably. */
#include "runtime/net/motion.h"

#include "runtime/net/protocol.h"

#include <math.h>

#define TURN_STEPS 8192 /* To a whole turn. */
#define SCALE_GAIN 128.0
/* In pixels a tick. What goes faster than a shot has been teleported. */
#define FASTEST 70.0

enum {
    LONGEST_GLIDE = 4 * RN_PUBLISH_TICKS
};

unsigned rn_pose_changes(const RnPose *a, const RnPose *b) {
    return (a->x != b->x || a->y != b->y ? RN_MOVES : 0) | (a->rotation != b->rotation ? RN_TURNS : 0) |
           (a->scale_x != b->scale_x || a->scale_y != b->scale_y ? RN_SCALES : 0);
}

void rn_put_motion(GByteArray *out, guint64 *id, guint64 next_id, unsigned parts, const RnPose *pose) {
    rn_put_count(out, (next_id - *id) << RN_POSE_PART_BITS | parts);
    *id = next_id;
    if (parts & RN_MOVES)
        rn_put_point(out, (RnVec2){pose->x, pose->y});
    if (parts & RN_TURNS)
        rn_put_signed(out, lround(remainder(pose->rotation, 360) / 360 * TURN_STEPS));
    if (parts & RN_SCALES)
        rn_put_point(out, (RnVec2){pose->scale_x * SCALE_GAIN, pose->scale_y * SCALE_GAIN});
}

RnSample rn_get_motion(RnReader *reader, guint64 *id) {
    guint64 head = rn_get_count(reader, G_MAXUINT64);
    unsigned parts = head % (1 << RN_POSE_PART_BITS);
    *id += head >> RN_POSE_PART_BITS;
    RnVec2 place = parts & RN_MOVES ? rn_get_point(reader) : (RnVec2){0};
    double rotation = parts & RN_TURNS ? (double)rn_get_signed(reader) * 360 / TURN_STEPS : 0;
    RnVec2 scale = parts & RN_SCALES ? rn_get_point(reader) : (RnVec2){0};
    return (RnSample){.parts = parts, {place.x, place.y, rotation, scale.x / SCALE_GAIN, scale.y / SCALE_GAIN}};
}

void rn_put_pose(GByteArray *out, const RnPose *pose) {
    const double numbers[] = {pose->x, pose->y, pose->rotation, pose->scale_x, pose->scale_y};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        rn_put_number(out, numbers[i]);
}

RnPose rn_get_pose(RnReader *reader) {
    double numbers[5];
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        numbers[i] = rn_get_finite(reader);
    return (RnPose){numbers[0], numbers[1], numbers[2], numbers[3], numbers[4]};
}

static void pass_first(RnTrack *track) {
    if (track->ahead[0].tick > track->passed.tick)
        track->passed = track->ahead[0];
    memmove(track->ahead, track->ahead + 1, --track->ahead_count * sizeof(RnSample));
}

void rn_track_add(RnTrack *track, RnSample sample) {
    if (sample.tick <= (track->ahead_count > 0 ? track->ahead[track->ahead_count - 1] : track->passed).tick)
        return;
    if (track->ahead_count == RN_TRACK_SAMPLES)
        pass_first(track);
    track->ahead[track->ahead_count++] = sample;
}

void rn_track_rest(RnTrack *track, gint64 tick, RnPose pose) {
    track->rest = pose;
    if (tick >= track->passed.tick)
        track->passed = (RnSample){tick};
}

static RnPose complete(const RnTrack *track, const RnSample *sample) {
    const RnPose *place = sample->parts & RN_MOVES ? &sample->pose : &track->rest;
    const RnPose *scale = sample->parts & RN_SCALES ? &sample->pose : &track->rest;
    const RnPose *turn = sample->parts & RN_TURNS ? &sample->pose : &track->rest;
    return (RnPose){place->x, place->y, turn->rotation, scale->scale_x, scale->scale_y};
}

static bool is_leap(const RnPose *from, const RnPose *to, double ticks) {
    return !(hypot(to->x - from->x, to->y - from->y) <= FASTEST * ticks);
}

/* A mirroring happens at once. */
static double mix_scale(double from, double to, double share) {
    return from * to < 0 ? from : from * (1 - share) + to * share;
}

/* What has stood still began to move only since the update before. */
static double glide_ticks(const RnSample *from, const RnSample *to) {
    return (double)MIN(to->tick - from->tick, from->parts ? LONGEST_GLIDE : RN_PUBLISH_TICKS);
}

RnPose rn_track_play(RnTrack *track, double playhead, bool *is_jump) {
    RnPose from = complete(track, &track->passed);
    *is_jump = false;
    while (track->ahead_count > 0 && (double)track->ahead[0].tick <= playhead) {
        RnPose before = from;
        double ticks = glide_ticks(&track->passed, track->ahead);
        pass_first(track);
        from = complete(track, &track->passed);
        *is_jump |= ticks > 0 && is_leap(&before, &from, ticks);
    }
    if (track->ahead_count == 0)
        return from;
    RnPose to = complete(track, track->ahead);
    double ticks = glide_ticks(&track->passed, track->ahead);
    double share = ticks > 0 ? 1 - ((double)track->ahead[0].tick - playhead) / ticks : 0;
    if (share <= 0 || is_leap(&from, &to, ticks))
        return from;
    return (RnPose){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share,
                    from.rotation + remainder(to.rotation - fmod(from.rotation, 360), 360) * share,
                    mix_scale(from.scale_x, to.scale_x, share), mix_scale(from.scale_y, to.scale_y, share)};
}
