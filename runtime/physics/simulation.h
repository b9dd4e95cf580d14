/* The rigid-body simulation: all that the runtime sees of Box2D.
 *
 * Units are the game's: pixels, degrees clockwise, seconds, and a mass of 1 for each px² at density 1. Any number is
 * safe to pass, even one that is not finite: it is brought into the range that the solver can take. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#include "vm/value.h"

enum {
    RN_MAX_OUTLINE_POINTS = 64
};

typedef struct RnSimulation RnSimulation;
typedef struct RnSimBody RnSimBody;

typedef enum {
    RN_BODY_DYNAMIC,
    RN_BODY_FIXED,
    RN_BODY_KINEMATIC_POSITION, /* Follows its object, pushing what is in the way. */
    RN_BODY_KINEMATIC_VELOCITY,
} RnBodyType;

typedef struct {
    RnBodyType type;
    double gravity_scale, linear_damping, angular_damping;
    double density, mass; /* A mass above 0 replaces the density. */
    bool lock_x, lock_y, lock_rotation;
    bool continuous; /* It cannot pass through other moving bodies between two steps either. */
    /* For a circle: the steepest slope, as rise over run, that it rests on. */
    double rolling_resistance;
    bool seen_from_above; /* It rolls on ground that lies under the view. */
    bool starts_asleep;
} RnMotion;

/* The mass of a dynamic body with this area. */
double rn_motion_mass(const RnMotion *motion, double area);

/* A polygon in either winding, or with no points a circle. */
typedef struct {
    unsigned point_count;
    RnVec2 points[RN_MAX_OUTLINE_POINTS];
    RnVec2 center;
    double radius;
    /* The points only stand in for a capsule: all that is within `radius` of the line `center` ± `spine`. */
    bool is_capsule;
    RnVec2 spine;
} RnOutline;

/* All zero is the first layer, colliding with every one. */
typedef struct {
    unsigned layer;   /* Below 32. */
    uint32_t ignored; /* A bit for each layer that it passes through. */
    bool is_probe;    /* It only looks, so the other side has no say. */
} RnLayerFilter;

/* Both sides must accept each other. Only the first may be a probe. */
static inline bool rn_layers_meet(RnLayerFilter a, RnLayerFilter b) {
    return !(a.ignored >> b.layer & 1) && (a.is_probe || !(b.ignored >> a.layer & 1));
}

typedef struct {
    bool collides; /* If not, the outline gives only the body's mass. */
    bool sensor;
    bool one_way; /* It stops only what comes down on it from above. */
    double friction, restitution;
    RnLayerFilter layers;
} RnSurface;

typedef enum {
    RN_OUTLINE_FINE,
    RN_OUTLINE_TOO_THIN,
} RnOutlineVerdict;

typedef struct {
    RnVec2 position, velocity;
    double rotation, angular_velocity;
    bool awake;
} RnBodyState;

/* The normal points from the first body to the second. */
typedef struct {
    void *first, *second;
    bool begins;
    RnVec2 point, normal;
} RnSimContact;

/* It must not call the simulation. Bodies that are made of several pieces may begin to touch several times over. */
typedef void (*RnContactListener)(void *context, const RnSimContact *contact);

RnSimulation *rn_simulation_new(RnContactListener listener, void *context);
/* Every body must have been freed. */
void rn_simulation_free(RnSimulation *simulation);
void rn_simulation_step(RnSimulation *simulation, RnVec2 gravity, double seconds);
/* Bodies that are piled in one place make work by the square of their number. Once there are more than about
 * RN_MAX_CONTACTS pairs the simulation gives up, before they can take all the time and memory, and does no more. */
bool rn_simulation_is_overcrowded(const RnSimulation *simulation);

/* The body is fixed and has no outline. `owner` is what contacts name it by. */
RnSimBody *rn_sim_body_new(RnSimulation *simulation, void *owner, RnVec2 position, double rotation);
void rn_sim_body_free(RnSimBody *body);
/* An outline that is not fine collides with nothing. */
RnOutlineVerdict rn_sim_body_set_outline(RnSimBody *body, const RnOutline *outline, RnSurface surface);
void rn_sim_body_set_motion(RnSimBody *body, const RnMotion *motion);
void rn_sim_body_set_enabled(RnSimBody *body, bool enabled);

RnBodyState rn_sim_body_state(const RnSimBody *body);
void rn_sim_body_place(RnSimBody *body, RnVec2 position, double rotation);
/* If the other is the first solid that it met in the last step, puts it back where it was on that one when they met. */
void rn_sim_body_return_to_strike(RnSimBody *body, const RnSimBody *other);
/* Gives a kinematic body the velocities that take it to a pose in one step. If that is too far, it is placed there. */
void rn_sim_body_glide(RnSimBody *body, RnVec2 position, double rotation, double seconds);
void rn_sim_body_set_velocity(RnSimBody *body, RnVec2 velocity);
void rn_sim_body_set_angular_velocity(RnSimBody *body, double degrees_per_second);
void rn_sim_body_set_awake(RnSimBody *body, bool awake);
/* Has a new body begin the next step asleep, unless by then it is moving or nothing holds it up. */
void rn_sim_body_start_asleep(RnSimBody *body);
/* These move only a dynamic body. `point` is in the world, and NULL means its centre of mass. */
void rn_sim_body_push(RnSimBody *body, RnVec2 impulse, const RnVec2 *point);
void rn_sim_body_twist(RnSimBody *body, double angular_impulse);

/* For the debug overlay, in the world. A shape is a line, a polygon, or with a radius the spoke of a circle. Each
 * contact is given by one of its two bodies. */
typedef void (*RnShapeVisitor)(void *context, const RnVec2 *points, unsigned count, double radius);
void rn_sim_body_visit_shapes(const RnSimBody *body, RnShapeVisitor visit, void *context);
void rn_sim_body_visit_contacts(const RnSimBody *body, RnContactListener visit, void *context);

/* The solver leaves out pairs in which neither body is dynamic. This gives the listener those of them that a body is
 * in now, with that body first. */
void rn_sim_body_find_overlaps(RnSimBody *body, RnContactListener listener, void *context);

#ifdef __cplusplus
}
#endif
