/* Where a display list's objects are on the screen, and which is at a point. */
#include "runtime/render/items.h"

cairo_rectangle_t rn_placement_bounds(const RnPlacement *placement) {
    const cairo_matrix_t *matrix = &placement->transform;
    double width = fabs(matrix->xx) * placement->size.x + fabs(matrix->xy) * placement->size.y;
    double height = fabs(matrix->yx) * placement->size.x + fabs(matrix->yy) * placement->size.y;
    return (cairo_rectangle_t){matrix->x0 - width / 2, matrix->y0 - height / 2, width, height};
}

void rn_placement_enlarge(RnPlacement *placement, double scale) {
    cairo_matrix_multiply(&placement->transform, &placement->transform, &(cairo_matrix_t){.xx = scale, .yy = scale});
    placement->clip = (RnBounds){rn_vec2_scale(placement->clip.low, scale), rn_vec2_scale(placement->clip.high, scale)};
}

double rn_placement_foot(const RnPlacement *placement) {
    cairo_rectangle_t box = rn_placement_bounds(placement);
    return isnan(box.y + box.height) ? 0 : box.y + box.height;
}

bool rn_placement_on_screen(const RnPlacement *placement, const RnView *view, unsigned shot, RnVec2 window_size,
                            cairo_matrix_t *matrix) {
    const RnShot *taken = &view->shots[shot];
    if (placement->on_screen) {
        *matrix = placement->transform;
        return shot == view->primary;
    }
    if (placement->camera.bits != 0) {
        *matrix = rn_shot_hud_matrix(taken, view->stage_size, window_size, placement->pin);
    } else {
        RnProjection projection = rn_shot_project(taken, view->stage_size, window_size);
        RnVec2 origin = rn_projection_to_screen(&projection, (RnVec2){0});
        cairo_matrix_init(matrix, projection.scale, 0, 0, projection.scale, origin.x, origin.y);
    }
    cairo_matrix_multiply(matrix, &placement->transform, matrix);
    return placement->camera.bits != 0 ? placement->camera.bits == taken->camera.bits : taken->shows_world;
}

static bool holds_point(cairo_matrix_t matrix, RnVec2 size, RnVec2 point) {
    if (cairo_matrix_invert(&matrix) != CAIRO_STATUS_SUCCESS)
        return false;
    cairo_matrix_transform_point(&matrix, &point.x, &point.y);
    return fabs(point.x) <= size.x / 2 && fabs(point.y) <= size.y / 2;
}

static bool holds_in_world(const RnPlacement *placement, RnVec2 point) {
    return rn_placement_is_in_world(placement) && placement->object.bits != 0 &&
           holds_point(placement->transform, placement->size, point);
}

static const RnPlacement *pick_in_world(const RnDisplayList *list, RnVec2 point, bool sorts_by_y) {
    unsigned count;
    const RnPlacement *placements = rn_display_list_placements(list, &count), *best = NULL;
    RnDepth nearest = {0};
    for (unsigned i = 0; i < rn_display_list_length(list); i++) {
        RnItem item = rn_display_list_item(list, i);
        const RnPlacement *placement = &placements[item.placement];
        RnDepth depth = rn_item_depth(&item, placement, sorts_by_y);
        if ((!best || rn_depth_compare(&depth, &nearest) > 0) && holds_in_world(placement, point)) {
            best = placement;
            nearest = depth;
        }
    }
    for (unsigned i = count; !best && i-- > 0;)
        best = holds_in_world(&placements[i], point) ? &placements[i] : NULL;
    return best;
}

static const RnPlacement *pick_in_hud(const RnDisplayList *list, unsigned shot, RnVec2 window_size, RnVec2 point) {
    unsigned count;
    const RnPlacement *placements = rn_display_list_placements(list, &count);
    for (unsigned i = rn_display_list_length(list); i-- > 0;) {
        const RnPlacement *placement = &placements[rn_display_list_item(list, i).placement];
        cairo_matrix_t matrix;
        if (!rn_placement_is_in_world(placement) && placement->object.bits != 0 &&
            rn_placement_on_screen(placement, rn_display_list_view(list), shot, window_size, &matrix) &&
            holds_point(matrix, placement->size, point))
            return placement;
    }
    return NULL;
}

const RnPlacement *rn_display_list_pick_in_window(const RnDisplayList *list, RnVec2 window_size, RnVec2 point) {
    const RnView *view = rn_display_list_view(list);
    const RnPlacement *found = NULL;
    point = rn_stage_from_window(view->stage_size, window_size, point);
    for (unsigned i = view->shot_count; !found && i-- > 0;)
        found = view->shots[i].is_inset ? NULL : pick_in_hud(list, i, window_size, point);
    /* This goes by what is seen, so a view that the game's own pointer passes through counts. */
    unsigned shot = view->shot_count;
    while (shot-- > 0 &&
           !(view->shots[shot].shows_world &&
             rn_bounds_hold(rn_shot_project(&view->shots[shot], view->stage_size, window_size).area, point)))
        continue;
    if (found || shot >= view->shot_count)
        return found;
    RnProjection projection = rn_shot_project(&view->shots[shot], view->stage_size, window_size);
    found = pick_in_hud(list, shot, window_size, point);
    return found ? found
                 : pick_in_world(list, rn_projection_to_world(&projection, point), view->shots[shot].sorts_by_y);
}
