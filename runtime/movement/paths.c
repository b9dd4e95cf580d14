/* A*, run from the goal, so that each cell learns which way to go. Once a crowd's searches for one goal have cost as
 * much as searching the whole grid would, that is done instead, and the rest of the crowd only reads the answer. */
#include "runtime/movement/paths.h"

#include "runtime/world/state.h"

enum {
    STRAIGHT_COST = 5,
    DIAGONAL_COST = 7,
    /* A step raises the estimate by twice its cost at most, so the open cells fit a ring of stacks and need no heap. */
    STACK_COUNT = 16,
};

typedef struct {
    uint32_t *cells;
    size_t count, capacity;
} Stack;

typedef struct {
    uint32_t search; /* The last to reach it; plus one once that has settled it. */
    uint32_t cost;
} Visit;

struct RnPathFinder {
    Visit *visits;
    uint8_t *directions;
    size_t capacity;
    uint32_t search;
    Stack stacks[STACK_COUNT];
};

RnPathFinder *rn_path_finder_new(void) {
    return g_new0(RnPathFinder, 1);
}

void rn_path_finder_free(RnPathFinder *finder) {
    for (unsigned i = 0; i < STACK_COUNT; i++)
        g_free(finder->stacks[i].cells);
    g_free(finder->visits);
    g_free(finder->directions);
    g_free(finder);
}

static inline void push(Stack *stack, uint32_t cell) {
    if (G_UNLIKELY(stack->count == stack->capacity))
        stack->cells = g_renew(uint32_t, stack->cells, stack->capacity = MAX(1024, 2 * stack->capacity));
    stack->cells[stack->count++] = cell;
}

/* Islands */

static void find_islands(RnWorld *world, RnGrid *grid) {
    Stack *stack = world->grids->finder->stacks;
    memset(grid->islands, 0, rn_grid_size(grid) * sizeof *grid->islands);
    for (uint32_t first = 0; first < rn_grid_size(grid); first++) {
        if (!rn_grid_is_open(grid, first) || grid->islands[first] != 0)
            continue;
        grid->islands[first] = first;
        stack->count = 0;
        for (push(stack, first); stack->count > 0;) {
            uint32_t cell = stack->cells[--stack->count];
            for (unsigned direction = 0; direction < RN_DIRECTION_COUNT; direction += 2) {
                uint32_t next = cell + (uint32_t)grid->steps[direction];
                if (grid->moves[cell] >> direction & 1 && grid->islands[next] == 0) {
                    grid->islands[next] = first;
                    push(stack, next);
                }
            }
        }
    }
    grid->has_islands = true;
    rn_grids_spend(world, rn_grid_size(grid) / 2);
}

/* The nearest open cell among those that an agent beside a wall could belong to, or 0. */
static uint32_t find_footing(RnWorld *world, const RnGrid *grid, RnVec2 point) {
    uint32_t own = rn_grid_cell_at(grid, point), nearest = 0;
    if (rn_grid_is_open(grid, own))
        return own;
    int reach = (int)MIN(grid->plan.radius / grid->cell_size + 3, 32), columns = grid->columns;
    int own_row = (int)own / columns, own_column = (int)own % columns;
    double least = INFINITY;
    for (int row = MAX(own_row - reach, 1); row <= MIN(own_row + reach, grid->rows - 2); row++) {
        for (int column = MAX(own_column - reach, 1); column <= MIN(own_column + reach, columns - 2); column++) {
            uint32_t cell = (uint32_t)(row * columns + column);
            double distance =
                rn_grid_is_open(grid, cell) ? rn_vec2_distance(point, rn_grid_center(grid, cell)) : INFINITY;
            nearest = distance < least ? cell : nearest;
            least = MIN(least, distance);
        }
    }
    rn_grids_spend(world, (size_t)reach * (size_t)reach);
    return nearest;
}

/* Searching */

static void begin_search(RnPathFinder *finder, const RnGrid *grid) {
    if (finder->capacity < rn_grid_size(grid) || finder->search >= UINT32_MAX - 4) {
        finder->capacity = MAX(finder->capacity, rn_grid_size(grid));
        g_free(finder->visits);
        finder->visits = g_new0(Visit, finder->capacity);
        finder->directions = g_realloc(finder->directions, finder->capacity);
        finder->search = 0;
    }
    finder->search += 2;
    for (unsigned i = 0; i < STACK_COUNT; i++)
        finder->stacks[i].count = 0;
}

