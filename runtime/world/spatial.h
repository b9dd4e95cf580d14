/* The spatial index: a hashed grid of objects' centres. It is built at the first search by distance, and a game
 * without one pays nothing for it.
 *
 * The VM writes positions straight to memory and only marks them dirty. So that a search need not look at every
 * object's mark, the index keeps a list of suspects: the objects that code has been in a position to move. */
#pragma once

#include "runtime/world/object.h"

typedef struct RnSpatial RnSpatial;

void rn_spatial_free(RnSpatial *spatial);

/* The callers of these check that the index exists. */
void rn_spatial_begin_run(RnSpatial *spatial, RnObject *object, bool visits_others);
/* The object has moved, is about to, or is new. */
void rn_spatial_suspect(RnSpatial *spatial, RnObject *object);
/* The object may move at any time until the current run ends. */
void rn_spatial_follow(RnSpatial *spatial, RnObject *object);
/* Forgets the objects that are gone. */
void rn_spatial_sweep(RnWorld *world);

/* Says whether a search wants an object. */
typedef bool (*RnObjectTest)(const RnObject *object, const void *data);

/* The searchable objects that pass `test` and lie within `radius`, in creation order. The array is borrowed until the
 * next search. */
const GPtrArray *rn_world_find_within(RnWorld *world, RnVec2 center, double radius, RnObjectTest test,
                                      const void *data);
/* The nearest of them, and of equally near ones the oldest; or NULL. `radius` may be infinite. */
RnObject *rn_world_find_nearest(RnWorld *world, RnVec2 center, double radius, RnObjectTest test, const void *data);
