#include "runtime/movement/hull.h"

#include <glib.h>

/* How far two hulls may overlap and still only touch. It absorbs rounding. */
#define SLACK 1e-6

RnHull rn_hull_of_box(RnVec2 half_size, RnCorner corners[4]) {
    double x = half_size.x, y = half_size.y;
    corners[0] = (RnCorner){{-x, -y}, {0, -1}};
    corners[1] = (RnCorner){{x, -y}, {1, 0}};
    corners[2] = (RnCorner){{x, y}, {0, 1}};
    corners[3] = (RnCorner){{-x, y}, {-1, 0}};
    return (RnHull){4, corners, {{-x, -y}, {x, y}}};
}

RnHull rn_hull_of_corners(RnCorner *corners, unsigned count) {
    RnHull hull = {count, corners};
    RnVec2 middle = {0};
    for (unsigned i = 0; i < count; i++) {
        RnVec2 point = corners[i].point;
        hull.bounds = i == 0 ? (RnBounds){point, point} : rn_bounds_join(hull.bounds, (RnBounds){point, point});
        middle = rn_vec2_add(middle, rn_vec2_scale(point, 1.0 / count));
    }
    for (unsigned i = 0; i < hull.count; i++) {
        RnVec2 along = rn_vec2_direction(rn_vec2_subtract(corners[(i + 1) % hull.count].point, corners[i].point));
        RnVec2 normal = {along.y, -along.x};
        corners[i].normal =
            rn_vec2_scale(normal, rn_vec2_dot(normal, rn_vec2_subtract(corners[i].point, middle)) < 0 ? -1 : 1);
    }
    return hull;
}

RnHull rn_hull_of_outline(const RnOutline *outline, RnCorner corners[RN_MAX_OUTLINE_POINTS]) {
    for (unsigned i = 0; i < outline->point_count; i++)
        corners[i].point = outline->points[i];
    /* A circle's polygon has edges, and not corners, at its top, bottom and sides, so that it rests as it should. */
    for (unsigned i = 0; outline->point_count == 0 && i < RN_CIRCLE_CORNERS; i++) {
        double angle = 2 * G_PI * (i + 0.5) / RN_CIRCLE_CORNERS,
               reach = outline->radius / cos(G_PI / RN_CIRCLE_CORNERS);
        corners[i].point = rn_vec2_add(outline->center, (RnVec2){reach * cos(angle), reach * sin(angle)});
    }
    return rn_hull_of_corners(corners, outline->point_count > 0 ? outline->point_count : RN_CIRCLE_CORNERS);
}

/* Wraps them like a parcel: from the leftmost, on to the point that leaves all the others to one side. */
RnHull rn_hull_around(const RnVec2 *points, unsigned count, RnCorner *corners) {
    unsigned first = 0, used = 0;
    for (unsigned i = 1; i < count; i++)
        if (points[i].x < points[first].x || (points[i].x == points[first].x && points[i].y < points[first].y))
            first = i;
    for (unsigned at = first; used < count && (used == 0 || at != first);) {
        unsigned next = (at + 1) % count;
        for (unsigned i = 0; i < count; i++) {
            RnVec2 best = rn_vec2_subtract(points[next], points[at]), way = rn_vec2_subtract(points[i], points[at]);
            double side = best.x * way.y - best.y * way.x;
            next = side < 0 || (side == 0 && rn_vec2_dot(way, best) > rn_vec2_dot(best, best)) ? i : next;
        }
        corners[used++].point = points[at];
        at = next;
    }
    return rn_hull_of_corners(corners, used);
}

static double reach_along(const RnHull *hull, RnVec2 direction) {
    double most = hull->count > 0 ? -INFINITY : 0;
    for (unsigned i = 0; i < hull->count; i++) {
        double reach = rn_vec2_dot(hull->corners[i].point, direction);
        most = MAX(most, reach);
    }
    return most;
}

/* The places where two hulls overlap are a convex polygon whose edges are theirs. The way is clipped to each in turn.
 */
typedef struct {
    RnVec2 offset, by;
    double skin, entry, exit, least_gap;
    RnVec2 entry_normal, way_out;
} Clip;

/* Returns false once nothing of the way is left. */
static bool clip(Clip *way, RnVec2 normal, double edge) {
    double gap = rn_vec2_dot(way->offset, normal) - edge - way->skin, speed = rn_vec2_dot(way->by, normal);
    if (gap > way->least_gap) {
        way->least_gap = gap;
        way->way_out = normal;
    }
    if (gap >= -SLACK && gap + speed >= -SLACK)
        return false;
    if (gap >= -SLACK && -gap / speed > way->entry) {
        way->entry = -gap / speed;
        way->entry_normal = normal;
    } else if (gap < -SLACK && gap + speed > -SLACK) {
        way->exit = MIN(way->exit, (-SLACK - gap) / speed);
    }
    return way->entry < way->exit;
}

bool rn_hull_sweep(const RnHull *moving, RnVec2 offset, RnVec2 by, const RnHull *fixed, RnImpact *impact) {
    Clip way = {offset, by, fixed->skin, -INFINITY, 1, -INFINITY};
    for (const RnCorner *corner = fixed->corners; corner < fixed->corners + fixed->count; corner++)
        if (!clip(&way, corner->normal,
                  rn_vec2_dot(corner->point, corner->normal) + reach_along(moving, rn_vec2_scale(corner->normal, -1))))
            return false;
    for (unsigned i = 0; i < moving->count; i++) {
        const RnCorner *corner = &moving->corners[i];
        RnVec2 normal = rn_vec2_scale(corner->normal, -1);
        if (!clip(&way, normal, rn_vec2_dot(corner->point, corner->normal) + reach_along(fixed, normal)))
            return false;
    }
    bool starts_inside = way.least_gap < -SLACK;
    *impact = (RnImpact){starts_inside ? 0 : MAX(way.entry, 0), starts_inside ? way.way_out : way.entry_normal,
                         starts_inside};
    return true;
}

double rn_hull_distance(const RnHull *hull, RnVec2 point, RnVec2 *normal) {
    unsigned best = 0;
    double gap = -INFINITY;
    for (unsigned i = 0; i < hull->count; i++) {
        double own = rn_vec2_dot(rn_vec2_subtract(point, hull->corners[i].point), hull->corners[i].normal);
        best = own > gap ? i : best;
        gap = MAX(gap, own);
    }
    RnVec2 from = hull->corners[best].point, to = hull->corners[(best + 1) % hull->count].point;
    double share = rn_segment_share(from, to, point);
    *normal = hull->corners[best].normal;
    if (gap <= SLACK || (share > 0 && share < 1))
        return gap;
    RnVec2 away = rn_vec2_subtract(point, share > 0 ? to : from);
    *normal = rn_vec2_direction(away);
    return rn_vec2_length(away);
}
