/* What a follower needs of a path. Distances are along it, in its object's own pixels. */
#pragma once

#include "runtime/world/component.h"

typedef struct RnPath RnPath;

/* Both are in the world. */
typedef struct {
    RnVec2 point;
    RnVec2 direction; /* 1 long. */
} RnPathSpot;

/* The object's active path, or NULL. The object may be NULL. */
RnPath *rn_object_path(const RnObject *object);
double rn_path_length(RnPath *path);
/* A distance beyond an end goes round a closed path, and stops at the end of an open one. */
RnPathSpot rn_path_spot(RnPath *path, double distance);
bool rn_path_is_closed(const RnPath *path);
/* Leaves the path where it is from now on, so that its own object can travel along it. */
void rn_path_anchor(RnPath *path);
