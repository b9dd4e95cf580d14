#include "runtime/rigs/doll.h"

/* Pictures have clear corners, so a body is somewhat smaller than their box. */
#define FULLNESS 0.8
#define LEAST_HALF_SIDE 3.0
#define MOST_HALF_SIDE 5000.0
/* A joint resists with its part's weight at this share of its size, so that a doll comes to rest. */
#define JOINT_FRICTION 0.05
#define USUAL_GRAVITY 980

typedef struct {
    RnDoll *doll;
    const RnRigPose *pose;
    cairo_matrix_t to_world;
    cairo_matrix_t frames[RN_MAX_LIMBS], inwards[RN_MAX_LIMBS]; /* Between each part's space and the world. */
} Making;

static cairo_matrix_t frame_at(RnVec2 position, double rotation) {
    return rn_pose_matrix(&(RnPose){position.x, position.y, rotation, 1, 1});
}

static double rotation_of(const cairo_matrix_t *matrix) {
    return rn_vec2_degrees((RnVec2){matrix->xx, matrix->yx});
}

static cairo_matrix_t bone_in_world(const Making *self, guint32 bone) {
    cairo_matrix_t matrix;
    cairo_matrix_multiply(&matrix, &self->pose->bones[bone], &self->to_world);
    return isfinite(matrix.xx + matrix.yx + matrix.x0 + matrix.y0) ? matrix : (cairo_matrix_t){.xx = 1, .yy = 1};
}

/* A bone goes with the nearest part at or above it, and a part hangs from the nearest above. */
static void share_out_bones(Making *self) {
    RnDoll *doll = self->doll;
    for (guint32 bone = 0; bone < doll->rig->bones_count; bone++) {
        const guint32 parent = doll->rig->bones[bone].parent;
        const int above = parent == RN_RIG_NONE ? -1 : doll->bones[parent].part;
        doll->bones[bone] = (RnDollBone){above, above < 0 || doll->rig->bones[bone].ignores};
        for (unsigned i = 0; i < doll->count; i++) {
            if (doll->parts[i].about.bone == bone) {
                doll->bones[bone] = (RnDollBone){(int)i, true};
                doll->parts[i].base = above;
            }
        }
    }
}

/* A part's box is round the pictures that it carries, or else along its bone. */
static void measure_parts(Making *self) {
    RnDoll *doll = self->doll;
    for (guint32 slot = 0; slot < doll->rig->slots_count; slot++) {
        for (const RnRigPiece *piece = NULL; (piece = rn_rig_pose_next_piece(self->pose, slot, piece));) {
            for (guint32 i = 0; piece->blend == RN_RIG_NORMAL && i < piece->vertices.count; i++) {
                const int part = doll->bones[rn_rig_vertex_bone(doll->rig, piece, i)].part;
                if (part < 0)
                    continue;
                RnVec2 point =
                    rn_vec2_transform(rn_rig_pose_vertex(self->pose, self->pose->bones, piece, i), &self->to_world);
                point = rn_vec2_transform(point, &self->inwards[part]);
                doll->parts[part].box = rn_bounds_join(doll->parts[part].box, (RnBounds){point, point});
            }
        }
    }
    for (RnDollPart *part = doll->parts; part < doll->parts + doll->count; part++) {
        const cairo_matrix_t bone = bone_in_world(self, part->about.bone);
        const double length = fabs(doll->rig->bones[part->about.bone].length * hypot(bone.xx, bone.yx));
        if (!isfinite(rn_vec2_length(rn_bounds_size(part->box))))
            part->box = (RnBounds){{0, -length / 8}, {length, length / 8}};
        const RnVec2 half = rn_vec2_scale(rn_bounds_size(part->box), FULLNESS / 2);
        part->box = rn_bounds_around(rn_bounds_center(part->box),
                                     (RnVec2){fmin(fmax(half.x, LEAST_HALF_SIDE), MOST_HALF_SIDE),
                                              fmin(fmax(half.y, LEAST_HALF_SIDE), MOST_HALF_SIDE)});
    }
}

static double area_of(const RnDollPart *part) {
    return rn_bounds_size(part->box).x * rn_bounds_size(part->box).y;
}

static int top_of(const RnDoll *doll, int part) {
    while (doll->parts[part].base >= 0)
        part = doll->parts[part].base;
    return part;
}

/* From a part's joint to another's box. The way to its middle counts a little, to tell boxes that both hold it. */
static double gap_between(const Making *self, int part, int other) {
    const RnVec2 point = rn_vec2_transform(rn_matrix_origin(&self->frames[part]), &self->inwards[other]);
    const RnBounds box = self->doll->parts[other].box;
    return hypot(fmax(fmax(box.low.x - point.x, point.x - box.high.x), 0),
                 fmax(fmax(box.low.y - point.y, point.y - box.high.y), 0)) +
           rn_vec2_distance(point, rn_bounds_center(box)) / 10;
}

/* Rigs often have feet and legs under the root, for IK's sake. Each such loose group is joined to the part that it is
 * nearest to, until only the largest is left. Returns the top of that. */
