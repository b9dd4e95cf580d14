/* Collision layers. A world numbers their names as it first meets them, so play needs no list of them. */
#pragma once

#include "runtime/physics/bodies.h"
#include "runtime/schema/layers.h"

/* The filter of something on the layer `own` that collides with a list of layers. Warns `component` of each name that
 * is over the limit, and takes it for the default layer. */
RnLayerFilter rn_layers_resolve(const RnComponent *component, const RnText *own, const RnList *collides_with);
/* The filter of a query that looks for a list of layers, or for all if that is empty. */
RnLayerFilter rn_layers_select(RnWorld *world, const RnList *wanted);
