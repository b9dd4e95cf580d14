#include "runtime/render/shot.h"

/* No window is larger, and no output smaller, in pixels. */
#define LARGEST_WINDOW 1e6
#define SMALLEST_OUTPUT 1e-3

static RnVec2 known_or_stage(RnVec2 window, RnVec2 stage) {
    return window.x >= 1 && window.y >= 1 && window.x <= LARGEST_WINDOW && window.y <= LARGEST_WINDOW ? window : stage;
}

cairo_matrix_t rn_window_from_stage(RnVec2 stage_size, RnVec2 window_size) {
    window_size = known_or_stage(window_size, stage_size);
    double scale = fmin(window_size.x / stage_size.x, window_size.y / stage_size.y);
    return (cairo_matrix_t){.xx = scale,
                            .yy = scale,
                            .x0 = round((window_size.x - stage_size.x * scale) / 2),
                            .y0 = round((window_size.y - stage_size.y * scale) / 2)};
}

RnVec2 rn_stage_from_window(RnVec2 stage_size, RnVec2 window_size, RnVec2 point) {
    cairo_matrix_t matrix = rn_window_from_stage(stage_size, window_size);
    return (RnVec2){(point.x - matrix.x0) / matrix.xx, (point.y - matrix.y0) / matrix.yy};
}

static RnBounds area_of(const RnShot *shot, RnVec2 stage, RnVec2 window) {
    window = known_or_stage(window, stage);
    RnBounds output = shot->output;
    return (RnBounds){
        rn_stage_from_window(stage, window, (RnVec2){output.low.x * window.x, output.low.y * window.y}),
        rn_stage_from_window(stage, window, (RnVec2){output.high.x * window.x, output.high.y * window.y})};
}

static bool fills_screen(const RnShot *shot) {
    return shot->output.low.x == 0 && shot->output.low.y == 0 && shot->output.high.x == 1 && shot->output.high.y == 1;
}

static double hold_within(double center, double size, double low, double high) {
    return high - low < size ? low / 2 + high / 2 : fmin(fmax(center, low + size / 2), high - size / 2);
}

RnVec2 rn_center_within(RnVec2 center, RnVec2 size, RnBounds limits) {
    return (RnVec2){hold_within(center.x, size.x, limits.low.x, limits.high.x),
                    hold_within(center.y, size.y, limits.low.y, limits.high.y)};
}

RnProjection rn_shot_project(const RnShot *shot, RnVec2 stage_size, RnVec2 window_size) {
    bool contains = shot->fit == RN_SHOT_CONTAIN;
    RnBounds area =
        contains && fills_screen(shot) ? (RnBounds){.high = stage_size} : area_of(shot, stage_size, window_size);
    RnVec2 size = rn_bounds_size(area);
    RnVec2 scales = {fmax(size.x, SMALLEST_OUTPUT) / stage_size.x, fmax(size.y, SMALLEST_OUTPUT) / stage_size.y};
    double scale = contains ? fmin(scales.x, scales.y) : fmax(scales.x, scales.y);
    if (contains)
        area = rn_bounds_around(rn_bounds_center(area), rn_vec2_scale(stage_size, scale / 2));
    scale *= shot->framing.zoom;
    RnVec2 visible = rn_vec2_scale(rn_bounds_size(area), 1 / scale);
    return (RnProjection){area, rn_center_within(shot->framing.center, visible, shot->limits), scale};
}

RnVec2 rn_projection_to_world(const RnProjection *projection, RnVec2 point) {
    RnVec2 offset = rn_vec2_subtract(point, rn_bounds_center(projection->area));
    return (RnVec2){projection->center.x + offset.x / projection->scale,
                    projection->center.y + offset.y / projection->scale};
}

RnVec2 rn_projection_to_screen(const RnProjection *projection, RnVec2 point) {
    return rn_vec2_add(rn_bounds_center(projection->area),
                       rn_vec2_scale(rn_vec2_subtract(point, projection->center), projection->scale));
}

RnBounds rn_projection_visible(const RnProjection *projection) {
    return (RnBounds){rn_projection_to_world(projection, projection->area.low),
                      rn_projection_to_world(projection, projection->area.high)};
}

/* Any window shows a part of the whole frame, and keeps that inside what the whole frame would show. */
RnBounds rn_shot_reach(const RnShot *shot, RnVec2 stage_size) {
    RnVec2 size = rn_vec2_scale(stage_size, 1 / shot->framing.zoom);
    RnBounds frame =
        rn_bounds_around(rn_center_within(shot->framing.center, size, shot->limits), rn_vec2_scale(size, 0.5));
    return rn_bounds_grow(frame, rn_vec2_length(shot->shake) / rn_shot_project(shot, stage_size, stage_size).scale);
}

cairo_matrix_t rn_shot_hud_matrix(const RnShot *shot, RnVec2 stage_size, RnVec2 window_size, RnVec2 pin) {
    RnShot authored = *shot;
    authored.framing.zoom = shot->hud_zoom;
    RnProjection laid_out = rn_shot_project(&authored, stage_size, stage_size);
    RnBounds area = rn_shot_project(&authored, stage_size, window_size).area;
    RnVec2 size = rn_bounds_size(area), before = rn_bounds_size(laid_out.area), center = rn_bounds_center(area);
    RnVec2 stretch = {size.x / before.x * laid_out.scale, size.y / before.y * laid_out.scale};
    double scale = fmin(stretch.x, stretch.y);
    return (cairo_matrix_t){.xx = scale,
                            .yy = scale,
                            .x0 = center.x + pin.x * (stretch.x - scale),
                            .y0 = center.y + pin.y * (stretch.y - scale)};
}

unsigned rn_view_shot_at(const RnView *view, RnVec2 window_size, RnVec2 point) {
    for (unsigned i = view->shot_count; i-- > 0;) {
        const RnShot *shot = &view->shots[i];
        if (shot->shows_world && shot->takes_pointer &&
            rn_bounds_hold(rn_shot_project(shot, view->stage_size, window_size).area, point))
            return i;
    }
    return view->primary;
}
