/* The buses as they work: each takes what its voices and other buses have added to it, applies its effects, then its
 * volume and pan, and adds that to its output. */
#pragma once

#include "runtime/audio/effects.h"

typedef struct {
    RnFrame frames[RN_BLOCK_FRAMES];
    RnEffectState *effects[RN_EFFECT_KINDS]; /* Of those that are enabled. */
    RnFrame gain, input_gain;                /* As they were at the end of the last block. */
    bool has_gains;
    RnPeak peak;
} RnChannel;

/* It starts zeroed. */
typedef struct {
    RnBuses buses;
    RnChannel channels[RN_MAX_BUSES];
} RnDesk;

/* The echoes in a bus that stays ring on. */
void rn_desk_set_buses(RnDesk *desk, const RnBuses *buses);
/* Forgets all echoes. */
void rn_desk_silence(RnDesk *desk);
void rn_desk_clear(RnDesk *desk);
/* Mixes the block that is in the channels down to `samples`, and empties them. */
void rn_desk_mix(RnDesk *desk, float *samples, size_t count);
