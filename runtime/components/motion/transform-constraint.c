#include "runtime/components/motion/motion.h"
#include "runtime/movement/tween.h"
#include "runtime/physics/contacts.h"
#include "runtime/world/state.h"

enum {
    /* A chain of constraints that is longer than this trails by a tick. */
    DEEPEST_CHAIN = 200,
    NO_CYCLE = DEEPEST_CHAIN + 1,
};

typedef enum {
    WORLD,
    LOCAL,
} Space;

/* Why the last update copied nothing. */
typedef enum {
    FINE,
    NO_TARGET,
    CYCLE,
    SIMULATED,
    CONTROLLED,
    ANIMATED,
} Refusal;

typedef struct {
    RnComponent base;
    RnHandle target;
    bool copies_position, copies_rotation, copies_scale;
    RnVec2 offset;
    int space;
    double rotation_offset, scale_multiplier, smoothing;
    bool is_copying;
    Refusal refusal;
    guint64 pass;   /* The last in which it was updated. */
    unsigned depth; /* While it is being updated, its place in the chain, from 1. */
} Constraint;

extern const RnDescriptor rn_transform_constraint_component;

/* These stay in English, since a game may compare them and must play alike in every language. */
static const char *const refusals[] = {
    [FINE] = "",
    [NO_TARGET] = N_("There is no target."),
    [CYCLE] = N_("The target follows this object in turn, or is inside it."),
    [SIMULATED] = N_("Its rigid body moves this object. Make that kinematic by position, or remove it."),
    [CONTROLLED] = N_("A controller moves this object."),
    [ANIMATED] = N_("Its Motion or Path Follower is changing the same part of the pose."),
};

static Refusal find_conflict(const Constraint *self) {
    const RnObject *object = self->base.object;
    unsigned channels = (self->copies_position ? RN_CHANNEL_POSITION : 0) |
                        (self->copies_rotation ? RN_CHANNEL_ROTATION : 0) | (self->copies_scale ? RN_CHANNEL_SCALE : 0);
    for (const RnComponent *other = object->components; other; other = other->next)
        if (other->active && other->type->hooks->is_character)
            return CONTROLLED;
    const RnBody *body = object->body;
    if (body && body->enabled && (body->type == RN_BODY_DYNAMIC || body->type == RN_BODY_KINEMATIC_VELOCITY))
        return SIMULATED;
    return channels & (rn_motion_channels(object) | rn_path_follow_channels(object)) ? ANIMATED : FINE;
}

static void copy_scale(const Constraint *self, const RnObject *target, double share) {
    RnPose *pose = &self->base.object->own.pose;
    RnVec2 goal = rn_vec2_scale(rn_object_world_scale(target), self->scale_multiplier);
    RnVec2 above = rn_object_world_scale(self->base.object->parent);
    goal = (RnVec2){goal.x / above.x, goal.y / above.y};
    if (isfinite(goal.x) && isfinite(goal.y)) {
        pose->scale_x = rn_tween_number(pose->scale_x, goal.x, share);
        pose->scale_y = rn_tween_number(pose->scale_y, goal.y, share);
    }
}

static void copy_pose(const Constraint *self, const RnObject *target) {
    RnObject *object = self->base.object;
    double share = rn_smoothing_share(self->smoothing);
    if (self->copies_position) {
        cairo_matrix_t matrix = rn_object_matrix(target);
        RnVec2 offset = self->offset;
        if (self->space == LOCAL)
            cairo_matrix_transform_distance(&matrix, &offset.x, &offset.y);
        RnVec2 goal = rn_vec2_add((RnVec2){matrix.x0, matrix.y0}, offset);
        rn_object_set_world_position(object, rn_tween_point(rn_object_world_position(object), goal, share));
    }
    if (self->copies_rotation) {
        double goal = rn_object_world_rotation(target) + self->rotation_offset * 180 / G_PI;
        rn_object_set_world_rotation(object,
                                     goal - rn_angle_difference(rn_object_world_rotation(object), goal) * (1 - share));
    }
    if (self->copies_scale)
        copy_scale(self, target, share);
    rn_object_moved(object);
}

static unsigned update(Constraint *self, unsigned depth);

/* Updates the constraints that an object's pose depends on. Returns the least depth of those that are waiting for it.
 */
static unsigned update_above(const RnObject *object, unsigned depth) {
    unsigned waiting = NO_CYCLE;
    for (; object && depth <= DEEPEST_CHAIN; object = object->parent) {
        Constraint *other = rn_object_get_active(object, &rn_transform_constraint_component);
        unsigned found = other && other->base.beat & object->world->time.advancing ? update(other, depth) : NO_CYCLE;
        waiting = MIN(waiting, found);
    }
    return waiting;
}

static unsigned update(Constraint *self, unsigned depth) {
    const RnObject *object = self->base.object;
    if (self->pass == object->world->time.pass)
        return self->depth > 0 ? self->depth : NO_CYCLE;
    self->pass = object->world->time.pass;
    self->depth = depth;
    const RnObject *target = rn_world_find_object(object->world, self->target);
    update_above(object->parent, depth + 1);
    unsigned waiting = update_above(target, depth + 1);
    self->depth = 0;

    Refusal before = self->refusal;
    self->refusal = !target ? NO_TARGET : waiting <= depth ? CYCLE : find_conflict(self);
    self->is_copying = self->refusal == FINE;
    if (self->is_copying)
        copy_pose(self, target);
    else if (self->refusal != before && self->refusal != NO_TARGET && self->refusal != ANIMATED)
        rn_component_warn(&self->base, "%s", rn_translate(refusals[self->refusal]));
    return waiting < depth ? waiting : NO_CYCLE;
}

