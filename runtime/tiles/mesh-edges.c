/* Traces the border of a mesh. Sides are sorted by the line that they lie on, and each line is walked along. Where
 * pieces lie on both of its sides there is no border, even if one piece is longer than the other. */
#include "runtime/tiles/mesh.h"

#include <stdlib.h>

enum {
    MOST_PARTS = 16 /* Of one edge. */
};

/* An end of a side. */
typedef struct {
    RnKnot way, at;          /* The line's way is the shortest step along it, and never leads left or straight up. */
    gint8 forward, backward; /* How it changes the number of sides that go each way. */
} End;

static int sign(gint64 number) {
    return (number > 0) - (number < 0);
}

static int compare_knots(RnKnot a, RnKnot b) {
    return sign(a.x - b.x) ?: sign(a.y - b.y);
}

static int compare_ends(const void *first, const void *second) {
    const End *a = first, *b = second;
    return compare_knots(a->way, b->way)
               ?: sign((gint64)a->way.x * (a->at.y - b->at.y) - (gint64)a->way.y * (a->at.x - b->at.x))
               ?: compare_knots(a->at, b->at);
}

static int common_divisor(int a, int b) {
    return b == 0 ? a : common_divisor(b, a % b);
}

static void add_side(GArray *ends, RnKnot from, RnKnot to) {
    const bool is_forward = compare_knots(from, to) < 0;
    const RnKnot low = is_forward ? from : to, high = is_forward ? to : from;
    const int steps = common_divisor(high.x - low.x, abs(high.y - low.y));
    if (steps == 0)
        return;
    const RnKnot way = {(high.x - low.x) / steps, (high.y - low.y) / steps};
    const End both[] = {{way, low, (gint8)is_forward, (gint8)!is_forward},
                        {way, high, (gint8)-is_forward, (gint8) - !is_forward}};
    g_array_append_vals(ends, both, G_N_ELEMENTS(both));
}

static RnKnot between(RnKnot from, RnKnot to, gint64 part, gint64 parts) {
    return (RnKnot){from.x + (int)((to.x - from.x) * part / parts), from.y + (int)((to.y - from.y) * part / parts)};
}

/* Until it is linked, an edge counts as going straight on at both ends. */
static void add_edge(GArray *edges, RnKnot from, RnKnot to, bool is_one_way) {
    const int parts = MIN(MAX(abs(to.x - from.x), abs(to.y - from.y)) / RN_MESH_STRETCH + 1, MOST_PARTS);
    for (int i = 0; i < parts && (!is_one_way || to.x > from.x); i++) {
        const RnTileEdge edge = {between(from, to, i - 1, parts), between(from, to, i, parts),
                                 between(from, to, i + 1, parts), between(from, to, i + 2, parts), is_one_way};
        g_array_append_val(edges, edge);
    }
}

static void add_border(GArray *edges, const GArray *pieces, bool is_one_way) {
    g_autoptr(GArray) ends = g_array_new(FALSE, FALSE, sizeof(End));
    for (unsigned i = 0; i < pieces->len; i++) {
        const RnTilePiece *piece = &g_array_index(pieces, RnTilePiece, i);
        for (unsigned k = 0; piece->is_one_way == is_one_way && k < piece->count; k++)
            add_side(ends, piece->corners[k], piece->corners[(k + 1) % piece->count]);
    }
    g_array_sort(ends, compare_ends);
    int forward = 0, backward = 0, open = 0;
    RnKnot start = {0};
    for (unsigned i = 0; i < ends->len; i++) {
        const End *end = &g_array_index(ends, End, i);
        forward += end->forward;
        backward += end->backward;
        /* Every one of a stack of ledges can be stood on. */
        const int now = is_one_way ? forward > 0 : (forward > 0) - (backward > 0);
        if (now == open || (i + 1 < ends->len && compare_ends(end, end + 1) == 0))
            continue;
        if (open != 0)
            add_edge(edges, open > 0 ? start : end->at, open > 0 ? end->at : start, is_one_way);
        open = now;
        start = end->at;
    }
}

static int by_start(const void *a, const void *b) {
    return compare_knots(((const RnTileEdge *)a)->from, ((const RnTileEdge *)b)->from);
}

static double turn_between(const RnTileEdge *a, const RnTileEdge *b) {
    const RnVec2 first = {a->to.x - a->from.x, a->to.y - a->from.y},
                 second = {b->to.x - b->from.x, b->to.y - b->from.y};
    return atan2(rn_vec2_cross(first, second), rn_vec2_dot(first, second));
}

/* Where pieces meet at a corner alone, the border keeps to the one that it is on. */
static void link_edges(GArray *edges) {
    const long most_rivals = 8;
    g_array_sort(edges, by_start);
    RnTileEdge *all = (RnTileEdge *)edges->data;
    for (unsigned i = 0; i < edges->len; i++) {
        RnTileEdge *edge = &all[i],
                   *found = bsearch(&(RnTileEdge){.from = edge->to}, all, edges->len, sizeof *all, by_start);
        if (!found)
            continue;
        RnTileEdge *best = found;
        for (long k = MAX(found - all - most_rivals, 0); k < MIN(found - all + most_rivals, (long)edges->len); k++)
            if (by_start(&all[k], found) == 0 && turn_between(edge, &all[k]) > turn_between(edge, best))
                best = &all[k];
        edge->after = best->to;
        best->before = edge->from;
    }
}

GArray *rn_mesh_trace(const GArray *pieces) {
    GArray *edges = g_array_new(FALSE, FALSE, sizeof(RnTileEdge));
    add_border(edges, pieces, false);
    link_edges(edges);
    add_border(edges, pieces, true);
    return edges;
}
