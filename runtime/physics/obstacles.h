/* What liquid and soft bodies run into: a copy of the rigid bodies in some part of the world, as convex pieces. A set
 * holds until the simulation next steps or a body changes, so gather it, use it and hand back in one hook of a tie. */
#pragma once

#include "runtime/geometry/vectors.h"
#include "runtime/physics/bodies.h"
#include "runtime/physics/simulation-obstacles.h"

enum {
    RN_MAX_OBSTACLE_PIECES = 16384 /* Any more are left out. */
};

/* All zero is empty. Bodies are in the order of their making, and the pieces of each are together. */
typedef struct {
    RnObstaclePiece *pieces;
    RnObstacleBody *bodies;
    unsigned piece_count, body_count, capacity;
} RnObstacleSet;

/* Replaces the set with the pieces of enabled bodies, tile maps included, whose boxes meet the bounds. Sensors are
 * among them. It keeps its memory. Tiles are built wherever the bounds reach, so keep those tight. */
void rn_obstacle_set_gather(RnObstacleSet *set, RnWorld *world, RnBounds bounds);
/* The same for several boxes, which may overlap. */
void rn_obstacle_set_gather_many(RnObstacleSet *set, RnWorld *world, const RnBounds *boxes, unsigned count);
/* Gives each body its `impulse` and `angular_impulse`, and zeroes those. A sleeper is left asleep by a change of less
 * than `waking_speed`, in px/s. */
void rn_obstacle_set_hand_back(RnObstacleSet *set, double waking_speed);
void rn_obstacle_set_clear(RnObstacleSet *set);

/* How far a point is outside a piece, negative within, and the unit way out. An edge has no inside: the way out is to
 * the side that the point is on. */
double rn_obstacle_piece_distance(const RnObstaclePiece *piece, RnVec2 point, RnVec2 *normal);

static inline RnVec2 rn_obstacle_body_velocity_at(const RnObstacleBody *body, RnVec2 point) {
    RnVec2 arm = rn_vec2_subtract(point, body->center);
    return (RnVec2){body->velocity.x - body->spin * arm.y, body->velocity.y + body->spin * arm.x};
}

/* The speed along a unit normal that a point of the body gains from a unit impulse there. */
static inline double rn_obstacle_body_yield(const RnObstacleBody *body, RnVec2 point, RnVec2 normal) {
    double lever = rn_vec2_cross(rn_vec2_subtract(point, body->center), normal);
    return body->inverse_mass.x * normal.x * normal.x + body->inverse_mass.y * normal.y * normal.y +
           body->inverse_inertia * lever * lever;
}

/* Changes the copy's motion at once, and notes the impulse for handing back. */
static inline void rn_obstacle_body_push(RnObstacleBody *body, RnVec2 point, RnVec2 impulse) {
    double twist = rn_vec2_cross(rn_vec2_subtract(point, body->center), impulse);
    body->impulse = rn_vec2_add(body->impulse, impulse);
    body->angular_impulse += twist;
    body->velocity.x += impulse.x * body->inverse_mass.x;
    body->velocity.y += impulse.y * body->inverse_mass.y;
    body->spin += twist * body->inverse_inertia;
}
