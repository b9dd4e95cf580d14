/* A body of liquid, as drops that keep their density: a position-based fluid. It knows nothing of components. What it
 * takes and gives is in the world, in pixels and seconds, and must be finite. */
#pragma once

#include "runtime/physics/obstacles.h"

enum {
    RN_MAX_DROPS = 8000,
    RN_MAX_LIQUID_REGIONS = 16,
};

typedef struct RnLiquid RnLiquid;

typedef struct {
    RnVec2 gravity;
    double density; /* Mass for each px². */
    double smoothing, swirl;
    double tolerance; /* While the mean compression keeps within this, it makes fewer passes. */
    int passes;
} RnLiquidSettings;

/* Of the latest step. Compression is a share of the density at rest, and is never below 0. */
typedef struct {
    double mean_compression, most_compression;
    int passes; /* In its last microstep. */
} RnLiquidReport;

typedef struct {
    double coverage; /* From 0 in the air to 1 under water. */
    RnVec2 velocity;
} RnLiquidSample;

typedef struct {
    RnVec2 position, velocity;
    double foam;
    double crowding; /* The share of the density at rest that liquid alone makes up there. */
    double exposure; /* How open it is to the air, from 0 to 1. */
} RnDropView;

/* Drops are kept in floats, from `origin`. One that gets RN_LIQUID_REACH spacings from that is lost. */
#define RN_LIQUID_REACH 16384
RnLiquid *rn_liquid_new(RnVec2 origin, double spacing);
void rn_liquid_free(RnLiquid *liquid);

unsigned rn_liquid_count(const RnLiquid *liquid);
/* Drops change places in each step. `blend` goes from 0, before the latest step, to 1. */
RnDropView rn_liquid_drop(const RnLiquid *liquid, unsigned index, double blend);
guint64 rn_liquid_hash(const RnLiquid *liquid, guint64 hash);
RnLiquidSample rn_liquid_sample(RnLiquid *liquid, RnVec2 point);

/* Whether a new drop there would be within reach, and clear of the others. */
bool rn_liquid_has_room(RnLiquid *liquid, RnVec2 point);
/* There must be room, and fewer than RN_MAX_DROPS. */
void rn_liquid_add(RnLiquid *liquid, RnVec2 point, RnVec2 velocity);
/* Removes the drops that a matrix takes to within 0.5 of both axes. Returns how many. */
unsigned rn_liquid_drain(RnLiquid *liquid, const cairo_matrix_t *inwards);
/* Removes the highest drops, until there are no more than `count`. */
void rn_liquid_trim(RnLiquid *liquid, unsigned count);

/* Gives boxes that hold all that the drops could touch in the coming step, and returns how many. */
unsigned rn_liquid_list_regions(const RnLiquid *liquid, RnBounds regions[RN_MAX_LIQUID_REGIONS]);
/* Whether a piece stops liquid, which is on the first collision layer. */
bool rn_liquid_meets(const RnObstacleSet *solids, const RnObstaclePiece *piece);
/* Moves on a tick among bodies that are about to do the same, and leaves in the set what it does to those. */
RnLiquidReport rn_liquid_step(RnLiquid *liquid, const RnLiquidSettings *settings, RnObstacleSet *solids);

/* For tests and benchmarks: vectors of at most so many lanes, and so many threads. Neither changes any result. */
void rn_liquid_configure(RnLiquid *liquid, int lanes, int worker_count);
