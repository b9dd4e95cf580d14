#include "runtime/components/physics/collisions.h"

#include <math.h>

/* In px/s. A body that has come to rest may still shiver a little. */
#define SLOWEST_MOTION 1.0

enum {
    MASS_COST = 200
};

typedef struct {
    RnComponent base;
    RnMotion motion;
} RigidBody;

/* A choice is stored as an int. */
G_STATIC_ASSERT(sizeof(RnBodyType) == sizeof(int));

static void plan_body(RnComponent *component, RnBodyPlan *plan) {
    plan->motion = ((RigidBody *)component)->motion;
}

static RnBodyState state_of(const void *self) {
    return rn_body_state(((const RnComponent *)self)->object);
}

/* NULL if it cannot be acted on. */
static RnSimBody *body_of(void *holder) {
    RnComponent *self = holder;
    return self->active ? rn_body_prepare(self->object) : NULL;
}

static RnVec2 vector_of(const RnCall *call, unsigned first, double factor) {
    return (RnVec2){call->args[first].number * factor, call->args[first + 1].number * factor};
}

static RnValue get_vx(void *self) {
    return RN_NUMBER(state_of(self).velocity.x);
}

static RnValue get_vy(void *self) {
    return RN_NUMBER(state_of(self).velocity.y);
}

static RnValue get_speed(void *self) {
    RnVec2 velocity = state_of(self).velocity;
    return RN_NUMBER(hypot(velocity.x, velocity.y));
}

static RnValue get_angular_velocity(void *self) {
    return RN_NUMBER(state_of(self).angular_velocity);
}

static RnValue get_sleeping(void *self) {
    return RN_BOOL(!state_of(self).awake);
}

static void set_velocity(void *self, RnCall *call) {
    RnSimBody *body = body_of(self);
    if (body)
        rn_sim_body_set_velocity(body, vector_of(call, 0, 1));
}

static void add_velocity(void *self, RnCall *call) {
    RnSimBody *body = body_of(self);
    RnVec2 now = state_of(self).velocity, more = vector_of(call, 0, 1);
    if (body)
        rn_sim_body_set_velocity(body, (RnVec2){now.x + more.x, now.y + more.y});
}

static void set_angular_velocity(void *self, RnCall *call) {
    RnSimBody *body = body_of(self);
    if (body)
        rn_sim_body_set_angular_velocity(body, call->args[0].number);
}

static void push(void *self, RnVec2 impulse, const RnVec2 *point) {
    RnSimBody *body = body_of(self);
    if (body)
        rn_sim_body_push(body, impulse, point);
}

static void apply_impulse(void *self, RnCall *call) {
    push(self, vector_of(call, 0, 1), NULL);
}

static void apply_force(void *self, RnCall *call) {
    push(self, vector_of(call, 0, RN_STEP_SECONDS), NULL);
}

static void push_at(void *self, RnCall *call) {
    RnVec2 point = vector_of(call, 2, 1);
    push(self, vector_of(call, 0, 1), &point);
}

static void apply_torque(void *self, RnCall *call) {
    RnSimBody *body = body_of(self);
    if (body)
        rn_sim_body_twist(body, call->args[0].number / RN_TICKS_PER_SECOND);
}

static void teleport(void *self, RnCall *call) {
    RnObject *object = ((RnComponent *)self)->object;
    rn_object_set_world_position(object, vector_of(call, 0, 1));
    object->has_previous_pose = false;
    /* A body that follows its object would otherwise sweep everything on the way aside. */
    RnSimBody *body = body_of(self);
    if (body)
        rn_sim_body_place(body, rn_object_world_position(object), rn_object_world_rotation(object));
}

static void set_body_type(void *holder, RnCall *call) {
    RigidBody *self = holder;
    self->motion.type = (RnBodyType)call->args[0].number;
    self->base.dirty |= RN_DIRTY_MOTION;
}

static void set_awake(void *self, bool awake) {
    RnSimBody *body = body_of(self);
    if (body)
        rn_sim_body_set_awake(body, awake);
}

static void wake(void *self, RnCall *call) {
    set_awake(self, true);
}

static void fall_asleep(void *self, RnCall *call) {
    set_awake(self, false);
}

static void get_mass(void *self, RnCall *call) {
    rn_heap_charge(call->heap, MASS_COST);
    call->results[0] = RN_NUMBER(rn_body_mass(((RnComponent *)self)->object));
}

static void is_dynamic(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(((RigidBody *)self)->motion.type == RN_BODY_DYNAMIC);
}

