#include "graph/scene/grips.h"

#include "graph/scene/extent.h"

/* In screen pixels. */
enum {
    TURN_DISTANCE = 20,
    LEAST_SIDE_FOR_EDGES = 30,
    /* Grips keep this far from the middle, so that a small object can still be taken hold of. */
    LEAST_REACH = 11,
    MOST_FIGURE_GAP = 14,
};

#define TURN_STEP 15

static RnVec2 point_of_box(RnRect box, RnVec2 side) {
    return (RnVec2){box.x + box.width * (side.x + 1) / 2, box.y + box.height * (side.y + 1) / 2};
}

/* Screen pixels for each unit of the frame's axes. */
static RnVec2 scales_of(const RnFrame *frame, double zoom) {
    return (RnVec2){hypot(frame->matrix.xx, frame->matrix.yx) * zoom, hypot(frame->matrix.xy, frame->matrix.yy) * zoom};
}

static bool has_points(const RnGrips *grips) {
    for (unsigned i = 0; grips->figures && i < grips->figures->len; i++)
        if (g_array_index(grips->figures, RnFigure, i).gizmo.kind == RN_GIZMO_POLYGON)
            return true;
    return false;
}

static void add_frame_grips(RnGrips *grips, double zoom) {
    RnVec2 scales = scales_of(&grips->frame, zoom), center = rn_rect_center(grips->frame.box);
    if (!(scales.x > 0 && scales.y > 0))
        return;
    /* A polygon's corners are often its box's too, and both must be within reach. */
    double gap = has_points(grips) ? MOST_FIGURE_GAP : 0;
    RnVec2 reach = {fmax(grips->frame.box.width / 2 + gap / scales.x, LEAST_REACH / scales.x),
                    fmax(grips->frame.box.height / 2 + gap / scales.y, LEAST_REACH / scales.y)};
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            /* Several objects may be turned each its own way, and then can only be scaled evenly. */
            double room = x == 0 ? 2 * reach.x * scales.x : 2 * reach.y * scales.y;
            if ((x == 0 || y == 0) && (x == y || grips->objects->len > 1 || room < LEAST_SIDE_FOR_EDGES))
                continue;
            RnVec2 at = {center.x + x * reach.x, center.y + y * reach.y};
            g_array_append_vals(grips->grips,
                                &(RnStageGrip){RN_GRIP_SIZE, rn_matrix_apply(&grips->frame.matrix, at), {x, y}}, 1);
        }
    }
    RnVec2 above = {center.x, center.y - reach.y - TURN_DISTANCE / scales.y};
    g_array_append_vals(grips->grips, &(RnStageGrip){RN_GRIP_TURN, rn_matrix_apply(&grips->frame.matrix, above)}, 1);
}

/* Those that would cover a small object wait for a closer view. */
static void add_figure_grips(RnGrips *grips, const RnFigure *figure, double zoom) {
    RnVec2 center = rn_matrix_apply(&grips->frame.matrix, rn_rect_center(grips->frame.box));
    RnRect bounds = rn_frame_bounds(grips->frame);
    bool is_small = fmax(bounds.width, bounds.height) * zoom < 3 * LEAST_REACH;
    for (unsigned handle = rn_figure_count_handles(figure); handle-- > 0;) {
        RnVec2 at = rn_figure_handle(figure, handle);
        if (!is_small || hypot(at.x - center.x, at.y - center.y) * zoom >= LEAST_REACH + 2)
            g_array_append_vals(grips->grips, &(RnStageGrip){RN_GRIP_FIGURE, at, .figure = figure, .handle = handle},
                                1);
    }
}

RnGrips *rn_grips_new(const GPtrArray *selected, double zoom) {
    g_autoptr(GPtrArray) free_ones = g_ptr_array_new();
    for (unsigned i = 0; i < selected->len; i++)
        if (!rn_scene_object_is_marked(selected->pdata[i], RN_KEY_LOCKED))
            g_ptr_array_add(free_ones, selected->pdata[i]);
    RnGrips *grips = g_new(RnGrips, 1);
    *grips = (RnGrips){rn_scene_outermost(free_ones), .grips = g_array_new(FALSE, FALSE, sizeof(RnStageGrip))};
    if (grips->objects->len == 0)
        return grips;
    for (unsigned i = 0; i < grips->objects->len; i++) {
        const RnSceneObject *object = grips->objects->pdata[i];
        grips->weight += object->end - object->index;
    }
    grips->frame = rn_frame_of_objects(grips->objects);
    grips->figures = selected->len == 1 ? rn_figures_of(selected->pdata[0]) : NULL;
    add_frame_grips(grips, zoom);
    for (unsigned i = 0; grips->figures && i < grips->figures->len; i++)
        add_figure_grips(grips, &g_array_index(grips->figures, RnFigure, i), zoom);
    return grips;
}

void rn_grips_free(RnGrips *grips) {
    g_ptr_array_unref(grips->objects);
    g_clear_pointer(&grips->figures, g_array_unref);
    g_array_unref(grips->grips);
    g_free(grips);
}

const RnStageGrip *rn_grips_find(const RnGrips *grips, RnVec2 point, double reach) {
    const RnStageGrip *nearest = NULL;
    for (unsigned i = 0; i < grips->grips->len; i++) {
        const RnStageGrip *grip = &g_array_index(grips->grips, RnStageGrip, i);
        double distance = hypot(grip->at.x - point.x, grip->at.y - point.y);
        if (distance <= reach) {
            nearest = grip;
            reach = distance;
        }
    }
    return nearest;
}

