/* Ways from cell to cell of a grid, a step at a time. */
#pragma once

#include "runtime/tiles/grid.h"

#include <glib.h>

typedef struct {
    const RnTileGrid *grid;
    RnSpan area;   /* No way leaves it. It has at most RN_MAX_MAP_SIDE cells a side. */
    bool diagonal; /* A diagonal step needs both of the cells beside it, and is √2 long. */
    /* It is asked once for each cell that the search comes to, but never for the start. */
    bool (*is_blocked)(void *context, RnTileSpot spot);
    /* The search ends at the nearest open cell that is one of the goals; or, if there are none, that `is_goal` takes.
     */
    const RnTileSpot *goals;
    unsigned goal_count;
    bool (*is_goal)(void *context, RnTileSpot spot);
    void *context;
} RnStepSearch;

/* Keeps its memory from one search to the next. */
typedef struct RnStepFinder RnStepFinder;

RnStepFinder *rn_step_finder_new(void);
void rn_step_finder_free(RnStepFinder *finder);

/* Puts the cells of a shortest way into `way`, an array of RnTileSpot, from the start to the goal; or empties it if
 * there is none. Returns how many cells it looked at. */
size_t rn_step_finder_search(RnStepFinder *finder, const RnStepSearch *search, RnTileSpot start, GArray *way);
