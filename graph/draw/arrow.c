#include "graph/draw/arrow.h"

#include "graph/draw/box.h"

enum {
    HEAD_LENGTH = 10,
    CORNER = 12, /* Arrows keep this far from a box's corners. */
    LOOP_SPREAD = 20,
    BUS_HEIGHT = 22, /* How far above a row the line that joins it runs. */
    BUS_RADIUS = 8,
};

bool rn_arrow_is_loop(const RnArrow *arrow) {
    return arrow->to && (rn_box_holds(arrow->from, arrow->to) || rn_box_holds(arrow->to, arrow->from));
}

/* The point of a rectangle's edge that is nearest to one outside, short of the corners. */
static RnVec2 edge_towards(RnRect rect, RnVec2 point) {
    RnRect inner = rn_rect_grow(rect, -CORNER);
    RnVec2 near = {CLAMP(point.x, inner.x, inner.x + inner.width), CLAMP(point.y, inner.y, inner.y + inner.height)};
    RnVec2 away = {point.x - near.x, point.y - near.y};
    double most = fmax(fabs(away.x), fabs(away.y));
    return most > 0 ? (RnVec2){near.x + away.x / most * CORNER, near.y + away.y / most * CORNER} : point;
}

static double middle_between(double a, double a_length, double b, double b_length) {
    return (MAX(a, b) + MIN(a + a_length, b + b_length)) / 2;
}

/* Where the line from a rectangle's middle to a point crosses its edge, short of the corners. */
static RnVec2 edge_along(RnRect rect, RnVec2 point) {
    RnVec2 center = rn_rect_center(rect), away = {point.x - center.x, point.y - center.y};
    double scale = fmax(fmax(fabs(away.x) / (rect.width / 2 + 1), fabs(away.y) / (rect.height / 2 + 1)), 1);
    return edge_towards(rect, (RnVec2){center.x + away.x / scale, center.y + away.y / scale});
}

/* Whether a level or upright line could join them. */
static bool are_facing(RnRect a, RnRect b) {
    return MIN(a.x + a.width, b.x + b.width) - MAX(a.x, b.x) >= 2 * CORNER ||
           MIN(a.y + a.height, b.y + b.height) - MAX(a.y, b.y) >= 2 * CORNER;
}

void rn_rects_face(RnRect from, RnRect to, RnVec2 *start, RnVec2 *end) {
    RnVec2 middle = {middle_between(from.x, from.width, to.x, to.width),
                     middle_between(from.y, from.height, to.y, to.height)};
    *start = are_facing(from, to) ? edge_towards(from, middle) : edge_along(from, rn_rect_center(to));
    *end = are_facing(from, to) ? edge_towards(to, middle) : edge_along(to, rn_rect_center(from));
}

static RnVec2 mix(RnVec2 a, RnVec2 b, double amount) {
    return (RnVec2){a.x + (b.x - a.x) * amount, a.y + (b.y - a.y) * amount};
}

void rn_arrow_splines(const RnArrow *arrow, RnSpline halves[2]) {
    RnVec2 middle = rn_rect_center(arrow->label->rect), start, end = middle;
    RnRect from = arrow->from->rect;
    if (!arrow->to) {
        start = edge_towards(from, middle);
    } else if (rn_arrow_is_loop(arrow)) {
        start = edge_towards(from, (RnVec2){middle.x - LOOP_SPREAD, middle.y});
        end = edge_towards(arrow->to->rect, (RnVec2){middle.x + LOOP_SPREAD, middle.y});
    } else if (are_facing(from, arrow->to->rect)) {
        /* The ends follow a bend part of the way, so that two arrows between the same boxes stay apart. */
        rn_rects_face(from, arrow->to->rect, &start, &end);
        RnVec2 aim = mix(mix(start, end, 0.5), middle, 0.5);
        start = edge_towards(from, aim);
        end = edge_towards(arrow->to->rect, aim);
    } else {
        start = edge_along(from, middle);
        end = edge_along(arrow->to->rect, middle);
    }
    /* The halves of the parabola that passes through the label. */
    RnVec2 peak = mix(mix(start, end, 0.5), middle, 2), before = mix(start, peak, 0.5), after = mix(peak, end, 0.5);
    if (rn_arrow_is_loop(arrow)) {
        before = (RnVec2){start.x, middle.y};
        after = (RnVec2){end.x, middle.y};
    }
    halves[0] = (RnSpline){{start, mix(start, before, 2 / 3.0), mix(middle, before, 2 / 3.0), middle}};
    halves[1] = (RnSpline){{middle, mix(middle, after, 2 / 3.0), mix(end, after, 2 / 3.0), end}};
    if (!arrow->to)
        halves[1] = (RnSpline){{middle, middle, middle, middle}};
}

