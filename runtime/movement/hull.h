/* Convex polygons, and moving one against another. */
#pragma once

#include "runtime/geometry/vectors.h"
#include "runtime/physics/simulation.h"

enum {
    RN_CIRCLE_CORNERS = 16
};

/* Each corner has the outward normal of the edge that starts at it. */
typedef struct {
    RnVec2 point, normal;
} RnCorner;

/* It borrows its corners, which are relative to wherever it is put. With none, it is a point. */
typedef struct {
    unsigned count;
    const RnCorner *corners;
    RnBounds bounds;
    double skin; /* How far beyond its edges it stops what moves against it. */
} RnHull;

typedef struct {
    double fraction; /* Of the way, at which they first touch. */
    RnVec2 normal;   /* Points away from what was hit. */
    bool starts_inside;
} RnImpact;

RnHull rn_hull_of_box(RnVec2 half_size, RnCorner corners[4]);
/* The corners have the points of a convex polygon, in either winding, and get their normals. */
RnHull rn_hull_of_corners(RnCorner *corners, unsigned count);
/* The convex shape around some points that are not all in a line. It needs up to as many corners. */
RnHull rn_hull_around(const RnVec2 *points, unsigned count, RnCorner *corners);
/* The outline must be tidy, fine and convex. A circle becomes a polygon. */
RnHull rn_hull_of_outline(const RnOutline *outline, RnCorner corners[RN_MAX_OUTLINE_POINTS]);

/* Whether `moving` enters `fixed` as it goes `by` from `offset`, which is relative to `fixed`. Touching is not
 * entering. If it starts inside, the normal is that of the shortest way out. */
bool rn_hull_sweep(const RnHull *moving, RnVec2 offset, RnVec2 by, const RnHull *fixed, RnImpact *impact);
/* How far a point is outside a hull that has corners, or below 0 inside it, and the way straight out. */
double rn_hull_distance(const RnHull *hull, RnVec2 point, RnVec2 *normal);
