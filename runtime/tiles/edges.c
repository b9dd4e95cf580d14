/* Traces the border of what is solid. Each piece's outline is cut into the lattice's shortest steps. Where two pieces
 * touch, their steps are the same but for direction, and cancel. */
#include "runtime/tiles/mesh.h"

#include <stdlib.h>

typedef struct Step {
    RnKnot from, to;
    bool is_own; /* Its cell is in the span, and not in the margin around it. */
    bool is_inner;
    const struct Step *previous, *next;
} Step;

static int compare_knots(RnKnot a, RnKnot b) {
    return a.y != b.y ? a.y - b.y : a.x - b.x;
}

static int compare_steps(const void *a, const void *b) {
    const Step *first = a, *second = b;
    int order = compare_knots(first->from, second->from);
    return order != 0 ? order : compare_knots(first->to, second->to);
}

static void add_steps(GArray *steps, const RnTilePiece *piece, bool is_own) {
    for (unsigned i = 0; i < piece->count; i++) {
        RnKnot from = piece->corners[i], to = piece->corners[(i + 1) % piece->count];
        RnKnot middle = {(from.x + to.x) / 2, (from.y + to.y) / 2};
        bool is_long = (from.x + to.x) % 2 == 0 && (from.y + to.y) % 2 == 0;
        const Step halves[] = {{from, is_long ? middle : to, is_own}, {middle, to, is_own}};
        g_array_append_vals(steps, halves, is_long ? 2 : 1);
    }
}

/* The first of the sorted steps that starts at a knot, or after it. */
static Step *find_from(const GArray *steps, RnKnot knot) {
    unsigned low = 0, high = steps->len;
    while (low < high) {
        unsigned middle = (low + high) / 2;
        if (compare_knots(g_array_index(steps, Step, middle).from, knot) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return &g_array_index(steps, Step, low);
}

/* Clockwise, in radians. */
static double turn_between(const Step *a, const Step *b) {
    int ax = a->to.x - a->from.x, ay = a->to.y - a->from.y, bx = b->to.x - b->from.x, by = b->to.y - b->from.y;
    return atan2(ax * by - ay * bx, ax * bx + ay * by);
}

static void link_steps(GArray *steps) {
    Step *first = (Step *)steps->data, *end = first + steps->len;
    qsort(first, steps->len, sizeof(Step), compare_steps);
    for (Step *step = first; step < end; step++)
        step->is_inner = bsearch(&(Step){step->to, step->from}, first, steps->len, sizeof(Step), compare_steps) != NULL;
    for (Step *step = first; step < end; step++) {
        Step *best = NULL;
        /* Where pieces meet at a corner alone, the border keeps to the one that it is on. */
        for (Step *next = find_from(steps, step->to);
             !step->is_inner && next < end && compare_knots(next->from, step->to) == 0; next++)
            if (!next->is_inner && (!best || turn_between(step, next) > turn_between(step, best)))
                best = next;
        step->next = best;
        if (best)
            best->previous = step;
    }
}

static bool goes_straight_on(const Step *a, const Step *b) {
    return a && b && a->is_own && b->is_own && a->to.x - a->from.x == b->to.x - b->from.x &&
           a->to.y - a->from.y == b->to.y - b->from.y;
}

static void add_border(GArray *edges, const GArray *steps) {
    for (unsigned i = 0; i < steps->len; i++) {
        const Step *first = &g_array_index(steps, Step, i), *last = first;
        if (!first->is_own || first->is_inner || goes_straight_on(first->previous, first))
            continue;
        while (goes_straight_on(last, last->next))
            last = last->next;
        RnTileEdge edge = {first->previous->from, first->from, last->to, last->next->to};
        g_array_append_val(edges, edge);
    }
}

/* A ledge's ends count as going on level, so that nothing bumps where it meets other ground. */
static bool add_ledge(void *edges, const RnTilePiece *piece) {
    RnKnot from = piece->corners[0], to = piece->corners[1];
    if (piece->is_one_way)
        g_array_append_vals(edges, &(RnTileEdge){{from.x - 1, from.y}, from, to, {to.x + 1, to.y}, true}, 1);
    return true;
}

GArray *rn_tile_map_list_edges(const RnTileMap *map, RnSpan span) {
    if (map->mesh)
        return rn_mesh_list_edges(map, span);
    GArray *edges = g_array_new(FALSE, FALSE, sizeof(RnTileEdge));
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(Step));
    for (int row = span.top - 1; row <= span.bottom + 1; row++) {
        for (int column = span.left - 1; column <= span.right + 1; column++) {
            RnTilePiece piece = rn_tile_map_piece(map, (RnTileSpot){column, row});
            if (!piece.is_one_way)
                add_steps(steps, &piece,
                          row >= span.top && row <= span.bottom && column >= span.left && column <= span.right);
        }
    }
    if (steps->len > 0)
        link_steps(steps);
    add_border(edges, steps);
    rn_tile_map_visit_pieces(map, span, add_ledge, edges);
    return edges;
}
