#include "runtime/components/control/platformer.h"

#include "runtime/components/control/flourishes.h"

#include "runtime/world/state.h"

/* Further than a one-way platform reaches up to catch it. */
#define DROP_DEPTH 8.0

enum {
    /* After a wall jump the player is usually still holding the way to the wall. */
    WALL_JUMP_TICKS = 9
};

static gint64 now_of(const RnPlatformer *self) {
    return rn_component_now(&self->core.base);
}

static bool is_holding_on(const RnPlatformer *self) {
    return self->is_climbing || self->is_on_rope;
}

static void refresh_moves(RnPlatformer *self) {
    self->jumps_used = 0;
    self->has_dashed = false;
}

/* Jumping */

static bool has_ground_jump(const RnPlatformer *self) {
    return self->max_jumps > 0 && (self->footing.grounded || is_holding_on(self) || now_of(self) < self->coyote_end);
}

static bool has_wall_jump(const RnPlatformer *self) {
    return self->jumps_off_walls && now_of(self) < self->wall_grace_end;
}

/* Walking off a ledge uses up the first jump. */
static bool has_air_jump(const RnPlatformer *self) {
    return MAX(self->jumps_used, 1) < self->max_jumps;
}

bool rn_platformer_can_jump(const RnPlatformer *platformer) {
    return has_ground_jump(platformer) || has_wall_jump(platformer) || has_air_jump(platformer);
}

void rn_platformer_queue_jump(RnPlatformer *platformer, double speed) {
    platformer->jump_deadline = now_of(platformer) + rn_ticks_from_seconds(platformer->buffer_time) + 1;
    /* A graph may ask after the controller's turn in this tick. */
    platformer->jump_deadline += speed > 0;
    platformer->asked_speed = speed;
}

static void jump(RnPlatformer *self) {
    RnVec2 *velocity = &self->core.velocity;
    if (has_ground_jump(self)) {
        self->jumps_used = 1;
        velocity->x += self->footing.floor_velocity.x;
    } else if (has_wall_jump(self)) {
        refresh_moves(self);
        self->jumps_used = 1;
        self->steering_return = now_of(self) + WALL_JUMP_TICKS;
        velocity->x = self->wall_side * self->wall_jump_speed;
    } else {
        self->jumps_used = MAX(self->jumps_used, 1) + 1;
    }
    /* A rope that swings upwards adds to it. */
    velocity->y = (self->is_on_rope ? fmin(velocity->y, 0) : 0) - (self->asked_speed ?: self->jump_speed);
    rn_platformer_let_go(self);
    self->is_jumping = true;
    self->can_cut_jump = self->asked_speed == 0;
    self->dasher.is_dashing = false;
    self->jump_deadline = self->coyote_end = self->wall_grace_end = 0;
    rn_controller_emit_motion(&self->core, RN_PLATFORMER_JUMPED, *velocity, self->jumps_used);
    rn_controller_flourish(&self->dasher, self->jump_sound);
}

static void drop(RnPlatformer *self, const RnSweeper *sweeper) {
    rn_platformer_let_go(self);
    self->is_dropping = self->footing.is_on_one_way;
    self->drop_depth = sweeper->position.y + DROP_DEPTH;
    self->jump_deadline = self->coyote_end = 0;
}

static void work_jump(RnPlatformer *self, const RnSweeper *sweeper, RnVec2 way) {
    RnButton key = rn_controller_read(&self->core, self->jump_binding);
    if (rn_edge_is_news(&self->core.base, key.pressed))
        rn_platformer_queue_jump(self, 0);
    if (now_of(self) < self->jump_deadline) {
        if (way.y > 0.5 && (self->footing.is_on_one_way || self->is_on_rope))
            drop(self, sweeper);
        else if (rn_platformer_can_jump(self))
            jump(self);
    }
    if (self->can_cut_jump && !key.down) {
        self->can_cut_jump = false;
        if (self->varies_jump)
            self->core.velocity.y = fmax(self->core.velocity.y, -self->jump_speed * self->shortest_jump);
    }
}

void rn_platformer_launch(RnComponent *component, RnVec2 direction, double speed) {
    RnPlatformer *self = (RnPlatformer *)component;
    self->launch_direction = direction;
    self->launch_speed = speed;
}

/* It waits for the start of a tick, since a spring that it lands on calls in the middle of the landing. */
static void take_launch(RnPlatformer *self) {
    if (rn_vec2_is_zero(self->launch_direction))
        return;
    rn_controller_launch(&self->core.base, self->launch_direction, self->launch_speed);
    rn_platformer_let_go(self);
    refresh_moves(self);
    self->footing.grounded &= self->core.velocity.y >= 0;
    self->dasher.is_dashing = self->can_cut_jump = false;
    self->coyote_end = 0;
    self->launch_direction = (RnVec2){0};
}

/* Running and falling */

static void run(RnPlatformer *self, RnWish wish) {
    bool is_grounded = self->footing.grounded && self->core.velocity.y >= 0;
    RnVec2 across = {self->core.velocity.x, 0};
    if (now_of(self) >= self->steering_return)
        self->core.velocity.x = rn_velocity_approach(across, wish, self->core.max_speed,
                                                     is_grounded ? self->core.acceleration : self->air_acceleration,
                                                     is_grounded ? self->core.friction : self->air_friction)
                                    .x;
}