/* Painting */

/* Gives where the line should stop, so that it does not blunt the tip. */
static RnVec2 paint_head(cairo_t *cr, RnVec2 behind, RnVec2 tip) {
    double angle = atan2(tip.y - behind.y, tip.x - behind.x);
    cairo_move_to(cr, tip.x, tip.y);
    for (int side = -1; side <= 1; side += 2)
        cairo_line_to(cr, tip.x - HEAD_LENGTH * cos(angle + side * 0.45),
                      tip.y - HEAD_LENGTH * sin(angle + side * 0.45));
    cairo_fill(cr);
    return (RnVec2){tip.x - 0.7 * HEAD_LENGTH * cos(angle), tip.y - 0.7 * HEAD_LENGTH * sin(angle)};
}

void rn_paint_straight_arrow(cairo_t *cr, RnVec2 from, RnVec2 to) {
    RnVec2 stop = paint_head(cr, from, to);
    cairo_move_to(cr, from.x, from.y);
    cairo_line_to(cr, stop.x, stop.y);
    cairo_set_line_width(cr, 2);
    cairo_stroke(cr);
}

static void choose_stroke(cairo_t *cr, const RnBox *box, const RnTheme *theme) {
    bool is_lit = box->status == RN_STATUS_RUNNING || (box->kind == RN_BOX_LABEL && box->status == RN_STATUS_SUCCEEDED);
    rn_set_source(cr, is_lit ? rn_status_color(box->status, theme)
                             : rn_color_blend(theme->canvas, theme->hues[RN_HUE_INK], 0.72));
    cairo_set_line_width(cr, is_lit ? 3 : 1.75);
}

static void paint_arrow(cairo_t *cr, const RnArrow *arrow, const RnTheme *theme) {
    RnSpline halves[2];
    rn_arrow_splines(arrow, halves);
    choose_stroke(cr, arrow->label, theme);
    if (arrow->to)
        halves[1].points[3] = paint_head(cr, rn_spline_at(&halves[1], 0.85), halves[1].points[3]);
    cairo_move_to(cr, halves[0].points[0].x, halves[0].points[0].y);
    for (int half = 0; half < 2; half++) {
        const RnVec2 *p = halves[half].points;
        cairo_curve_to(cr, p[1].x, p[1].y, p[2].x, p[2].y, p[3].x, p[3].y);
    }
    cairo_stroke(cr);
}

static void paint_branch(cairo_t *cr, const RnBox *child, RnRect visible, const RnTheme *theme) {
    RnRect above = child->parent->rect;
    RnVec2 start = {rn_rect_center(above).x, above.y + above.height},
           end = {rn_rect_center(child->rect).x, child->rect.y};
    if (!rn_rect_overlaps(rn_rect_grow(rn_rect_between(start, end), 4), visible))
        return;
    double bus = end.y - BUS_HEIGHT, turn = CLAMP((end.x - start.x) / 2, -BUS_RADIUS, BUS_RADIUS);
    cairo_move_to(cr, start.x, start.y);
    cairo_line_to(cr, start.x, bus - fabs(turn));
    cairo_curve_to(cr, start.x, bus, start.x, bus, start.x + turn, bus);
    cairo_line_to(cr, end.x - turn, bus);
    cairo_curve_to(cr, end.x, bus, end.x, bus, end.x, bus + fabs(turn));
    cairo_line_to(cr, end.x, end.y);
    choose_stroke(cr, child, theme);
    cairo_stroke(cr);
}

void rn_paint_arrows(cairo_t *cr, const RnDiagram *diagram, RnRect visible, const RnTheme *theme) {
    /* Siblings share part of their line, so the running ones go on top. */
    for (int is_running = 0; is_running < 2; is_running++) {
        for (unsigned i = 0; i < diagram->boxes->len; i++) {
            const RnBox *box = diagram->boxes->pdata[i];
            if (box->parent && box->parent->kind != RN_BOX_NEST && (box->status == RN_STATUS_RUNNING) == is_running)
                paint_branch(cr, box, visible, theme);
        }
    }
    for (unsigned i = 0; i < diagram->arrows->len; i++) {
        const RnArrow *arrow = &g_array_index(diagram->arrows, RnArrow, i);
        RnRect around = rn_rect_union(arrow->from->rect, arrow->label->rect);
        if (rn_rect_overlaps(arrow->to ? rn_rect_union(around, arrow->to->rect) : around, visible))
            paint_arrow(cr, arrow, theme);
    }
}
