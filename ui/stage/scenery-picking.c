/* Finding the objects at a point or in a box. */
#include "ui/stage/scenery-private.h"

#include "graph/scene/extent.h"
#include "runtime/render/hits.h"

static bool can_pick(const RnScenery *self, const RnSceneTree *tree, unsigned index) {
    const RnSceneryRecord *record = &g_array_index(self->records, RnSceneryRecord, index);
    return record->is_visible && !record->is_group &&
           !rn_scene_object_is_marked(rn_scene_tree_at(tree, index), RN_KEY_LOCKED);
}

static bool holds(const RnPlacement *placement, RnVec2 point, double reach) {
    cairo_matrix_t inwards = placement->transform;
    if (hypot(point.x - inwards.x0, point.y - inwards.y0) <= reach)
        return true;
    return cairo_matrix_invert(&inwards) == CAIRO_STATUS_SUCCESS &&
           rn_rect_contains(rn_box_of_size(placement->size), rn_matrix_apply(&inwards, point));
}

/* Empty cells let a click through. */
static bool shows_tile(const RnPlacement *placement, const RnItem *item, RnVec2 point) {
    cairo_matrix_t inwards = placement->transform;
    return cairo_matrix_invert(&inwards) == CAIRO_STATUS_SUCCESS &&
           rn_tile_picture_holds(item->tiles, rn_matrix_apply(&inwards, point));
}

static double area_of(const RnPlacement *placement) {
    RnRect bounds = rn_placement_bounds(placement);
    return bounds.width * bounds.height;
}

/* A line is picked where it is drawn, as well as by its object's box. */
static bool is_hit(const RnPlacement *placement, const RnItem *item, RnVec2 point, double reach) {
    cairo_matrix_t inwards = placement->transform;
    if (item->kind == RN_ITEM_TILES)
        return shows_tile(placement, item, point);
    if (item->kind == RN_ITEM_MOSAIC)
        return cairo_matrix_invert(&inwards) == CAIRO_STATUS_SUCCESS &&
               rn_rect_contains(rn_scenery_item_box(item), rn_matrix_apply(&inwards, point));
    if (item->kind == RN_ITEM_MESH)
        return holds(placement, point, reach) || (cairo_matrix_invert(&inwards) == CAIRO_STATUS_SUCCESS &&
                                                  rn_mesh_holds(item, rn_matrix_apply(&inwards, point)));
    if (item->kind == RN_ITEM_RIBBON && cairo_matrix_invert(&inwards) == CAIRO_STATUS_SUCCESS &&
        rn_ribbon_holds(item, rn_matrix_apply(&inwards, point), reach * hypot(inwards.xx, inwards.yx)))
        return true;
    return holds(placement, point, reach);
}

RnSceneObject *rn_scenery_pick(const RnScenery *self, const RnSceneTree *tree, RnVec2 point, double reach) {
    const RnView *view = rn_display_list_view(self->list);
    int best = -1;
    bool is_map = false;
    RnDepth nearest = {0};
    for (unsigned i = 0; i < rn_display_list_length(self->list); i++) {
        RnItem item = rn_display_list_item(self->list, i);
        const RnPlacement *placement = rn_scenery_placement_at(self, item.placement);
        RnDepth depth = rn_item_depth(&item, placement, view->shots[view->primary].sorts_by_y);
        if ((best < 0 || rn_depth_compare(&depth, &nearest) > 0) && is_hit(placement, &item, point, reach) &&
            can_pick(self, tree, item.placement)) {
            best = (int)item.placement;
            nearest = depth;
            is_map = item.kind == RN_ITEM_TILES || item.kind == RN_ITEM_MOSAIC;
        }
    }
    /* What draws nothing has no place in the order, so it wins where it is the smaller, as over a backdrop. */
    for (unsigned i = 0; i < self->records->len; i++) {
        const RnPlacement *placement = rn_scenery_placement_at(self, i);
        if (!placement->drawn && holds(placement, point, reach) && can_pick(self, tree, i) &&
            (best < 0 || is_map || area_of(placement) < area_of(rn_scenery_placement_at(self, best)))) {
            best = (int)i;
            is_map = false;
        }
    }
    return best < 0 ? NULL : rn_scene_tree_at(tree, best);
}

GPtrArray *rn_scenery_list_inside(const RnScenery *self, const RnSceneTree *tree, RnRect box) {
    GPtrArray *objects = g_ptr_array_new();
    for (unsigned i = 0; i < self->records->len; i++)
        if (rn_rect_encloses(box, rn_placement_bounds(rn_scenery_placement_at(self, i))) && can_pick(self, tree, i) &&
            (!rn_scene_object_extent(rn_scene_tree_at(tree, i), NULL) ||
             rn_rect_encloses(box, rn_frame_bounds(rn_frame_of_object(rn_scene_tree_at(tree, i))))))
            g_ptr_array_add(objects, rn_scene_tree_at(tree, i));
    return objects;
}
