/* What a climber needs of Ladder. */
#pragma once

#include "runtime/geometry/vectors.h"
#include "runtime/world/component.h"

extern const RnDescriptor rn_ladder_component;

/* Finds the ladders that the middle line of some bounds runs through, and gives the top of the highest. */
bool rn_ladders_find(RnWorld *world, RnBounds climber, double *top);
