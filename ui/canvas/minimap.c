/* A small map in the corner, for a graph that does not all fit. */
#include "ui/canvas/canvas-private.h"

#include "graph/draw/box.h"
#include "graph/draw/sketch.h"

#include <math.h>

enum {
    WIDTH = 116,
    HEIGHT = 72,
    LEAST_SIDE = 36,
    MARGIN = 10,
    PADDING = 6,
};

RnRect rn_canvas_minimap_rect(RnCanvas *self) {
    RnVec2 size = rn_widget_size(self);
    RnRect bounds = rn_diagram_bounds(rn_canvas_diagram(self), NULL);
    /* It has the graph's shape, so as to cover no more than it must. */
    double zoom = rn_lens_fitting(bounds, (RnVec2){WIDTH - 2 * PADDING, HEIGHT - 2 * PADDING}, 1).zoom;
    double width = fmax(round(bounds.width * zoom) + 2 * PADDING, LEAST_SIDE);
    double height = fmax(round(bounds.height * zoom) + 2 * PADDING, LEAST_SIDE);
    RnRect map = {size.x - width - MARGIN, size.y - height - MARGIN, width, height};
    const RnBox *selected = self->gesture.tool == &rn_minimap_tool ? NULL : rn_canvas_selected_box(self);
    bool is_in_the_way =
        size.x < 5 * WIDTH || size.y < 4 * HEIGHT ||
        (selected && rn_rect_overlaps(map, rn_lens_rect_to_screen(self->navigator.lens, selected->rect)));
    bool is_needed = bounds.width > 0 && !rn_rect_encloses(rn_navigator_visible(&self->navigator), bounds);
    return is_needed && !is_in_the_way ? map : (RnRect){-1, -1, 0, 0};
}

/* Leads from the diagram to the widget's pixels inside the map. */
static RnLens lens_of_map(RnCanvas *self, RnRect map) {
    RnRect inner = rn_rect_grow(map, -PADDING);
    RnLens lens =
        rn_lens_fitting(rn_diagram_bounds(rn_canvas_diagram(self), NULL), (RnVec2){inner.width, inner.height}, 0.12);
    return (RnLens){rn_lens_to_diagram(lens, (RnVec2){-inner.x, -inner.y}), lens.zoom};
}

void rn_canvas_paint_minimap(RnCanvas *self, cairo_t *cr) {
    const RnTheme *theme = rn_current_theme();
    RnRect map = rn_canvas_minimap_rect(self);
    if (map.width == 0)
        return;
    rn_rect_trace(cr, rn_rect_grow(map, -0.5), 8);
    rn_set_source(cr, theme->card);
    cairo_fill_preserve(cr);
    rn_set_source(cr, theme->border);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);

    RnLens lens = lens_of_map(self, map),
           pixel_lens = {lens.origin, lens.zoom * gtk_widget_get_scale_factor(GTK_WIDGET(self))};
    RnSketch sketch = rn_sketch_begin(cairo_get_target(cr));
    const GPtrArray *boxes = rn_canvas_diagram(self)->boxes;
    for (unsigned i = 0; i < boxes->len; i++) {
        const RnBox *box = boxes->pdata[i];
        if (box->kind == RN_BOX_CARD || box->kind == RN_BOX_LABEL)
            rn_sketch_fill(&sketch, rn_lens_rect_to_screen(pixel_lens, box->rect),
                           box->mark == RN_MARK_ERROR ? theme->error
                           : box->status == RN_STATUS_RUNNING
                               ? rn_status_color(box->status, theme)
                               : rn_color_blend(theme->card, theme->hues[box->hue], 0.6));
    }
    rn_sketch_end(&sketch);

    cairo_save(cr);
    rn_rect_trace(cr, map, 8);
    cairo_clip(cr);
    rn_rect_trace(cr, rn_lens_rect_to_screen(lens, rn_navigator_visible(&self->navigator)), 2);
    rn_set_source(cr, rn_color_fade(theme->accent, 0.12));
    cairo_fill_preserve(cr);
    rn_set_source(cr, theme->accent);
    cairo_stroke(cr);
    cairo_restore(cr);
}

static void look_at_pointer(RnCanvas *canvas, RnGesture *gesture) {
    RnRect map = rn_canvas_minimap_rect(canvas), visible = rn_navigator_visible(&canvas->navigator);
    if (map.width == 0)
        return;
    RnVec2 center = rn_lens_to_diagram(lens_of_map(canvas, map), gesture->widget_at);
    rn_navigator_set(&canvas->navigator, (RnLens){{center.x - visible.width / 2, center.y - visible.height / 2},
                                                  canvas->navigator.lens.zoom});
}

const RnTool rn_minimap_tool = {look_at_pointer, .click = look_at_pointer, .is_lasting = true};
