/* A grid is a list of rows, so that grid[y][x] is a cell. Rows may differ in length; the first gives the width. */
#include "runtime/library/family.h"

#include <string.h>

/* Clockwise from above, with the sides before the corners. */
static const RnVec2 steps[] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}};

static size_t count_steps(RnValue with_corners) {
    return with_corners.number != 0 ? 8 : 4;
}

static const RnType *cell_type(const RnCall *call) {
    return rn_item_type(call)->item;
}

static RnList *row_at(const RnList *grid, size_t y) {
    return grid->items[y].list;
}

static size_t width_of(const RnList *grid) {
    return rn_length(grid) > 0 ? rn_length(row_at(grid, 0)) : 0;
}

/* The arguments after the grid. */
static RnVec2 take_position(const RnCall *call) {
    return (RnVec2){floor(call->args[1].number), floor(call->args[2].number)};
}

static RnVec2 step_from(RnVec2 at, size_t step) {
    return (RnVec2){at.x + steps[step].x, at.y + steps[step].y};
}

static bool has_cell(const RnList *grid, RnVec2 at) {
    return rn_is_index(at.y, rn_length(grid)) && rn_is_index(at.x, rn_length(row_at(grid, (size_t)at.y)));
}

/* Borrows a cell, or `fallback` if there is none. */
static RnValue cell_or(const RnList *grid, RnVec2 at, RnValue fallback) {
    return has_cell(grid, at) ? rn_list_get(row_at(grid, (size_t)at.y), (size_t)at.x) : fallback;
}

static bool cell_is(RnCall *call, const RnList *grid, RnVec2 at, RnValue value) {
    return has_cell(grid, at) && rn_value_equal(call->heap, cell_type(call), cell_or(grid, at, value), value);
}

static bool require_cell(RnCall *call, const RnList *grid, RnVec2 at) {
    size_t x, y;
    return rn_take_index(call, at.y, rn_length(grid), &y) && rn_take_index(call, at.x, rn_length(row_at(grid, y)), &x);
}

/* The cell must exist. */
static void set_cell(RnCall *call, RnVec2 at, RnValue value) {
    RnList **grid = &call->place->list;
    if (rn_list_own(call->heap, grid) && rn_list_own(call->heap, &(*grid)->items[(size_t)at.y].list))
        rn_value_store(call->heap, cell_type(call), rn_list_slots(row_at(*grid, (size_t)at.y), (size_t)at.x), value);
}

/* Steps `at`, which starts at (-1, 0), through the cells row by row. */
static bool next_cell(RnCall *call, const RnList *grid, RnVec2 *at) {
    for (at->x++; at->y < rn_length(grid) && rn_spend(call, 1); *at = (RnVec2){0, at->y + 1})
        if (has_cell(grid, *at))
            return true;
    return false;
}

static void add_position(RnCall *call, RnList **positions, RnVec2 at) {
    rn_list_append(call->heap, positions, &rn_type_vec2, (RnValue){.vec2 = at});
}

/* Reading */

static void grid_width(RnCall *call) {
    call->results[0].number = (double)width_of(call->args[0].list);
}

static void grid_has_cell(RnCall *call) {
    call->results[0].number = has_cell(call->args[0].list, take_position(call));
}

static void grid_cell(RnCall *call) {
    if (require_cell(call, call->args[0].list, take_position(call)))
        call->results[0] =
            rn_value_retain(cell_type(call), cell_or(call->args[0].list, take_position(call), (RnValue){0}));
}

static void grid_cell_or(RnCall *call) {
    call->results[0] =
        rn_value_retain(cell_type(call), cell_or(call->args[0].list, take_position(call), call->args[3]));
}

/* Rows that are too short give empty values. */
static RnList *copy_column(RnCall *call, size_t x, bool upwards) {
    const RnList *grid = call->args[0].list;
    size_t height = rn_length(grid);
    RnList *column = rn_spend(call, height) ? rn_list_new(call->heap, cell_type(call), height) : NULL;
    for (size_t y = 0; column && y < height; y++)
        rn_value_store(call->heap, cell_type(call), rn_list_slots(column, upwards ? height - 1 - y : y),
                       cell_or(grid, (RnVec2){(double)x, (double)y}, (RnValue){0}));
    return column;
}

