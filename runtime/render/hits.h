/* Whether a point is on an item. It is in the own space of the item's object. */
#pragma once

#include "runtime/render/items.h"

/* Whether a ray that goes right from a point crosses an edge. From inside a polygon it crosses an odd number. */
static inline bool rn_edge_is_right_of(RnVec2 a, RnVec2 b, RnVec2 point) {
    return (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x);
}

bool rn_polygon_holds(const RnVec2 *points, unsigned count, RnVec2 point);
bool rn_line_holds(const RnItem *item, RnVec2 point);
/* Being within `reach` of it counts. */
bool rn_ribbon_holds(const RnItem *item, RnVec2 point, double reach);
bool rn_mesh_holds(const RnItem *item, RnVec2 point);
