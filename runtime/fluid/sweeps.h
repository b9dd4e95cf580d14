/* The loops that visit every pair of neighbouring drops. Each is built for every width of vector, as the raster's are,
 * with a drop in each lane. A drop's sums are made in the order of its neighbours, so all widths give the same bits.
 *
 * Lengths are in spacings, so that at rest there is a drop in each unit of area, and the density is 1. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* How far a drop's weight reaches. With less, drops lock into a crystal that holds a slope. */
#define RN_DROP_RANGE 2.4f
/* Its weight at its own centre: that of Wendland's C2 kernel, less the 2% by which a fill oversums it. */
#define RN_DROP_PEAK (0.978f * 7 / ((float)G_PI * RN_DROP_RANGE * RN_DROP_RANGE))
/* For a distance `q` in ranges, and `rest` = 1 − `q`. It takes floats or vectors. */
#define RN_DROP_WEIGHT(q, rest) (RN_DROP_PEAK * (rest) * (rest) * (rest) * (rest) * (1 + 4 * (q)))

enum {
    RN_BLOCK = 8,
    RN_RUN_SLACK = 24,
    RN_MAX_DROP_NEIGHBOURS = 40, /* Twice as many as at rest. */
};

typedef struct {
    float x, y;
} RnPair;

typedef struct {
    RnPair at, velocity;
    RnPair before; /* Where it was a tick ago. */
    float foam, crowding, exposure;
    float pressure; /* Averaged over a few ticks. */
} RnDrop;

/* One neighbour of each drop of a block, and the gradient of its weight. */
typedef struct {
    guint16 index[RN_BLOCK];
    float x[RN_BLOCK], y[RN_BLOCK];
} RnNeighbours;

/* What a microstep works out for some consecutive drops. */
typedef struct {
    struct {
        float density[RN_BLOCK], x[RN_BLOCK], y[RN_BLOCK]; /* What solids add, and its gradient. */
        float give[RN_BLOCK];                              /* How much a unit of pressure could move them. */
        float closing[RN_BLOCK];                           /* The density that their moving has added since. */
    } solids;
    float density[RN_BLOCK], x[RN_BLOCK], y[RN_BLOCK]; /* With its gradient. */
    float rates[RN_BLOCK], strides[RN_BLOCK]; /* The pressure that undoes a unit of compression; its latest change. */
    float errors[RN_BLOCK];
    float drift_x[RN_BLOCK], drift_y[RN_BLOCK]; /* The neighbours' velocity, as seen from the drop. */
    float stir[RN_BLOCK];                       /* The mean square of that. */
    float part_x[RN_BLOCK], part_y[RN_BLOCK];   /* Away from those that are too near. */
    int neighbour_count;
    RnNeighbours neighbours[RN_MAX_DROP_NEIGHBOURS];
} RnDropBlock;

/* The arrays go on past the last block with a drop that is far from all, which fills up short lists of neighbours. */
typedef struct {
    RnDrop *drops;
    RnDropBlock *blocks;
    float *pressures;
    RnPair *shifts;
    float *xs, *ys; /* Where the drops are. RN_RUN_SLACK more can be read. */
} RnDropArrays;

/* Some drops that follow one another in a grid's order. */
typedef struct {
    unsigned first, end;
} RnDropRun;

/* One pass of Chebyshev's iteration. */
typedef struct {
    float momentum, gain;
    bool is_first; /* Nothing has shifted yet. */
} RnPass;

/* X(result, name, parameters). Blocks go from `first` to before `end`. */
// clang-format off
#define RN_SWEEP_LIST(X) \
    /* Fills in a drop's lane of its block with the indices of its neighbours in some runs. Returns how many. */ \
    X(int, list_neighbours, (const RnDropArrays *arrays, unsigned drop, const RnDropRun *runs, unsigned count)) \
    /* Fills in blocks whose solids and neighbours' indices are there. The gradients are those of `lag` seconds ago. */ \
    X(void, weigh_drops, (const RnDropArrays *arrays, unsigned first, unsigned end, float lag)) \
    /* Finds the errors that the shifts leave, and changes the pressures to suit. */ \
    X(void, press_drops, (const RnDropArrays *arrays, unsigned first, unsigned end, RnPass pass)) \
    /* Finds the shifts that the pressures make. */ \
    X(void, shift_drops, (const RnDropArrays *arrays, unsigned first, unsigned end))
// clang-format on

#define X(result, name, parameters) result rn_##name##_1 parameters, rn_##name##_4 parameters, rn_##name##_8 parameters;
RN_SWEEP_LIST(X)
#undef X

typedef struct {
#define X(result, name, parameters) result(*name) parameters;
    RN_SWEEP_LIST(X)
#undef X
} RnSweeps;