static void late_tick(RnComponent *component) {
    update((Constraint *)component, 1);
}

static void changed(RnComponent *component) {
    ((Constraint *)component)->is_copying &= component->active;
}

static RnValue get_diagnostic(void *holder) {
    const Constraint *self = holder;
    return RN_TEXT(rn_text_from_string(rn_component_heap(&self->base), refusals[self->refusal]));
}

static void set_target(void *self, RnCall *call) {
    ((Constraint *)self)->target = call->args[0].object;
}

static void clear_target(void *holder, RnCall *call) {
    Constraint *self = holder;
    self->target = RN_NONE;
    self->is_copying = false;
    self->refusal = NO_TARGET;
}

static void is_active(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(((Constraint *)self)->is_copying);
}

#define TARGET \
    { "target", N_("Target"), N_("The object whose pose it copies."), &rn_type_object }

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {TARGET, .offset = offsetof(Constraint, target)},
    {{"smoothing", N_("Smoothing"), N_("How quickly it closes in, per second. 0 is at once."), &rn_type_number,
      .maximum = 1000},
     .offset = offsetof(Constraint, smoothing)},
    {{"copyPosition", N_("Copy Position"), N_("It goes where the target goes."), &rn_type_bool, .default_number = true},
     N_("Position"),
     offsetof(Constraint, copies_position)},
    {{"offsetX", N_("Offset X"), N_("How far to the right of the target it keeps."), &rn_type_number, RN_UNIT_PIXELS},
     N_("Position"),
     offsetof(Constraint, offset.x)},
    {{"offsetY", N_("Offset Y"), N_("How far below the target it keeps."), &rn_type_number, RN_UNIT_PIXELS},
     N_("Position"),
     offsetof(Constraint, offset.y)},
    {{"offsetSpace", N_("Offset Space"), N_("A local offset turns and grows with the target."), &rn_type_text,
      .choices = RN_CHOICES("world", "local")},
     N_("Position"),
     offsetof(Constraint, space)},
    {{"copyRotation", N_("Copy Rotation"), N_("It turns as the target turns."), &rn_type_bool},
     N_("Rotation"),
     offsetof(Constraint, copies_rotation)},
    {{"rotationOffset", N_("Rotation Offset"), N_("What is added to the target’s rotation. 3.14 is half a turn."),
      &rn_type_number, RN_UNIT_RADIANS, .minimum = -1000, .maximum = 1000},
     N_("Rotation"),
     offsetof(Constraint, rotation_offset)},
    {{"copyScale", N_("Copy Scale"), N_("It grows and flips as the target does."), &rn_type_bool},
     N_("Scale"),
     offsetof(Constraint, copies_scale)},
    {{"scaleMultiplier", N_("Scale Multiplier"), N_("What the target’s scale is multiplied by."), &rn_type_number,
      RN_UNIT_TIMES, .default_number = 1},
     N_("Scale"),
     offsetof(Constraint, scale_multiplier)},
    {{"active", N_("Active"), N_("Whether it copied the pose in its last tick."), &rn_type_bool},
     .offset = offsetof(Constraint, is_copying),
     .output = true},
    {{"diagnostic", N_("Diagnostic"), N_("Why it copied nothing, in English."), &rn_type_text},
     .output = true,
     .get = get_diagnostic},
    {{0}},
};

static const RnMember members[] = {
    {"setTarget", N_("Set Target"), N_("Copies another object’s pose from the end of this tick on."), "follow",
     .parameters = RN_PARAMETERS(TARGET), .act = set_target},
    {"clearTarget", N_("Clear Target"), N_("Stops copying, and stays where it is."), "release", .act = clear_target},
    RN_MEMBER_SET_ENABLED,
    {"isActive", N_("Is Copying"), N_("Whether it copied the pose in its last tick."), "active", RN_MEMBER_CONDITION,
     .act = is_active},
    {0},
};

const RnDescriptor rn_transform_constraint_component = {
    .id = "transformConstraint",
    .label = N_("Transform Constraint"),
    .help =
        N_("Keeps to another object’s position, rotation or scale without being its child, as a pet or a label does."),
    .category = N_("Motion"),
    .icon = "insert-link-symbolic",
    .fields = fields,
    .members = members,
    .gizmos = RN_GIZMOS({"offsetX", "offsetY", RN_GIZMO_POINT, RN_SPACE_UPRIGHT, .on = "target",
                         .when = "{\"copyPosition\": true, \"offsetSpace\": \"world\"}"},
                        {"offsetX", "offsetY", RN_GIZMO_POINT, RN_SPACE_OBJECT, .on = "target",
                         .when = "{\"copyPosition\": true, \"offsetSpace\": \"local\"}"}),
    .cautions = RN_CAUTIONS(
        {N_("It has no target, so it stays where it is until a graph gives it one."), .when = "{\"target\": null}"}),
    .size = sizeof(Constraint),
    .hooks = &(const RnComponentHooks){.changed = changed, .late_tick = late_tick},
};