static inline uint32_t estimate(int across, int down) {
    across = abs(across);
    down = abs(down);
    return (uint32_t)(STRAIGHT_COST * MAX(across, down) + (DIAGONAL_COST - STRAIGHT_COST) * MIN(across, down));
}

/* Fills in `directions` as far as `start`, or with 0 for all of the goal's island. Gives the cells that it settled. */
static size_t search(RnPathFinder *finder, const RnGrid *grid, uint32_t goal, uint32_t start, uint8_t *directions) {
    static const int8_t right[] = {1, 1, 0, -1, -1, -1, 0, 1}, down[] = {0, 1, 1, 1, 0, -1, -1, -1};
    const uint32_t columns = (uint32_t)grid->columns, reached = finder->search, settled = reached + 1;
    const int start_column = (int)(start % columns), start_row = (int)(start / columns), is_aimed = start != 0;
    Visit *visits = finder->visits;
    size_t open = 1, work = 0;
    uint32_t level = is_aimed * estimate((int)(goal % columns) - start_column, (int)(goal / columns) - start_row);
    visits[goal] = (Visit){reached, 0};
    push(&finder->stacks[level % STACK_COUNT], goal);
    for (; open > 0; open--) {
        while (finder->stacks[level % STACK_COUNT].count == 0)
            level++;
        Stack *stack = &finder->stacks[level % STACK_COUNT];
        uint32_t cell = stack->cells[--stack->count];
        if (visits[cell].search == settled)
            continue;
        if (cell == start)
            break;
        visits[cell].search = settled;
        work++;
        int across = (int)(cell % columns) - start_column, below = (int)(cell / columns) - start_row;
        for (unsigned moves = grid->moves[cell]; moves; moves &= moves - 1) {
            unsigned direction = (unsigned)__builtin_ctz(moves);
            uint32_t next = cell + (uint32_t)grid->steps[direction];
            uint32_t cost = visits[cell].cost + (direction & 1 ? DIAGONAL_COST : STRAIGHT_COST);
            if (visits[next].search >= reached && visits[next].cost <= cost)
                continue;
            visits[next] = (Visit){reached, cost};
            directions[next] = (uint8_t)(direction ^ RN_DIRECTION_COUNT / 2);
            cost += is_aimed * estimate(across + right[direction], below + down[direction]);
            push(&finder->stacks[cost % STACK_COUNT], next);
            open++;
        }
    }
    return work;
}

/* The guide to a goal, which moves to the front. A new one takes the place of the last. */
static RnGuide *find_guide(RnGrid *grid, uint32_t goal) {
    unsigned index = 0;
    while (index < RN_GUIDE_COUNT - 1 && grid->guides[index].goal != goal)
        index++;
    RnGuide guide = grid->guides[index];
    memmove(grid->guides + 1, grid->guides, index * sizeof guide);
    grid->guides[0] = guide.goal == goal ? guide : (RnGuide){goal, .directions = guide.directions};
    return grid->guides;
}

static const uint8_t *find_directions(RnWorld *world, RnGrid *grid, uint32_t start, uint32_t goal) {
    RnPathFinder *finder = world->grids->finder;
    RnGuide *guide = find_guide(grid, goal);
    if (guide->is_whole)
        return guide->directions;
    begin_search(finder, grid);
    guide->is_whole = guide->spent > rn_grid_size(grid) / 2;
    if (guide->is_whole && !guide->directions)
        guide->directions = g_malloc(rn_grid_size(grid));
    uint8_t *directions = guide->is_whole ? guide->directions : finder->directions;
    size_t work = search(finder, grid, goal, guide->is_whole ? 0 : start, directions);
    guide->spent += work;
    rn_grids_spend(world, work);
    return directions;
}

/* Straightening */

