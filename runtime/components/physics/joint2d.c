#include "runtime/components/physics/joint2d.h"

#include "runtime/components/simulation/soft-body2d.h"
#include "runtime/geometry/vectors.h"
#include "runtime/physics/ties.h"
#include "runtime/render/pen.h"
#include "runtime/world/hash.h"

/* A motor's strength is in newtons or newton metres, with masses as kilograms and this many pixels to the metre. */
#define METRE 50.0
/* In px: the radius of the pin that a hinge's friction acts on. */
#define PIN_RADIUS 4.0
#define SOFT_TARGET N_("A joint cannot hold on to a soft body. Choose another Target.")

enum {
    BROKE
};

typedef struct {
    double speed, strength;
} Motor;

typedef struct {
    RnComponent base;
    RnHandle target;
    int type; /* RnJointType. */
    RnVec2 anchor, target_anchor;
    bool as_placed, collide;
    double limit_min, limit_max, axis_angle, travel_min, travel_max;
    double motor_speed, slide_speed, motor_force, friction;
    double rest_length, stiffness, damping;
    double break_distance, break_load;

    RnTie tie;
    RnMount mount;
    RnSimJoint joint;
    RnJointState state;
    /* How the two stood when they were joined. */
    bool is_joined;
    RnHandle joined_to;
    RnVec2 far_anchor;
    double rest_angle, joined_length;
    bool is_settled; /* It has had a step in which to pull its anchors together. */
    double rubbing;  /* The strength that its friction has. */
    bool is_taken;
    Motor taken;
} Joint;

static bool has_turning_motor(const Joint *self) {
    return self->type == RN_JOINT_REVOLUTE || self->type == RN_JOINT_WHEEL;
}

static bool has_travel(const Joint *self) {
    return self->type == RN_JOINT_PRISMATIC || self->type == RN_JOINT_WHEEL;
}

bool rn_joint_take_motor(RnComponent *joint, double speed, double strength) {
    Joint *self = (Joint *)joint;
    self->taken = (Motor){speed, strength};
    return self->is_taken = has_turning_motor(self);
}

static void let_go(Joint *self) {
    rn_sim_joint_clear(&self->joint);
    rn_mount_clear(&self->mount);
    self->is_joined = self->is_settled = self->is_taken = false;
    self->state.load = self->rubbing = 0;
}

static void snap(Joint *self, double strain) {
    if (!self->base.active)
        return;
    rn_component_emit(&self->base, BROKE,
                      RN_VALUES(RN_OBJECT(self->target), RN_NUMBER(strain), RN_NUMBER(self->state.load)));
    rn_component_set_enabled(self, RN_BOOL(false));
}

static void snap_if_strained(Joint *self, double strain) {
    if (self->is_settled && ((self->break_distance > 0 && strain > self->break_distance) ||
                             (self->break_load > 0 && self->state.load > self->break_load)))
        snap(self, strain);
}

/* Whether its far anchor is wherever its own was when it was joined. */
static bool pins_in_place(const Joint *self, const RnObject *target) {
    return self->type != RN_JOINT_DISTANCE && (self->as_placed || (!target && self->type != RN_JOINT_MOTOR));
}

static void join(Joint *self, const RnObject *target) {
    const RnObject *object = self->base.object;
    RnVec2 here = rn_anchor_position(object, self->anchor);
    if (!rn_object_to_local(target, here, &self->far_anchor))
        self->far_anchor = (RnVec2){0};
    self->is_settled = false;
    self->joined_length = rn_vec2_distance(here, rn_anchor_position(target, self->target_anchor));
    if (self->is_joined && self->joined_to.bits == self->target.bits)
        return;
    self->is_joined = true;
    self->joined_to = self->target;
    self->rest_angle = rn_physics_clamp(rn_object_world_rotation(object) - rn_object_world_rotation(target), 1e15);
}

static RnHold hold_target(Joint *self, const RnObject *target) {
    RnVec2 anchor = pins_in_place(self, target) ? self->far_anchor : self->target_anchor;
    RnHold hold = rn_anchor_hold(target, anchor);
    if (!target || hold.body) {
        rn_mount_clear(&self->mount);
        return target ? hold : (RnHold){NULL, anchor};
    }
    return rn_mount_carry(&self->mount, target->world, rn_anchor_position(target, anchor),
                          rn_object_world_rotation(target));
}

