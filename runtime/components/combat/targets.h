/* Finds what a shot meets on its way: something that is alive, or scenery. A target's body is its collider, or without
 * one its box. */
#pragma once

#include "runtime/movement/box-grid.h"
#include "runtime/movement/solids.h"

/* The world's index has only centres, and is crowded with the shots themselves. This is filled at its first use in a
 * tick, and so is only for a component's own turn. The functions that take it work without it too. */
typedef struct {
    guint64 pass;   /* The world's, when it was filled. */
    unsigned tries; /* Of a shot against a body, since then. */
    RnBoxGrid bodies, scenery;
} RnTargetGrid;

void rn_target_grid_init(RnTargetGrid *grid);
void rn_target_grid_clear(RnTargetGrid *grid);

typedef struct {
    RnVec2 from, by;
    double radius;
    RnObjectTest may_hit;
    const void *data;
    const RnSolidFilter *obstacles; /* NULL if it passes over them. */
} RnShotPath;

typedef struct {
    RnObject *target, *obstacle; /* At most one of them. */
    double fraction;             /* Of the way. It is 1 if nothing was met. */
    RnVec2 point;                /* How far the shot gets. */
} RnShotEnd;

/* Of targets that are met at once, the oldest is hit. Without a grid, every target is tried and paid for. */
RnShotEnd rn_shot_trace(RnWorld *world, RnTargetGrid *grid, const RnShotPath *path);
/* As rn_world_find_nearest(), for a `test` that passes only what is alive. */
RnObject *rn_target_find_nearest(RnWorld *world, RnTargetGrid *grid, RnVec2 center, double radius, RnObjectTest test,
                                 const void *data);

/* What stops shots and shields from blasts: a group's colliders, or with no group all that are not characters'. */
static inline RnSolidFilter rn_shot_obstacles(const RnText *group, const RnObject *ignored, const RnObject *also) {
    return (RnSolidFilter){{ignored, also}, group, .only_scenery = rn_length(group) == 0};
}

/* The solids as a graph that is running has left them, or else as of this tick. */
RnSolids *rn_shot_solids(RnWorld *world);
