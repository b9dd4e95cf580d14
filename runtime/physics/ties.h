/* Ties: what joins bodies together, and so has a part in each step of the simulation. */
#pragma once

#include "runtime/physics/bodies.h"
#include "runtime/physics/simulation-joints.h"

typedef struct RnTie RnTie;

/* It is part of a component's struct. Its functions may raise events, and may make their own tie leave. Either may
 * be NULL. */
struct RnTie {
    RnLink link;
    bool has_joined;
    void (*before_step)(RnTie *tie); /* The bodies are where their objects are. */
    void (*after_step)(RnTie *tie);  /* The objects are where their bodies are. */
};

/* Either does nothing if it has been done already. */
void rn_tie_join(RnTie *tie, RnWorld *world, void (*before_step)(RnTie *), void (*after_step)(RnTie *));
void rn_tie_leave(RnTie *tie);

RnSimulation *rn_world_simulation(RnWorld *world);

/* An end of a tie. Where there is no body to hold on to, it keeps one of its own, which nothing can move. */
typedef struct {
    RnSimBody *stand_in;
    RnVec2 position;
    double rotation;
} RnMount;

/* Where a point of an object's own space is in the world, within the simulation's reach. A NULL object is the world. */
RnVec2 rn_anchor_position(const RnObject *object, RnVec2 anchor);
/* The hold on that point of the object's own body; with no body if that is not being simulated. */
RnHold rn_anchor_hold(const RnObject *object, RnVec2 anchor);
/* The hold on a stand-in, which gets to a pose in the coming step. Call it before each. */
RnHold rn_mount_carry(RnMount *mount, RnWorld *world, RnVec2 position, double rotation);
void rn_mount_clear(RnMount *mount);
