/* An object on its way among the solids, within one tick. The object itself moves only when the sweeper finishes. */
#pragma once

#include "runtime/movement/solids.h"

typedef struct {
    RnObject *object; /* NULL for the level floor. */
    RnVec2 normal;    /* Points away from it. */
    bool is_one_way;
} RnBump;

/* It points into itself, so a copy is good only while the original is. */
typedef struct {
    RnObject *object;
    RnVec2 start, position; /* In the world. */
    RnHull hull;            /* Its collider's, or else its box. */
    bool collides;
    double floor_y; /* Of a level floor that stops it even if it does not collide. Infinite for none. */
    RnSolids *solids;
    RnSolidFilter filter;
    bool has_solid;
    RnLayerFilter layers;
    RnCorner box[4];
} RnSweeper;

void rn_sweeper_begin(RnSweeper *sweeper, RnObject *object, bool collides);
void rn_sweeper_finish(RnSweeper *sweeper);

/* Goes until something stops it. If anything does, it returns true and leaves the rest of the way in `by`. */
bool rn_sweeper_advance(RnSweeper *sweeper, RnVec2 *by, RnBump *bump);
/* The same, without going anywhere. */
bool rn_sweeper_would_bump(const RnSweeper *sweeper, RnVec2 by, RnBump *bump);
/* Goes the whole way, or along whatever is in it. */
void rn_sweeper_glide(RnSweeper *sweeper, RnVec2 by);
/* Leaves the solids that have moved into it, by the shortest way. It climbs onto a one-way solid whose top is within
 * `one_way_reach` of its feet. */
void rn_sweeper_escape(RnSweeper *sweeper, double one_way_reach);

static inline RnBounds rn_sweeper_bounds(const RnSweeper *sweeper) {
    return rn_bounds_shift(sweeper->hull.bounds, sweeper->position);
}

/* Takes away what goes into a surface. */
static inline RnVec2 rn_vec2_along(RnVec2 vector, RnVec2 normal) {
    double into = rn_vec2_dot(vector, normal);
    return into < 0 ? rn_vec2_subtract(vector, rn_vec2_scale(normal, into)) : vector;
}

/* Whether the simulation's forces move it. */
bool rn_object_is_dynamic(const RnObject *object);
