/* The solids around a rope, copied once a tick so that it can go through them many times. */
#pragma once

#include "runtime/movement/solids.h"

typedef struct {
    RnBounds bounds;
    unsigned first, count; /* Among the corners. */
    RnHandle object;
    RnVec2 origin; /* Where its object is. */
    bool is_firm;  /* A load cannot move it, and so can hang from it. */
} RnObstacle;

typedef struct {
    GArray *items;
    GArray *corners;  /* RnCorner, in the world. */
    double clearance; /* How far the middle of the rope keeps from them. */
    guint64 hash;     /* Changes when they do. */
} RnObstacles;

void rn_obstacles_init(RnObstacles *obstacles);
void rn_obstacles_clear(RnObstacles *obstacles);
void rn_obstacles_empty(RnObstacles *obstacles);
/* Finds those within the bounds. It leaves out the two objects at the rope's ends, either of which may be NULL, and
 * whatever those ends are sunk in. */
void rn_obstacles_gather(RnObstacles *obstacles, RnWorld *world, RnBounds bounds, const RnObject *const objects[2],
                         const RnVec2 *tied_ends, unsigned tied_count);

static inline const RnObstacle *rn_obstacle_at(const RnObstacles *obstacles, unsigned index) {
    return &g_array_index(obstacles->items, RnObstacle, index);
}

static inline RnHull rn_obstacle_hull(const RnObstacles *obstacles, const RnObstacle *obstacle) {
    return (RnHull){obstacle->count, &g_array_index(obstacles->corners, RnCorner, obstacle->first), obstacle->bounds};
}
