/* A hashed grid of objects' bounds, for many searches among things that keep still meanwhile. It is filled anew and
 * never updated, which lets it be compact enough to stay in the cache. */
#pragma once

#include "runtime/geometry/vectors.h"
#include "runtime/world/spatial.h"

typedef struct {
    GArray *entries; /* Each box, once for each cell that it covers. */
    GArray *buckets; /* The first entry of each, counted from 1. The last has the boxes that cover many cells. */
} RnBoxGrid;

void rn_box_grid_init(RnBoxGrid *grid);
void rn_box_grid_clear(RnBoxGrid *grid);
/* Empties it, and makes it fit for about `count` boxes. */
void rn_box_grid_reset(RnBoxGrid *grid, unsigned count);
void rn_box_grid_add(RnBoxGrid *grid, RnObject *object, RnBounds bounds);

/* Gives each object whose box meets some bounds, maybe more than once, until `visit` returns false. Returns whether it
 * came to the end. */
bool rn_box_grid_visit(const RnBoxGrid *grid, RnBounds bounds, bool (*visit)(RnObject *object, void *data), void *data);
/* As rn_world_find_nearest(). Each object's centre must be within its box. */
RnObject *rn_box_grid_find_nearest(const RnBoxGrid *grid, RnVec2 center, double radius, RnObjectTest test,
                                   const void *data);
