#include "runtime/movement/box-grid.h"

enum {
    CELL_SIZE = 96,
    MOST_CELLS = 25, /* Of one box. */
};

typedef struct {
    RnBounds bounds;
    RnObject *object;
    unsigned next; /* In its bucket, counted from 1. */
} Entry;

typedef struct {
    int left, top, right, bottom;
} Cells;

typedef bool (*Visitor)(RnObject *object, void *data);

void rn_box_grid_init(RnBoxGrid *grid) {
    *grid = (RnBoxGrid){g_array_new(FALSE, FALSE, sizeof(Entry)), g_array_new(FALSE, TRUE, sizeof(unsigned))};
}

void rn_box_grid_clear(RnBoxGrid *grid) {
    g_array_unref(grid->entries);
    g_array_unref(grid->buckets);
}

void rn_box_grid_reset(RnBoxGrid *grid, unsigned count) {
    g_array_set_size(grid->entries, 0);
    g_array_set_size(g_array_set_size(grid->buckets, 0), (4u << g_bit_storage(count)) + 1);
}

/* Places beyond the grid, and those that are no number, share the cells at its edge. */
static int cell_of(double coordinate) {
    const double edge = 1 << 24;
    double cell = coordinate * (1.0 / CELL_SIZE);
    return (int)((cell > -edge ? MIN(cell, edge) : -edge) + edge);
}

static Cells cells_of(RnBounds bounds) {
    return (Cells){cell_of(bounds.low.x), cell_of(bounds.low.y), cell_of(bounds.high.x), cell_of(bounds.high.y)};
}

static double count_cells(Cells cells) {
    return (cells.right - cells.left + 1.0) * (cells.bottom - cells.top + 1.0);
}

/* Neighbours in a row are neighbours in memory. */
static unsigned *bucket_of(const RnBoxGrid *grid, int column, int row) {
    uint32_t hash = (uint32_t)row * 0x9e3779b1u;
    return &g_array_index(grid->buckets, unsigned, ((hash ^ hash >> 15) + (uint32_t)column) & (grid->buckets->len - 2));
}

static unsigned *vast_bucket(const RnBoxGrid *grid) {
    return &g_array_index(grid->buckets, unsigned, grid->buckets->len - 1);
}

static void enter(RnBoxGrid *grid, unsigned *bucket, RnObject *object, RnBounds bounds) {
    Entry entry = {bounds, object, *bucket};
    *bucket = g_array_append_val(grid->entries, entry)->len;
}

void rn_box_grid_add(RnBoxGrid *grid, RnObject *object, RnBounds bounds) {
    Cells cells = cells_of(bounds);
    if (count_cells(cells) > MOST_CELLS) {
        enter(grid, vast_bucket(grid), object, bounds);
        return;
    }
    for (int row = cells.top; row <= cells.bottom; row++)
        for (int column = cells.left; column <= cells.right; column++)
            enter(grid, bucket_of(grid, column, row), object, bounds);
}

static bool visit_bucket(const RnBoxGrid *grid, unsigned next, const RnBounds *bounds, Visitor visit, void *data) {
    while (next != 0) {
        const Entry *entry = &g_array_index(grid->entries, Entry, next - 1);
        if (rn_bounds_meet(entry->bounds, *bounds) && !visit(entry->object, data))
            return false;
        next = entry->next;
    }
    return true;
}

/* Whether it is quicker to look at every entry than at the cells. */
static bool is_wide(const RnBoxGrid *grid, Cells cells) {
    return count_cells(cells) > grid->entries->len;
}

bool rn_box_grid_visit(const RnBoxGrid *grid, RnBounds bounds, Visitor visit, void *data) {
    Cells cells = cells_of(bounds);
    if (is_wide(grid, cells)) {
        for (unsigned i = 0; i < grid->entries->len; i++) {
            const Entry *entry = &g_array_index(grid->entries, Entry, i);
            if (rn_bounds_meet(entry->bounds, bounds) && !visit(entry->object, data))
                return false;
        }
        return true;
    }
    for (int row = cells.top; row <= cells.bottom; row++)
        for (int column = cells.left; column <= cells.right; column++)
            if (!visit_bucket(grid, *bucket_of(grid, column, row), &bounds, visit, data))
                return false;
    return visit_bucket(grid, *vast_bucket(grid), &bounds, visit, data);
}

typedef struct {
    RnVec2 center;
    RnObjectTest test;
    const void *data;
    double nearer, farthest; /* Squares of distances. What is within the first has been turned down already. */
    RnObject *nearest;
} Search;

static bool consider(RnObject *object, void *data) {
    Search *search = data;
    RnVec2 way = rn_vec2_subtract(rn_object_world_position(object), search->center);
    double square = rn_vec2_dot(way, way);
    bool is_better = square < search->farthest ||
                     (square == search->farthest && (!search->nearest || object->serial < search->nearest->serial));
    if (is_better && square > search->nearer && search->test(object, search->data)) {
        search->nearest = object;
        search->farthest = square;
    }
    return true;
}

/* Ever wider circles, until one holds something. Once that means looking at everything, it is the last. */
RnObject *rn_box_grid_find_nearest(const RnBoxGrid *grid, RnVec2 center, double radius, RnObjectTest test,
                                   const void *data) {
    Search search = {center, test, data, .farthest = -1};
    double reach = CELL_SIZE / 2.0;
    do {
        reach *= 3;
        bool is_last =
            reach >= MIN(radius, 1e9) || is_wide(grid, cells_of(rn_bounds_around(center, (RnVec2){reach, reach})));
        reach = is_last ? radius : reach;
        search.nearer = search.farthest;
        search.farthest = reach * reach;
        rn_box_grid_visit(grid, rn_bounds_around(center, (RnVec2){reach, reach}), consider, &search);
    } while (!search.nearest && reach < radius);
    return search.nearest;
}