static RnJointPlan make_plan(Joint *self, const RnObject *target, RnHold own) {
    RnJointPlan plan = {self->type, hold_target(self, target), own, self->rest_angle, .collide = self->collide};
    plan.stiffness = self->stiffness;
    plan.damping = self->damping;
    if (self->type == RN_JOINT_DISTANCE)
        plan.length = self->rest_length > 0 ? self->rest_length : self->joined_length;
    if (self->type == RN_JOINT_REVOLUTE) {
        plan.low = MIN(self->limit_min, self->limit_max);
        plan.high = MAX(self->limit_min, self->limit_max);
        plan.is_limited = plan.low > -180 || plan.high < 180;
    } else if (has_travel(self)) {
        /* A wheel rolls along its axis, and its suspension gives at right angles to that, if it has any. */
        bool is_wheel = self->type == RN_JOINT_WHEEL, is_rigid = is_wheel && self->stiffness == 0;
        plan.axis_angle = self->rest_angle + self->axis_angle + (is_wheel ? 90 : 0);
        plan.low = is_rigid ? 0 : MIN(self->travel_min, self->travel_max);
        plan.high = is_rigid ? 0 : MAX(self->travel_min, self->travel_max);
        plan.is_limited = true;
    }
    return plan;
}

/* Friction is a motor that stands still. Changing a motor wakes its bodies, so small changes of load are let pass. */
static void drive(Joint *self) {
    bool turns = has_turning_motor(self);
    Motor motor =
        self->is_taken ? self->taken : (Motor){turns ? self->motor_speed : self->slide_speed, self->motor_force};
    double rubbing = self->type == RN_JOINT_MOTOR ? 0 : self->friction * self->state.load * (turns ? PIN_RADIUS : 1);
    if (fabs(rubbing - self->rubbing) > 0.1 * self->rubbing)
        self->rubbing = rubbing;
    self->is_taken = false;
    if (motor.strength == 0)
        rn_sim_joint_drive(&self->joint, 0, self->rubbing);
    else if (turns)
        rn_sim_joint_drive(&self->joint, motor.speed * 180 / G_PI, motor.strength * METRE * METRE);
    else
        rn_sim_joint_drive(&self->joint, self->type == RN_JOINT_PRISMATIC ? motor.speed : 0, motor.strength * METRE);
}

static void before_step(RnTie *tie) {
    Joint *self = RN_CONTAINER(tie, Joint, tie);
    RnObject *object = self->base.object, *target = rn_world_find_object(object->world, self->target);
    RnHold own = rn_anchor_hold(object, self->anchor);
    if (target == object) {
        rn_component_warn(&self->base, _("It cannot join an object to itself. Choose another Target, or none."));
        let_go(self);
    } else if (target && rn_object_get_active(target, &rn_soft_body2d_component)) {
        rn_component_warn(&self->base, "%s", _(SOFT_TARGET));
        let_go(self);
    } else if (!target && self->target.bits != RN_NONE.bits) {
        snap(self, 0);
    } else if (!own.body) {
        rn_sim_joint_clear(&self->joint);
    } else {
        if (!self->is_joined || self->joined_to.bits != self->target.bits || self->base.dirty)
            join(self, target);
        self->base.dirty = 0;
        RnJointPlan plan = make_plan(self, target, own);
        rn_sim_joint_follow(rn_world_simulation(object->world), &self->joint, &plan);
        drive(self);
        /* The solver would hide that something has put one of them elsewhere. */
        if (self->break_distance > 0)
            snap_if_strained(self, rn_sim_joint_state(&self->joint, RN_STEP_SECONDS).separation);
    }
}

/* A joint hardly parts however hard it is pulled, so it also counts how far it would have. */
static void after_step(RnTie *tie) {
    Joint *self = RN_CONTAINER(tie, Joint, tie);
    self->state = rn_sim_joint_state(&self->joint, RN_STEP_SECONDS);
    snap_if_strained(self, MAX(self->state.separation, self->state.jolt));
    self->is_settled = self->joint.inner != NULL;
}

static void changed(RnComponent *component) {
    Joint *self = (Joint *)component;
    if (component->active && component->started) {
        rn_tie_join(&self->tie, component->object->world, before_step, after_step);
    } else {
        rn_tie_leave(&self->tie);
        let_go(self);
    }
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    const Joint *self = (const Joint *)component;
    const double numbers[] = {self->far_anchor.x,  self->far_anchor.y, self->rest_angle,
                              self->joined_length, self->rubbing,      self->is_settled};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        hash = rn_hash_number(hash, numbers[i]);
    return hash;
}

static void sketch(const RnComponent *component, RnPen *pen) {
    const Joint *self = (const Joint *)component;
    if (!self->joint.inner)
        return;
    RnVec2 own = rn_hold_position(self->joint.plan.own), far = rn_hold_position(self->joint.plan.base);
    rn_pen_ring(pen, own, PIN_RADIUS);
    rn_pen_ring(pen, far, PIN_RADIUS);
    rn_pen_line(pen, rn_anchor_position(component->object, (RnVec2){0}), own);
    rn_pen_line(pen, own, far);
}

