/* Paints lines and ribbons. */
#include "runtime/render/painting.h"

/* Both edges of a closed line, which comes back to its first point. */
enum {
    MOST_EDGE_POINTS = 2 * (RN_MAX_LINE_POINTS + 1)
};

G_STATIC_ASSERT((int)MOST_EDGE_POINTS <= (int)RN_MAX_POLYGON_POINTS);

/* Cuts each corner, which rounds a chain into a curve. Returns how many points that makes. */
static unsigned round_off(const RnVec2 *points, unsigned count, RnVec2 *curve) {
    unsigned total = 0;
    for (unsigned i = 0; i + 1 < count; i++) {
        curve[total++] = rn_vec2_mix(points[i], points[i + 1], i == 0 ? 0 : 0.25);
        curve[total++] = rn_vec2_mix(points[i], points[i + 1], i + 2 == count ? 1 : 0.75);
    }
    return total;
}

/* From the line to its edge at a point, mitred so that it keeps its width round all but sharp corners. */
static RnVec2 find_edge(RnVec2 before, RnVec2 point, RnVec2 after, double half_width) {
    RnVec2 in = rn_vec2_direction(rn_vec2_subtract(point, before)),
           out = rn_vec2_direction(rn_vec2_subtract(after, point));
    RnVec2 along = rn_vec2_direction(rn_vec2_add(in, out));
    double reach = half_width / fmax(0.5, fmax(rn_vec2_dot(along, in), rn_vec2_dot(along, out)));
    return (RnVec2){along.y * reach, -along.x * reach};
}

/* It is one polygon, out along one edge and back along the other. */
void rn_paint_line(const RnPainting *painting, const cairo_matrix_t *matrix, const RnItem *item) {
    RnVec2 curve[2 * RN_MAX_CURVE_POINTS], edges[MOST_EDGE_POINTS];
    bool is_closed = item->line.form == RN_LINE_CLOSED, is_curved = item->line.form == RN_LINE_CURVED;
    unsigned count = is_curved ? round_off(item->line.points, item->line.count, curve) : item->line.count;
    if (count < 2 || !rn_easel_shows(&painting->easel, matrix, item->corner, item->size))
        return;
    const RnVec2 *points = is_curved ? curve : item->line.points;
    unsigned total = 2 * (count + is_closed);
    for (unsigned step = 0; step < total / 2; step++) {
        unsigned i = step % count, before = i > 0 ? i - 1 : is_closed ? count - 1 : 0;
        unsigned after = i + 1 < count ? i + 1 : is_closed ? 0 : i;
        RnVec2 edge = find_edge(points[before], points[i], points[after], item->line.width / 2);
        edges[step] = rn_vec2_add(points[i], edge);
        edges[total - 1 - step] = rn_vec2_subtract(points[i], edge);
    }
    cairo_matrix_t unscaled = *matrix;
    cairo_matrix_scale(&unscaled, 1 / item->line.scale.x, 1 / item->line.scale.y);
    const RnBrush brush = rn_item_brush(item);
    rn_easel_add_polygon(&painting->easel, &unscaled, edges, total, 1);
    rn_easel_fill(&painting->easel, &brush);
}

static unsigned neighbour(const RnItem *item, unsigned i, int way) {
    const unsigned count = item->ribbon.count, other = (i + count + way) % count;
    return item->ribbon.is_closed || (int)other - (int)i == way ? other : i;
}

/* Whether the stretches that meet at a point end square, and leave the corner to be filled. A mitre would pinch a sharp
 * one. Where a ribbon fades its overlaps would show, so it is mitred anyway. */
static bool is_broken(const RnItem *item, unsigned i) {
    const RnRibbonPoint *points = item->ribbon.points;
    const RnVec2 in = rn_vec2_direction(rn_vec2_subtract(points[i].at, points[neighbour(item, i, -1)].at));
    const RnVec2 out = rn_vec2_direction(rn_vec2_subtract(points[neighbour(item, i, 1)].at, points[i].at));
    return item->ribbon.is_round || (points[i].opacity >= 1 && rn_vec2_dot(in, out) < -0.5);
}

/* From a ribbon's point to its edge, for the stretch that ends or starts there. */
static RnVec2 ribbon_edge(const RnItem *item, unsigned i, bool is_end) {
    const RnRibbonPoint *points = item->ribbon.points;
    const bool is_square = is_broken(item, i);
    return find_edge(points[is_square && !is_end ? i : neighbour(item, i, -1)].at, points[i].at,
                     points[is_square && is_end ? i : neighbour(item, i, 1)].at, points[i].width / 2);
}

static void add_corner(const RnEasel *easel, const cairo_matrix_t *matrix, const RnItem *item, unsigned i) {
    const RnRibbonPoint point = item->ribbon.points[i];
    const RnVec2 size = {point.width, point.width}, in = ribbon_edge(item, i, true), out = ribbon_edge(item, i, false);
    const RnVec2 bevel[] = {rn_vec2_add(point.at, in), rn_vec2_add(point.at, out), rn_vec2_subtract(point.at, in),
                            rn_vec2_subtract(point.at, out)};
    if (item->ribbon.is_round)
        rn_easel_add_ellipse(easel, matrix, rn_vec2_subtract(point.at, rn_vec2_scale(size, 0.5)), size);
    else
        rn_easel_add_polygon(easel, matrix, bevel, 4, 1);
}

/* Its stretches are one shape, so that no seam shows between them. */
void rn_paint_ribbon(const RnPainting *painting, const cairo_matrix_t *matrix, const RnItem *item) {
    const RnRibbonPoint *points = item->ribbon.points;
    const unsigned count = item->ribbon.count;
    const RnBrush brush = rn_item_brush(item);
    for (unsigned i = 0; i + !item->ribbon.is_closed < count; i++) {
        const RnRibbonPoint from = points[i], to = points[(i + 1) % count];
        const RnVec2 start = ribbon_edge(item, i, false), end = ribbon_edge(item, (i + 1) % count, true);
        const RnVec2 corners[] = {rn_vec2_add(from.at, start), rn_vec2_add(to.at, end), rn_vec2_subtract(to.at, end),
                                  rn_vec2_subtract(from.at, start)};
        rn_easel_add_polygon(&painting->easel, matrix, corners, 4, fmin(fmax((from.opacity + to.opacity) / 2, 0), 1));
    }
    for (unsigned i = 0; i < count; i++)
        if (is_broken(item, i))
            add_corner(&painting->easel, matrix, item, i);
    rn_easel_fill(&painting->easel, &brush);
}
