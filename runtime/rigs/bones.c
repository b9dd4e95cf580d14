/* Where a pose's bones are: inheritance, and IK. */
#include "runtime/rigs/pose.h"

static const cairo_matrix_t identity = {.xx = 1, .yy = 1};

static const cairo_matrix_t *parent_of(const RnRigPose *pose, guint32 bone) {
    const guint32 parent = pose->rig->bones[bone].parent;
    return parent == RN_RIG_NONE ? &identity : &pose->bones[parent];
}

static const cairo_matrix_t *space_of_position(const RnRigPose *pose, guint32 bone) {
    return pose->rig->bones[bone].ignores & RN_IGNORES_POSITION ? &identity : parent_of(pose, bone);
}

/* The space that a bone's rotation is measured in. */
static cairo_matrix_t space_of_rotation(const RnRigPose *pose, guint32 bone) {
    const cairo_matrix_t *parent = parent_of(pose, bone);
    const guint32 ignores = pose->rig->bones[bone].ignores;
    if (!(ignores & RN_IGNORES_ROTATION))
        return (cairo_matrix_t){parent->xx, parent->yx, parent->xy, parent->yy};
    const double width = hypot(parent->xx, parent->yx), area = rn_matrix_area(parent);
    const double height = width > 0 ? area / width : 0;
    const cairo_matrix_t space = {.xx = width, .yy = ignores & RN_IGNORES_REFLECTION ? fabs(height) : height};
    return ignores & RN_IGNORES_SCALE ? (cairo_matrix_t){.xx = 1, .yy = copysign(1, space.yy)} : space;
}

static bool is_tame(const cairo_matrix_t *m) {
    const double largest = 1e12;
    return fabs(m->xx) + fabs(m->yx) + fabs(m->xy) + fabs(m->yy) + fabs(m->x0) + fabs(m->y0) < largest;
}

void rn_rig_pose_place(RnRigPose *pose, guint32 bone) {
    const float *channels = rn_rig_pose_bone(pose, bone);
    const guint32 ignores = pose->rig->bones[bone].ignores;
    cairo_matrix_t own = RN_MATRIX_FROM_RIG(rn_bone_matrix(channels)), space = space_of_rotation(pose, bone);
    const RnVec2 origin = rn_vec2_transform(rn_matrix_origin(&own), space_of_position(pose, bone));
    const bool flips = rn_matrix_mirrors(&space) && !(ignores & RN_IGNORES_REFLECTION);
    if (ignores & RN_IGNORES_SCALE) {
        /* It points where it would have, and keeps its own shape. */
        const double radians = channels[RN_BONE_ROTATION] * G_PI / 180;
        const RnVec2 way = rn_matrix_turn(&space, (RnVec2){cos(radians), sin(radians)});
        cairo_matrix_init_rotate(&space, atan2(way.y, way.x));
        cairo_matrix_scale(&space, 1, flips ? -1 : 1);
        cairo_matrix_rotate(&space, -radians);
    }
    cairo_matrix_multiply(&own, &own, &space);
    if (ignores == RN_IGNORES_REFLECTION && rn_matrix_mirrors(&space))
        cairo_matrix_scale(&own, 1, -1);
    own.x0 = origin.x;
    own.y0 = origin.y;
    /* Scales multiply down a chain, and could leave all numbers behind. */
    pose->bones[bone] = is_tame(&own) ? own : (cairo_matrix_t){0};
}

static void rig_pose_place_from(RnRigPose *pose, guint32 first) {
    for (guint32 bone = first; bone < pose->rig->bones_count; bone++)
        rn_rig_pose_place(pose, bone);
}

/* Turns a bone so that what lay along one direction from it comes to lie along another. */
static void swing(RnRigPose *pose, guint32 bone, RnVec2 from, RnVec2 to) {
    cairo_matrix_t inward = space_of_rotation(pose, bone);
    if (cairo_matrix_invert(&inward) != CAIRO_STATUS_SUCCESS)
        return;
    from = rn_matrix_turn(&inward, from);
    to = rn_matrix_turn(&inward, to);
    const double degrees = rn_vec2_degrees((RnVec2){rn_vec2_dot(from, to), rn_vec2_cross(from, to)});
    if (isfinite(degrees) && !rn_vec2_is_zero(from) && !rn_vec2_is_zero(to))
        rn_rig_pose_bone(pose, bone)[RN_BONE_ROTATION] += (float)degrees;
}

