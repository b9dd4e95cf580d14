/* What moving and drawing a swarm share. */
#pragma once

#include "runtime/particles/swarm.h"

/* Speeds are for each tick. */
typedef struct RnMote {
    float x, y, vx, vy, radians, spin;
    float scale;
    float gust_x, gust_y; /* Turbulence, which goes round. */
    guint16 age, life;
} RnMote;

static inline bool rn_swarm_follows(const RnSwarm *swarm, const RnVfxOptions *options) {
    return options->follows || swarm->settings.all_follow;
}

static inline unsigned rn_swarm_emitter_count(const RnSwarm *swarm) {
    return swarm->effect ? swarm->effect->count : 0;
}
