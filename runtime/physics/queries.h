/* Asking what a ray or a shape would hit, and what overlaps one. */
#pragma once

#include "runtime/movement/solids.h"

/* An upright box if it has a size, else a circle, which may be a point. */
typedef struct {
    RnVec2 half_size;
    double radius;
} RnProbe;

typedef struct {
    RnObject *object; /* NULL for a miss, whose point is the end of the way and whose fraction is 1. */
    RnVec2 point;     /* Where they touch. */
    RnVec2 normal;    /* Points away from what was hit. */
    double fraction;
} RnHit;

/* What a probe first meets on its way. If it starts inside something, it hits that at once. */
RnHit rn_query_cast(RnSolids *solids, RnProbe probe, RnVec2 from, RnVec2 to, RnSolidFilter filter);
/* Whether a circle that goes `by` comes to touch one solid, and after how much of the way. */
bool rn_query_reaches(const RnSolid *solid, double radius, RnVec2 from, RnVec2 by, double *fraction);
/* Borrows the objects that a probe overlaps, in creation order, until the next call. It is charged to the budget. */
const GPtrArray *rn_query_overlaps(RnWorld *world, RnSolids *solids, RnProbe probe, RnVec2 at,
                                   const RnSolidFilter *filter);