static void grid_column(RnCall *call) {
    size_t x;
    if (rn_take_index(call, call->args[1].number, (uint32_t)width_of(call->args[0].list), &x))
        call->results[0].list = copy_column(call, x, false);
}

static void grid_cells(RnCall *call) {
    const RnList *grid = call->args[0].list;
    for (RnVec2 at = {-1, 0}; next_cell(call, grid, &at);)
        rn_list_append(call->heap, &call->results[0].list, cell_type(call), cell_or(grid, at, (RnValue){0}));
}

/* Searching */

static void grid_count_cells(RnCall *call) {
    for (RnVec2 at = {-1, 0}; next_cell(call, call->args[0].list, &at);)
        call->results[0].number += cell_is(call, call->args[0].list, at, call->args[1]);
}

static void grid_find_cells(RnCall *call) {
    for (RnVec2 at = {-1, 0}; next_cell(call, call->args[0].list, &at);)
        if (cell_is(call, call->args[0].list, at, call->args[1]))
            add_position(call, &call->results[0].list, at);
}

static void grid_neighbors(RnCall *call) {
    for (size_t i = 0; i < count_steps(call->args[3]); i++)
        if (has_cell(call->args[0].list, step_from(take_position(call), i)))
            add_position(call, &call->results[0].list, step_from(take_position(call), i));
}

static void grid_count_around(RnCall *call) {
    for (size_t i = 0; i < count_steps(call->args[4]); i++)
        call->results[0].number += cell_is(call, call->args[0].list, step_from(take_position(call), i), call->args[3]);
}

static bool is_gap(RnCall *call, const RnList *grid, RnVec2 at) {
    return cell_is(call, grid, at, (RnValue){0});
}

/* Counts on from a cell, up to `most`, while the cells are equal to it. */
static double count_along(RnCall *call, const RnList *grid, RnVec2 from, size_t step, double most) {
    RnValue value = cell_or(grid, from, (RnValue){0});
    double count = 0;
    for (RnVec2 at = step_from(from, step); count < most && rn_spend(call, 1) && cell_is(call, grid, at, value);
         at = step_from(at, step))
        count++;
    return count;
}

/* A step's opposite is two further on among the sides, or among the corners. */
static bool is_in_line(RnCall *call, const RnList *grid, RnVec2 at, double length, size_t step_count) {
    for (size_t step = 0; step < step_count; step += step % 2 ? 3 : 1)
        if (1 + count_along(call, grid, at, step, length) + count_along(call, grid, at, step + 2, length) >= length)
            return true;
    return false;
}

static void grid_find_lines(RnCall *call) {
    const RnList *grid = call->args[0].list;
    for (RnVec2 at = {-1, 0}; next_cell(call, grid, &at);)
        if (!is_gap(call, grid, at) && is_in_line(call, grid, at, call->args[1].number, count_steps(call->args[2])))
            add_position(call, &call->results[0].list, at);
}

typedef struct {
    size_t x, y;
} Cell;

static unsigned hash_cell(const void *cell) {
    return (unsigned)rn_hash_mix(rn_hash_mix(0, ((const Cell *)cell)->x), ((const Cell *)cell)->y);
}

static gboolean cells_equal(const void *a, const void *b) {
    return memcmp(a, b, sizeof(Cell)) == 0;
}

/* Gives false if the cell has been marked before. */
static bool mark(GHashTable *seen, RnVec2 at) {
    Cell cell = {(size_t)at.x, (size_t)at.y};
    return !g_hash_table_contains(seen, &cell) && g_hash_table_add(seen, g_memdup2(&cell, sizeof cell));
}

/* The cells that can be reached from `start` through equal ones, nearest first. The list is its own queue, and the
 * work follows the region's size, not the grid's. */
static RnList *find_region(RnCall *call, const RnList *grid, RnVec2 start, size_t step_count) {
    RnList *region = NULL;
    if (!has_cell(grid, start))
        return NULL;
    g_autoptr(GHashTable) seen = g_hash_table_new_full(hash_cell, cells_equal, g_free, NULL);
    RnValue value = cell_or(grid, start, (RnValue){0});
    mark(seen, start);
    add_position(call, &region, start);
    for (size_t i = 0; i < rn_length(region) && rn_spend(call, 16 * step_count); i++) {
        for (size_t step = 0; step < step_count; step++) {
            RnVec2 at = step_from(rn_list_get(region, i).vec2, step);
            if (cell_is(call, grid, at, value) && mark(seen, at))
                add_position(call, &region, at);
        }
    }
    return region;
}

