/* How much care light and effects get. It changes only pixels, never play. */
#pragma once

#include "runtime/render/shot.h"

/* Lowers the quality while pictures keep taking too long, and raises it again once they have long been quick. */
typedef struct {
    RnQuality wanted; /* By the host, over the game's own; or Auto. */
    bool adapts;      /* Without it, Auto is High. */
    RnQuality level;  /* Of the picture that is being painted. */
    unsigned steps_down, slow_count, quick_count, patience;
} RnGovernor;

void rn_governor_begin(RnGovernor *governor, RnQuality of_game);
/* Tells it how long a picture took. */
void rn_governor_end(RnGovernor *governor, RnQuality of_game, double milliseconds);
