#include "runtime/interface/look.h"

#include "runtime/interface/locale.h"
#include "runtime/library/library.h"

#define FRAME_WIDTH 2.5
#define FAINT 0.4

RnBounds rn_widget_box(const RnComponent *widget) {
    const RnElement *element = rn_element_of(widget->object);
    RnVec2 size = element ? rn_element_size(element) : (RnVec2){widget->object->own.width, widget->object->own.height};
    return rn_bounds_around((RnVec2){0}, rn_vec2_scale(size, 0.5));
}

RnColor rn_widget_dim(const RnComponent *widget, RnColor color) {
    const RnElement *element = rn_element_of(widget->object);
    return element && element->is_interactive ? color : rn_color_fade(color, FAINT);
}

RnColor rn_widget_tint(const RnComponent *widget, RnColor color) {
    const RnElement *element = rn_element_of(widget->object);
    if (!element || !element->is_interactive)
        return rn_widget_dim(widget, color);
    if (rn_element_is_held(element))
        return rn_color_mix(color, color & 0xff, 0.25);
    return rn_element_is_hovered(element) || rn_element_has_focus(element) ? rn_color_mix(color, color | ~0xffu, 0.14)
                                                                           : color;
}

void rn_draw_rounded_box(RnDisplayList *list, RnBounds box, double radius, RnColor color, double order) {
    rn_figure_rounded_box(list, order, color, box, radius, &(cairo_matrix_t){.xx = 1, .yy = 1});
}

static void draw_line(RnDisplayList *list, const RnVec2 *points, unsigned count, RnLineForm form, double width,
                      RnColor color, double order) {
    RnBounds box = {points[0], points[0]};
    for (unsigned i = 1; i < count; i++)
        box = rn_bounds_join(box, (RnBounds){points[i], points[i]});
    box = rn_bounds_grow(box, width);
    rn_display_list_add(list, &(RnItem){RN_ITEM_LINE, order, color, box.low, rn_bounds_size(box),
                                        .line = {points, count, form, width, {1, 1}}});
}

void rn_draw_rounded_frame(RnDisplayList *list, RnBounds box, double radius, RnColor color, double order) {
    RnVec2 points[RN_ROUNDED_BOX_POINTS];
    draw_line(list, points, rn_figure_round_corners(box, radius, points), RN_LINE_CLOSED, FRAME_WIDTH, color, order);
}

void rn_draw_stroke(RnDisplayList *list, const RnVec2 *points, unsigned count, double width, RnColor color,
                    double order) {
    draw_line(list, points, count, RN_LINE_OPEN, width, color, order);
}

const char *rn_look_words(const RnComponent *widget, const RnLook *look, const RnText *text) {
    return look->is_localized ? rn_locale_lookup(widget->object->world, rn_text_string(text)) : rn_text_string(text);
}

RnItem rn_look_item(const RnComponent *widget, const RnLook *look, const char *words, RnBounds box, RnAlign align) {
    return (RnItem){
        .kind = RN_ITEM_TEXT,
        .order = look->render_order,
        .color = rn_widget_dim(widget, look->text_color),
        .corner = box.low,
        .size = {fmax(box.high.x - box.low.x, 0), fmax(box.high.y - box.low.y, 0)},
        .text = words,
        .font = {"", look->font_size, .align = align, .file = rn_text_string(look->font),
                 .overflow = RN_OVERFLOW_SHRINK},
    };
}

void rn_look_draw_label(const RnComponent *widget, const RnLook *look, RnDisplayList *list, RnBounds box,
                        RnAlign align) {
    RnItem item = rn_look_item(widget, look, rn_look_words(widget, look, look->label), box, align);
    if (*item.text)
        rn_display_list_add(list, &item);
}

void rn_look_draw_row_label(const RnComponent *widget, const RnLook *look, RnDisplayList *list, double control_x) {
    RnBounds box = rn_widget_box(widget);
    box.low.x += RN_ROW_MARGIN;
    box.high.x = control_x - RN_ROW_MARGIN;
    rn_look_draw_label(widget, look, list, box, RN_ALIGN_LEFT);
}
