/* Character Mover: a graph owns the velocity, and this does the colliding. */
#include "runtime/components/control/character.h"
#include "runtime/components/physics/collisions.h"
#include "runtime/world/state.h"

enum {
    MOVE_COST = 400
};

typedef struct {
    RnComponent base;
    RnVec2 velocity, last_motion;
    double gravity_scale, steepest;
    RnFooting footing;
    /* A spring that it meets in the middle of a move must not be undone by the end of it. */
    bool is_moving;
    RnVec2 launch_direction;
    double launch_speed;
} CharacterMover;

static RnValue get_gravity(void *holder) {
    const CharacterMover *self = holder;
    return RN_VEC2(rn_vec2_scale(self->base.object->world->scene.gravity, self->gravity_scale));
}

static void launch(RnComponent *component, RnVec2 direction, double speed) {
    CharacterMover *self = (CharacterMover *)component;
    self->launch_direction = direction;
    self->launch_speed = speed;
    if (!self->is_moving)
        self->velocity = rn_velocity_launch(self->velocity, direction, speed);
}

/* A way that has overflowed would leave its position not a number. */
static RnVec2 within_reach(RnVec2 way) {
    const double longest = 1e12;
    return (RnVec2){rn_physics_clamp(way.x, longest), rn_physics_clamp(way.y, longest)};
}

static void move(CharacterMover *self, double seconds) {
    RnSweeper sweeper;
    RnGait gait = {self->steepest, .snap_depth = 2, .push_speed = rn_vec2_length(self->velocity)};
    RnVec2 by = within_reach(rn_vec2_scale(self->velocity, seconds));
    rn_world_solids(self->base.object->world, true);
    rn_sweeper_begin(&sweeper, self->base.object, true);
    rn_character_ride(&sweeper, &self->footing, self->velocity);
    if (get_gravity(self).vec2.y > 0)
        rn_character_walk(&sweeper, &gait, by, &self->velocity, &self->footing);
    else
        rn_character_slide(&sweeper, &gait, by, &self->velocity, &self->footing);
    rn_sweeper_finish(&sweeper);
    self->last_motion = within_reach(rn_vec2_subtract(sweeper.position, sweeper.start));
}

static bool is_on_wall(const CharacterMover *self) {
    return !rn_vec2_is_zero(self->footing.wall_normal);
}

static void move_and_slide(void *holder, RnCall *call) {
    CharacterMover *self = holder;
    call->results[0] = RN_BOOL(false);
    if (!self->base.active)
        return;
    rn_heap_charge(call->heap, MOVE_COST);
    self->launch_direction = (RnVec2){0};
    self->is_moving = true;
    move(self, call->args[0].number > 0 ? call->args[0].number : RN_STEP_SECONDS);
    self->is_moving = false;
    launch(&self->base, self->launch_direction, self->launch_speed);
    call->results[0] = RN_BOOL(self->footing.grounded || self->footing.is_on_ceiling || is_on_wall(self));
}

static void set_velocity(void *self, RnCall *call) {
    ((CharacterMover *)self)->velocity = (RnVec2){call->args[0].number, call->args[1].number};
}

static void test_floor(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(((CharacterMover *)self)->footing.grounded);
}

static void test_wall(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(is_on_wall(self));
}

static void test_ceiling(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(((CharacterMover *)self)->footing.is_on_ceiling);
}

static void plan_body(RnComponent *component, RnBodyPlan *plan) {
    plan->surface.collides |= !plan->outliner;
    plan->moves_itself = true;
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    return rn_footing_hash(&((const CharacterMover *)component)->footing, hash);
}

#define VELOCITY(id, label)                                                                            \
    {                                                                                                  \
        id, label, N_("What Move and Slide moves it by."), &rn_type_number, RN_UNIT_PIXELS_PER_SECOND, \
            .minimum = -1e6, .maximum = 1e6                                                            \
    }

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {VELOCITY("vx", N_("Velocity X")), .offset = offsetof(CharacterMover, velocity.x)},
    {VELOCITY("vy", N_("Velocity Y")), .offset = offsetof(CharacterMover, velocity.y)},
    {{"gravityScale", N_("Gravity Scale"),
      N_("Scales its Gravity. With 0 it slides along everything alike, as suits a view from above."), &rn_type_number,
      RN_UNIT_TIMES, .minimum = -1000, .maximum = 1000, .default_number = 1},
     .offset = offsetof(CharacterMover, gravity_scale)},
    RN_FIELD_MAX_SLOPE(CharacterMover, steepest),
    {{"gravity", N_("Gravity"), N_("The scene’s gravity, scaled. Add it to the velocity to make it fall."),
      &rn_type_vec2, RN_UNIT_PIXELS_PER_SECOND_SQUARED},
     .output = true,
     .get = get_gravity},
    RN_FOOTING_FIELDS(CharacterMover, footing),
    {{"lastMotion", N_("Last Motion"), N_("How far its last move went."), &rn_type_vec2, RN_UNIT_PIXELS},
     .offset = offsetof(CharacterMover, last_motion),
     .output = true},
    {{0}},
};

static const RnMember members[] = {
    {"moveAndSlide", N_("Move and Slide"), N_("Moves it by its velocity, along whatever is in the way."), "walk step",
     .parameters = RN_PARAMETERS(
         {"seconds", N_("Seconds"), N_("0 is one tick."), &rn_type_number, RN_UNIT_SECONDS, .maximum = 10}),
     .results = RN_PARAMETERS({"collided", N_("Collided"), NULL, &rn_type_bool}), .act = move_and_slide},
    {"setVelocity", N_("Set Velocity"), N_("Sets what Move and Slide moves it by."),
     .parameters = RN_PARAMETERS(VELOCITY("x", N_("X")), VELOCITY("y", N_("Y"))), .act = set_velocity},
    {"isOnFloor", N_("Is on Floor"), N_("Whether its last move ended on a floor."), "grounded", RN_MEMBER_CONDITION,
     .act = test_floor},
    {"isOnWall", N_("Is on Wall"), N_("Whether its last move met a wall."), NULL, RN_MEMBER_CONDITION,
     .act = test_wall},
    {"isOnCeiling", N_("Is on Ceiling"), N_("Whether its last move met a ceiling."), NULL, RN_MEMBER_CONDITION,
     .act = test_ceiling},
    {0},
};

const RnDescriptor rn_character_mover_component = {
    .id = "characterMover",
    .label = N_("Character Mover"),
    .help = N_("For movement of your own design: a graph sets the velocity, and Move and Slide does the colliding."),
    .category = N_("Control"),
    .icon = "input-gaming-symbolic",
    .fields = fields,
    .members = members,
    .events = rn_collision_events,
    .size = sizeof(CharacterMover),
    .hooks = &(const RnComponentHooks){.touch = rn_collision_raise,
                                       .launch = launch,
                                       .plan_body = plan_body,
                                       .hash = hash_state,
                                       .explain_silence = rn_collision_explain_silence,
                                       .is_character = true},
};
