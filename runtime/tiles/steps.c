/* A* over cells. Marks carry the number of the search that made them, so a short search clears nothing. */
#include "runtime/tiles/steps.h"

#include <stdlib.h>

enum {
    STRAIGHT = 70,
    DIAGONAL = 99,
    MOST_AIMED_GOALS = 16, /* With more, estimating the way to each costs more than it saves. */
};

typedef struct {
    uint32_t search, cost, previous;
    bool is_blocked, is_done, is_known, is_goal;
} Mark;

typedef struct {
    uint32_t estimate, cost, index;
} Candidate;

struct RnStepFinder {
    Mark *marks;
    size_t capacity, work;
    uint32_t number;
    GArray *heap;
    const RnStepSearch *search;
    int columns;
};

RnStepFinder *rn_step_finder_new(void) {
    RnStepFinder *finder = g_new0(RnStepFinder, 1);
    finder->heap = g_array_new(FALSE, FALSE, sizeof(Candidate));
    return finder;
}

void rn_step_finder_free(RnStepFinder *finder) {
    g_array_unref(finder->heap);
    g_free(finder->marks);
    g_free(finder);
}

/* Of equal estimates, the one that has come further goes first, which crosses open ground directly. */
static bool precedes(Candidate a, Candidate b) {
    return a.estimate != b.estimate ? a.estimate < b.estimate : a.cost != b.cost ? a.cost > b.cost : a.index < b.index;
}

static void push(GArray *heap, Candidate candidate) {
    unsigned at = heap->len;
    Candidate *all = (Candidate *)g_array_set_size(heap, at + 1)->data;
    for (; at > 0 && precedes(candidate, all[(at - 1) / 2]); at = (at - 1) / 2)
        all[at] = all[(at - 1) / 2];
    all[at] = candidate;
}

static Candidate pop(GArray *heap) {
    Candidate *all = (Candidate *)heap->data, first = all[0], last = all[heap->len - 1];
    unsigned at = 0, count = heap->len - 1;
    for (unsigned child = 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && precedes(all[child + 1], all[child]);
        if (!precedes(all[child], last))
            break;
        all[at] = all[child];
    }
    all[at] = last;
    g_array_set_size(heap, count);
    return first;
}

static RnTileSpot spot_of(const RnStepFinder *self, uint32_t index) {
    return (RnTileSpot){self->search->area.left + (int)index % self->columns,
                        self->search->area.top + (int)index / self->columns};
}

/* NULL outside the area. */
static Mark *mark_at(RnStepFinder *self, RnTileSpot spot) {
    RnSpan area = self->search->area;
    if (spot.column < area.left || spot.column > area.right || spot.row < area.top || spot.row > area.bottom)
        return NULL;
    Mark *mark = &self->marks[(spot.row - area.top) * self->columns + spot.column - area.left];
    if (mark->search != self->number)
        *mark = (Mark){self->number, UINT32_MAX};
    return mark;
}

static Mark *open_mark_at(RnStepFinder *self, RnTileSpot spot) {
    Mark *mark = mark_at(self, spot);
    if (mark && !mark->is_known) {
        mark->is_known = true;
        mark->is_blocked = self->search->is_blocked(self->search->context, spot);
        self->work++;
    }
    return mark && !mark->is_blocked ? mark : NULL;
}

static uint32_t distance(const RnStepSearch *search, RnTileSpot a, RnTileSpot b) {
    int across = abs(a.column - b.column), down = abs(a.row - b.row);
    if (search->grid->kind == RN_GRID_HEX) {
        int halves = abs(2 * (a.column - b.column) + (a.row & 1) - (b.row & 1));
        return STRAIGHT * (down + MAX(halves - down, 0) / 2);
    }
    return STRAIGHT * (across + down) - (search->diagonal ? (2 * STRAIGHT - DIAGONAL) * MIN(across, down) : 0);
}

static void reach(RnStepFinder *self, RnTileSpot spot, Mark *mark, uint32_t cost, uint32_t previous) {
    const RnStepSearch *search = self->search;
    uint32_t least = UINT32_MAX;
    for (unsigned i = 0; search->goal_count <= MOST_AIMED_GOALS && i < search->goal_count; i++)
        if (mark_at(self, search->goals[i]))
            least = MIN(least, distance(search, spot, search->goals[i]));
    mark->cost = cost;
    mark->previous = previous;
    push(self->heap, (Candidate){cost + (least == UINT32_MAX ? 0 : least), cost, (uint32_t)(mark - self->marks)});
}

static void expand(RnStepFinder *self, uint32_t index) {
    const RnStepSearch *search = self->search;
    RnTileSpot around[RN_MAX_NEIGHBOURS];
    bool is_open[RN_MAX_NEIGHBOURS] = {0};
    unsigned count = rn_tile_grid_neighbours(search->grid, spot_of(self, index), search->diagonal, around);
    for (unsigned i = 0; i < count; i++) {
        bool is_diagonal = count == RN_MAX_NEIGHBOURS && i >= 4;
        Mark *mark = is_diagonal && !(is_open[i - 4] && is_open[(i - 3) % 4]) ? NULL : open_mark_at(self, around[i]);
        uint32_t cost = self->marks[index].cost + (is_diagonal ? DIAGONAL : STRAIGHT);
        is_open[i] = mark != NULL;
        if (mark && cost < mark->cost)
            reach(self, around[i], mark, cost, index);
    }
}

static void trace_back(const RnStepFinder *self, uint32_t goal, GArray *way) {
    unsigned count = 1;
    for (uint32_t at = goal; self->marks[at].cost > 0; at = self->marks[at].previous)
        count++;
    g_array_set_size(way, count);
    for (uint32_t at = goal; count-- > 0; at = self->marks[at].previous)
        g_array_index(way, RnTileSpot, count) = spot_of(self, at);
}

static void begin(RnStepFinder *self, const RnStepSearch *search) {
    self->search = search;
    self->columns = search->area.right - search->area.left + 1;
    self->work = 0;
    size_t size = (size_t)self->columns * (size_t)(search->area.bottom - search->area.top + 1);
    if (size > self->capacity || ++self->number == 0) {
        g_free(self->marks);
        self->marks = g_new0(Mark, self->capacity = size);
        self->number = 1;
    }
    g_array_set_size(self->heap, 0);
}

/* Returns whether any can be stood on, since otherwise the whole area would be searched for nothing. */
static bool mark_goals(RnStepFinder *self) {
    bool has_goal = self->search->goal_count == 0 && self->search->is_goal;
    for (unsigned i = 0; i < self->search->goal_count; i++) {
        Mark *mark = open_mark_at(self, self->search->goals[i]);
        if (mark)
            mark->is_goal = has_goal = true;
    }
    return has_goal;
}

size_t rn_step_finder_search(RnStepFinder *finder, const RnStepSearch *search, RnTileSpot start, GArray *way) {
    g_array_set_size(way, 0);
    if (rn_span_is_empty(search->area))
        return 0;
    begin(finder, search);
    Mark *first = mark_at(finder, start);
    if (!first)
        return 0;
    first->is_known = true;
    if (mark_goals(finder))
        reach(finder, start, first, 0, 0);
    while (finder->heap->len > 0) {
        uint32_t index = pop(finder->heap).index;
        Mark *mark = &finder->marks[index];
        if (mark->is_done)
            continue;
        mark->is_done = true;
        if (search->goal_count > 0 ? mark->is_goal : search->is_goal(search->context, spot_of(finder, index))) {
            trace_back(finder, index, way);
            break;
        }
        expand(finder, index);
    }
    return finder->work;
}
