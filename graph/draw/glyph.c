#include "graph/draw/glyph.h"

#include "runtime/schema/literal.h"

static const struct {
    RnGlyph glyph;
    RnHue hue;
} looks[] = {
    [RN_TYPE_BOOL] = {RN_GLYPH_DIAMOND, RN_HUE_RED},   [RN_TYPE_NUMBER] = {RN_GLYPH_CIRCLE, RN_HUE_GREEN},
    [RN_TYPE_COLOR] = {RN_GLYPH_DROP, RN_HUE_ORANGE},  [RN_TYPE_OBJECT] = {RN_GLYPH_HEXAGON, RN_HUE_BLUE},
    [RN_TYPE_ENUM] = {RN_GLYPH_PENTAGON, RN_HUE_TEAL}, [RN_TYPE_VEC2] = {RN_GLYPH_TRIANGLE, RN_HUE_YELLOW},
    [RN_TYPE_TEXT] = {RN_GLYPH_SQUARE, RN_HUE_PINK},   [RN_TYPE_LIST] = {RN_GLYPH_BARS, RN_HUE_GREY},
    [RN_TYPE_MAP] = {RN_GLYPH_GRID, RN_HUE_GREY},      [RN_TYPE_RECORD] = {RN_GLYPH_CROSS, RN_HUE_PURPLE},
    [RN_TYPE_ANY] = {RN_GLYPH_STAR, RN_HUE_GREY},
};

RnGlyph rn_glyph_of_type(const RnType *type) {
    return !type ? RN_GLYPH_ARROW : rn_type_is_asset(type) ? RN_GLYPH_PAGE : looks[type->kind].glyph;
}

RnHue rn_hue_of_type(const RnType *type) {
    while (type && type->item)
        type = type->item;
    return !type ? RN_HUE_INK : rn_type_is_asset(type) ? RN_HUE_BROWN : looks[type->kind].hue;
}

static void trace_points(cairo_t *cr, const RnVec2 *points, size_t count) {
    cairo_new_sub_path(cr);
    for (size_t i = 0; i < count; i++)
        cairo_line_to(cr, points[i].x, points[i].y);
    cairo_close_path(cr);
}

#define TRACE(cr, ...) trace_points(cr, (const RnVec2[]){__VA_ARGS__}, G_N_ELEMENTS(((const RnVec2[]){__VA_ARGS__})))

/* Every other corner is at `inner`, which makes a star. The first points up. */
static void trace_polygon(cairo_t *cr, int corners, double outer, double inner) {
    cairo_new_sub_path(cr);
    for (int i = 0; i < corners; i++) {
        double angle = 2 * G_PI * i / corners, radius = i % 2 ? inner : outer;
        cairo_line_to(cr, radius * sin(angle), -radius * cos(angle));
    }
    cairo_close_path(cr);
}

static void trace_at_origin(cairo_t *cr, RnGlyph glyph) {
    switch (glyph) {
    case RN_GLYPH_ARROW:
        TRACE(cr, {-5, -5.5}, {0.5, -5.5}, {6, 0}, {0.5, 5.5}, {-5, 5.5});
        break;
    case RN_GLYPH_CIRCLE:
        cairo_new_sub_path(cr);
        cairo_arc(cr, 0, 0, 4.5, 0, 2 * G_PI);
        break;
    case RN_GLYPH_DIAMOND:
        trace_polygon(cr, 4, 5.5, 5.5);
        break;
    case RN_GLYPH_SQUARE:
        cairo_rectangle(cr, -4, -4, 8, 8);
        break;
    case RN_GLYPH_TRIANGLE:
        TRACE(cr, {0, -5}, {5.5, 4.5}, {-5.5, 4.5});
        break;
    case RN_GLYPH_DROP:
        cairo_move_to(cr, 0, -6);
        cairo_arc(cr, 0, 1.25, 4.25, -0.6, G_PI + 0.6);
        cairo_close_path(cr);
        break;
    case RN_GLYPH_HEXAGON:
        trace_polygon(cr, 6, 5.5, 5.5);
        break;
    case RN_GLYPH_PAGE:
        TRACE(cr, {-4, -5}, {0.5, -5}, {4, -1.5}, {4, 5}, {-4, 5});
        break;
    case RN_GLYPH_PENTAGON:
        TRACE(cr, {-5, -4.5}, {5, -4.5}, {5, 1}, {0, 5.5}, {-5, 1});
        break;
    case RN_GLYPH_BARS:
        cairo_rectangle(cr, -4.5, -5, 9, 3.5);
        cairo_rectangle(cr, -4.5, 1.5, 9, 3.5);
        break;
    case RN_GLYPH_GRID:
        cairo_rectangle(cr, -5, -5, 5, 5);
        cairo_rectangle(cr, 0, 0, 5, 5);
        break;
    case RN_GLYPH_CROSS:
        TRACE(cr, {-2, -5}, {2, -5}, {2, -2}, {5, -2}, {5, 2}, {2, 2}, {2, 5}, {-2, 5}, {-2, 2}, {-5, 2}, {-5, -2},
              {-2, -2});
        break;
    case RN_GLYPH_STAR:
        trace_polygon(cr, 10, 6, 3.2);
        break;
    case RN_GLYPH_PLUS:
        cairo_new_sub_path(cr);
        cairo_arc(cr, 0, 0, 7.5, 0, 2 * G_PI);
        cairo_move_to(cr, -3.5, 0);
        cairo_line_to(cr, 3.5, 0);
        cairo_move_to(cr, 0, -3.5);
        cairo_line_to(cr, 0, 3.5);
        break;
    case RN_GLYPH_NONE:
        break;
    }
}

void rn_glyph_trace(cairo_t *cr, RnGlyph glyph, RnVec2 center) {
    cairo_save(cr);
    cairo_translate(cr, center.x, center.y);
    trace_at_origin(cr, glyph);
    cairo_restore(cr);
}
