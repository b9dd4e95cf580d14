/* The outlines of colliders where they now are, for what moves or looks without being simulated: controllers, sight
 * and pathfinding. They are kept apart from the simulation, in doubles, and only once something asks. */
#pragma once

#include "runtime/movement/hull.h"
#include "runtime/world/component.h"

typedef struct RnSolids RnSolids;

/* Searches give a concave collider or a tile map as convex pieces, each a solid with the same object. The whole, which
 * rn_solids_follow() gives, has the convex shape around it. */
typedef struct RnSolid {
    RnObject *object;
    RnVec2 position;
    RnHull hull;     /* Around `position`. */
    RnBounds bounds; /* In the world. */
    RnLayerFilter layers;
    bool is_sensor;
    bool is_loose;     /* The simulation moves it. */
    bool is_character; /* It goes places, and so is no scenery to find a way round. */
    bool is_one_way;   /* It stops only what comes down on it from above. */
    double radius;     /* Above 0 if the hull stands in for a circle, which is in the middle of its bounds. */
} RnSolid;

/* Which solids a search counts. */
typedef struct {
    const RnObject *ignored[2];  /* With their children. Either may be NULL. */
    const RnText *group;         /* If it is not empty, only this group or team. */
    const RnLayerFilter *layers; /* May be NULL. */
    bool only_scenery;
    bool passes_one_way;
    bool with_sensors;
    const struct RnTileMap *ignored_tiles;
} RnSolidFilter;

/* The world's solids as of this tick's first use. What a graph asks for should see its own changes, and so passes
 * `afresh`, which is charged to the budget. */
RnSolids *rn_world_solids(RnWorld *world, bool afresh);
void rn_solids_free(RnSolids *solids);
/* Brings one object's solid up to date after it has been moved, and gives it; or NULL if it has none. */
const RnSolid *rn_solids_follow(RnSolids *solids, RnObject *object);
/* For a body that is being removed. */
void rn_solid_forget(RnSolid *solid);

/* The first solid, not a sensor, that a hull meets on its way; or NULL. One that it starts inside stops it only from
 * going further in. A piece is good until 15 more have been hit, so know it again by its object. */
const RnSolid *rn_solids_sweep(RnSolids *solids, const RnHull *hull, RnVec2 from, RnVec2 by,
                               const RnSolidFilter *filter, RnImpact *impact);
/* Whether a square of this half-size, which may be 0, could go straight between two points. */
bool rn_solids_is_clear(RnSolids *solids, RnVec2 from, RnVec2 to, double half_size, const RnSolidFilter *filter);
/* Whether a sensor, or anything that the simulation moves, may be within the bounds. */
bool rn_solids_is_lively(RnSolids *solids, RnBounds bounds);

/* Visits, once each, the solids that are not sensors and may be within the bounds. It must not search, nor keep
 * what it is given. */
typedef void (*RnSolidVisitor)(const RnSolid *solid, void *context);
void rn_solids_visit(RnSolids *solids, RnBounds bounds, const RnSolidFilter *filter, RnSolidVisitor visit,
                     void *context);
