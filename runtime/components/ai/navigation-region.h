/* What agents need of Navigation Region. */
#pragma once

#include "runtime/movement/grids.h"

/* The grid for an agent: that of the oldest active region which holds the point, or else one of the whole stage. */
RnGrid *rn_navigation_grid_at(RnWorld *world, RnVec2 point, double radius, bool afresh);
