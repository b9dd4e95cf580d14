/* What the liquid's files share. Lengths are in spacings from the origin, and the mass of a drop is 1. */
#pragma once

#include "runtime/fluid/liquid.h"
#include "runtime/fluid/sweeps.h"
#include "runtime/raster/crew.h"

/* In px/s: that of bodies. */
#define RN_LIQUID_TOP_SPEED 6000.0

/* Drops by their cell, whose side is a drop's range. The plane is wound round a table, row after row, so that the
 * table's size goes by the number of drops and not by how far apart they are. Far cells may thus share a place. */
typedef struct {
    unsigned mask, row_length;
    unsigned count;  /* Of the drops that are in it. Those that came later are not. */
    guint16 *starts; /* For each place, and one more: where it begins in `order`. */
    guint16 *order;
    guint16 *places; /* Of each drop. */
} RnDropGrid;

enum {
    RN_MAX_RUNS = 6
};

typedef struct RnShores RnShores;

struct RnLiquid {
    RnVec2 origin;
    double spacing;
    unsigned count, capacity;
    guint32 births;
    int microsteps; /* In the latest step. */
    int lull;       /* Ticks for which fewer would have done. */
    int spared_passes, easy_ticks;
    RnDropArrays arrays;
    RnDrop *spare;
    RnDropGrid grid;
    bool is_indexed; /* The grid's drops are where it has them. */
    RnShores *shores;
    RnSweeps sweeps;
    RnCrew *crew;
};

static inline RnVec2 rn_liquid_to_world(const RnLiquid *liquid, RnPair at) {
    return (RnVec2){liquid->origin.x + at.x * liquid->spacing, liquid->origin.y + at.y * liquid->spacing};
}

/* What is beyond the liquid's reach comes out only a little beyond. */
RnPair rn_liquid_from_world(const RnLiquid *liquid, RnVec2 point);

static inline RnPair rn_pair_limit(RnPair pair, float longest) {
    const float square = pair.x * pair.x + pair.y * pair.y;
    if (G_LIKELY(square <= longest * longest))
        return pair;
    const float share = longest / sqrtf(square);
    return share > 0 ? (RnPair){pair.x * share, pair.y * share} : (RnPair){0};
}

/* The addend makes every coordinate positive, so that the cast rounds down. */
static inline int rn_drop_grid_cell(float coordinate) {
    return (int)((double)coordinate * (1 / RN_DROP_RANGE) + RN_LIQUID_REACH);
}

/* grid.c */
void rn_drops_index(RnLiquid *liquid);
/* The same, and puts the drops themselves in that order. */
void rn_drops_sort(RnLiquid *liquid);
/* Gives the runs of some cells of a row, which must be no more than the table has places. Returns how many: 1 or 2. */
unsigned rn_drop_grid_row(const RnDropGrid *grid, int column, int row, unsigned length, RnDropRun *runs);
/* The same for the nine cells around a point. */
unsigned rn_drop_grid_around(const RnDropGrid *grid, RnPair at, RnDropRun runs[RN_MAX_RUNS]);
/* Lists the neighbours for some blocks of sorted drops, whose `xs` and `ys` are filled in. */
void rn_drops_find_neighbours(const RnLiquid *liquid, unsigned first, unsigned end);

/* shores.c: where the liquid meets solids. These are in the order in which a step calls them. */
RnShores *rn_shores_new(void);
void rn_shores_free(RnShores *shores);
void rn_shores_begin(RnLiquid *liquid, const RnLiquidSettings *settings, RnObstacleSet *solids, int microsteps);
/* Moves the bodies on a microstep, and stops the sorted drops at what they have met on their way, which is at most so
 * long. */
void rn_shores_advance(RnLiquid *liquid, float longest_way);
/* Puts drops back outside the solids. Returns the farthest that it moved any. */
float rn_shores_hold(RnLiquid *liquid);
/* Fills in the `solids` of every block. */
void rn_shores_weigh(RnLiquid *liquid);
/* Has the bodies give way to the latest change of the pressures. */
void rn_shores_yield(RnLiquid *liquid);
/* Evens out the velocities of drops and what they touch. */
void rn_shores_rub(RnLiquid *liquid, float smoothing);
void rn_shores_end(RnLiquid *liquid);
