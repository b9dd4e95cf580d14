/* What shores.c, touches.c and seepage.c share. Bodies are in the world's units, and touches in the liquid's. */
#pragma once

#include "runtime/fluid/liquid-private.h"

/* In spacings: how far a solid is felt, and the nearest that a drop's centre comes to one. At rest it keeps 0.5. */
#define RN_SHORE_RANGE 1.1f
#define RN_SHORE_CLEARANCE 0.3f

enum {
    RN_MAX_TOUCHES = 3 /* Of one drop. */
};

/* How far a body has moved, and turned about its centre, since the step began. */
typedef struct {
    RnVec2 way, turn; /* The turn is a cosine and a sine. */
} RnTravel;

/* A body, as the liquid moves it through a step. Box2D will move it by its last velocity for the whole step, so here
 * too it is always where its present velocity would have taken it. Otherwise it would jump between steps, and the
 * liquid would answer that with a greater jump. */
typedef struct {
    RnObstacleBody now;
    RnTravel travels[2];   /* Before this microstep, and after. */
    RnVec2 found_velocity; /* When the second was worked out. */
    double found_spin;
    RnVec2 kick, seep; /* The velocity from gravity, and the impulse from seepage, in each microstep. */
    double seep_twist;
    double looseness;            /* The sum of its touches'. */
    double wet_length, wet_head; /* In spacings; and pressure times that, were each touch at the body's centre. */
    bool is_free, is_wet;
} RnFloater;

/* A drop beside a solid, which is taken to be flat there. */
typedef struct {
    RnFloater *floater;
    unsigned drop;
    RnPair normal;
    RnPair from; /* Where the drop was when it was `gap` away. */
    float gap;
    float least_gap; /* Less than the clearance for a buried drop, which comes out slowly. */
    RnVec2 point;    /* As the body was when the step began. */
    float yield;     /* How far the body gives way there, to what would move a drop by 1. */
    float slope;     /* Of the density that it adds. */
    float advance;   /* How much of the body's own way the densities allow for. */
} RnShoreTouch;

struct RnShores {
    RnObstacleSet *solids;
    GArray *floaters;
    GArray *touches; /* The touches of a drop are together, the nearest first. */
    GArray *slots;   /* For each drop, 1 + where its touches begin while they are being found; or 0. */
    RnVec2 gravity;
    double drop_mass, seconds, elapsed; /* The last is to the end of this microstep. */
};

static inline RnFloater *rn_shores_floater(const RnShores *shores, unsigned body) {
    return &g_array_index(shores->floaters, RnFloater, body);
}

#define RN_FOR_EACH_TOUCH(touch, shores)                                                                               \
    for (RnShoreTouch *touch = (RnShoreTouch *)(shores)->touches->data, *touch##_end = touch + (shores)->touches->len; \
         touch < touch##_end; touch++)

/* touches.c */
void rn_shores_find_touches(RnLiquid *liquid, float longest_way);
/* seepage.c */
void rn_shores_find_seepage(RnLiquid *liquid);
