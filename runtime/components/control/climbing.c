#include "runtime/components/control/platformer.h"
#include "runtime/components/level/ladder.h"
#include "runtime/components/physics/rope.h"

/* How far a stick has to be pushed up or down to take hold. */
#define LEAST_PUSH 0.5
/* In px/s². Held, it leans a rope by about 20° under the usual gravity; in time with the swing it goes much further. */
#define SWING 360.0
/* Further than this from its grip, it has been put somewhere else. */
#define LONGEST_REACH 48.0

enum {
    /* Long enough for a jump to get clear while up is still held. */
    GRIP_TICKS = 18
};

void rn_platformer_let_go(RnPlatformer *platformer) {
    RnGrip grip;
    if (platformer->is_on_rope && rn_rope_find_grip(platformer->core.base.object, &grip))
        rn_grip_release(grip);
    if (platformer->is_climbing || platformer->is_on_rope)
        platformer->grip_return = rn_component_now(&platformer->core.base) + GRIP_TICKS;
    platformer->is_climbing = platformer->is_on_rope = false;
}

/* Ladders */

static bool takes_ladder(const RnPlatformer *self, double feet, double top, RnVec2 way) {
    if (way.y > LEAST_PUSH)
        return !self->footing.grounded || self->footing.is_on_one_way;
    return way.y < -LEAST_PUSH && feet > top + 1;
}

static bool climb_ladder(RnPlatformer *self, RnSweeper *sweeper, const RnGait *gait, RnVec2 way) {
    RnBounds bounds = rn_sweeper_bounds(sweeper);
    double feet = bounds.high.y, top;
    /* It can be reached from the platform at its top. */
    bounds.high.y += 2;
    self->is_climbing = rn_ladders_find(sweeper->object->world, bounds, &top) &&
                        (self->is_climbing || takes_ladder(self, feet, top, way));
    if (!self->is_climbing)
        return false;
    self->core.velocity = rn_vec2_scale(way, self->climb_speed);
    RnVec2 by = rn_vec2_scale(self->core.velocity, RN_STEP_SECONDS);
    bool is_at_top = way.y <= 0 && feet + by.y <= top;
    if (is_at_top) {
        by.y = top - 0.5 - feet;
        self->core.velocity.y = 0;
    }
    self->footing.grounded = false;
    sweeper->filter.passes_one_way = true;
    rn_character_walk(sweeper, gait, by, &self->core.velocity, &self->footing);
    sweeper->filter.passes_one_way = false;
    if (is_at_top && rn_sweeper_would_bump(sweeper, (RnVec2){0, 2}, &(RnBump){0}))
        rn_character_walk(sweeper, gait, (RnVec2){0, 2}, &self->core.velocity, &self->footing);
    self->is_climbing = !self->footing.grounded;
    return true;
}

/* Ropes */

static bool take_rope(RnPlatformer *self, const RnSweeper *sweeper) {
    RnBounds reach = rn_sweeper_bounds(sweeper);
    RnVec2 size = rn_vec2_subtract(reach.high, reach.low);
    reach.high.y -= size.y / 2;
    RnGrip grip;
    self->is_on_rope = rn_rope_grab(sweeper->object, reach, self->core.velocity, size.x * size.y) &&
                       rn_rope_find_grip(sweeper->object, &grip);
    if (self->is_on_rope)
        self->hands = rn_vec2_subtract(rn_grip_state(grip).position, sweeper->position);
    return self->is_on_rope;
}

static void follow_grip(RnPlatformer *self, RnSweeper *sweeper, const RnGait *gait, RnGrip grip) {
    RnBounds hull = sweeper->hull.bounds;
    RnVec2 chest = {(hull.low.x + hull.high.x) / 2, (3 * hull.low.y + hull.high.y) / 4};
    /* It takes hold wherever the rope crosses it, and then pulls itself into line. */
    self->hands = rn_vec2_mix(self->hands, chest, 0.2);
    RnGripState state = rn_grip_state(grip);
    /* The rope has yet to make this tick's move. */
    RnVec2 ahead = rn_vec2_add(state.position, rn_vec2_scale(state.velocity, RN_STEP_SECONDS));
    RnVec2 goal = rn_vec2_subtract(ahead, self->hands);
    self->core.velocity = state.velocity;
    self->footing.grounded = false;
    sweeper->filter.passes_one_way = true;
    rn_character_walk(sweeper, gait, rn_vec2_subtract(goal, sweeper->position), &self->core.velocity, &self->footing);
    sweeper->filter.passes_one_way = false;
    if (rn_vec2_distance(sweeper->position, goal) > 0.5)
        rn_grip_place(grip, rn_vec2_add(sweeper->position, self->hands), self->core.velocity);
}

static bool is_in_reach(const RnPlatformer *self, const RnSweeper *sweeper, RnGrip grip) {
    return rn_vec2_distance(rn_grip_state(grip).position, rn_vec2_add(sweeper->position, self->hands)) < LONGEST_REACH;
}

static bool climb_rope(RnPlatformer *self, RnSweeper *sweeper, const RnGait *gait, RnVec2 way) {
    RnGrip grip;
    if (!rn_rope_find_grip(sweeper->object, &grip) || !is_in_reach(self, sweeper, grip) ||
        !rn_grip_climb(grip, -way.y * self->climb_speed * RN_STEP_SECONDS)) {
        rn_platformer_let_go(self);
        return false;
    }
    rn_grip_swing(grip, (RnVec2){way.x * SWING * RN_STEP_SECONDS, 0});
    follow_grip(self, sweeper, gait, grip);
    if (self->footing.grounded && way.y >= 0)
        rn_platformer_let_go(self);
    return true;
}

bool rn_platformer_climb(RnPlatformer *platformer, RnSweeper *sweeper, const RnGait *gait, RnVec2 way) {
    bool reaches = fabs(way.y) > LEAST_PUSH && rn_component_now(&platformer->core.base) >= platformer->grip_return;
    if (platformer->is_on_rope)
        return climb_rope(platformer, sweeper, gait, way);
    if ((reaches || platformer->is_climbing) && climb_ladder(platformer, sweeper, gait, way))
        return true;
    return reaches && way.y < 0 && take_rope(platformer, sweeper) && climb_rope(platformer, sweeper, gait, way);
}
