/* How large an object is. */
#pragma once

#include "runtime/geometry/vectors.h"
#include "runtime/world/object.h"

/* Its scale times that of all its parents. A NULL object gives 1. */
RnVec2 rn_object_world_scale(const RnObject *object);
/* The box in its own space that it takes up, or that a component with an `extent` hook does. */
RnBounds rn_object_own_box(const RnObject *object);