static void grid_region(RnCall *call) {
    call->results[0].list = find_region(call, call->args[0].list, take_position(call), count_steps(call->args[3]));
}

/* Making */

/* The rows share one list until they are changed. */
static void grid_new(RnCall *call) {
    const RnType *cell = call->import->parameters.types[2];
    RnValue row = {.list = rn_list_new_filled(call->heap, cell, rn_wanted_length(call->args[0].number), call->args[2])};
    call->results[0].list =
        rn_list_new_filled(call->heap, RN_LIST_OF(cell), rn_wanted_length(call->args[1].number), row);
    rn_release(call->heap, row.list);
}

static void give_columns(RnCall *call, bool upwards) {
    RnList *rows = call->results[0].list = rn_list_new(call->heap, rn_item_type(call), width_of(call->args[0].list));
    for (size_t x = 0; x < rn_length(rows) && rn_spend(call, 2); x++)
        rows->items[x].list = copy_column(call, x, upwards);
}

static void grid_transposed(RnCall *call) {
    give_columns(call, false);
}

static void grid_rotated(RnCall *call) {
    give_columns(call, true);
}

static void grid_cell_at(RnCall *call) {
    RnVec2 point = call->args[0].vec2, corner = call->args[2].vec2;
    double size = call->args[1].number;
    if (size == 0)
        rn_vm_fail(call->vm, "%s", _("A cell’s size cannot be 0."));
    else
        call->results[0].vec2 = (RnVec2){floor((point.x - corner.x) / size), floor((point.y - corner.y) / size)};
}

static void grid_center_of(RnCall *call) {
    RnVec2 cell = call->args[0].vec2, corner = call->args[2].vec2;
    double size = call->args[1].number;
    call->results[0].vec2 = (RnVec2){corner.x + (cell.x + 0.5) * size, corner.y + (cell.y + 0.5) * size};
}

/* Changing */

static void grid_set_cell(RnCall *call) {
    if (require_cell(call, call->place->list, take_position(call)))
        set_cell(call, take_position(call), call->args[3]);
}

/* Both must exist. */
static void swap_cells(RnCall *call, RnVec2 a, RnVec2 b) {
    RnValue first = rn_value_retain(cell_type(call), cell_or(call->place->list, a, (RnValue){0}));
    RnValue second = rn_value_retain(cell_type(call), cell_or(call->place->list, b, (RnValue){0}));
    set_cell(call, a, second);
    set_cell(call, b, first);
    rn_value_release(call->heap, cell_type(call), first);
    rn_value_release(call->heap, cell_type(call), second);
}

static void grid_swap_cells(RnCall *call) {
    RnVec2 a = {floor(call->args[1].vec2.x), floor(call->args[1].vec2.y)};
    RnVec2 b = {floor(call->args[2].vec2.x), floor(call->args[2].vec2.y)};
    if (require_cell(call, call->place->list, a) && require_cell(call, call->place->list, b))
        swap_cells(call, a, b);
}

/* A row that is too short for a column is a floor in it. */
static void grid_drop_cells(RnCall *call) {
    size_t height = rn_length(call->place->list);
    for (size_t x = 0; x < width_of(call->place->list) && rn_spend(call, height); x++) {
        RnVec2 landing = {(double)x, (double)height - 1};
        for (size_t y = height; y-- > 0;) {
            RnVec2 at = {(double)x, (double)y};
            if (!has_cell(call->place->list, at)) {
                landing.y = at.y - 1;
            } else if (!is_gap(call, call->place->list, at)) {
                swap_cells(call, at, landing);
                landing.y--;
            }
        }
    }
}

static void grid_fill_box(RnCall *call) {
    RnVec2 corner = take_position(call);
    size_t height = rn_length(call->place->list), bottom = rn_count(corner.y + call->args[4].number, height);
    for (size_t y = rn_count(corner.y, height); y < bottom && rn_spend(call, 1); y++) {
        size_t width = rn_length(row_at(call->place->list, y)),
               right = rn_count(corner.x + call->args[3].number, width);
        for (size_t x = rn_count(corner.x, width); x < right && rn_spend(call, 1); x++)
            set_cell(call, (RnVec2){(double)x, (double)y}, call->args[5]);
    }
}