static char *explain_silence(const RnComponent *component, unsigned event) {
    const Joint *self = (const Joint *)component;
    bool is_breakable = self->break_distance > 0 || self->break_load > 0;
    return g_strdup(is_breakable ? _("Nothing has pulled it hard enough.")
                                 : _("Break Distance and Break Load are both 0, so no pull breaks it."));
}

static void break_joint(void *self, RnCall *call) {
    snap(self, 0);
}

static void set_limits(void *holder, RnCall *call) {
    Joint *self = holder;
    double most = has_travel(self) ? 1e6 : 180;
    *(has_travel(self) ? &self->travel_min : &self->limit_min) = CLAMP(call->args[0].number, -most, most);
    *(has_travel(self) ? &self->travel_max : &self->limit_max) = CLAMP(call->args[1].number, -most, most);
}

static void set_motor(void *holder, RnCall *call) {
    Joint *self = holder;
    *(self->type == RN_JOINT_PRISMATIC ? &self->slide_speed : &self->motor_speed) = call->args[0].number;
    self->motor_force = call->args[1].number;
}

static void reverse(void *holder, RnCall *call) {
    Joint *self = holder;
    self->motor_speed = 0 - self->motor_speed;
    self->slide_speed = 0 - self->slide_speed;
}

#define NUMBER(id, label, help, unit, ...) \
    { id, label, help, &rn_type_number, RN_UNIT_##unit, __VA_ARGS__ }
#define ANCHOR(member) N_("Anchors"), offsetof(Joint, member), .dirty_mask = 1
#define LIMITS(member) N_("Limits"), offsetof(Joint, member)
#define MOTOR(member) N_("Motor"), offsetof(Joint, member)
#define SPRING(member) N_("Spring"), offsetof(Joint, member)
#define BREAKING(member) N_("Breaking"), offsetof(Joint, member)
#define OUTPUT(member) .offset = offsetof(Joint, state.member), .output = true

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"type", N_("Type"),
      N_("Revolute is a hinge, fixed a weld, distance a tether or spring, and prismatic a slider. A wheel is a hinge "
         "with suspension, and a motor hauls it to its target."),
      &rn_type_text, .choices = RN_CHOICES("revolute", "fixed", "distance", "prismatic", "wheel", "motor")},
     .offset = offsetof(Joint, type)},
    {{"target", N_("Target"), N_("What it is joined to. With none, it is pinned to the world."), &rn_type_object},
     .offset = offsetof(Joint, target)},
    {{"collideConnected", N_("Collide With Target"), N_("The two bump into each other."), &rn_type_bool},
     .offset = offsetof(Joint, collide)},
    {NUMBER("anchorX", N_("Anchor X"), N_("Where it is joined, to the right of its centre."), PIXELS),
     ANCHOR(anchor.x)},
    {NUMBER("anchorY", N_("Anchor Y"), N_("Where it is joined, below its centre."), PIXELS), ANCHOR(anchor.y)},
    {{"asPlaced", N_("Join as Placed"),
      N_("The two are joined as they stand, instead of its anchor being pulled to the target’s. A distance joint "
         "always uses both anchors."),
      &rn_type_bool},
     ANCHOR(as_placed)},
    {NUMBER(
         "targetAnchorX", N_("Target Anchor X"),
         N_("To the right of the target’s centre. For a distance or motor joint with no target, it is in the world."),
         PIXELS),
     ANCHOR(target_anchor.x)},
    {NUMBER("targetAnchorY", N_("Target Anchor Y"), N_("Below the target’s centre, or in the world."), PIXELS),
     ANCHOR(target_anchor.y)},
    {NUMBER("limitMin", N_("Lowest Angle"),
            N_("How far a hinge turns anticlockwise. From −180 to 180 it spins freely."), DEGREES, .minimum = -180,
            .maximum = 180, .default_number = -180),
     LIMITS(limit_min)},
    {NUMBER("limitMax", N_("Highest Angle"), N_("How far a hinge turns clockwise."), DEGREES, .minimum = -180,
            .maximum = 180, .default_number = 180),
     LIMITS(limit_max)},
    {NUMBER("axisAngle", N_("Axis"), N_("Which way a slider slides or a wheel rolls, clockwise from its own right."),
            DEGREES, .minimum = -360, .maximum = 360),
     LIMITS(axis_angle)},
    {NUMBER("travelMin", N_("Lowest Travel"), N_("How far a slider goes back, or a wheel up."), PIXELS, .minimum = -1e6,
            .maximum = 1e6, .default_number = -100),
     LIMITS(travel_min)},
    {NUMBER("travelMax", N_("Highest Travel"), N_("How far a slider goes on, or a wheel down."), PIXELS,
            .minimum = -1e6, .maximum = 1e6, .default_number = 100),
     LIMITS(travel_max)},
    {NUMBER("motorSpeed", N_("Motor Speed"), N_("How fast a hinge or wheel is turned clockwise."), RADIANS_PER_SECOND),
     MOTOR(motor_speed)},
    {NUMBER("slideSpeed", N_("Slide Speed"), N_("How fast a slider is driven along its axis."), PIXELS_PER_SECOND),
     MOTOR(slide_speed)},
    {NUMBER("motorForce", N_("Motor Strength"),
            N_("0 is no motor. About 20,000 holds up a 32 px crate, directly or on an arm of 50 px."), NONE,
            .maximum = 1e15),
     MOTOR(motor_force)},
    {NUMBER("friction", N_("Friction"), N_("How stiff it is while it has no motor. More load makes it stiffer."), NONE,
            .maximum = 100, .default_number = 0.05),
     MOTOR(friction)},
    {NUMBER("restLength", N_("Length"), N_("That of a distance joint. 0 is as far apart as its anchors start."), PIXELS,
            .maximum = 1e6),
     SPRING(rest_length)},
    {NUMBER("stiffness", N_("Stiffness"),
            N_("Above 0, a distance joint, wheel or weld is springy. At 100, what hangs on it sinks by 10 px."), NONE,
            .maximum = 1e6),
     SPRING(stiffness)},
    {NUMBER("damping", N_("Damping"), N_("How soon a spring settles. At 1 it does not bounce."), NONE, .maximum = 100,
            .default_number = 0.3),
     SPRING(damping)},
    {NUMBER("breakForce", N_("Break Distance"),
            N_("It breaks if its anchors are forced this far apart, or would be within a tick. 0 is never."), PIXELS,
            .maximum = INFINITY),
     BREAKING(break_distance)},
    {NUMBER("breakLoad", N_("Break Load"), N_("It breaks if its Load goes above this. 0 is never."), NONE,
            .maximum = INFINITY),
     BREAKING(break_load)},
    {NUMBER("angle", N_("Angle"), N_("How far it has turned clockwise since it was joined."), DEGREES), OUTPUT(angle)},
    {NUMBER("travel", N_("Travel"), N_("How far it has slid, or how long a distance joint is."), PIXELS),
     OUTPUT(travel)},
    {NUMBER("load", N_("Load"), N_("The force that it bears. What hangs still pulls by its mass times gravity."), NONE),
     OUTPUT(load)},
    {{0}},
};

