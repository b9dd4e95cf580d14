/* A profile: where a play's time goes. The clock is read at every mark, which itself takes some tens of nanoseconds, so
 * the smallest nodes look dearer than they are. */
#pragma once

#include "runtime/debug/legend.h"

typedef struct RnProfile RnProfile;

RnProfile *rn_profile_new(RnLegend *legend);
void rn_profile_free(RnProfile *profile);

/* Call these from a world's observer. */
void rn_profile_pass(RnProfile *profile, const RnMark *mark);
void rn_profile_turn(RnProfile *profile, const char *title);
/* A step is about to begin, or to go on after a stop. */
void rn_profile_resume(RnProfile *profile);
void rn_profile_count_tick(RnProfile *profile);

typedef enum {
    RN_COST_GRAPH,
    RN_COST_NODE,
    RN_COST_TURN, /* A type of component or a phase of the tick, without the nodes that it sets off. */
} RnCostKind;

typedef struct {
    RnCostKind kind;
    const char *title;       /* Translated; a graph's is its file. */
    const char *file, *node; /* NULL where they do not apply. */
    double seconds, runs;    /* In an average tick. */
} RnCost;

/* Of RnCost, the dearest first. Its strings last as long as the profile. */
GArray *rn_profile_list(const RnProfile *profile);