/* Dragging */

/* Where the drag takes something that started at `start`. */
static RnVec2 follow(const RnGripDrag *drag, RnVec2 start) {
    RnVec2 by = {drag->to.x - drag->from.x, drag->to.y - drag->from.y};
    if (drag->grid <= 0)
        return (RnVec2){start.x + round(by.x), start.y + round(by.y)};
    return (RnVec2){round((start.x + by.x) / drag->grid) * drag->grid,
                    round((start.y + by.y) / drag->grid) * drag->grid};
}

static cairo_matrix_t about(RnVec2 pivot, cairo_matrix_t transform) {
    return rn_matrix_then(rn_matrix_then(rn_matrix_shift((RnVec2){-pivot.x, -pivot.y}), transform),
                          rn_matrix_shift(pivot));
}

/* It is the top left corner that snaps, so that things of any size meet edge to edge. */
static cairo_matrix_t move(const RnGrips *grips, const RnGripDrag *drag) {
    RnRect bounds = rn_frame_bounds(grips->frame);
    RnVec2 corner = follow(drag, (RnVec2){bounds.x, bounds.y}), by = {corner.x - bounds.x, corner.y - bounds.y};
    if (drag->is_constrained)
        by = fabs(drag->to.x - drag->from.x) >= fabs(drag->to.y - drag->from.y) ? (RnVec2){by.x, 0} : (RnVec2){0, by.y};
    return rn_matrix_shift(by);
}

static cairo_matrix_t turn(const RnGrips *grips, const RnGripDrag *drag) {
    const cairo_matrix_t *matrix = &grips->frame.matrix;
    RnVec2 pivot = rn_matrix_apply(matrix, rn_rect_center(grips->frame.box));
    double before = atan2(matrix->yx, matrix->xx) * 180 / G_PI,
           step = drag->is_constrained || drag->grid > 0 ? TURN_STEP : 1;
    double swept =
        atan2(drag->to.y - pivot.y, drag->to.x - pivot.x) - atan2(drag->from.y - pivot.y, drag->from.x - pivot.x);
    return about(pivot, rn_matrix_rotation(round((before + swept * 180 / G_PI) / step) * step - before));
}

/* What a side of the frame is multiplied by when its edge is `reach` from the opposite one. It never flips or vanishes.
 */
static double factor_of(double side, double reach, double length) {
    return side != 0 && length > 0 ? fmax(round(reach * side * 100) / 100, fmin(1, length)) / length : 1;
}

/* In the frame's own space. The opposite side stays where it is. */
static cairo_matrix_t stretch(const RnGrips *grips, const RnGripDrag *drag) {
    const RnFrame *frame = &grips->frame;
    RnVec2 side = drag->grip.side, fixed = point_of_box(frame->box, (RnVec2){-side.x, -side.y});
    cairo_matrix_t inwards = frame->matrix;
    if (cairo_matrix_invert(&inwards) != CAIRO_STATUS_SUCCESS)
        return RN_IDENTITY;
    RnVec2 to =
        rn_matrix_apply(&inwards, follow(drag, rn_matrix_apply(&frame->matrix, point_of_box(frame->box, side))));
    double x = factor_of(side.x, to.x - fixed.x, frame->box.width),
           y = factor_of(side.y, to.y - fixed.y, frame->box.height);
    if (drag->is_constrained || grips->objects->len > 1)
        x = y = side.x == 0 ? y : side.y == 0 ? x : fmax(x, y);
    return about(fixed, (cairo_matrix_t){.xx = x, .yy = y});
}

cairo_matrix_t rn_drag_transform(const RnGrips *grips, const RnGripDrag *drag) {
    if (drag->grip.kind != RN_GRIP_SIZE)
        return drag->grip.kind == RN_GRIP_TURN ? turn(grips, drag) : move(grips, drag);
    cairo_matrix_t inwards = grips->frame.matrix;
    if (cairo_matrix_invert(&inwards) != CAIRO_STATUS_SUCCESS)
        return RN_IDENTITY;
    return rn_matrix_then(rn_matrix_then(inwards, stretch(grips, drag)), grips->frame.matrix);
}

static void resize(const RnGrips *grips, const RnGripDrag *drag, GArray *changes) {
    RnSceneObject *object = grips->objects->pdata[0];
    cairo_matrix_t stretched = stretch(grips, drag);
    rn_changes_set_number(changes, object, "width", grips->frame.box.width * stretched.xx);
    rn_changes_set_number(changes, object, "height", grips->frame.box.height * stretched.yy);
    rn_changes_place(changes, object,
                     rn_matrix_then(rn_matrix_shift((RnVec2){stretched.x0, stretched.y0}), grips->frame.matrix),
                     rn_scene_object_matrix(object->parent));
}

GArray *rn_drag_changes(const RnGrips *grips, const RnGripDrag *drag) {
    GArray *changes = rn_field_changes_new();
    if (drag->grip.kind == RN_GRIP_FIGURE)
        rn_figure_drag(drag->grip.figure, drag->grip.handle, follow(drag, drag->grip.at), changes);
    else if (drag->grip.kind == RN_GRIP_SIZE && grips->weight == 1 && !drag->scales &&
             !rn_scene_object_extent(grips->objects->pdata[0], NULL))
        resize(grips, drag, changes);
    else
        rn_changes_transform(changes, grips->objects, rn_drag_transform(grips, drag));
    return changes;
}
