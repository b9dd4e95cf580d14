#include "runtime/movement/grids.h"

#include "runtime/movement/paths.h"
#include "runtime/world/state.h"

enum {
    MOST_GRIDS = 16,
    CELLS_PER_TICK = 1 << 19,
    BAKING_COST = 4, /* Of a cell, beside that of searching one. */
};

/* Cells of the grid, its border left out. */
typedef struct {
    int left, top, right, bottom;
} Span;

static int index_of(double offset, double cell_size, int count) {
    double index = floor(offset / cell_size) + 1;
    return index > 1 ? (int)MIN(index, count - 2) : 1;
}

static Span span_of(const RnGrid *grid, RnBounds bounds) {
    RnVec2 low = rn_vec2_subtract(bounds.low, grid->plan.bounds.low),
           high = rn_vec2_subtract(bounds.high, grid->plan.bounds.low);
    return (Span){index_of(low.x, grid->cell_size, grid->columns), index_of(low.y, grid->cell_size, grid->rows),
                  index_of(high.x, grid->cell_size, grid->columns), index_of(high.y, grid->cell_size, grid->rows)};
}

#define FOR_EACH_CELL(cell, grid, span)                                            \
    for (int row = (span).top; row <= (span).bottom; row++)                        \
        for (uint32_t cell = (uint32_t)(row * (grid)->columns + (span).left),      \
                      cell##_last = cell + (uint32_t)((span).right - (span).left); \
             cell <= cell##_last; cell++)

uint32_t rn_grid_cell_at(const RnGrid *grid, RnVec2 point) {
    Span span = span_of(grid, (RnBounds){point, point});
    return (uint32_t)(span.top * grid->columns + span.left);
}

RnVec2 rn_grid_center(const RnGrid *grid, uint32_t cell) {
    uint32_t column = cell % (uint32_t)grid->columns, row = cell / (uint32_t)grid->columns;
    return rn_vec2_add(grid->plan.bounds.low, rn_vec2_scale((RnVec2){column - 0.5, row - 0.5}, grid->cell_size));
}

/* Baking */

/* No less than half a cell, or a thin wall could slip between two rows of centres. */
static double clearance(const RnGrid *grid) {
    return MAX(grid->plan.radius, grid->cell_size / 2);
}

typedef struct {
    RnGrid *grid;
    Span span;
    size_t work;
} Baker;

static void bake_solid(const RnSolid *solid, void *context) {
    Baker *baker = context;
    RnGrid *grid = baker->grid;
    RnCorner corners[4];
    RnHull agent = rn_hull_of_box((RnVec2){clearance(grid), clearance(grid)}, corners);
    Span own = span_of(grid, rn_bounds_grow(solid->bounds, clearance(grid))), all = baker->span;
    Span span = {MAX(own.left, all.left), MAX(own.top, all.top), MIN(own.right, all.right),
                 MIN(own.bottom, all.bottom)};
    if (span.left > span.right)
        return;
    FOR_EACH_CELL (cell, grid, span) {
        baker->work += BAKING_COST;
        if (!(grid->cells[cell] & RN_CELL_SCENERY) &&
            rn_hull_sweep(&agent, rn_vec2_subtract(rn_grid_center(grid, cell), solid->position), (RnVec2){0},
                          &solid->hull, &(RnImpact){0}))
            grid->cells[cell] |= RN_CELL_SCENERY;
    }
}

static size_t bake_scenery(RnGrid *grid, RnSolids *solids, Span span) {
    Baker baker = {grid, span};
    FOR_EACH_CELL (cell, grid, span)
        grid->cells[cell] &= ~RN_CELL_SCENERY;
    RnBounds centers = {rn_grid_center(grid, (uint32_t)(span.top * grid->columns + span.left)),
                        rn_grid_center(grid, (uint32_t)(span.bottom * grid->columns + span.right))};
    rn_solids_visit(solids, rn_bounds_grow(centers, clearance(grid)),
                    &(RnSolidFilter){.group = grid->plan.group, .only_scenery = true}, bake_solid, &baker);
    return baker.work;
}

static bool is_blocked(const RnGrid *grid, uint32_t cell, const GArray *patches) {
    /* A patch reaches as far as scenery of its size would, so an open one undoes a door exactly. */
    for (unsigned i = patches ? patches->len : 0; i-- > 0;) {
        const RnPatch *patch = &g_array_index(patches, RnPatch, i);
        RnBounds reach = rn_bounds_grow(patch->bounds, clearance(grid) - 1e-6);
        if (rn_bounds_hold(reach, rn_grid_center(grid, cell)))
            return patch->is_blocked;
    }
    return grid->cells[cell] & RN_CELL_SCENERY;
}

/* A diagonal step needs both of the cells beside it, so no path cuts a corner. */
static uint8_t find_moves(const RnGrid *grid, uint32_t cell) {
    unsigned open = 0;
#pragma GCC unroll 8
    for (unsigned direction = 0; direction < RN_DIRECTION_COUNT; direction++)
        open |= (unsigned)rn_grid_is_open(grid, cell + (uint32_t)grid->steps[direction]) << direction;
    unsigned straight = rn_grid_is_open(grid, cell) ? open & 0x55 : 0;
    return (uint8_t)(straight | (open & straight << 1 & (straight >> 1 | straight << 7)));
}

static void bake(RnWorld *world, RnGrid *grid, const RnGridPlan *plan, RnSolids *solids, Span span) {
    size_t work = solids ? bake_scenery(grid, solids, span) : 0;
    bool has_changed = false;
    FOR_EACH_CELL (cell, grid, span) {
        bool blocked = is_blocked(grid, cell, plan->patches);
        has_changed |= blocked == rn_grid_is_open(grid, cell);
        grid->cells[cell] = (grid->cells[cell] & RN_CELL_SCENERY) | blocked;
        work += 1 + (plan->patches ? plan->patches->len : 0);
    }
    rn_grids_spend(world, work);
    if (!has_changed)
        return;
    span = (Span){MAX(span.left - 1, 1), MAX(span.top - 1, 1), MIN(span.right + 1, grid->columns - 2),
                  MIN(span.bottom + 1, grid->rows - 2)};
    FOR_EACH_CELL (cell, grid, span)
        grid->moves[cell] = find_moves(grid, cell);
    grid->version = ++world->grids->clock;
    grid->has_islands = false;
    for (unsigned i = 0; i < RN_GUIDE_COUNT; i++)
        grid->guides[i] = (RnGuide){.directions = grid->guides[i].directions};
}

/* The cache */

static RnGrid *grid_new(RnGrids *grids, const RnGridPlan *plan) {
    RnVec2 size = rn_vec2_subtract(plan->bounds.high, plan->bounds.low);
    double cell_size = MAX(plan->cell_size, 1);
    while (ceil(MAX(size.x / cell_size, 1)) * ceil(MAX(size.y / cell_size, 1)) > RN_MOST_GRID_CELLS)
        cell_size *= 2;
    int columns = (int)ceil(MAX(size.x / cell_size, 1)) + 2, rows = (int)ceil(MAX(size.y / cell_size, 1)) + 2;
    RnGrid *grid = g_new(RnGrid, 1);
    *grid = (RnGrid){*plan,
                     cell_size,
                     columns,
                     rows,
                     {1, columns + 1, columns, columns - 1, -1, -columns - 1, -columns, 1 - columns},
                     .version = ++grids->clock};
    rn_retain(plan->group);
    grid->cells = memset(g_malloc(rn_grid_size(grid)), RN_CELL_BLOCKED, rn_grid_size(grid));
    grid->moves = g_malloc0(rn_grid_size(grid));
    grid->islands = g_new(uint32_t, rn_grid_size(grid));
    return grid;
}

static void grid_free(RnHeap *heap, RnGrid *grid) {
    rn_release(heap, grid->plan.group);
    for (unsigned i = 0; i < RN_GUIDE_COUNT; i++)
        g_free(grid->guides[i].directions);
    g_free(grid->cells);
    g_free(grid->moves);
    g_free(grid->islands);
    g_free(grid);
}

static RnGrids *grids_of(RnWorld *world) {
    if (!world->grids) {
        world->grids = g_new(RnGrids, 1);
        *world->grids = (RnGrids){g_ptr_array_new(), .finder = rn_path_finder_new(), rn_step_finder_new()};
    }
    if (world->grids->pass != world->time.pass)
        world->grids->work = 0;
    world->grids->pass = world->time.pass;
    return world->grids;
}

static bool plans_agree(const RnGridPlan *a, const RnGridPlan *b) {
    return a->radius == b->radius && a->cell_size == b->cell_size && a->owner.bits == b->owner.bits &&
           a->bounds.low.x == b->bounds.low.x && a->bounds.low.y == b->bounds.low.y &&
           a->bounds.high.x == b->bounds.high.x && a->bounds.high.y == b->bounds.high.y &&
           rn_text_equal(a->group, b->group);
}

/* NULL, after making room for it, if there is none. */
static RnGrid *find_grid(RnWorld *world, GPtrArray *grids, const RnGridPlan *plan) {
    unsigned stalest = 0;
    for (unsigned i = 0; i < grids->len; i++) {
        RnGrid *grid = grids->pdata[i];
        if (plans_agree(&grid->plan, plan))
            return grid;
        stalest = grid->last_use < ((RnGrid *)grids->pdata[stalest])->last_use ? i : stalest;
    }
    if (grids->len == MOST_GRIDS)
        grid_free(&world->heap, g_ptr_array_steal_index(grids, stalest));
    return NULL;
}

RnGrid *rn_world_grid(RnWorld *world, const RnGridPlan *plan, bool afresh) {
    RnSolids *solids = rn_world_solids(world, afresh);
    RnGrids *grids = grids_of(world);
    RnGrid *grid = find_grid(world, grids->grids, plan);
    bool is_due = !grid || grid->plan.bakes != plan->bakes;
    if (!grid)
        g_ptr_array_add(grids->grids, grid = grid_new(grids, plan));
    if (grid->is_dirty && !plan->is_frozen && !is_due)
        bake(world, grid, plan, solids, span_of(grid, rn_bounds_grow(grid->dirt, clearance(grid))));
    if (is_due || grid->plan.revision != plan->revision)
        bake(world, grid, plan, is_due ? solids : NULL, (Span){1, 1, grid->columns - 2, grid->rows - 2});
    grid->is_dirty &= plan->is_frozen && !is_due;
    grid->plan.bakes = plan->bakes;
    grid->plan.revision = plan->revision;
    grid->last_use = ++grids->clock;
    return grid;
}

void rn_grids_invalidate(RnWorld *world, RnBounds bounds) {
    for (unsigned i = 0; world->grids && i < world->grids->grids->len; i++) {
        RnGrid *grid = world->grids->grids->pdata[i];
        grid->dirt = grid->is_dirty ? rn_bounds_join(grid->dirt, bounds) : bounds;
        grid->is_dirty = true;
    }
}

RnStepFinder *rn_grids_step_finder(RnWorld *world) {
    return grids_of(world)->step_finder;
}

void rn_grids_free(RnWorld *world) {
    RnGrids *grids = g_steal_pointer(&world->grids);
    if (!grids)
        return;
    for (unsigned i = 0; i < grids->grids->len; i++)
        grid_free(&world->heap, grids->grids->pdata[i]);
    g_ptr_array_unref(grids->grids);
    rn_path_finder_free(grids->finder);
    rn_step_finder_free(grids->step_finder);
    g_free(grids);
}

bool rn_grids_have_time(RnWorld *world) {
    return grids_of(world)->work < CELLS_PER_TICK;
}

void rn_grids_spend(RnWorld *world, size_t cells) {
    if (world->current.script)
        world->heap.budget -= (gint64)cells;
    else
        grids_of(world)->work += cells;
}