static void grid_flood_fill(RnCall *call) {
    RnList *region = find_region(call, call->place->list, take_position(call), count_steps(call->args[4]));
    for (size_t i = 0; i < rn_length(region) && rn_spend(call, 1); i++)
        set_cell(call, rn_list_get(region, i).vec2, call->args[3]);
    call->results[0].number = rn_length(region);
    rn_release(call->heap, region);
}

static void grid_resize(RnCall *call) {
    RnList **grid = &call->place->list;
    rn_resize_list(call->heap, grid, rn_item_type(call), rn_wanted_length(call->args[2].number), (RnValue){0});
    if (!rn_list_own(call->heap, grid))
        return;
    for (size_t y = 0; y < rn_length(*grid) && rn_spend(call, 2); y++)
        rn_resize_list(call->heap, &(*grid)->items[y].list, cell_type(call), rn_wanted_length(call->args[1].number),
                       call->args[3]);
}

#define GRID_TYPE RN_LIST_OF(RN_LIST_OF(&rn_type_any))
#define GRID TYPED(GRID_TYPE, "grid", N_("Grid"))
#define X_AND_Y NUMBER("x", N_("Column")), NUMBER("y", N_("Row"))
#define SIZE WHOLE("width", N_("Width"), .default_number = 8), WHOLE("height", N_("Height"), .default_number = 8)
#define CELL ANY("value", N_("Value"))
#define CORNERS BOOL("diagonal", N_("Diagonals Too"))
#define LAYOUT                                                                     \
    NUMBER("size", N_("Cell Size"), .unit = RN_UNIT_PIXELS, .default_number = 32), \
        VEC2("corner", N_("Top Left"), .unit = RN_UNIT_PIXELS)
#define GIVES_NUMBER GIVES(&rn_type_number)
#define GIVES_POSITIONS GIVES(RN_LIST_OF(&rn_type_vec2))

