/* All changes come down to one. A stop that nothing holds is pulled in towards the line between its neighbours, and
 * the route comes to rest on the convex chain of the corners that it meets in that triangle. */
#include "runtime/physics/ropes/route.h"

#include <string.h>

enum {
    MOST_CANDIDATES = 64,
    MOST_PULLS = 8 * RN_MAX_BENDS,
};

/* In px: how far a corner may be from where it was expected, and still be the same one. */
#define CORNER_DRIFT 8.0

static bool is_same(RnVec2 a, RnVec2 b) {
    return a.x == b.x && a.y == b.y;
}

static double side_of(RnVec2 from, RnVec2 to, RnVec2 point) {
    return rn_vec2_cross(rn_vec2_subtract(to, from), rn_vec2_subtract(point, from));
}

/* From a corner to where the middle of a rope bends round it. */
static RnVec2 stand_off(const RnObstacles *obstacles, const RnHull *hull, unsigned index) {
    RnVec2 before = hull->corners[index > 0 ? index - 1 : hull->count - 1].normal, after = hull->corners[index].normal;
    return rn_vec2_scale(rn_vec2_add(before, after), obstacles->clearance / fmax(0.5, 1 + rn_vec2_dot(before, after)));
}

static void replace(RnRopeRoute *route, unsigned index, unsigned old_count, const RnBend *bends, unsigned count) {
    count = MIN(count, G_N_ELEMENTS(route->stops) - (route->count - old_count));
    memmove(&route->stops[index + count], &route->stops[index + old_count],
            (route->count - index - old_count) * sizeof(RnBend));
    memcpy(&route->stops[index], bends, count * sizeof(RnBend));
    route->count += count - old_count;
}

/* The corners in a triangle that face its tip. One that is exactly on the line of the old route counts, and one on the
 * new line does not, so that none is lost between two moves. */
static unsigned find_corners(const RnObstacles *obstacles, RnVec2 a, RnVec2 tip, RnVec2 b, int side, RnBend *found) {
    RnBounds bounds = rn_bounds_join(rn_bounds_join((RnBounds){a, a}, (RnBounds){tip, tip}), (RnBounds){b, b});
    unsigned count = 0;
    bounds = rn_bounds_grow(bounds, 4 * obstacles->clearance);
    for (unsigned i = 0; i < obstacles->items->len; i++) {
        const RnObstacle *obstacle = rn_obstacle_at(obstacles, i);
        if (!obstacle->is_firm || !rn_bounds_meet(bounds, obstacle->bounds))
            continue;
        RnHull hull = rn_obstacle_hull(obstacles, obstacle);
        for (unsigned k = 0; k < hull.count && count < MOST_CANDIDATES; k++) {
            RnVec2 out = stand_off(obstacles, &hull, k), point = rn_vec2_add(hull.corners[k].point, out);
            if (side * side_of(a, b, point) < 0 && side * side_of(a, tip, point) >= 0 &&
                side * side_of(tip, b, point) >= 0 && side * rn_vec2_cross(rn_vec2_subtract(b, a), out) < 0)
                found[count++] = (RnBend){point, obstacle->origin, obstacle->object, side};
        }
    }
    return count;
}

/* Moves the chain to the front of the corners, in order, and gives its length. */
static unsigned wrap(RnVec2 from, RnVec2 to, RnBend *corners, unsigned count) {
    for (unsigned length = 0;; length++) {
        RnBend *best = NULL;
        for (RnBend *corner = corners + length; corner < corners + count; corner++)
            if (corner->side * side_of(from, best ? best->point : to, corner->point) < 0)
                best = corner;
        if (!best)
            return length;
        RnBend next = *best;
        *best = corners[length];
        corners[length] = next;
        from = next.point;
    }
}

static void tighten(RnRopeRoute *route, const RnObstacles *obstacles) {
    for (unsigned i = 1, pulls = 0; i + 1 < route->count && pulls < MOST_PULLS;) {
        RnVec2 a = route->stops[i - 1].point, tip = route->stops[i].point, b = route->stops[i + 1].point;
        double turn = side_of(a, tip, b);
        if (route->stops[i].side * turn > 0) {
            i++;
            continue;
        }
        RnBend corners[MOST_CANDIDATES];
        unsigned count = turn == 0 ? 0 : find_corners(obstacles, a, tip, b, turn > 0 ? 1 : -1, corners);
        replace(route, i, 1, corners, wrap(a, b, corners, count));
        i -= i > 1;
        pulls++;
    }
}