static void is_kinematic(void *self, RnCall *call) {
    RnBodyType type = ((RigidBody *)self)->motion.type;
    call->results[0] = RN_BOOL(type == RN_BODY_KINEMATIC_POSITION || type == RN_BODY_KINEMATIC_VELOCITY);
}

static void is_moving(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(get_speed(self).number >= SLOWEST_MOTION);
}

static void is_sleeping(void *self, RnCall *call) {
    call->results[0] = get_sleeping(self);
}

#define MOTION(member) .offset = offsetof(RigidBody, motion.member), .dirty_mask = RN_DIRTY_MOTION
#define BODY_TYPE                                                                                                  \
    {                                                                                                              \
        "bodyType", N_("Body Type"),                                                                               \
            N_("A dynamic body falls and is pushed. A fixed one stays. A kinematic one is pushed by nothing, and " \
               "follows either its object’s position or its velocity."),                                           \
            &rn_type_text, .choices = RN_CHOICES("dynamic", "fixed", "kinematicPosition", "kinematicVelocity")     \
    }

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {BODY_TYPE, MOTION(type)},
    {{"gravityScale", N_("Gravity Scale"), N_("How strongly it falls. 0 floats."), &rn_type_number, RN_UNIT_TIMES,
      .minimum = -1000, .maximum = 1000, .default_number = 1},
     MOTION(gravity_scale)},
    {{"linearDamping", N_("Linear Damping"), N_("How quickly it slows down by itself."), &rn_type_number,
      .maximum = 1000},
     MOTION(linear_damping)},
    {{"angularDamping", N_("Angular Damping"), N_("How quickly it stops spinning by itself."), &rn_type_number,
      .maximum = 1000},
     MOTION(angular_damping)},
    {{"startAsleep", N_("Start Asleep"),
      N_("It stands just as it was placed until it is disturbed, provided that something holds it up."), &rn_type_bool},
     MOTION(starts_asleep)},
    {{"rollingResistance", N_("Rolling Resistance"),
      N_("How soon a circle stops rolling. It rests on slopes that rise by less than this for each pixel along."),
      &rn_type_number, .maximum = 10, .default_number = 0.1},
     N_("Rolling"),
     MOTION(rolling_resistance)},
    {{"seenFromAbove", N_("Seen From Above"),
      N_("For top-down games: a circle rolls on the ground under it, and so slows down while it touches nothing."),
      &rn_type_bool},
     N_("Rolling"),
     MOTION(seen_from_above)},
    {{"density", N_("Density"), N_("Its mass for each square pixel."), &rn_type_number, .minimum = 0.0001,
      .maximum = 10000, .default_number = 1},
     N_("Mass"),
     MOTION(density)},
    {{"mass", N_("Mass"), N_("Its whole mass. 0 works it out from the density."), &rn_type_number, .maximum = 1e9},
     N_("Mass"),
     MOTION(mass)},
    {{"lockRotation", N_("Lock Rotation"), N_("It never tips or spins."), &rn_type_bool},
     N_("Limits"),
     MOTION(lock_rotation)},
    {{"lockX", N_("Lock X"), N_("It never moves sideways."), &rn_type_bool}, N_("Limits"), MOTION(lock_x)},
    {{"lockY", N_("Lock Y"), N_("It never moves up or down."), &rn_type_bool}, N_("Limits"), MOTION(lock_y)},
    {{"ccd", N_("Fast Moving"), N_("It cannot slip through other moving bodies between two ticks. This costs more."),
      &rn_type_bool},
     N_("Limits"),
     MOTION(continuous)},
    {{"vx", N_("Velocity X"), N_("How fast it moves to the right."), &rn_type_number, RN_UNIT_PIXELS_PER_SECOND},
     .output = true,
     .get = get_vx},
    {{"vy", N_("Velocity Y"), N_("How fast it moves down."), &rn_type_number, RN_UNIT_PIXELS_PER_SECOND},
     .output = true,
     .get = get_vy},
    {{"speed", N_("Speed"), N_("How fast it moves."), &rn_type_number, RN_UNIT_PIXELS_PER_SECOND},
     .output = true,
     .get = get_speed},
    {{"angularVelocity", N_("Angular Velocity"), N_("How fast it spins clockwise."), &rn_type_number,
      RN_UNIT_DEGREES_PER_SECOND},
     .output = true,
     .get = get_angular_velocity},
    {{"sleeping", N_("Sleeping"), N_("It has come to rest, and costs nothing until it is disturbed."), &rn_type_bool},
     .output = true,
     .get = get_sleeping},
    {{0}},
};

