/* The order of what is in Sorting Groups. A group takes one place among its neighbours, and what is in it is sorted
 * apart, so a depth becomes a path: those of the groups from the outermost in, and then the item's own. */
#pragma once

#include "runtime/render/items.h"
#include "runtime/world/component.h"

typedef struct {
    RnComponent base;
    double render_order, ground_offset;
    bool sorts_by_y;
} RnSortingGroup;

extern const RnDescriptor rn_sorting_group_component;

/* Added to the orders of what is lifted. */
#define RN_ORDER_LIFT 1e9

enum {
    RN_MAX_GROUP_DEPTHS = RN_MAX_NESTING + 1
};

/* Fills in the depths of the groups that an object is or is in, and gives their count. `*sorts_by_y` says whether the
 * outermost is sorted so, and comes back saying whether the object's own items are. Sequences are creation serials. */
unsigned rn_object_group_depths(const RnObject *object, double blend, bool *sorts_by_y, RnDepth *depths);

typedef struct {
    const RnDepth *groups;
    unsigned group_count;
    RnDepth own;
} RnDepthPath;

int rn_depth_path_compare(const RnDepthPath *first, const RnDepthPath *second);