/* Whether every centre within a cell of the line is open, which keeps all of the line as clear as those centres are. */
static bool is_straight(const RnGrid *grid, RnVec2 from, RnVec2 to, size_t *work) {
    const double width = 1 - 1e-6;
    /* In cells, with centres at whole numbers. */
    RnVec2 origin = rn_grid_center(grid, 0);
    RnVec2 a = rn_vec2_scale(rn_vec2_subtract(from, origin), 1 / grid->cell_size);
    RnVec2 b = rn_vec2_scale(rn_vec2_subtract(to, origin), 1 / grid->cell_size);
    /* It goes along the longer side, from `from`, since what blocks the way is usually near. */
    bool is_steep = fabs(b.y - a.y) > fabs(b.x - a.x);
    double first = is_steep ? a.y : a.x, last = is_steep ? b.y : b.x, side = is_steep ? a.x : a.y;
    double slope = first == last ? 0 : (is_steep ? b.x - a.x : b.y - a.y) / (last - first);
    int lines = is_steep ? grid->rows : grid->columns, places = is_steep ? grid->columns : grid->rows;
    int line_step = is_steep ? grid->columns : 1, place_step = is_steep ? 1 : grid->columns;
    double low = MIN(first, last), high = MAX(first, last);
    int least = (int)MAX(ceil(low - width), 1), most = (int)MIN(floor(high + width), lines - 2);
    for (int i = 0; i <= most - least; i++) {
        int line = first < last ? least + i : most - i;
        double in = side + slope * (MAX(line - width, low) - first),
               out = side + slope * (MIN(line + width, high) - first);
        int end = (int)MIN(floor(MAX(in, out) + width), places - 2);
        ++*work;
        for (int place = (int)MAX(ceil(MIN(in, out) - width), 1); place <= end; place++)
            if (!rn_grid_is_open(grid, (uint32_t)(line * line_step + place * place_step)))
                return false;
    }
    return true;
}

/* Points go in one by one, and each is kept only if the next cannot be reached without it. */
typedef struct {
    RnHeap *heap;
    const RnGrid *grid;
    RnList *points;
    RnVec2 anchor, held;
    bool is_holding;
    size_t work;
} Straightener;

static void keep(Straightener *line, RnVec2 point) {
    rn_list_append(line->heap, &line->points, &rn_type_vec2, RN_VEC2(point));
    line->anchor = point;
}

static void add_point(Straightener *line, RnVec2 point) {
    if (line->is_holding && !is_straight(line->grid, line->anchor, point, &line->work) &&
        rn_vec2_distance(line->anchor, line->held) > 0)
        keep(line, line->held);
    line->held = point;
    line->is_holding = true;
}

static RnVec2 bring_inside(RnBounds bounds, RnVec2 point) {
    return (RnVec2){point.x > bounds.low.x ? MIN(point.x, bounds.high.x) : bounds.low.x,
                    point.y > bounds.low.y ? MIN(point.y, bounds.high.y) : bounds.low.y};
}

RnList *rn_grid_find_path(RnWorld *world, RnGrid *grid, RnVec2 from, RnVec2 to) {
    RnVec2 inside = bring_inside(grid->plan.bounds, from);
    to = bring_inside(grid->plan.bounds, to);
    uint32_t start = find_footing(world, grid, inside), goal = find_footing(world, grid, to);
    if (!grid->has_islands)
        find_islands(world, grid);
    if (start == 0 || goal == 0 || grid->islands[start] != grid->islands[goal])
        return NULL;
    const uint8_t *directions = find_directions(world, grid, start, goal);
    Straightener line = {&world->heap, grid};
    keep(&line, from);
    line.anchor = inside;
    for (uint32_t cell = start, heading = RN_DIRECTION_COUNT; cell != goal; cell += (uint32_t)grid->steps[heading]) {
        if (directions[cell] != heading)
            add_point(&line, rn_grid_center(grid, cell));
        heading = directions[cell];
        line.work++;
    }
    add_point(&line, rn_grid_center(grid, goal));
    if (goal == rn_grid_cell_at(grid, to))
        add_point(&line, to);
    keep(&line, line.held);
    rn_grids_spend(world, line.work / 2);
    return line.points;
}

/* Routes */

void rn_route_set(RnHeap *heap, RnRoute *route, RnList *points) {
    rn_release(heap, route->points);
    *route = (RnRoute){points, 1};
}

double rn_route_length_left(const RnRoute *route, RnVec2 position) {
    double length = 0;
    for (uint32_t i = route->next; i < rn_length(route->points); i++) {
        length += rn_vec2_distance(position, rn_list_get(route->points, i).vec2);
        position = rn_list_get(route->points, i).vec2;
    }
    /* Under a vast parent, a position in the world can overflow. */
    return fmin(length, G_MAXDOUBLE);
}

guint64 rn_route_hash(RnHeap *heap, const RnRoute *route, guint64 hash) {
    return rn_value_hash(heap, RN_LIST_OF(&rn_type_vec2), (RnValue){.list = route->points},
                         rn_hash_mix(hash, route->next));
}
