#include "ui/stage/marks.h"

#include "ui/stage/tracing.h"

/* These lie over the game's own colours, whatever the window's theme. */
#define FIGURE 0xff7800ff
#define WHITE 0xffffffff
#define HALO 0xffffff90

enum {
    LEAST_GRID_GAP = 7,
    MOST_OUTLINED = 300,
};

void rn_paint_grid(cairo_t *cr, RnLens lens, RnVec2 size, double step) {
    while (step * lens.zoom < LEAST_GRID_GAP)
        step *= 2;
    RnVec2 first =
        rn_lens_to_screen(lens, (RnVec2){ceil(lens.origin.x / step) * step, ceil(lens.origin.y / step) * step});
    double gap = step * lens.zoom;
    rn_set_source(cr, 0x80808038);
    /* One at a time, they take Cairo's quick way with boxes. */
    for (int i = 0; first.x + i * gap < size.x; i++) {
        cairo_rectangle(cr, round(first.x + i * gap), 0, 1, size.y);
        cairo_fill(cr);
    }
    for (int i = 0; first.y + i * gap < size.y; i++) {
        cairo_rectangle(cr, 0, round(first.y + i * gap), size.x, 1);
        cairo_fill(cr);
    }
}

static void stroke_with_halo(cairo_t *cr, RnColor color) {
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_SQUARE);
    cairo_set_line_width(cr, 3);
    rn_set_source(cr, HALO);
    cairo_stroke_preserve(cr);
    cairo_set_line_width(cr, 1.5);
    rn_set_source(cr, color);
    cairo_stroke(cr);
}

void rn_paint_selected(cairo_t *cr, RnLens lens, RnScenery *scenery, const GPtrArray *objects) {
    for (unsigned i = 0; objects->len <= MOST_OUTLINED && i < objects->len; i++) {
        RnSceneObject *object = objects->pdata[i];
        RnFrame frame = rn_frame_of_object(object);
        rn_trace_box(cr, lens, &frame.matrix, frame.box);
        stroke_with_halo(cr, RN_STAGE_ACCENT);
        rn_scenery_paint_collider(scenery, object->index, cr, lens);
    }
}

static void paint_figure(cairo_t *cr, RnLens lens, const RnFigure *figure) {
    g_autoptr(GArray) line = rn_figure_outline(figure);
    rn_trace_line(cr, lens, NULL, (const RnVec2 *)line->data, line->len, false);
    stroke_with_halo(cr, FIGURE);
}

static void paint_grip(cairo_t *cr, RnVec2 at, const RnStageGrip *grip, bool is_hot) {
    bool adds = grip->figure && rn_figure_handle_adds(grip->figure, grip->handle);
    RnColor color = grip->figure ? FIGURE : RN_STAGE_ACCENT;
    if (grip->kind == RN_GRIP_SIZE)
        rn_rect_trace(cr, (RnRect){round(at.x) - 3.5, round(at.y) - 3.5, 7, 7}, 1.5);
    else
        cairo_arc(cr, at.x, at.y, adds && !is_hot ? 2.5 : 4.5, 0, 2 * G_PI);
    rn_set_source(cr, is_hot || adds ? color : WHITE);
    cairo_fill_preserve(cr);
    cairo_set_line_width(cr, adds ? 1 : 1.5);
    rn_set_source(cr, is_hot || adds ? WHITE : color);
    cairo_stroke(cr);
}

void rn_paint_grips(cairo_t *cr, RnLens lens, const RnGrips *grips, int hot) {
    const RnFrame *frame = &grips->frame;
    if (grips->objects->len > 1)
        rn_trace_box(cr, lens, &frame->matrix, frame->box);
    for (unsigned i = 0; i < grips->grips->len; i++) {
        const RnStageGrip *grip = &g_array_index(grips->grips, RnStageGrip, i);
        RnVec2 top = rn_matrix_apply(&frame->matrix, (RnVec2){rn_rect_center(frame->box).x, frame->box.y});
        if (grip->kind == RN_GRIP_TURN)
            rn_trace_line(cr, lens, NULL, (RnVec2[]){top, grip->at}, 2, false);
    }
    stroke_with_halo(cr, RN_STAGE_ACCENT);
    for (unsigned i = 0; grips->figures && i < grips->figures->len; i++)
        paint_figure(cr, lens, &g_array_index(grips->figures, RnFigure, i));
    for (unsigned i = 0; i < grips->grips->len; i++) {
        const RnStageGrip *grip = &g_array_index(grips->grips, RnStageGrip, i);
        RnVec2 at = rn_lens_to_screen(lens, grip->at);
        if (fabs(at.x) + fabs(at.y) < 1e5)
            paint_grip(cr, at, grip, (int)i == hot);
    }
}

void rn_paint_band(cairo_t *cr, RnLens lens, RnFrame frame) {
    rn_trace_box(cr, lens, &frame.matrix, frame.box);
    stroke_with_halo(cr, RN_STAGE_ACCENT);
}
