#include "runtime/render/hits.h"

bool rn_polygon_holds(const RnVec2 *points, unsigned count, RnVec2 point) {
    bool is_inside = false;
    for (unsigned i = 0; i < count; i++)
        is_inside ^= rn_edge_is_right_of(points[i], points[(i + 1) % count], point);
    return is_inside;
}

bool rn_line_holds(const RnItem *item, RnVec2 point) {
    const RnVec2 *points = item->line.points;
    unsigned count = item->line.count;
    point = (RnVec2){point.x * item->line.scale.x, point.y * item->line.scale.y};
    for (unsigned i = item->line.form != RN_LINE_CLOSED; i < count; i++) {
        RnVec2 from = points[(i + count - 1) % count], to = points[i];
        if (rn_vec2_distance(rn_vec2_mix(from, to, rn_segment_share(from, to, point)), point) <= item->line.width / 2)
            return true;
    }
    return false;
}

bool rn_ribbon_holds(const RnItem *item, RnVec2 point, double reach) {
    const RnRibbonPoint *points = item->ribbon.points;
    const unsigned count = item->ribbon.count;
    for (unsigned i = !item->ribbon.is_closed; i < count; i++) {
        RnVec2 from = points[(i + count - 1) % count].at, to = points[i].at;
        if (rn_vec2_distance(rn_vec2_mix(from, to, rn_segment_share(from, to, point)), point) <=
            points[i].width / 2 + reach)
            return true;
    }
    return false;
}

bool rn_mesh_holds(const RnItem *item, RnVec2 point) {
    for (const RnMeshCorner *at = item->mesh.corners; at + 3 <= item->mesh.corners + item->mesh.count; at += 3) {
        int sides = 0;
        for (int i = 0; i < 3; i++) {
            const RnVec2 from = {at[i].x, at[i].y}, to = {at[(i + 1) % 3].x, at[(i + 1) % 3].y};
            sides += rn_vec2_cross(rn_vec2_subtract(to, from), rn_vec2_subtract(point, from)) >= 0;
        }
        if (sides % 3 == 0 && rn_bounds_hold((RnBounds){item->corner, rn_vec2_add(item->corner, item->size)}, point))
            return true;
    }
    return false;
}
