/* What the parts of the mixer pass to one another. */
#pragma once

#include "runtime/audio/audio.h"

#include <math.h>

enum {
    /* Sound is mixed in blocks of at most this. A change of gain is spread over one, so that it does not click. */
    RN_BLOCK_FRAMES = RN_TICK_FRAMES / 5
};

/* A left and a right sample, or a gain for each. */
typedef float RnFrame __attribute__((vector_size(2 * sizeof(float))));

/* Panning turns the far side down, and leaves the near side as it is. */
static inline RnFrame rn_panned(double gain, double pan) {
    return (RnFrame){(float)(gain * CLAMP(1 - pan, 0, 1)), (float)(gain * CLAMP(1 + pan, 0, 1))};
}

static inline double rn_gain_from_decibels(double decibels) {
    return pow(10, decibels / 20);
}
