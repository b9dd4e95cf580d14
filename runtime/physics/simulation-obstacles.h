/* The simulation's bodies and fixtures as plain data, for solvers of our own. Everything is in the world, in pixels and
 * seconds, and turns are in radians, clockwise. */
#pragma once

#include "runtime/physics/simulation.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    RN_MAX_PIECE_POINTS = 8
};

typedef struct {
    RnSimBody *sim;
    void *owner;
    long serial;
    struct RnObject *object; /* A ragdoll's limbs are several bodies of one object. */
    RnBodyType type;
    RnLayerFilter layers;
    bool awake;
    RnVec2 center, velocity; /* Of its mass. */
    double spin;
    /* Along x and along y. They are 0 where it is locked, and for any body that is not dynamic. */
    RnVec2 inverse_mass;
    double inverse_inertia;
    double area, gravity_scale;
    /* What is yet to be handed to it, about its centre. */
    RnVec2 impulse;
    double angular_impulse;
} RnObstacleBody;

/* All that is within `radius` of a point (a circle), of two (an edge), or of a convex polygon. */
typedef struct {
    unsigned body; /* Its index among the bodies. */
    unsigned count;
    RnVec2 points[RN_MAX_PIECE_POINTS];
    /* Outwards, of the side that starts at each point. An edge is part of a tile map's border, with the solid behind
     * its first normal. */
    RnVec2 normals[RN_MAX_PIECE_POINTS];
    double radius;
    RnVec2 low, high; /* Its box. */
    bool sensor;
    bool one_way;    /* It stops only what comes down on it from above. */
    bool is_filling; /* It is the inside of solid tiles, 1.5 px within their edges. */
    double friction, restitution;
} RnObstaclePiece;

/* Returns whether to go on. It must not call the simulation. */
typedef bool (*RnObstacleVisitor)(void *context, const RnObstaclePiece *piece, const RnObstacleBody *body);
void rn_simulation_visit_obstacles(RnSimulation *simulation, RnVec2 low, RnVec2 high, RnObstacleVisitor visit,
                                   void *context);
/* Adds to a dynamic body's motion, without putting off its sleep. A sleeper is woken only by a change of more than
 * `waking_speed`, and takes no notice of less. */
void rn_sim_body_nudge(RnSimBody *body, RnVec2 impulse, double angular_impulse, double waking_speed);

#ifdef __cplusplus
}
#endif
