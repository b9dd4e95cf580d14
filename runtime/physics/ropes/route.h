/* The way that a rope would take between two points if it were pulled tight: straight, but for the corners that it has
 * been wrapped round. */
#pragma once

#include "runtime/physics/ropes/obstacles.h"

enum {
    RN_MAX_BENDS = 46
};

typedef struct {
    RnVec2 point;
    RnVec2 origin; /* Where the object was. */
    RnHandle object;
    int side; /* 1 or -1, by which way the route turns there; or 0 where nothing holds it. */
} RnBend;

/* Its first and last stops are its ends. */
typedef struct {
    unsigned count;
    RnBend stops[RN_MAX_BENDS + 2];
} RnRopeRoute;

void rn_rope_route_begin(RnRopeRoute *route, RnVec2 point);
/* Takes its ends straight to new places, wrapping round and unwinding from what is in the way. */
void rn_rope_route_drag(RnRopeRoute *route, RnVec2 from, RnVec2 to, const RnObstacles *obstacles);
/* Keeps its bends on the corners of what has moved, and lets go of what has gone. Drag it afterwards. */
void rn_rope_route_follow(RnRopeRoute *route, const RnObstacles *obstacles);
/* Parts it at a distance along it, and gives what lies beyond. */
void rn_rope_route_split(RnRopeRoute *route, double distance, RnRopeRoute *rest);
/* Adds one that starts where it ends. Drag it afterwards. */
void rn_rope_route_append(RnRopeRoute *route, const RnRopeRoute *rest);

double rn_rope_route_length(const RnRopeRoute *route);

/* Goes along a route, to distances that never get less. It starts as {route}. */
typedef struct {
    const RnRopeRoute *route;
    unsigned next; /* The stop that it is heading for. */
    double passed, leg;
} RnRopeRouteWalk;

RnVec2 rn_rope_route_walk(RnRopeRouteWalk *walk, double distance);
