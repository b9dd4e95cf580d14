/* Hanging on ropes, for character controllers. A grip is a weight on the rope, which the simulation swings; its climber
 * follows it. */
#pragma once

#include "runtime/geometry/vectors.h"
#include "runtime/world/component.h"

extern const RnDescriptor rn_rope_component;

/* It is good until the next step of the physics, or until it is released. */
typedef struct {
    struct RnRope *rope;
    struct RnRopeKnot *knot;
} RnGrip;

typedef struct {
    RnVec2 position, velocity; /* In the world. */
    double distance;           /* From the rope's start. */
    RnObject *rope;
} RnGripState;

/* Takes hold of a climbable rope that passes through `hands`, as near their middle as it can. Returns false if there is
 * none, or if the climber has hold of one already. */
bool rn_rope_grab(RnObject *climber, RnBounds hands, RnVec2 velocity, double mass);
/* Returns false if the climber holds no rope: perhaps that has gone, or nothing holds it up any more. */
bool rn_rope_find_grip(const RnObject *climber, RnGrip *grip);

RnGripState rn_grip_state(RnGrip grip);
/* Moves it so many px along the rope: upwards, or below 0 downwards. It stops short of what the rope is tied to.
 * Returns false if it has slid off a loose end, and so has been released. */
bool rn_grip_climb(RnGrip grip, double distance);
/* Adds to its velocity. */
void rn_grip_swing(RnGrip grip, RnVec2 change);
/* For when a wall has kept the climber from following it. */
void rn_grip_place(RnGrip grip, RnVec2 position, RnVec2 velocity);
void rn_grip_release(RnGrip grip);