void rn_rig_pose_aim(RnRigPose *pose, guint32 bone, RnVec2 direction) {
    rn_rig_pose_place(pose, bone);
    swing(pose, bone, rn_matrix_turn(&pose->bones[bone], (RnVec2){1, 0}), direction);
}

void rn_rig_pose_move(RnRigPose *pose, guint32 bone, RnVec2 point) {
    cairo_matrix_t inward = *space_of_position(pose, bone);
    if (cairo_matrix_invert(&inward) != CAIRO_STATUS_SUCCESS)
        return;
    point = rn_vec2_transform(point, &inward);
    if (fabs(point.x) + fabs(point.y) < RN_RIG_LARGEST) {
        rn_rig_pose_bone(pose, bone)[RN_BONE_X] = (float)point.x;
        rn_rig_pose_bone(pose, bone)[RN_BONE_Y] = (float)point.y;
    }
}

/* IK */

/* Turns the upper bone so that the elbow is the lower one's length from the target, or as near that as it can be. */
static void place_elbow(RnRigPose *pose, guint32 upper, guint32 lower, RnVec2 target, bool is_clockwise) {
    const RnVec2 shoulder = rn_matrix_origin(&pose->bones[upper]), way = rn_vec2_subtract(target, shoulder);
    const RnVec2 arm = rn_vec2_subtract(rn_matrix_origin(&pose->bones[lower]), shoulder);
    const double a = rn_vec2_length(arm), c = rn_vec2_length(way);
    const double b = rn_vec2_length(rn_matrix_turn(&pose->bones[lower], (RnVec2){pose->rig->bones[lower].length, 0}));
    const double opening = a * c > 0 ? acos(fmax(fmin((a * a + c * c - b * b) / (2 * a * c), 1), -1)) : 0;
    const double radians =
        atan2(way.y, way.x) + (is_clockwise != rn_matrix_mirrors(&pose->bones[upper]) ? -opening : opening);
    swing(pose, upper, arm, (RnVec2){cos(radians), sin(radians)});
    rn_rig_pose_place(pose, upper);
    rn_rig_pose_place(pose, lower);
}

static void solve_ik(RnRigPose *pose, const RnRigIk *ik, const float *channels) {
    const guint32 upper = ik->has_elbow ? pose->rig->bones[ik->bone].parent : ik->bone;
    const RnVec2 target = rn_matrix_origin(&pose->bones[ik->target]);
    float *rotations[] = {&rn_rig_pose_bone(pose, upper)[RN_BONE_ROTATION],
                          &rn_rig_pose_bone(pose, ik->bone)[RN_BONE_ROTATION]};
    const float before[] = {*rotations[0], *rotations[1]}, mix = MIN(channels[RN_IK_MIX], 1);
    if (mix <= 0)
        return;
    if (ik->has_elbow)
        place_elbow(pose, upper, ik->bone, target, channels[RN_IK_BEND] > 0);
    rn_rig_pose_aim(pose, ik->bone, rn_vec2_subtract(target, rn_matrix_origin(&pose->bones[ik->bone])));
    for (int i = !ik->has_elbow; i < 2; i++)
        *rotations[i] = before[i] + (*rotations[i] - before[i]) * mix;
    rig_pose_place_from(pose, upper);
}

void rn_rig_pose_solve(RnRigPose *pose) {
    const RnRig *rig = pose->rig;
    rig_pose_place_from(pose, 0);
    for (unsigned i = 0; i < rig->iks_count; i++)
        solve_ik(pose, &rig->iks[i], pose->channels + rn_rig_ik_channel(rig->bones_count, rig->slots_count, i));
}
