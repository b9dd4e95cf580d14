/* Finding the drops that are near a point. */
#include "runtime/fluid/liquid-private.h"

/* It makes every coordinate positive, so that a cast rounds down. */
#define CELL_OFFSET RN_LIQUID_REACH

int rn_drop_grid_cell(float coordinate) {
    return (int)((double)coordinate * (1 / RN_DROP_RANGE) + CELL_OFFSET);
}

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
    for (unsigned i = 0; i < liquid->count; i++)
        to[i] = from[grid->order[i]];
    for (unsigned i = 0; i < liquid->count; i++) {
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

/* Only so many of a run are looked at, which bounds the work however hard the liquid is crushed. */
enum {
    LONGEST_RUN = 96
};

void rn_drops_find_neighbours(const RnLiquid *liquid, unsigned first, unsigned end) {
    const RnDrop *drops = liquid->arrays.drops;
    for (unsigned b = first; b < end; b++) {
        RnDropBlock *block = &liquid->arrays.blocks[b];
        guint16 found[RN_BLOCK][RN_MAX_RUNS * LONGEST_RUN + 1];
        unsigned counts[RN_BLOCK] = {0}, most = 0;
        for (unsigned lane = 0, i = b * RN_BLOCK; lane < RN_BLOCK && i < liquid->count; lane++, i++) {
            RnDropRun runs[RN_MAX_RUNS];
            const RnPair at = drops[i].at;
            unsigned count = 0;
            for (unsigned r = 0, n = list_runs_around(&liquid->grid, liquid->grid.places[i], runs); r < n; r++) {
                for (unsigned k = runs[r].first, last = MIN(runs[r].end, k + LONGEST_RUN); k < last; k++) {
                    const float x = drops[k].at.x - at.x, y = drops[k].at.y - at.y;
                    found[lane][count] = k;
                    count += (x * x + y * y < RN_DROP_RANGE * RN_DROP_RANGE) & (k != i);
                }
            }
            counts[lane] = MIN(count, RN_MAX_NEIGHBOURS);
            most = MAX(most, counts[lane]);
        }
        block->neighbour_count = (int)most;
        for (unsigned k = 0; k < most; k++)
            for (unsigned lane = 0; lane < RN_BLOCK; lane++)
                block->neighbours[k].index[lane] = k < counts[lane] ? found[lane][k] : liquid->capacity;
    }
}
