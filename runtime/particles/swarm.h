/* A swarm: one play of an effect. It needs no world, and the same seed and calls give the same particles. */
#pragma once

#include "runtime/particles/effect.h"
#include "runtime/render/items.h"

enum {
    /* For all the swarms that share a room. */
    RN_MAX_PARTICLES = 200000
};

/* Places for particles, which a swarm takes as it grows and keeps for its next play. */
typedef struct {
    unsigned taken;
    bool has_run_out;
} RnParticleRoom;

/* The particles of one emitter, oldest first. */
typedef struct {
    struct RnMote *motes;
    unsigned count, capacity;
    guint64 random;
    double owed; /* The part of a particle that its rate has yet to give. */
} RnFlock;

/* How it is played. Its owner may change these at any time. */
typedef struct {
    /* From the effect's space to its object's, where particles that follow are; and to the world, where the rest are.
     */
    cairo_matrix_t to_object, to_world;
    bool loops;
    bool all_follow;
    double amount;                  /* Multiplies rates and bursts. */
    double lifetime, max_particles; /* In place of the emitters' own, unless 0. */
    RnColor tint;
    double order;
} RnSwarmSettings;

#define RN_SWARM_SETTINGS ((RnSwarmSettings){{.xx = 1, .yy = 1}, {.xx = 1, .yy = 1}, .amount = 1, .tint = 0xffffffff})

/* It starts as zeros, with a room. */
typedef struct {
    RnParticleRoom *room;
    const RnVfx *effect; /* Borrowed. It may be read anew between calls. */
    RnSwarmSettings settings;
    gint64 age; /* In ticks. */
    bool is_emitting;
    RnFlock flocks[RN_MAX_VFX_EMITTERS];
} RnSwarm;

/* Those that give a number give the work that they did, in the units of a tick's budget. */

/* Begins again and emits what comes first. The particles that it has stay, unless the effect is another. */
unsigned rn_swarm_start(RnSwarm *swarm, const RnVfx *effect, guint64 seed);
unsigned rn_swarm_step(RnSwarm *swarm);
/* Steps until a looping effect looks as it does from then on, within reason. */
unsigned rn_swarm_warm(RnSwarm *swarm);
/* `count` from each emitter; or with 0 its own burst, or a second's worth if it has none. */
unsigned rn_swarm_burst(RnSwarm *swarm, unsigned count);
/* Seeds it without starting it, for bursts alone. */
void rn_swarm_seed(RnSwarm *swarm, const RnVfx *effect, guint64 seed);
/* Drops its particles; the second gives their places back too. */
void rn_swarm_empty(RnSwarm *swarm);
void rn_swarm_clear(RnSwarm *swarm);
/* Drops those that follow its object, which is going. */
void rn_swarm_let_go(RnSwarm *swarm);

unsigned rn_swarm_count(const RnSwarm *swarm);
/* Whether it emits, or has particles. */
bool rn_swarm_is_live(const RnSwarm *swarm);
/* Whether it has no particles, and none are to come even though it may loop. */
bool rn_swarm_is_spent(const RnSwarm *swarm);
guint64 rn_swarm_hash(const RnSwarm *swarm, guint64 hash);
/* Adds items to the object or layer that is being drawn. `blend` is as in rn_world_draw(). */
void rn_swarm_draw(const RnSwarm *swarm, RnDisplayList *list, double blend);
/* The same with all particles in that object's space, through a matrix that only moves and scales evenly. */
void rn_swarm_draw_still(const RnSwarm *swarm, RnDisplayList *list, const RnSwarmSettings *settings);
