/* The inside of the physics: bodies, and the contacts between pairs of them. */
#pragma once

#include "runtime/physics/bodies.h"

typedef struct RnContact RnContact;

/* For soft bodies: what a rigid one was held up by. Turns are in radians. */
typedef struct {
    gint64 step; /* The latest in which a soft body was near. */
    /* How it was to move in that step, if nothing but gravity acted; and by how much it moved otherwise. */
    RnVec2 velocity, gained_velocity;
    double spin, gained_spin;
} RnSupport;

struct RnBody {
    RnLink link;
    RnObject *object;
    RnSimBody *sim; /* NULL until it is first used. */
    uint32_t dirty; /* RN_DIRTY_OUTLINE and RN_DIRTY_MOTION. */
    RnBodyType type;
    bool enabled, sensor;
    bool is_limb;   /* It is the start of an RnLimb, and not its object's own body. */
    bool has_moved; /* It is not fixed, or has been put somewhere else. */
    bool gliding;   /* It is kinematic, and has yet to come to rest where its object is. */
    bool needs_overlaps;
    RnBodyState start; /* Before the step. */
    /* The object's place in the world as the simulation knows it. */
    RnVec2 position, size;
    double rotation;
    RnVec2 x_axis, y_axis; /* Its scale and shear, without the rotation. */
    guint64 revision;      /* Counts the times that it has been planned. */
    bool has_outline;      /* A component gave it one when it last was. */
    struct RnSolid *solid; /* NULL until something looks for solids. */
    struct RnTileBody *tiles;
    RnSupport support;
    RnLink contacts;
    unsigned touch_count; /* The contacts that were announced as touching. */
};

struct RnPhysics {
    RnSimulation *simulation;
    RnLink bodies, limbs, ties;
    bool is_paused, shows_overlay;
    RnLink changed;      /* Contacts that may have something to announce. */
    RnContact **buckets; /* Contacts by their pair of bodies. */
    unsigned contact_count, bucket_count;
    RnPool body_pool, contact_pool;
    struct RnTileBody *tile_bodies;
    struct RnSoftSolver *soft; /* NULL until there is a soft body. */
    void (*free_soft)(struct RnSoftSolver *soft);
    GPtrArray *found;       /* What the latest query gave. */
    GPtrArray *layer_names; /* By number. */
};

/* Makes it on first use. */
RnPhysics *rn_world_physics(RnWorld *world);

void rn_contacts_init(RnPhysics *physics);
void rn_contacts_clear(RnPhysics *physics);
/* The simulation's listener. */
void rn_contacts_note(void *physics, const RnSimContact *contact);
/* Finds anew what a body touches among those that the solver leaves out. */
void rn_contacts_find_overlaps(RnPhysics *physics, RnBody *body);
/* For a soft body, which the simulation knows nothing of. After each step the first ends its contacts, unless the
 * second then renews them. */
void rn_contacts_release(RnPhysics *physics, RnBody *body);
void rn_contacts_press(RnPhysics *physics, const RnSimContact *contact);
void rn_contacts_drop(RnPhysics *physics, RnBody *body);
