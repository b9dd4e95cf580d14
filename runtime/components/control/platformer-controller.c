#include "runtime/components/control/platformer.h"
#include "runtime/physics/bodies.h"
#include "runtime/world/hash.h"

static void jump(void *holder, RnCall *call) {
    RnPlatformer *self = holder;
    rn_platformer_queue_jump(self, call->args[0].number ?: self->jump_speed);
}

static void is_grounded(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(((RnPlatformer *)self)->footing.grounded);
}

static void is_airborne(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(!((RnPlatformer *)self)->footing.grounded);
}

static void is_falling(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(((RnPlatformer *)self)->is_falling);
}

static void can_jump(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(((RnComponent *)self)->active && rn_platformer_can_jump(self));
}

static void changed(RnComponent *component) {
    RnPlatformer *self = (RnPlatformer *)component;
    if (!component->active) {
        rn_platformer_let_go(self);
        self->footing.floor = RN_NONE;
    }
    rn_dash_changed(component);
}

static void plan_body(RnComponent *component, RnBodyPlan *plan) {
    rn_controller_plan_body(component, plan);
    plan->moves_itself = true;
}

static void draw(const RnComponent *component, RnDisplayList *list, double blend) {
    const RnPlatformer *self = (const RnPlatformer *)component;
    if (self->probes.is_shown)
        rn_foot_probes_draw(&self->probes, component->object, list);
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    const RnPlatformer *self = (const RnPlatformer *)component;
    const gint64 state[] = {self->jumps_used,      self->jump_deadline, self->coyote_end,   self->wall_grace_end,
                            self->steering_return, self->grip_return,   self->can_cut_jump, self->has_dashed,
                            self->is_dropping,     self->wall_side > 0};
    for (size_t i = 0; i < G_N_ELEMENTS(state); i++)
        hash = rn_hash_mix(hash, state[i]);
    hash = rn_hash_point(rn_hash_point(hash, self->launch_direction), self->hands);
    return rn_footing_hash(&self->footing, rn_dash_hash(component, hash));
}

/* The arc */

enum {
    JUMP_SPEED,
    GRAVITY,
    FALL_MULTIPLIER,
    MAX_SPEED,
};

/* Where its feet go in a running jump, from the landing on the left to that on the right. */
static RnVec2 arc_point(const double *values, RnVec2 size, double share) {
    double gravity = fmax(values[GRAVITY], 1), rise = values[JUMP_SPEED] / gravity;
    double fall = rise / sqrt(fmax(values[FALL_MULTIPLIER], 0.01));
    double from_top = 4 * fabs(share - 0.5) - 1, seconds = rise + from_top * (from_top < 0 ? rise : fall);
    return (RnVec2){copysign(values[MAX_SPEED] * seconds, share - 0.5),
                    size.y / 2 - gravity * rise * rise / 2 * (1 - from_top * from_top)};
}

static double speed_to_reach(const double *values, RnVec2 size, RnVec2 top) {
    return sqrt(2 * fmax(values[GRAVITY], 1) * fmax(size.y / 2 - top.y, 0));
}

static const RnGizmoCurve arc = {
    {"jumpSpeed", "gravity", "fallMultiplier", "maxSpeed"}, arc_point, 0.75, speed_to_reach};

/* The descriptor */

#define NUMBER(group, member, id, label, help, ...) \
    { {id, label, help, &rn_type_number, __VA_ARGS__}, group, offsetof(RnPlatformer, member) }
#define SWITCH(group, member, id, label, help, initial) \
    { {id, label, help, &rn_type_bool, .default_number = (initial)}, group, offsetof(RnPlatformer, member) }
#define STATE(member, id, label, help) \
    { {id, label, help, &rn_type_bool}, .offset = offsetof(RnPlatformer, member), .output = true }
#define PROBE(member, id, label, help, ...) NUMBER(N_("Foot Probes"), probes.member, id, label, help, __VA_ARGS__)
#define SPEED(initial) RN_UNIT_PIXELS_PER_SECOND, .maximum = 1e6, .default_number = (initial)
#define RATE(initial) RN_UNIT_PIXELS_PER_SECOND_SQUARED, .maximum = 1e9, .default_number = (initial)
#define LENGTH(initial) RN_UNIT_PIXELS, .maximum = 1000, .default_number = (initial)
#define OFFSET RN_UNIT_PIXELS, .minimum = -1000, .maximum = 1000

