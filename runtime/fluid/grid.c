/* Finding the drops that are near a point. */
#include "runtime/fluid/liquid-private.h"

static unsigned place_of(const RnDropGrid *grid, int column, int row) {
    return ((unsigned)row * grid->row_length + (unsigned)column) & grid->mask;
}

void rn_drops_index(RnLiquid *liquid) {
    RnDropGrid *grid = &liquid->grid;
    const RnDrop *drops = liquid->arrays.drops;
    const unsigned count = liquid->count, size = 1u << g_bit_storage(MAX(count, 32));
    grid->mask = size - 1;
    /* Pools are wider than they are deep. An odd length keeps a falling stream from meeting itself. */
    grid->row_length = (unsigned)(1.5 * sqrt(size)) | 1;
    grid->count = count;
    memset(grid->starts, 0, (size + 1) * sizeof *grid->starts);
    for (unsigned i = 0; i < count; i++) {
        grid->places[i] = place_of(grid, rn_drop_grid_cell(drops[i].at.x), rn_drop_grid_cell(drops[i].at.y));
        grid->starts[grid->places[i]]++;
    }
    for (unsigned i = 0, total = 0; i <= size; i++)
        grid->starts[i] = total += grid->starts[i];
    for (unsigned i = count; i-- > 0;)
        grid->order[--grid->starts[grid->places[i]]] = i;
    liquid->is_indexed = true;
}

void rn_drops_sort(RnLiquid *liquid) {
    RnDropGrid *grid = &liquid->grid;
    RnDrop *from = liquid->arrays.drops, *to = liquid->spare;
    rn_drops_index(liquid);
    for (unsigned i = 0; i < liquid->count; i++) {
        to[i] = from[grid->order[i]];
        grid->order[i] = i;
        grid->places[i] = place_of(grid, rn_drop_grid_cell(to[i].at.x), rn_drop_grid_cell(to[i].at.y));
    }
    for (unsigned i = liquid->count; i % RN_BLOCK != 0; i++)
        to[i] = (RnDrop){0};
    liquid->arrays.drops = to;
    liquid->spare = from;
}

static unsigned list_runs(const RnDropGrid *grid, unsigned place, unsigned length, RnDropRun *runs) {
    const unsigned first = place & grid->mask, size = grid->mask + 1;
    runs[0] = (RnDropRun){grid->starts[first], grid->starts[MIN(first + length, size)]};
    if (G_LIKELY(first + length <= size))
        return 1;
    runs[1] = (RnDropRun){0, grid->starts[first + length - size]};
    return 2;
}

unsigned rn_drop_grid_row(const RnDropGrid *grid, int column, int row, unsigned length, RnDropRun *runs) {
    return list_runs(grid, place_of(grid, column, row), length, runs);
}

static unsigned list_runs_around(const RnDropGrid *grid, unsigned place, RnDropRun *runs) {
    unsigned count = 0;
    for (unsigned row = 0; row < 3; row++)
        count += list_runs(grid, place - 1 + (row - 1) * grid->row_length, 3, runs + count);
    return count;
}

unsigned rn_drop_grid_around(const RnDropGrid *grid, RnPair at, RnDropRun runs[RN_MAX_RUNS]) {
    return list_runs_around(grid, place_of(grid, rn_drop_grid_cell(at.x), rn_drop_grid_cell(at.y)), runs);
}

void rn_drops_find_neighbours(const RnLiquid *liquid, unsigned first, unsigned end) {
    RnDropRun runs[RN_MAX_RUNS];
    unsigned run_count = 0, place = G_MAXUINT;
    for (unsigned b = first; b < end; b++) {
        RnDropBlock *block = &liquid->arrays.blocks[b];
        int counts[RN_BLOCK] = {0}, most = 0;
        for (unsigned lane = 0, i = b * RN_BLOCK; lane < RN_BLOCK && i < liquid->count; lane++, i++) {
            if (liquid->grid.places[i] != place)
                run_count = list_runs_around(&liquid->grid, place = liquid->grid.places[i], runs);
            counts[lane] = liquid->sweeps.list_neighbours(&liquid->arrays, i, runs, run_count);
            most = MAX(most, counts[lane]);
        }
        block->neighbour_count = most;
        for (unsigned lane = 0; lane < RN_BLOCK; lane++)
            for (int k = counts[lane]; k < most; k++)
                block->neighbours[k].index[lane] = liquid->capacity;
    }
}
