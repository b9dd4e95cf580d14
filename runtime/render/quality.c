#include "runtime/render/quality.h"

#include <glib.h>

/* In milliseconds. The gap is wide because a step up can double the time. */
#define SLOW 12.0
#define QUICK 5.0

enum {
    SLOW_PICTURES = 30,
    QUICK_PICTURES = 180,
    MOST_PATIENCE = 6,
};

static RnQuality choice_of(const RnGovernor *governor, RnQuality of_game) {
    return governor->wanted != RN_QUALITY_AUTO ? governor->wanted : of_game;
}

void rn_governor_begin(RnGovernor *governor, RnQuality of_game) {
    RnQuality choice = choice_of(governor, of_game);
    governor->level = choice != RN_QUALITY_AUTO ? choice : RN_QUALITY_HIGH + governor->steps_down;
}

void rn_governor_end(RnGovernor *governor, RnQuality of_game, double milliseconds) {
    if (!governor->adapts || choice_of(governor, of_game) != RN_QUALITY_AUTO)
        return;
    governor->slow_count = milliseconds > SLOW ? governor->slow_count + 1 : governor->slow_count / 2;
    governor->quick_count = milliseconds < QUICK ? governor->quick_count + 1 : 0;
    if (governor->slow_count >= SLOW_PICTURES && governor->level < RN_QUALITY_LOW) {
        governor->steps_down++;
        governor->slow_count = 0;
    } else if (governor->quick_count >= (unsigned)QUICK_PICTURES << governor->patience && governor->steps_down > 0) {
        /* Each try waits twice as long as the last, so a game that is on the edge does not keep flickering. */
        governor->steps_down--;
        governor->quick_count = 0;
        governor->patience = MIN(governor->patience + 1, MOST_PATIENCE);
    }
}