static const RnMember members[] = {
    VALUE("new", grid_new, QUALIFIED, N_("Make Grid"), N_("A grid with the same value in every cell."),
          TAKES(SIZE, CELL), GIVES(GRID_TYPE), .keywords = "board table matrix"),
    VALUE("width", grid_width, PROPERTY, N_("Grid Width"), N_("How many columns a grid has."), TAKES(GRID),
          GIVES_NUMBER),
    VALUE("height", rn_give_length, PROPERTY, N_("Grid Height"), N_("How many rows a grid has."), TAKES(GRID),
          GIVES_NUMBER),
    CONDITION("hasCell", grid_has_cell, METHOD, N_("Is in Grid"),
              N_("Whether a grid has a cell at this column and row."), TAKES(GRID, X_AND_Y),
              .keywords = "bounds inside"),
    VALUE("cell", grid_cell, METHOD, N_("Cell"), N_("The value at a column and row, which must be in the grid."),
          TAKES(GRID, X_AND_Y), .results = RN_PARAMETERS(CELL), .keywords = "get"),
    VALUE("cellOr", grid_cell_or, METHOD, N_("Cell or Fallback"),
          N_("The value at a column and row, or the fallback outside the grid."),
          TAKES(GRID, X_AND_Y, ANY("fallback", N_("Fallback"))), .results = RN_PARAMETERS(CELL),
          .keywords = "get safe"),
    VALUE("column", grid_column, METHOD, N_("Column"), N_("The values of one column, from the top."),
          TAKES(GRID, NUMBER("x", N_("Column"))), GIVES(RN_LIST_OF(&rn_type_any))),
    VALUE("cells", grid_cells, METHOD, N_("All Cells"), N_("Every value in one list, row by row."), TAKES(GRID),
          GIVES(RN_LIST_OF(&rn_type_any)), .keywords = "flatten"),
    VALUE("countCells", grid_count_cells, METHOD, N_("Count Cells"), N_("How many cells have this value."),
          TAKES(GRID, CELL), GIVES_NUMBER),
    VALUE("findCells", grid_find_cells, METHOD, N_("Find Cells"),
          N_("The column and row of each cell that has this value."), TAKES(GRID, CELL), GIVES_POSITIONS,
          .keywords = "search"),
    VALUE("neighbors", grid_neighbors, METHOD, N_("Neighbours"),
          N_("The column and row of each cell next to this one."), TAKES(GRID, X_AND_Y, CORNERS), GIVES_POSITIONS,
          .keywords = "adjacent"),
    VALUE("countAround", grid_count_around, METHOD, N_("Count Around"),
          N_("How many cells next to this one have a value."),
          TAKES(GRID, X_AND_Y, CELL, BOOL("diagonal", N_("Diagonals Too"), .default_number = 1)), GIVES_NUMBER,
          .keywords = "neighbors mines life"),
    VALUE("region", grid_region, METHOD, N_("Connected Cells"),
          N_("The column and row of this cell and of all that it reaches through cells of the same value."),
          TAKES(GRID, X_AND_Y, CORNERS), GIVES_POSITIONS, .keywords = "match group island"),
    VALUE("findLines", grid_find_lines, METHOD, N_("Find Lines"),
          N_("The column and row of each cell that is in a straight line of so many equal ones. Empty values, such as "
             "0 and none, make no line."),
          TAKES(GRID, WHOLE("length", N_("Length"), .default_number = 3), CORNERS), GIVES_POSITIONS,
          .keywords = "match three run connect row"),
    VALUE("transposed", grid_transposed, METHOD, N_("Swap Rows and Columns"),
          N_("A copy whose rows are this grid’s columns."), TAKES(GRID), GIVES(GRID_TYPE)),
    VALUE("rotated", grid_rotated, METHOD, N_("Rotate Grid"), N_("A copy after a quarter turn clockwise."), TAKES(GRID),
          GIVES(GRID_TYPE)),
    VALUE("cellAt", grid_cell_at, QUALIFIED, N_("Cell at Point"),
          N_("The column and row of the square that a point is in."),
          TAKES(VEC2("point", N_("Point"), .unit = RN_UNIT_PIXELS), LAYOUT), GIVES(&rn_type_vec2), .keywords = "tile"),
    VALUE("centerOf", grid_center_of, QUALIFIED, N_("Centre of Cell"),
          N_("The point in the middle of the square at a column and row."), TAKES(VEC2("cell", N_("Cell")), LAYOUT),
          GIVES(&rn_type_vec2), .keywords = "tile position"),
    UPDATE("setCell", grid_set_cell, N_("Set Cell"),
           N_("Sets the value at a column and row, which must be in the grid."), TAKES(GRID, X_AND_Y, CELL)),
    UPDATE("swapCells", grid_swap_cells, N_("Swap Cells"), N_("Exchanges two cells, which must be in the grid."),
           TAKES(GRID, VEC2("cell", N_("Cell")), VEC2("other", N_("Other")))),
    UPDATE("dropCells", grid_drop_cells, N_("Drop Cells"),
           N_("Lets values fall down their columns, so that the empty ones, such as 0 and none, end up on top."),
           TAKES(GRID), .keywords = "gravity collapse fall"),
    UPDATE("fillBox", grid_fill_box, N_("Fill Cells"),
           N_("Sets the cells of a box, from its top left one, as far as they are in the grid."),
           TAKES(GRID, X_AND_Y, SIZE, CELL), .keywords = "rectangle"),
    UPDATE("floodFill", grid_flood_fill, N_("Flood Fill"), N_("Sets the cells that Connected Cells would give."),
           TAKES(GRID, X_AND_Y, CELL, CORNERS), .results = RN_PARAMETERS(WHOLE("count", N_("Count"))),
           .keywords = "bucket paint"),
    UPDATE("resizeGrid", grid_resize, N_("Resize Grid"),
           N_("Cuts or extends a grid at its right and bottom. New cells get the value."), TAKES(GRID, SIZE, CELL)),
    {0},
};

const RnDescriptor rn_grid_library = {
    .id = "Grid",
    .label = N_("Grids"),
    .help = N_("Values in rows and columns, counted from 0. Any list of lists is a grid."),
    .category = N_("Collections"),
    .kind = RN_DESCRIPTOR_SERVICE,
    .members = members,
};