static const RnField fields[] = {
    RN_CONTROLLER_FIELDS,
    RN_CONTROLLER_FLIP_FIELD(RnPlatformer),
    {{"jumpKey", N_("Jump"), N_("An input action or a key."), &rn_type_text, .hint = RN_HINT_BINDING,
      .default_text = "jump"},
     N_("Input"),
     offsetof(RnPlatformer, jump_binding)},

    NUMBER(N_("Jumping"), jump_speed, "jumpSpeed", N_("Jump Speed"),
           N_("How fast it leaves the ground. The stage draws the arc."), SPEED(620)),
    NUMBER(N_("Jumping"), max_jumps, "maxJumps", N_("Jumps"),
           N_("How many it has before it lands. 2 is a double jump."), RN_UNIT_NONE, RN_HINT_INTEGER, .maximum = 1000,
           .default_number = 1),
    SWITCH(N_("Jumping"), varies_jump, "variableJumpHeight", N_("Short Hops"),
           N_("Letting go of the key early cuts a jump short."), true),
    NUMBER(N_("Jumping"), shortest_jump, "variableJumpMinPercent", N_("Short Hop Speed"),
           N_("The part of Jump Speed that a cut jump keeps."), RN_UNIT_TIMES, RN_HINT_SLIDER, .maximum = 1,
           .default_number = 0.4),
    NUMBER(N_("Jumping"), coyote_time, "coyoteTime", N_("Coyote Time"),
           N_("How long after leaving a ledge it can still jump."), RN_UNIT_SECONDS, .maximum = 60,
           .default_number = 0.08),
    NUMBER(N_("Jumping"), buffer_time, "jumpBufferTime", N_("Jump Buffer"),
           N_("How long before landing a press still counts."), RN_UNIT_SECONDS, .maximum = 60, .default_number = 0.08),

    NUMBER(N_("In the Air"), gravity, "gravity", N_("Gravity"), N_("Its own, in place of the scene’s."), RATE(1800)),
    NUMBER(N_("In the Air"), fall_multiplier, "fallMultiplier", N_("Fall Multiplier"),
           N_("How much heavier it is on the way down."), RN_UNIT_TIMES, .maximum = 100, .default_number = 1),
    NUMBER(N_("In the Air"), terminal_velocity, "terminalVelocity", N_("Top Falling Speed"), N_("It falls no faster."),
           SPEED(1400)),
    NUMBER(N_("In the Air"), air_acceleration, "airAcceleration", N_("Air Acceleration"),
           N_("How quickly it speeds up and turns in the air."), RATE(700)),
    NUMBER(N_("In the Air"), air_friction, "airFriction", N_("Air Friction"), N_("How quickly it stops in the air."),
           RATE(160)),

    SWITCH(N_("Ground"), uses_stage_floor, "useStageFloor", N_("Stage Is Floor"),
           N_("It lands on the bottom of the stage. Turn this off for pits."), true),
    NUMBER(N_("Ground"), floor_y, "floorY", N_("Floor Y"),
           N_("Another height to land at, if the stage is not the floor. With 0 there is none."), RN_UNIT_PIXELS,
           .minimum = -1e7, .maximum = 1e7),
    RN_FIELD_MAX_SLOPE(RnPlatformer, steepest),
    NUMBER(N_("Ground"), step_height, "stepHeight", N_("Step Height"),
           N_("It walks straight onto a ledge as high as this."), LENGTH(4)),
    SWITCH(N_("Ground"), stops_at_ledges, "stopAtLedges", N_("Stop at Ledges"),
           N_("It does not walk off an edge, and an AI Mover’s patrol turns there."), false),

    SWITCH(N_("Walls and Climbing"), slides_on_walls, "wallSlide", N_("Wall Slide"),
           N_("Pushing against a wall slows its fall."), false),
    NUMBER(N_("Walls and Climbing"), wall_slide_speed, "wallSlideSpeed", N_("Wall Slide Speed"),
           N_("How fast it slides down a wall."), SPEED(120)),
    SWITCH(N_("Walls and Climbing"), jumps_off_walls, "wallJump", N_("Wall Jump"),
           N_("It can jump off a wall that it touches."), false),
    NUMBER(N_("Walls and Climbing"), wall_jump_speed, "wallJumpSpeed", N_("Wall Jump Speed"),
           N_("How fast a wall jump takes it away from the wall."), SPEED(260)),
    NUMBER(N_("Walls and Climbing"), climb_speed, "climbSpeed", N_("Climb Speed"), N_("On ladders and ropes."),
           SPEED(140)),
    RN_DASH_FIELDS,
    RN_FIELD_CONTROLLER_SOUND("jumpSound", N_("Jump Sound"), offsetof(RnPlatformer, jump_sound)),
    RN_FIELD_CONTROLLER_SOUND("landSound", N_("Landing Sound"), offsetof(RnPlatformer, land_sound)),

    SWITCH(N_("Foot Probes"), probes.is_shown, "showFootProbes", N_("Show Foot Probes"),
           N_("Draws the two rays that feel for ledges: green over ground, and red over a drop."), false),
    {{"footProbeMode", N_("Ledge Under"), N_("Which of its feet must be over a drop for it to be at a ledge."),
      &rn_type_text, .choices = RN_CHOICES("leading", "either", "both")},
     N_("Foot Probes"),
     offsetof(RnPlatformer, probes.mode)},
    PROBE(speed, "footProbeSpeed", N_("Leading Speed"), N_("At this speed or less no foot leads, and either will do."),
          SPEED(5)),
    PROBE(spread, "footProbeSpread", N_("Probe Spread"), N_("How far apart they are, as a part of its width."),
          RN_UNIT_TIMES, .maximum = 10, .default_number = 1),
    PROBE(inset, "footProbeInset", N_("Probe Inset"), N_("Moves both towards the middle."), OFFSET),
    PROBE(left_x, "footProbeLeftX", N_("Left Probe X"), N_("Moves the left one to the right."), OFFSET),
    PROBE(right_x, "footProbeRightX", N_("Right Probe X"), N_("Moves the right one to the right."), OFFSET),
    PROBE(y_offset, "footProbeYOffset", N_("Probe Y"), N_("Moves both down."), OFFSET),
    PROBE(lift, "footProbeLift", N_("Probe Lift"), N_("How far above its feet they start."), LENGTH(4)),
    PROBE(depth, "footProbeDepth", N_("Probe Depth"),
          N_("How far below its feet they reach. It walks down a step as deep as this without falling."), LENGTH(6)),

    STATE(footing.grounded, "grounded", N_("Grounded"), N_("Whether it stands on something.")),
    STATE(is_jumping, "jumping", N_("Jumping"), N_("Whether it is rising from a jump.")),
    STATE(is_falling, "falling", N_("Falling"), N_("Whether it is on its way down through the air.")),
    STATE(is_wall_sliding, "wallSliding", N_("Wall Sliding"), N_("Whether a wall is slowing its fall.")),
    STATE(is_climbing, "climbing", N_("Climbing"), N_("Whether it is on a ladder.")),
    STATE(is_on_rope, "isOnRope", N_("On Rope"), N_("Whether it hangs on a rope.")),
    STATE(is_at_ledge, "atLedge", N_("At Ledge"), N_("Whether it stands at the edge of a drop.")),
    RN_FOOTING_FIELDS(RnPlatformer, footing),
    {{0}},
};

