/* How a character gets about among the solids, and what it does to those that it meets. */
#pragma once

#include "runtime/movement/sweeper.h"
#include "runtime/physics/bodies.h"

/* What it touched in its last move. A normal is zero for what it did not. */
typedef struct {
    RnVec2 floor_normal, wall_normal;
    bool grounded, is_on_ceiling, is_on_one_way;
    RnHandle floor;
    RnVec2 foothold, foothold_in_world; /* The first is in the floor's own space. */
    RnVec2 floor_velocity;
} RnFooting;

typedef struct {
    double steepest;    /* The slope in degrees that is still a floor. */
    double step_height; /* Of a ledge that it walks straight onto. */
    double snap_depth;  /* Of a drop that it follows without leaving the ground. */
    double push_speed;  /* Its top speed, or 0 if it pushes nothing. */
} RnGait;

/* Seen from above: goes `by`, and along whatever is in the way, which slows `velocity` to match. `footing` may be NULL.
 */
void rn_character_slide(RnSweeper *sweeper, const RnGait *gait, RnVec2 by, RnVec2 *velocity, RnFooting *footing);

/* Seen from the side, in two steps. The first goes where its floor has gone, and out of what has moved into it. The
 * second goes `by`, following slopes without losing speed or sliding down them. */
void rn_character_ride(RnSweeper *sweeper, RnFooting *footing, RnVec2 velocity);
void rn_character_walk(RnSweeper *sweeper, const RnGait *gait, RnVec2 by, RnVec2 *velocity, RnFooting *footing);

/* Replaces the part of a velocity that is along a direction. */
static inline RnVec2 rn_velocity_launch(RnVec2 velocity, RnVec2 direction, double speed) {
    return rn_vec2_add(velocity, rn_vec2_scale(direction, speed - rn_vec2_dot(velocity, direction)));
}

guint64 rn_footing_hash(const RnFooting *footing, guint64 hash);

// clang-format off
#define RN_FIELD_MAX_SLOPE(type, member) \
    {{"maxSlope", N_("Steepest Floor"), N_("A steeper slope is a wall, which it slides down."), &rn_type_number, \
      RN_UNIT_DEGREES, .maximum = 80, .default_number = 50}, N_("Ground"), offsetof(type, member)}

#define RN_FOOTING_FIELDS(type, footing) \
    {{"floorNormal", N_("Floor Normal"), N_("The way that its floor faces, or zero in the air."), &rn_type_vec2}, \
     .offset = offsetof(type, footing) + offsetof(RnFooting, floor_normal), .output = true}, \
    {{"wallNormal", N_("Wall Normal"), N_("The way that the wall it is against faces, or zero."), &rn_type_vec2}, \
     .offset = offsetof(type, footing) + offsetof(RnFooting, wall_normal), .output = true}
// clang-format on
