#include "graph/draw/signs.h"

#include "graph/draw/box.h"
#include "graph/draw/painter.h"

enum {
    PILL_HEIGHT = 18,
    PILL_PADDING = 6,
    BEAD_SPACING = 36,
    MOST_BEADS = 24,
};

/* A nest's children lie on it, so its signs keep to its header. */
static RnRect face_of(const RnBox *box) {
    return (RnRect){box->rect.x, box->rect.y, box->rect.width,
                    box->kind == RN_BOX_NEST ? box->header_height : box->rect.height};
}

static void trace_around(cairo_t *cr, const RnBox *box, double margin) {
    RnRect face = face_of(box);
    rn_rect_trace(cr, rn_rect_grow(face, margin), MIN(RN_BOX_RADIUS, face.height / 2) + margin);
}

static void paint_ring(RnSignBrush brush, const RnBox *box, RnColor color, double width) {
    trace_around(brush.cr, box, width / 2);
    rn_set_source(brush.cr, color);
    cairo_set_line_width(brush.cr, width);
    cairo_stroke(brush.cr);
}

static void paint_pill(RnSignBrush brush, RnVec2 center, const char *text, RnColor color) {
    double width = rn_lettering_measure(brush.lettering, RN_FONT_VALUE, text).x;
    RnRect rect = {round(center.x - width / 2) - PILL_PADDING, round(center.y) - PILL_HEIGHT / 2.0,
                   width + 2 * PILL_PADDING, PILL_HEIGHT};
    rn_rect_trace(brush.cr, rect, PILL_HEIGHT / 2.0);
    rn_set_source(brush.cr, rn_color_blend(brush.theme->card, color, 0.18));
    cairo_fill_preserve(brush.cr);
    rn_set_source(brush.cr, color);
    cairo_set_line_width(brush.cr, 1);
    cairo_stroke(brush.cr);
    rn_set_source(brush.cr, brush.theme->text);
    rn_lettering_draw(brush.lettering, brush.cr, RN_FONT_VALUE, text, rect.x + PILL_PADDING, round(center.y));
}

void rn_paint_pulse(RnSignBrush brush, const RnPortLink *link, double glow, double phase) {
    RnSpline spline = rn_link_spline(link);
    RnColor color = brush.theme->hues[RN_HUE_ORANGE];
    rn_paint_wire(brush.cr, &spline, link->from, rn_color_fade(color, 0.25 * glow), 7);
    rn_paint_wire(brush.cr, &spline, link->from, rn_color_fade(color, glow), 1);
    RnVec2 from = spline.points[0], to = spline.points[3];
    int count = (int)CLAMP(hypot(to.x - from.x, to.y - from.y) / BEAD_SPACING, 1, MOST_BEADS);
    for (int i = 0; i < count; i++) {
        RnVec2 at = rn_spline_at(&spline, (i + phase - floor(phase)) / count);
        cairo_new_sub_path(brush.cr);
        cairo_arc(brush.cr, at.x, at.y, 4.5, 0, 2 * G_PI);
    }
    cairo_fill(brush.cr);
}

void rn_paint_glow(RnSignBrush brush, const RnBox *box, double glow) {
    paint_ring(brush, box, rn_color_fade(brush.theme->hues[RN_HUE_ORANGE], 0.85 * glow), 2);
}

void rn_paint_wire_value(RnSignBrush brush, const RnPortLink *link, const char *text) {
    RnSpline spline = rn_link_spline(link);
    paint_pill(brush, rn_spline_at(&spline, 0.5), text, brush.theme->hues[link->from->hue]);
}

void rn_paint_wait(RnSignBrush brush, const RnBox *box, const char *text) {
    RnRect face = face_of(box);
    paint_ring(brush, box, brush.theme->hues[RN_HUE_TEAL], 2);
    paint_pill(brush, (RnVec2){face.x + 44, face.y + face.height + 2}, text, brush.theme->hues[RN_HUE_TEAL]);
}

void rn_paint_stop(RnSignBrush brush, const RnBox *box, bool is_innermost) {
    RnColor color = brush.theme->hues[RN_HUE_YELLOW];
    /* A light canvas's yellow is too dark to shine. */
    paint_ring(brush, box, rn_color_fade(rn_theme_get(true)->hues[RN_HUE_YELLOW], 0.55), is_innermost ? 11 : 5);
    if (!is_innermost)
        return;
    paint_ring(brush, box, color, 3.5);
    RnVec2 tip = {box->rect.x + box->rect.width / 2, box->rect.y - 8};
    cairo_move_to(brush.cr, tip.x, tip.y);
    cairo_rel_line_to(brush.cr, -10, -13);
    cairo_rel_line_to(brush.cr, 20, 0);
    cairo_fill(brush.cr);
}

void rn_paint_breakpoint(RnSignBrush brush, const RnBox *box, bool is_on, bool has_condition, bool is_on_right) {
    RnColor color = brush.theme->hues[RN_HUE_RED];
    RnVec2 center = {is_on_right ? box->rect.x + box->rect.width - (box->mark ? 30 : 4) : box->rect.x + 3,
                     box->rect.y + 1};
    cairo_arc(brush.cr, center.x, center.y, 8, 0, 2 * G_PI);
    rn_set_source(brush.cr, is_on ? color : brush.theme->canvas);
    cairo_fill_preserve(brush.cr);
    rn_set_source(brush.cr, is_on ? brush.theme->canvas : color);
    cairo_set_line_width(brush.cr, 1.5);
    cairo_stroke(brush.cr);
    if (has_condition)
        rn_lettering_draw(brush.lettering, brush.cr, RN_FONT_BADGE, "?",
                          center.x - rn_lettering_measure(brush.lettering, RN_FONT_BADGE, "?").x / 2, center.y);
}

void rn_paint_heat(RnSignBrush brush, const RnBox *box, double heat, const char *text) {
    RnColor color = rn_color_blend(brush.theme->hues[RN_HUE_YELLOW], brush.theme->hues[RN_HUE_RED], heat);
    trace_around(brush.cr, box, 0);
    rn_set_source(brush.cr, rn_color_fade(color, 0.4 * heat));
    cairo_fill(brush.cr);
    if (text)
        paint_pill(brush, (RnVec2){box->rect.x + box->rect.width - 30, box->rect.y + face_of(box).height + 2}, text,
                   color);
}

void rn_paint_dimmed(RnSignBrush brush, const RnBox *box) {
    trace_around(brush.cr, box, 1);
    rn_set_source(brush.cr, rn_color_fade(brush.theme->canvas, 0.65));
    cairo_fill_preserve(brush.cr);
    rn_set_source(brush.cr, brush.theme->dim_text);
    cairo_set_line_width(brush.cr, 1.5);
    cairo_set_dash(brush.cr, (double[]){5, 4}, 2, 0);
    cairo_stroke(brush.cr);
    cairo_set_dash(brush.cr, NULL, 0, 0);
}
