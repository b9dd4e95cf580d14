/* A short ray under each foot. The collider decides what the character stands on, and these whether a drop is near. */
#include "runtime/components/control/platformer.h"
#include "runtime/render/items.h"

#define GREEN 0x33d17aff
#define RED 0xe01b24ff

static bool finds_ground(const RnSweeper *sweeper, RnVec2 start, double length) {
    RnImpact impact;
    return start.y + length >= sweeper->floor_y ||
           (sweeper->collides &&
            rn_solids_sweep(sweeper->solids, &(RnHull){0}, start, (RnVec2){0, length}, &sweeper->filter, &impact));
}

/* On a slope one corner of a box is in the air, so the rays are longer there. */
bool rn_foot_probes_feel(RnFootProbes *probes, const RnSweeper *sweeper, double across, RnVec2 floor_normal) {
    RnBounds bounds = rn_sweeper_bounds(sweeper);
    double width = bounds.high.x - bounds.low.x, middle = bounds.low.x + width / 2;
    double reach = width / 2 * probes->spread - probes->inset;
    double slope = floor_normal.y < 0 ? fabs(floor_normal.x / floor_normal.y) : 0;
    for (int foot = 0; foot < 2; foot++) {
        RnVec2 start = {foot == 0 ? middle - reach + probes->left_x : middle + reach + probes->right_x,
                        bounds.high.y + probes->y_offset - probes->lift};
        probes->finds[foot] = finds_ground(sweeper, start, probes->lift + probes->depth + slope * width);
        probes->starts[foot] = rn_vec2_subtract(start, sweeper->position);
    }
    if (probes->mode == RN_PROBE_LEADING && fabs(across) > probes->speed)
        return !probes->finds[across > 0];
    return probes->mode == RN_PROBE_BOTH ? !probes->finds[0] && !probes->finds[1]
                                         : !probes->finds[0] || !probes->finds[1];
}

void rn_foot_probes_draw(const RnFootProbes *probes, const RnObject *object, RnDisplayList *list) {
    static const RnVec2 sides[] = {{-1, 0}, {1, 0}, {1, 1}, {-1, 1}};
    for (int foot = 0; foot < 2; foot++) {
        RnVec2 start = rn_vec2_add(rn_object_world_position(object), probes->starts[foot]), corners[4] = {0};
        for (int i = 0; i < 4; i++)
            rn_object_to_local(object,
                               rn_vec2_add(start, (RnVec2){sides[i].x, sides[i].y * (probes->lift + probes->depth)}),
                               &corners[i]);
        rn_display_list_add(list, &(RnItem){RN_ITEM_POLYGON, G_MAXINT, probes->finds[foot] ? GREEN : RED,
                                            .polygon = {corners, G_N_ELEMENTS(corners)}, .glows = true});
    }
}
