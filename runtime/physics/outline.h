/* The geometry of outlines, worked out in doubles so that Box2D's own, which asserts, is never needed. */
#pragma once

#include "runtime/physics/simulation.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    double area;
    RnVec2 centroid;
    double gyration; /* The moment of inertia about the centroid, for each unit of mass. */
} RnOutlineMass;

/* What was wrong with a list of points, and is now put right. */
typedef enum {
    RN_REPAIR_NONE,
    RN_REPAIR_TOO_FEW,      /* It is a square around the one point, or the origin. */
    RN_REPAIR_IN_LINE,      /* It is a thin bar along them. */
    RN_REPAIR_CROSSED,      /* It is the convex shape around them all. */
    RN_REPAIR_DOUBLED_BACK, /* Such points are left out. */
} RnRepair;

/* A convex part of an outline, as indices of its points. With none, it is the whole of a circle. */
typedef struct {
    uint8_t count, corners[RN_MAX_OUTLINE_POINTS];
} RnPiece;

typedef struct {
    unsigned count;
    RnPiece items[RN_MAX_OUTLINE_POINTS - 2];
} RnPieces;

/* Clamps a number to ±limit. What is no number gives 0. */
double rn_physics_clamp(double number, double limit);

void rn_outline_make_box(RnOutline *outline, RnVec2 center, RnVec2 size);
/* It lies along the longer side of a box, with round ends. */
void rn_outline_make_capsule(RnOutline *outline, RnVec2 center, RnVec2 size);
/* Makes a proper polygon of any points, even none. */
RnRepair rn_outline_repair(RnOutline *outline);
/* Applies a matrix with columns `x_axis` and `y_axis`. A circle that is stretched becomes a polygon. */
void rn_outline_transform(RnOutline *outline, RnVec2 x_axis, RnVec2 y_axis);
/* Drops the points that add nothing, winds the rest as Box2D wants them, and judges the result. One that is
 * fine does not cross itself, but may be concave. */
RnOutlineVerdict rn_outline_tidy(RnOutline *outline);
/* The outline must be tidy and fine. */
RnOutlineMass rn_outline_measure(const RnOutline *outline);
/* Splits an outline that is tidy and fine into convex pieces of at most so many corners, which must be 3 or more. */
void rn_outline_split(const RnOutline *outline, unsigned most_corners, RnPieces *pieces);
/* One of those pieces, as an outline that is tidy and convex. */
void rn_outline_of_piece(const RnOutline *whole, const RnPiece *piece, RnOutline *outline);

#ifdef __cplusplus
}
#endif
