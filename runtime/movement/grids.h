/* Navigation grids: which cells an agent of some size can stand in. They are baked from the scenery on first use, kept,
 * and baked again only where the scenery has changed. */
#pragma once

#include "runtime/movement/solids.h"
#include "runtime/tiles/steps.h"

enum {
    RN_DIRECTION_COUNT = 8,       /* Clockwise from the right. The odd ones are diagonal. */
    RN_MOST_GRID_CELLS = 1 << 18, /* Cells are made larger to keep within this. */
    RN_GUIDE_COUNT = 4,
};

/* A box in which cells are blocked, or open, whatever the scenery. */
typedef struct {
    RnBounds bounds;
    bool is_blocked;
} RnPatch;

typedef struct {
    /* These tell one grid from another. */
    RnBounds bounds;
    double cell_size, radius;
    RnText *group; /* As RnSolidFilter's. */
    RnHandle owner;
    /* These can change under one. */
    bool is_frozen; /* It ignores changes to the scenery until `bakes` changes. */
    guint64 bakes;
    guint64 revision;      /* Of the patches. */
    const GArray *patches; /* Of RnPatch, later ones on top; or NULL. Borrowed for the call. */
} RnGridPlan;

/* What is known of the way to one goal. */
typedef struct {
    uint32_t goal; /* 0, a cell of the border, if there is none. */
    size_t spent;  /* On separate searches for it. */
    bool is_whole;
    uint8_t *directions; /* From every cell, once it is whole. */
} RnGuide;

/* It has a border of blocked cells, so that no step needs a check of its bounds. */
typedef struct {
    RnGridPlan plan;
    double cell_size;
    int columns, rows; /* With the border. */
    int steps[RN_DIRECTION_COUNT];
    uint8_t *cells;    /* RN_CELL_ flags. */
    uint8_t *moves;    /* A bit for each direction that a cell can be left in. */
    uint32_t *islands; /* Equal for cells that are joined, while `has_islands`. */
    bool has_islands;
    guint64 version; /* Changes whenever a cell does, and is never the same for two grids. */
    RnGuide guides[RN_GUIDE_COUNT];
    bool is_dirty;
    RnBounds dirt;
    guint64 last_use;
} RnGrid;

enum {
    RN_CELL_BLOCKED = 1 << 0,
    RN_CELL_SCENERY = 1 << 1,
};

typedef struct RnPathFinder RnPathFinder;

typedef struct RnGrids {
    GPtrArray *grids;
    guint64 clock;
    guint64 pass; /* Of the world, in which `work` was done. */
    size_t work;  /* In cells. */
    RnPathFinder *finder;
    RnStepFinder *step_finder;
} RnGrids;

/* An up-to-date grid, which is good until the next call. `afresh` is as in rn_world_solids(). */
RnGrid *rn_world_grid(RnWorld *world, const RnGridPlan *plan, bool afresh);
/* Tells the grids that the scenery has changed within some bounds. */
void rn_grids_invalidate(RnWorld *world, RnBounds bounds);
RnStepFinder *rn_grids_step_finder(RnWorld *world);
void rn_grids_free(RnWorld *world);
/* Components put their searches off while this is false, which bounds a tick however many want one. */
bool rn_grids_have_time(RnWorld *world);
/* Counts work on some cells: towards the budget if a graph asked for it, and otherwise towards the tick's allowance. */
void rn_grids_spend(RnWorld *world, size_t cells);

/* A point outside the grid gives the nearest cell inside. */
uint32_t rn_grid_cell_at(const RnGrid *grid, RnVec2 point);
RnVec2 rn_grid_center(const RnGrid *grid, uint32_t cell);

static inline bool rn_grid_is_open(const RnGrid *grid, uint32_t cell) {
    return !(grid->cells[cell] & RN_CELL_BLOCKED);
}

static inline size_t rn_grid_size(const RnGrid *grid) {
    return (size_t)grid->columns * (size_t)grid->rows;
}