static const RnMember members[] = {
    RN_MEMBER_SET_ENABLED,
    {"breakJoint", N_("Break Joint"), N_("Lets go and switches itself off. Switching it on joins the two again."),
     "release snap", .act = break_joint},
    {"setLimits", N_("Set Limits"),
     N_("Sets how far it goes: in degrees for a hinge, or pixels for a slider or wheel."), "range",
     .parameters = RN_PARAMETERS({"min", N_("Lowest"), NULL, &rn_type_number, .default_number = -45},
                                 {"max", N_("Highest"), NULL, &rn_type_number, .default_number = 45}),
     .act = set_limits},
    {"setMotor", N_("Set Motor"), N_("Drives it, in radians a second, or pixels a second for a slider."), "turn power",
     .parameters =
         RN_PARAMETERS({"speed", N_("Speed"), NULL, &rn_type_number, .default_number = 2},
                       {"force", N_("Strength"), NULL, &rn_type_number, .maximum = 1e15, .default_number = 100000}),
     .act = set_motor},
    {"reverse", N_("Reverse"), N_("Makes its motor go the other way."), NULL, .act = reverse},
    {0},
};

static const RnEvent events[] = {
    [BROKE] = {"broke", N_("Broke"), N_("It was pulled apart or broken, or its target was destroyed."), "snap",
               RN_PARAMETERS({"otherId", N_("Other"), NULL, &rn_type_object},
                             NUMBER("force", N_("Distance"), N_("How far it was forced apart."), PIXELS),
                             NUMBER("load", N_("Load"), N_("The force that it bore."), NONE))},
    {0},
};

const RnDescriptor rn_joint2d_component = {
    .id = "joint2d",
    .label = N_("Joint 2D"),
    .help = N_("Joins a rigid body to another object or to the world: by a hinge, weld, spring, slider or wheel."),
    .category = N_("Physics"),
    .icon = "insert-link-symbolic",
    .several = true,
    .fields = fields,
    .members = members,
    .events = events,
    .requirements = (const RnRequirement[]){{"rigidBody2d"}, {0}},
    .gizmos = rn_joint_gizmos,
    .cautions = RN_CAUTIONS(
        {N_("A motor joint with no Motor Strength does nothing."), "{\"type\": \"motor\", \"motorForce\": 0}"},
        {SOFT_TARGET, .with = RN_CHOICES("softBody2d"), .on = "target"}),
    .size = sizeof(Joint),
    .hooks = &(const RnComponentHooks){.start = changed,
                                       .changed = changed,
                                       .sketch = sketch,
                                       .hash = hash_state,
                                       .explain_silence = explain_silence},
};