static const RnMember members[] = {
    {"jump", N_("Jump"), N_("Jumps now, or as soon as it can within the Jump Buffer."), "hop leap",
     .parameters = RN_PARAMETERS({"strength", N_("Speed"), N_("0 uses the Jump Speed."), &rn_type_number, SPEED(0)}),
     .act = jump},
    RN_DASH_MEMBER,
    RN_CONTROLLER_MEMBERS,
    {"isGrounded", N_("Is Grounded"), N_("Whether it stands on something."), "floor", RN_MEMBER_CONDITION,
     .act = is_grounded},
    {"isAirborne", N_("Is Airborne"), N_("Whether it stands on nothing."), NULL, RN_MEMBER_CONDITION,
     .act = is_airborne},
    {"isFalling", N_("Is Falling"), N_("Whether it is on its way down through the air."), NULL, RN_MEMBER_CONDITION,
     .act = is_falling},
    {"canJump", N_("Can Jump"), N_("Whether a jump would happen now."), NULL, RN_MEMBER_CONDITION, .act = can_jump},
    {0},
};

static const RnParameter flight[] = {RN_PARAMETERS_MOTION, {0}};

static const RnEvent events[] = {
    RN_CONTROLLER_EVENTS,
    RN_DASH_EVENT,
    [RN_PLATFORMER_JUMPED] = {"jumped", N_("Jumped"), N_("It has jumped from the ground, a wall or the air."), NULL,
                              RN_PARAMETERS(RN_PARAMETERS_MOTION, {"jumpsUsed", N_("Jumps Used"), NULL, &rn_type_number,
                                                                   .hint = RN_HINT_INTEGER})},
    [RN_PLATFORMER_LANDED] = {"landed", N_("Landed"), N_("It has come down, at this velocity."), NULL, flight},
    [RN_PLATFORMER_LEFT_GROUND] = {"leftGround", N_("Left Ground"), N_("It no longer stands on anything."), NULL,
                                   flight},
    {0},
};

const RnDescriptor rn_platformer_controller_component = {
    .id = "platformerController",
    .label = N_("Platformer Controller"),
    .help = N_("Runs, jumps, climbs and falls, seen from the side."),
    .category = N_("Control"),
    .icon = "input-gaming-symbolic",
    .fields = fields,
    .members = members,
    .events = events,
    .gizmos = RN_GIZMOS({"jumpSpeed", NULL, RN_GIZMO_CURVE, RN_SPACE_UPRIGHT, .curve = &arc}),
    .cautions = RN_CAUTIONS(
        {N_("It falls through platforms until Collide With World is on."), "{\"collideWithWorld\": false}"}),
    .size = sizeof(RnPlatformer),
    .hooks = &(const RnComponentHooks){.attach = rn_controller_attach,
                                       .changed = changed,
                                       .tick = rn_platformer_tick,
                                       .cancel = rn_controller_cancel,
                                       .launch = rn_platformer_launch,
                                       .plan_body = plan_body,
                                       .draw = draw,
                                       .hash = hash_state,
                                       .is_character = true},
};
