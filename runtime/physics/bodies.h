/* Objects' bodies. An object has one if any of its components has a `plan_body` hook. Before each step the plans and
 * poses that have changed go to the simulation, and after it poses come back and touches are announced. */
#pragma once

#include "runtime/physics/outline.h"
#include "runtime/world/component.h"

typedef struct RnPhysics RnPhysics;

/* The `dirty_mask`s of the fields that go into a plan. */
enum {
    RN_DIRTY_OUTLINE = 1 << 0,
    RN_DIRTY_MOTION = 1 << 1,
};

/* What an object's active components want its body to be. It starts as a fixed box that collides with nothing. */
struct RnBodyPlan {
    RnMotion motion;
    RnOutline outline; /* In the object's own space. */
    RnVec2 stretch;    /* Scales the outline, which is how a circle becomes an ellipse. */
    RnSurface surface;
    const RnComponent *outliner; /* Who gave the outline, and is told if it is no good. */
    bool moves_itself;           /* Forces must not move it, whatever another component says. */
    bool is_soft;                /* It has no rigid body at all, whatever another component says. */
    struct RnTileMap *tiles;     /* They collide with the same surface, though that says that the outline does not. */
};

/* The start or end of two objects' touching, as one of them sees it. */
struct RnTouch {
    RnObject *other; /* It may be on its way out. */
    bool started;
    bool sensor;   /* Either of them is one. */
    RnVec2 point;  /* In the world. */
    RnVec2 normal; /* Points away from the other. */
};

void rn_physics_free(RnPhysics *physics);
void rn_physics_step(RnWorld *world);
/* Whether bodies are being held still while the rest of the game goes on. */
bool rn_physics_is_paused(const RnWorld *world);
/* Whether the game has asked for the debug overlay. */
bool rn_physics_shows_overlay(const RnWorld *world);
/* Calls the `touch` hooks for the next change of the last step. Returns false if there is none left. */
bool rn_physics_announce_next(RnWorld *world);

/* Returns whether any component has a part in it. */
bool rn_body_make_plan(RnObject *object, RnBodyPlan *plan);
/* Has the object's body planned anew before it is next used. */
void rn_body_invalidate(RnObject *object);
/* The same for the bodies that it and its descendants have. */
void rn_bodies_invalidate_inside(RnObject *object);
/* Those that it touched are told at once. */
void rn_body_remove(RnObject *object);

/* The object's body, brought up to date so that it can be acted on; or NULL if it has none that can be. */
RnSimBody *rn_body_prepare(RnObject *object);
/* Takes back whatever bounce or slide followed its hitting the other in the last step. */
void rn_body_settle_on(RnObject *object, const RnObject *other);
/* Its state as it stands. One that has yet to be simulated is awake and at rest. */
RnBodyState rn_body_state(const RnObject *object);
/* The mass of its dynamic body, or 0 if it has none. Asking changes nothing. */
double rn_body_mass(RnObject *object);
/* Whether it is a fixed body that has never been moved. */
bool rn_body_is_still(const RnObject *object);
unsigned rn_body_touch_count(const RnObject *object);
/* The first object that it touches for which `test` holds, or NULL. */
RnObject *rn_body_find_touching(const RnObject *object, bool (*test)(const RnObject *other, const void *data),
                                const void *data);
