#include "runtime/render/sorting.h"

RnDepth rn_item_depth(const RnItem *item, const RnPlacement *placement, bool sorts_by_y) {
    double foot = !sorts_by_y ? 0 : placement->is_grouped ? placement->group_foot : rn_placement_foot(placement);
    return (RnDepth){item->order, foot, item->sequence};
}

int rn_depth_compare(const void *a, const void *b) {
    const RnDepth *first = a, *second = b;
    if (first->order != second->order)
        return first->order < second->order ? -1 : 1;
    if (first->foot != second->foot)
        return first->foot < second->foot ? -1 : 1;
    return first->sequence < second->sequence ? -1 : first->sequence > second->sequence;
}

/* What is being dragged leaves the groups above it, to be over everything. */
unsigned rn_object_group_depths(const RnObject *object, double blend, bool *sorts_by_y, RnDepth *depths) {
    const RnSortingGroup *groups[RN_MAX_GROUP_DEPTHS];
    unsigned count = 0;
    bool is_lifted = false;
    for (; object && !is_lifted && count < RN_MAX_GROUP_DEPTHS; object = object->parent) {
        groups[count] = object->sorts_as_one ? rn_object_get(object, &rn_sorting_group_component) : NULL;
        count += groups[count] != NULL;
        is_lifted = object->is_lifted;
    }
    for (unsigned i = 0; i < count; i++) {
        const RnSortingGroup *group = groups[count - 1 - i];
        depths[i] = (RnDepth){group->render_order + (is_lifted && i == 0 ? RN_ORDER_LIFT : 0),
                              .sequence = (unsigned)group->base.object->serial};
        if (*sorts_by_y) {
            RnPlacement placement = rn_object_placement(group->base.object, blend);
            depths[i].foot = rn_placement_foot(&placement) + group->ground_offset;
        }
        *sorts_by_y = group->sorts_by_y;
    }
    return count;
}

int rn_depth_path_compare(const RnDepthPath *first, const RnDepthPath *second) {
    for (unsigned i = 0;; i++) {
        int order = rn_depth_compare(i < first->group_count ? &first->groups[i] : &first->own,
                                     i < second->group_count ? &second->groups[i] : &second->own);
        if (order != 0 || i >= MIN(first->group_count, second->group_count))
            return order;
    }
}
