/* A particle effect, read and ready to play. */
#pragma once

#include "runtime/schema/vfx.h"

typedef struct {
    RnVfxOptions options;
    /* Through a particle's life, with the start, the end and the curve or gradient all counted. */
    float sizes[RN_VFX_STEPS + 1];
    RnColor colors[RN_VFX_STEPS + 1];
} RnVfxEmitter;

typedef struct {
    RnVfxEmitter *emitters;
    unsigned count;
} RnVfx;

/* Replaces an effect, which may be all zeros, with what a file says. A package is not trusted, so a value that does not
 * fit is left at its default. What is no effect at all has no emitters. */
void rn_vfx_read(RnVfx *effect, GBytes *file);
void rn_vfx_clear(RnVfx *effect);
/* Seconds from its start until a single play of it is over at the latest. */
double rn_vfx_length(const RnVfx *effect);
