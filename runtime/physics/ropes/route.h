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
} RnRoute;

void rn_route_begin(RnRoute *route, RnVec2 point);
/* Takes its ends straight to new places, wrapping round and unwinding from what is in the way. */
void rn_route_drag(RnRoute *route, RnVec2 from, RnVec2 to, const RnObstacles *obstacles);
/* Keeps its bends on the corners of what has moved, and lets go of what has gone. Drag it afterwards. */
void rn_route_follow(RnRoute *route, const RnObstacles *obstacles);
/* Parts it at a distance along it, and gives what lies beyond. */
void rn_route_split(RnRoute *route, double distance, RnRoute *rest);
/* Adds one that starts where it ends. Drag it afterwards. */
void rn_route_append(RnRoute *route, const RnRoute *rest);

double rn_route_length(const RnRoute *route);

/* Goes along a route, to distances that never get less. It starts as {route}. */
typedef struct {
    const RnRoute *route;
    unsigned next; /* The stop that it is heading for. */
    double passed, leg;
} RnRouteWalk;

RnVec2 rn_route_walk(RnRouteWalk *walk, double distance);
