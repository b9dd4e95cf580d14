/* Splitting an outline into convex pieces: ears are clipped until only triangles are left, and then neighbours are
 * joined wherever the result is still convex (Hertel and Mehlhorn's method). */
#include "runtime/geometry/vectors.h"
#include "runtime/physics/outline.h"

#include <string.h>

static unsigned corner_at(const RnPiece *piece, unsigned index) {
    return piece->corners[index % piece->count];
}

/* Above 0 where the way from `a` through `b` to `c` turns as a tidy outline does. */
static double turn(RnVec2 a, RnVec2 b, RnVec2 c) {
    return rn_vec2_cross(rn_vec2_subtract(b, a), rn_vec2_subtract(c, b));
}

static bool is_convex(const RnVec2 *points, const RnPiece *piece) {
    for (unsigned i = 0; i < piece->count; i++)
        if (turn(points[corner_at(piece, i)], points[corner_at(piece, i + 1)], points[corner_at(piece, i + 2)]) <= 0)
            return false;
    return true;
}

/* Whether the corner after `index` can be cut off. A point on the cut itself forbids that. */
static bool is_ear(const RnVec2 *points, const RnPiece *rest, unsigned index) {
    const double slack = 1e-9;
    RnVec2 a = points[corner_at(rest, index)], b = points[corner_at(rest, index + 1)],
           c = points[corner_at(rest, index + 2)];
    if (turn(a, b, c) <= slack)
        return false;
    for (unsigned i = 3; i < rest->count; i++) {
        RnVec2 point = points[corner_at(rest, index + i)];
        if (turn(a, b, point) >= -slack && turn(b, c, point) >= -slack && turn(c, a, point) >= -slack)
            return false;
    }
    return true;
}

/* Short cuts leave the fewest slivers. Returns -1 if what is left has no area. */
static int find_ear(const RnVec2 *points, const RnPiece *rest) {
    int best = -1;
    double shortest = INFINITY;
    for (unsigned i = 0; i < rest->count; i++) {
        double length = rn_vec2_distance(points[corner_at(rest, i)], points[corner_at(rest, i + 2)]);
        if (length < shortest && is_ear(points, rest, i)) {
            shortest = length;
            best = (int)i;
        }
    }
    return best;
}

static void triangulate(const RnVec2 *points, RnPiece rest, RnPieces *pieces) {
    for (int ear; rest.count >= 3 && (ear = find_ear(points, &rest)) >= 0;) {
        unsigned tip = (ear + 1u) % rest.count;
        pieces->items[pieces->count++] =
            (RnPiece){3, {rest.corners[ear], rest.corners[tip], corner_at(&rest, tip + 1)}};
        rest.count--;
        memmove(&rest.corners[tip], &rest.corners[tip + 1], rest.count - tip);
    }
}

/* Returns false if they share no edge. */
static bool join(const RnPiece *a, const RnPiece *b, RnPiece *both) {
    for (unsigned i = 0; i < a->count; i++) {
        for (unsigned k = 0; k < b->count; k++) {
            if (a->corners[i] != corner_at(b, k + 1) || corner_at(a, i + 1) != b->corners[k])
                continue;
            both->count = 0;
            for (unsigned step = 1; step < a->count; step++)
                both->corners[both->count++] = corner_at(a, i + step);
            for (unsigned step = 1; step < b->count; step++)
                both->corners[both->count++] = corner_at(b, k + step);
            return true;
        }
    }
    return false;
}

static void merge(const RnVec2 *points, unsigned most_corners, RnPieces *pieces) {
    for (RnPiece *piece = pieces->items; piece < pieces->items + pieces->count; piece++) {
        for (RnPiece *other = piece + 1, both; other < pieces->items + pieces->count; other++) {
            if (piece->count + other->count - 2u <= most_corners && join(piece, other, &both) &&
                is_convex(points, &both)) {
                *piece = both;
                *other = pieces->items[--pieces->count];
                other = piece;
            }
        }
    }
}

static void make_fan(const RnPiece *whole, unsigned most_corners, RnPieces *pieces) {
    for (unsigned from = 1; from + 1 < whole->count; from += most_corners - 2) {
        RnPiece *piece = &pieces->items[pieces->count++];
        *piece = (RnPiece){1, {0}};
        for (unsigned i = from; i < whole->count && piece->count < most_corners; i++)
            piece->corners[piece->count++] = i;
    }
}

void rn_outline_split(const RnOutline *outline, unsigned most_corners, RnPieces *pieces) {
    RnPiece whole = {outline->point_count};
    for (unsigned i = 0; i < whole.count; i++)
        whole.corners[i] = i;
    pieces->count = 0;
    if (whole.count <= most_corners && is_convex(outline->points, &whole)) {
        pieces->items[pieces->count++] = whole;
    } else if (is_convex(outline->points, &whole)) {
        make_fan(&whole, most_corners, pieces);
    } else {
        triangulate(outline->points, whole, pieces);
        merge(outline->points, most_corners, pieces);
    }
}

void rn_outline_of_piece(const RnOutline *whole, const RnPiece *piece, RnOutline *outline) {
    *outline = *whole;
    if (piece->count == whole->point_count)
        return;
    outline->is_capsule = false;
    outline->point_count = piece->count;
    for (unsigned i = 0; i < piece->count; i++)
        outline->points[i] = whole->points[piece->corners[i]];
}
