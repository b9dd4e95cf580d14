/* Shortest paths over a grid, in eight directions, straightened wherever the way is clear. */
#pragma once

#include "runtime/movement/grids.h"

RnPathFinder *rn_path_finder_new(void);
void rn_path_finder_free(RnPathFinder *finder);

/* An owned list of points that starts with `from`, or NULL if there is no way. It ends at `to`, or if no agent could
 * stand there, as near as one can. Finding that there is no way takes no search. */
RnList *rn_grid_find_path(RnWorld *world, RnGrid *grid, RnVec2 from, RnVec2 to);

/* A path that is being walked. */
typedef struct {
    RnList *points; /* Owned; NULL if there is none. */
    uint32_t next;
} RnRoute;

/* Takes `points`, which may be NULL. */
void rn_route_set(RnHeap *heap, RnRoute *route, RnList *points);
double rn_route_length_left(const RnRoute *route, RnVec2 position);
guint64 rn_route_hash(RnHeap *heap, const RnRoute *route, guint64 hash);

static inline bool rn_route_is_done(const RnRoute *route) {
    return route->next >= rn_length(route->points);
}

static inline RnVec2 rn_route_waypoint(const RnRoute *route) {
    return rn_list_get(route->points, route->next).vec2;
}