static int join_loose_parts(Making *self) {
    RnDoll *doll = self->doll;
    double areas[RN_MAX_LIMBS] = {0};
    int trunk = top_of(doll, 0);
    for (int i = 0; i < (int)doll->count; i++) {
        const int top = top_of(doll, i);
        areas[top] += area_of(&doll->parts[i]);
        trunk = areas[top] > areas[trunk] ? top : trunk;
    }
    for (;;) {
        int loose = -1, base = -1;
        double least = 0;
        for (int other = 0; other < (int)doll->count; other++) {
            for (int i = top_of(doll, other) == trunk ? 0 : (int)doll->count; i < (int)doll->count; i++) {
                if (i == trunk || doll->parts[i].base >= 0 || (loose >= 0 && !(gap_between(self, i, other) < least)))
                    continue;
                least = gap_between(self, i, other);
                loose = i;
                base = other;
            }
        }
        if (loose < 0)
            return trunk;
        doll->parts[loose].base = base;
    }
}

static void pin_bones(Making *self, int trunk) {
    for (guint32 i = 0; i < self->doll->rig->bones_count; i++) {
        RnDollBone *bone = &self->doll->bones[i];
        cairo_matrix_t matrix = bone_in_world(self, i);
        bone->part = bone->part < 0 ? trunk : bone->part;
        cairo_matrix_multiply(&matrix, &matrix, &self->inwards[bone->part]);
        bone->origin = rn_matrix_origin(&matrix);
        bone->direction = (RnVec2){matrix.xx, matrix.yx};
    }
}

static void hang(Making *self, unsigned index, RnSimulation *simulation) {
    RnDollPart *part = &self->doll->parts[index];
    const bool mirrors = rn_matrix_mirrors(&self->to_world);
    const double low = fmin(part->about.low, 0), high = fmax(part->about.high, 0), area = area_of(part);
    rn_sim_joint_follow(
        simulation, &part->joint,
        &(RnJointPlan){RN_JOINT_REVOLUTE,
                       {self->doll->parts[part->base].limb.body.sim,
                        rn_vec2_transform(rn_matrix_origin(&self->frames[index]), &self->inwards[part->base])},
                       {part->limb.body.sim},
                       rotation_of(&self->frames[index]) - rotation_of(&self->frames[part->base]),
                       .is_limited = true,
                       .low = mirrors ? -high : low,
                       .high = mirrors ? -low : high});
    rn_sim_joint_drive(&part->joint, 0, area * USUAL_GRAVITY * sqrt(area) * JOINT_FRICTION);
}

RnDoll *rn_doll_new(RnObject *object, const RnRigPose *pose, const RnPhysicsBone *bones, unsigned count,
                    RnSurface surface, RnLimbListener listener) {
    RnDoll *doll = g_malloc0(sizeof *doll + count * sizeof *doll->parts);
    *doll = (RnDoll){rn_rig_ref(pose->rig), g_new0(RnDollBone, pose->rig->bones_count), count};
    Making self = {doll, pose, rn_object_matrix(object)};
    for (unsigned i = 0; i < count; i++) {
        const cairo_matrix_t bone = bone_in_world(&self, bones[i].bone);
        doll->parts[i] = (RnDollPart){.about = bones[i],
                                      .name = rn_rig_name(doll->rig, doll->rig->bones[bones[i].bone].name),
                                      .box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}}};
        self.frames[i] = self.inwards[i] = frame_at(rn_matrix_origin(&bone), rotation_of(&bone));
        cairo_matrix_invert(&self.inwards[i]);
    }
    share_out_bones(&self);
    measure_parts(&self);
    pin_bones(&self, join_loose_parts(&self));
    for (unsigned i = 0; i < count; i++) {
        RnOutline outline;
        rn_outline_make_box(&outline, rn_bounds_center(doll->parts[i].box), rn_bounds_size(doll->parts[i].box));
        rn_limb_init(&doll->parts[i].limb, object,
                     (RnBodyState){rn_matrix_origin(&self.frames[i]), rn_body_state(object).velocity,
                                   rotation_of(&self.frames[i])},
                     &outline, surface, listener);
    }
    for (unsigned i = 0; i < count; i++)
        if (doll->parts[i].base >= 0)
            hang(&self, i, rn_world_simulation(object->world));
    return doll;
}

void rn_doll_free(RnDoll *doll) {
    for (unsigned i = 0; i < doll->count; i++)
        rn_sim_joint_clear(&doll->parts[i].joint);
    for (unsigned i = 0; i < doll->count; i++)
        rn_limb_clear(&doll->parts[i].limb);
    rn_rig_unref(doll->rig);
    g_free(doll->bones);
    g_free(doll);
}

void rn_doll_pose(const RnDoll *doll, const RnObject *object, RnRigPose *pose) {
    cairo_matrix_t inward = rn_object_matrix(object);
    if (cairo_matrix_invert(&inward) != CAIRO_STATUS_SUCCESS)
        return;
    for (guint32 i = 0; i < doll->rig->bones_count; i++) {
        const RnDollBone *bone = &doll->bones[i];
        if (bone->is_pinned) {
            const RnBodyState state = rn_sim_body_state(doll->parts[bone->part].limb.body.sim);
            cairo_matrix_t frame = frame_at(state.position, state.rotation);
            cairo_matrix_multiply(&frame, &frame, &inward);
            rn_rig_pose_move(pose, i, rn_vec2_transform(bone->origin, &frame));
            rn_rig_pose_aim(pose, i, rn_matrix_turn(&frame, bone->direction));
        }
        rn_rig_pose_place(pose, i);
    }
}