/* Gives how far down it goes. Going by the mean speed makes a jump exactly as high as its arc on the stage. */
static double fall(RnPlatformer *self, RnWish wish) {
    double before = self->core.velocity.y, gravity = self->gravity * (before >= 0 ? self->fall_multiplier : 1);
    self->is_wall_sliding = self->slides_on_walls && !self->footing.grounded && before >= 0 &&
                            wish.direction.x * self->footing.wall_normal.x < -0.1;
    double most =
        self->is_wall_sliding ? fmin(self->wall_slide_speed, self->terminal_velocity) : self->terminal_velocity;
    self->core.velocity.y = fmin(before + gravity * RN_STEP_SECONDS, most);
    return (fmin(before, most) + self->core.velocity.y) / 2 * RN_STEP_SECONDS;
}

static bool dash(RnPlatformer *self, RnWish wish) {
    RnVec2 way = {wish.direction.x ?: rn_controller_facing_direction(&self->core).x < 0 ? -1 : 1, 0};
    bool was_dashing = self->dasher.is_dashing;
    bool is_dashing = rn_dash_tick(&self->dasher, way, !self->has_dashed);
    if (is_dashing && !was_dashing)
        rn_platformer_let_go(self);
    self->has_dashed |= is_dashing;
    return is_dashing;
}

/* Returns whether it has stopped at a ledge. */
static bool mind_ledge(RnPlatformer *self, const RnSweeper *sweeper) {
    double across = self->core.velocity.x;
    bool is_over_drop = rn_foot_probes_feel(&self->probes, sweeper, across, self->footing.floor_normal);
    self->is_at_ledge = is_over_drop && self->footing.grounded;
    bool stops = self->stops_at_ledges && self->is_at_ledge && self->core.velocity.y >= 0 && across != 0 &&
                 !self->probes.finds[across > 0];
    if (stops)
        self->core.velocity.x = 0;
    return stops;
}

static void walk(RnPlatformer *self, RnSweeper *sweeper, const RnGait *gait, RnWish wish, bool is_dashing) {
    if (!is_dashing)
        run(self, wish);
    bool is_at_end = mind_ledge(self, sweeper);
    RnVec2 by = {self->core.velocity.x * RN_STEP_SECONDS, is_dashing ? 0 : fall(self, wish)};
    double from = sweeper->position.x;
    self->is_dropping &= sweeper->position.y < self->drop_depth && by.y >= 0;
    sweeper->filter.passes_one_way = self->is_dropping;
    rn_character_walk(sweeper, gait, by, &self->core.velocity, &self->footing);
    self->is_dropping &= !self->footing.grounded;
    self->core.is_blocked = is_at_end || (sweeper->position.x - from) * by.x < by.x * by.x / 4;
}

/* Telling */

static void note_wall(RnPlatformer *self, const RnSweeper *sweeper) {
    RnBump bump;
    for (int side = -1; side <= 1 && self->jumps_off_walls && !self->footing.grounded; side += 2) {
        if (rn_sweeper_would_bump(sweeper, (RnVec2){side, 0}, &bump) && fabs(bump.normal.y) < 0.3) {
            self->wall_side = -side;
            self->wall_grace_end = now_of(self) + rn_ticks_from_seconds(self->coyote_time) + 2;
        }
    }
}

/* A slower landing, such as settling at the start of a scene, makes no sound or dust. */
#define LEAST_THUD 100.0

/* `impact` is the velocity before the ground took it. */
static void note_ground(RnPlatformer *self, bool was_grounded, RnVec2 impact) {
    bool is_grounded = self->footing.grounded;
    if (is_grounded || is_holding_on(self))
        refresh_moves(self);
    if (is_grounded)
        self->coyote_end = now_of(self) + rn_ticks_from_seconds(self->coyote_time) + 2;
    self->is_jumping &= self->core.velocity.y < 0;
    self->can_cut_jump &= self->is_jumping;
    self->is_falling = !is_grounded && !is_holding_on(self) && self->core.velocity.y > 0;
    self->is_wall_sliding &= self->is_falling;
    if (is_grounded != was_grounded)
        rn_controller_emit_motion(&self->core, is_grounded ? RN_PLATFORMER_LANDED : RN_PLATFORMER_LEFT_GROUND,
                                  is_grounded ? impact : self->core.velocity, 0);
    if (is_grounded && !was_grounded && impact.y >= LEAST_THUD)
        rn_controller_flourish(&self->dasher, self->land_sound);
}

void rn_platformer_tick(RnComponent *component) {
    RnPlatformer *self = (RnPlatformer *)component;
    RnController *core = &self->core;
    RnVec2 way = rn_controller_peek_way(core);
    RnWish wish = rn_controller_take_level_wish(core);
    RnGait gait = {self->steepest, self->step_height, self->probes.depth, rn_controller_push_speed(core)};
    bool was_grounded = self->footing.grounded;

    RnSweeper sweeper;
    rn_sweeper_begin(&sweeper, component->object, core->collides);
    sweeper.floor_y = self->uses_stage_floor ? rn_world_stage_size(component->object->world).y : self->floor_y ?: INFINITY;
    sweeper.filter.passes_one_way = self->is_dropping || is_holding_on(self);
    rn_character_ride(&sweeper, &self->footing, core->velocity);
    take_launch(self);
    work_jump(self, &sweeper, way);
    bool is_dashing = dash(self, wish);
    RnVec2 impact = core->velocity;
    if (is_dashing || !rn_platformer_climb(self, &sweeper, &gait, (RnVec2){wish.direction.x, way.y}))
        walk(self, &sweeper, &gait, wish, is_dashing);
    note_wall(self, &sweeper);
    rn_controller_finish_move(core, &sweeper);

    note_ground(self, was_grounded, impact);
    if (core->trip.running)
        core->target.y = sweeper.position.y;
    rn_controller_announce(core, wish);
    if (self->flips_sprite)
        rn_controller_flip_sprite(core, wish);
}
