/* A rope as it is simulated. It is held at knots: its two ends, and wherever someone hangs on it. Between two knots, a
 * route says how far apart they are and a joint keeps them from going further, while the strand only gives the shape.
 * So a load of any weight never stretches it, however few its beads. */
#pragma once

#include "runtime/physics/ropes/route.h"
#include "runtime/physics/ropes/strand.h"
#include "runtime/physics/ties.h"

enum {
    RN_MAX_CLIMBERS = 4
};

typedef struct RnRopeKnot {
    double at;   /* How far along the rope it is. */
    RnHold hold; /* With no body at a loose end. */
    RnVec2 point;
    RnHandle climber; /* If it is one's grip, the body is the knot's own. */
    /* The span that leads to it from the knot before. */
    RnRopeRoute route; /* It has no stops unless both knots are held and the span is whole. */
    RnSimJoint joint;
    double stretch, tension;
} RnRopeKnot;

typedef struct {
    RnWorld *world;
    /* The caller keeps these up to date, and the holds of the two ends. */
    double length, stiffness;
    RnVec2 gravity;
    RnObstacles obstacles;

    RnStrand strand;
    int gap; /* The bead after which it is cut, or -1. */
    unsigned knot_count, still_ticks;
    guint64 surroundings;                   /* A hash of what would disturb it. */
    RnRopeKnot *knots[RN_MAX_CLIMBERS + 2]; /* In order along it. */
} RnCord;

/* It starts in the strand's shape, with both ends loose. Gives NULL at the memory limit. */
RnCord *rn_cord_new(RnWorld *world, const RnStrand *strand, double length);
void rn_cord_free(RnCord *cord);

static inline RnRopeKnot *rn_cord_last_knot(const RnCord *cord) {
    return cord->knots[cord->knot_count - 1];
}

/* All that it may reach in the coming step. */
RnBounds rn_cord_bounds(const RnCord *cord);
void rn_cord_before_step(RnCord *cord);
void rn_cord_after_step(RnCord *cord);
bool rn_cord_is_asleep(const RnCord *cord);
/* That of the span that is pulled hardest, and how far along the rope the middle of that is. */
double rn_cord_tension(const RnCord *cord, double *where);
guint64 rn_cord_hash(const RnCord *cord, guint64 hash);

void rn_cord_cut(RnCord *cord, double at);
void rn_cord_mend(RnCord *cord);
/* The distance along it at which it is cut, or -1. */
double rn_cord_cut_at(const RnCord *cord);

/* Adds a knot with a body of its own. Gives NULL if there is no room for it. */
RnRopeKnot *rn_cord_add_grip(RnCord *cord, RnHandle climber, double at, double mass);
void rn_cord_remove_grip(RnCord *cord, RnRopeKnot *knot);
unsigned rn_cord_index_of(const RnCord *cord, const RnRopeKnot *knot);
