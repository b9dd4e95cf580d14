/* The shape of a rope: a chain of weightless beads that falls, swings and lies on things, and pulls on nothing. */
#pragma once

#include "runtime/physics/ropes/obstacles.h"

enum {
    RN_MAX_BEADS = 49
};

typedef struct {
    RnVec2 position, velocity;
    RnVec2 previous; /* Where it was a tick ago. */
    double at;       /* How far along the rope it is. */
    /* The caller sets these before each step. */
    double rest; /* How far it keeps from the next bead. Below 0, it is not joined to that. */
    RnVec2 stake;
    double leash; /* It ends the step within this of its stake. With 0 it is carried there. */
} RnBead;

typedef struct {
    unsigned count;
    RnBead beads[RN_MAX_BEADS];
} RnStrand;

/* How many beads suit a length. */
unsigned rn_strand_count_for(double length);
/* Makes it hang still between two points. `down` is a unit vector, or zero where nothing falls. */
void rn_strand_hang(RnStrand *strand, RnVec2 from, RnVec2 to, double length, RnVec2 down);
/* Makes it lie along a line of points, evenly. */
void rn_strand_lay(RnStrand *strand, const RnVec2 *points, unsigned count, double length);
/* Gives it another number of beads in the same shape. */
void rn_strand_resample(RnStrand *strand, unsigned count);
/* Stops each bead at the first obstacle on its way from the line between the strand's ends. */
void rn_strand_lift(RnStrand *strand, const RnObstacles *obstacles);

/* Returns the farthest that any bead has moved. */
double rn_strand_step(RnStrand *strand, RnVec2 gravity, const RnObstacles *obstacles);
RnVec2 rn_strand_point(const RnStrand *strand, double at);