static const RnMember members[] = {
    {"setVelocity", N_("Set Velocity"), N_("Sets how fast it moves, up to 6,000 px/s."), "move speed steer",
     .parameters = RN_PARAMETERS(RN_PARAMETERS_XY(RN_UNIT_PIXELS_PER_SECOND)), .act = set_velocity},
    {"addVelocity", N_("Add Velocity"), N_("Changes its velocity, whatever its mass."), "jump boost",
     .parameters = RN_PARAMETERS(RN_PARAMETERS_XY(RN_UNIT_PIXELS_PER_SECOND)), .act = add_velocity},
    {"applyImpulse", N_("Apply Impulse"), N_("Kicks it. Its velocity changes by the impulse divided by its mass."),
     "push knock", .parameters = RN_PARAMETERS(RN_PARAMETERS_XY(RN_UNIT_NONE)), .act = apply_impulse},
    {"applyForce", N_("Apply Force"), N_("Pushes it for one tick. It speeds up by the force divided by its mass."),
     "thrust", .parameters = RN_PARAMETERS(RN_PARAMETERS_XY(RN_UNIT_NONE)), .act = apply_force},
    {"pushAt", N_("Push At"), N_("Kicks it at a point of the world, which also makes it spin."), "impulse",
     .parameters =
         RN_PARAMETERS(RN_PARAMETERS_XY(RN_UNIT_NONE), {"atX", N_("At X"), NULL, &rn_type_number, RN_UNIT_PIXELS},
                       {"atY", N_("At Y"), NULL, &rn_type_number, RN_UNIT_PIXELS}),
     .act = push_at},
    {"applyTorque", N_("Apply Torque"),
     N_("Twists it clockwise for one tick. Its spin, in degrees, speeds up by the torque divided by its inertia."),
     "spin", .parameters = RN_PARAMETERS({"torque", N_("Torque"), NULL, &rn_type_number}), .act = apply_torque},
    {"setAngularVelocity", N_("Set Angular Velocity"), N_("Sets how fast it spins clockwise."), "spin rotate",
     .parameters = RN_PARAMETERS({"value", N_("Value"), NULL, &rn_type_number, RN_UNIT_DEGREES_PER_SECOND}),
     .act = set_angular_velocity},
    {"teleport", N_("Teleport"), N_("Puts it at a point of the world, keeping its velocity."), "place warp",
     .parameters = RN_PARAMETERS(RN_PARAMETERS_XY(RN_UNIT_PIXELS)), .act = teleport},
    {"setBodyType", N_("Set Body Type"), N_("Changes what moves it."), NULL, .parameters = RN_PARAMETERS(BODY_TYPE),
     .act = set_body_type},
    RN_MEMBER_SET_ENABLED,
    {"wake", N_("Wake"), N_("Makes it move again if it can."), NULL, .act = wake},
    {"sleep", N_("Sleep"), N_("Stops it where it is until it is disturbed."), NULL, .act = fall_asleep},
    {"getMass", N_("Get Mass"), N_("Its whole mass, whether set or worked out; or 0 unless it is dynamic."), "weight",
     RN_MEMBER_VALUE, .results = RN_PARAMETERS({"mass", N_("Mass"), NULL, &rn_type_number}), .act = get_mass},
    {"isDynamic", N_("Is Dynamic"), N_("Whether it falls and is pushed."), NULL, RN_MEMBER_CONDITION,
     .act = is_dynamic},
    {"isKinematic", N_("Is Kinematic"), N_("Whether it moves without being pushed."), NULL, RN_MEMBER_CONDITION,
     .act = is_kinematic},
    {"isMoving", N_("Is Moving"), N_("Whether it moves a pixel a second or more."), NULL, RN_MEMBER_CONDITION,
     .act = is_moving},
    {"isSleeping", N_("Is Sleeping"), N_("Whether it has come to rest."), NULL, RN_MEMBER_CONDITION,
     .act = is_sleeping},
    {0},
};

const RnDescriptor rn_rigid_body2d_component = {
    .id = "rigidBody2d",
    .label = N_("Rigid Body 2D"),
    .help = N_("Gives an object mass and velocity. It needs a Collider 2D or Shape 2D to collide with."),
    .category = N_("Physics"),
    .icon = "go-bottom-symbolic",
    .fields = fields,
    .members = members,
    .events = rn_collision_events,
    .cautions = RN_CAUTIONS({N_("It has no outline, so it passes through everything. Add a Collider 2D."),
                             .without = RN_CHOICES("collider2d", "shape2d")}),
    .size = sizeof(RigidBody),
    .hooks = &(const RnComponentHooks){.touch = rn_collision_raise,
                                       .plan_body = plan_body,
                                       .explain_silence = rn_collision_explain_silence},
};