void rn_rope_route_begin(RnRopeRoute *route, RnVec2 point) {
    route->count = 2;
    route->stops[0] = route->stops[1] = (RnBend){point};
}

/* A route that is full cannot keep its old end as a stop, and so passes through what is in the way. */
static void move_end(RnRopeRoute *route, bool is_last, RnVec2 point) {
    unsigned end = is_last ? route->count - 1 : 0;
    if (route->count == G_N_ELEMENTS(route->stops))
        route->stops[end].point = point;
    else if (!is_same(route->stops[end].point, point))
        replace(route, end + is_last, 0, &(RnBend){point}, 1);
}

void rn_rope_route_drag(RnRopeRoute *route, RnVec2 from, RnVec2 to, const RnObstacles *obstacles) {
    move_end(route, false, from);
    tighten(route, obstacles);
    move_end(route, true, to);
    tighten(route, obstacles);
}

static RnBend find_again(RnBend bend, const RnObstacles *obstacles) {
    RnBend best = {bend.point};
    double nearest = CORNER_DRIFT * CORNER_DRIFT;
    for (unsigned i = 0; i < obstacles->items->len; i++) {
        const RnObstacle *obstacle = rn_obstacle_at(obstacles, i);
        if (obstacle->object.bits != bend.object.bits || !obstacle->is_firm)
            continue;
        RnVec2 expected = rn_vec2_add(bend.point, rn_vec2_subtract(obstacle->origin, bend.origin));
        RnHull hull = rn_obstacle_hull(obstacles, obstacle);
        for (unsigned k = 0; k < hull.count; k++) {
            RnVec2 point = rn_vec2_add(hull.corners[k].point, stand_off(obstacles, &hull, k));
            RnVec2 drift = rn_vec2_subtract(point, expected);
            if (rn_vec2_dot(drift, drift) < nearest) {
                nearest = rn_vec2_dot(drift, drift);
                best = (RnBend){point, obstacle->origin, obstacle->object, bend.side};
            }
        }
    }
    return best;
}

void rn_rope_route_follow(RnRopeRoute *route, const RnObstacles *obstacles) {
    for (unsigned i = 1; i + 1 < route->count; i++)
        route->stops[i] = find_again(route->stops[i], obstacles);
}

void rn_rope_route_split(RnRopeRoute *route, double distance, RnRopeRoute *rest) {
    RnRopeRouteWalk walk = {route};
    RnBend end = {rn_rope_route_walk(&walk, distance)};
    *rest = *route;
    replace(rest, 0, walk.next, &end, 1);
    replace(route, walk.next, route->count - walk.next, &end, 1);
}

void rn_rope_route_append(RnRopeRoute *route, const RnRopeRoute *rest) {
    replace(route, route->count, 0, rest->stops + 1, rest->count - 1);
    route->stops[route->count - 1] = rest->stops[rest->count - 1];
}

double rn_rope_route_length(const RnRopeRoute *route) {
    double length = 0;
    for (unsigned i = 1; i < route->count; i++)
        length += rn_vec2_distance(route->stops[i - 1].point, route->stops[i].point);
    return length;
}

RnVec2 rn_rope_route_walk(RnRopeRouteWalk *walk, double distance) {
    const RnBend *stops = walk->route->stops;
    while (walk->next == 0 || (distance > walk->passed + walk->leg && walk->next + 1 < walk->route->count)) {
        walk->passed += walk->leg;
        walk->next++;
        walk->leg = rn_vec2_distance(stops[walk->next - 1].point, stops[walk->next].point);
    }
    double share = walk->leg > 0 ? (distance - walk->passed) / walk->leg : 0;
    return rn_vec2_mix(stops[walk->next - 1].point, stops[walk->next].point, CLAMP(share, 0, 1));
}
