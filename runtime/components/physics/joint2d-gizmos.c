/* The stage handles of Joint 2D. */
#include "runtime/components/physics/joint2d.h"
#include "runtime/geometry/vectors.h"

#define WEDGE_RADIUS 56.0

/* Angles count from the way in which the body lies from its anchor. The values are the limit and the anchor. */
static double find_rest(const double *values) {
    return values[1] == 0 && values[2] == 0 ? 0 : atan2(-values[2], -values[1]);
}

/* Round from the rest to the limit, where the handle is, and then in to the anchor. */
static RnVec2 point_on_wedge(const double *values, RnVec2 size, double share) {
    double angle = find_rest(values) + values[0] * G_PI / 180 * fmin(2 * share, 1);
    return rn_vec2_scale((RnVec2){cos(angle), sin(angle)}, WEDGE_RADIUS * fmin(2 - 2 * share, 1));
}

/* Of the angles that point there, it takes the nearest, so that it stops at a half turn and does not flip. */
static double solve_wedge(const double *values, RnVec2 size, RnVec2 to) {
    return values[0] + remainder((atan2(to.y, to.x) - find_rest(values)) * 180 / G_PI - values[0], 360);
}

static RnVec2 point_on_rail(const double *values, RnVec2 size, double share) {
    return (RnVec2){values[0] * share, 0};
}

static double solve_rail(const double *values, RnVec2 size, RnVec2 to) {
    return to.x;
}

// clang-format off
#define AT_ANCHOR .x = "anchorX", .y = "anchorY"
#define OF_TYPE(type) .when = "{\"type\": \"" type "\"}"
#define WEDGE(field) \
    {field, NULL, RN_GIZMO_CURVE, AT_ANCHOR, OF_TYPE("revolute"), \
     .curve = &(const RnGizmoCurve){{field, "anchorX", "anchorY"}, point_on_wedge, 0.5, solve_wedge}}
#define RAIL(field, type, degrees) \
    {field, NULL, RN_GIZMO_CURVE, RN_SPACE_FACING, AT_ANCHOR, .direction = "axisAngle", .turn = (degrees), OF_TYPE(type), \
     .curve = &(const RnGizmoCurve){{field}, point_on_rail, 1, solve_rail}}
#define FAR_ANCHOR "targetAnchorX", "targetAnchorY", RN_GIZMO_POINT

const RnGizmo rn_joint_gizmos[] = {
    WEDGE("limitMin"),
    WEDGE("limitMax"),
    RAIL("travelMin", "prismatic", 0),
    RAIL("travelMax", "prismatic", 0),
    RAIL("travelMin", "wheel", 90),
    RAIL("travelMax", "wheel", 90),
    {FAR_ANCHOR, .on = "target", .when = "{\"asPlaced\": false}"},
    {FAR_ANCHOR, .on = "target", .when = "{\"asPlaced\": true, \"type\": \"distance\"}"},
    {FAR_ANCHOR, RN_SPACE_WORLD, .when = "{\"target\": null, \"type\": \"distance\"}"},
    {FAR_ANCHOR, RN_SPACE_WORLD, .when = "{\"target\": null, \"type\": \"motor\", \"asPlaced\": false}"},
    {"anchorX", "anchorY", RN_GIZMO_POINT},
    {0},
};
// clang-format on
