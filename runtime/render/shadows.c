/* Works out how far a light goes each way. The ways are bins along the four sides of a square round it, since a bin is
 * then found with one division, and a straight edge's depth along a side with another. */
#include "runtime/render/hits.h"
#include "runtime/render/painting.h"

typedef struct {
    float *depths;
    int bins;
    double scale;
    bool has_any;
} Casting;

/* Cuts off the part of a segment at which some linear function is negative, given its values at the ends. */
static bool keep_positive(RnVec2 *a, RnVec2 *b, double first, double second) {
    if (!(first >= 0 || second >= 0))
        return false;
    if (first < 0 || second < 0)
        *(first < 0 ? a : b) = rn_vec2_mix(*a, *b, first / (first - second));
    return true;
}

/* x is the way along, and y aside. Light stops at a line that is `beyond` the segment's own. */
static void cast_on_side(Casting *casting, int side, RnVec2 a, RnVec2 b, double beyond) {
    const RnVec2 way = rn_vec2_subtract(b, a);
    const double half = casting->bins / 2.0, hair = 1e-9;
    const double moment = rn_vec2_cross(a, b) + copysign(beyond * sqrt(rn_vec2_dot(way, way)), rn_vec2_cross(a, b));
    if (!keep_positive(&a, &b, a.x - a.y, b.x - b.y) || !keep_positive(&a, &b, a.x + a.y, b.x + b.y) ||
        !(a.x > hair && b.x > hair))
        return;
    const double from = fmin(fmin(a.y / a.x, b.y / b.x), 1), to = fmax(fmax(a.y / a.x, b.y / b.x), -1);
    const int first = (int)fmax(ceil((from + 1) * half - 0.5), 0),
              last = (int)fmin(floor((to + 1) * half - 0.5), 2 * half - 1);
    float *depths = casting->depths + side * casting->bins;
    for (int bin = first; bin <= last; bin++) {
        double depth = moment / (way.y - way.x * ((bin + 0.5) / half - 1)) * casting->scale;
        if (depth >= 0 && depth < depths[bin]) {
            depths[bin] = (float)depth;
            casting->has_any = true;
        }
    }
}

static void cast_polygon(Casting *casting, const RnLight *light, const RnBlocker *first, const RnBlocker *last) {
    const RnBounds reach = rn_bounds_around((RnVec2){0}, (RnVec2){light->range, light->range});
    for (const RnBlocker *each = first; each <= last; each++) {
        RnVec2 a = rn_vec2_subtract(each->from, light->at), b = rn_vec2_subtract(each->to, light->at);
        bool faces_away = rn_vec2_cross(a, b) > 0;
        const double beyond = faces_away ? 0 : each->depth;
        if ((!faces_away && each->kind != RN_BLOCKER_TILES) ||
            !rn_bounds_meet(reach, rn_bounds_join((RnBounds){a, a}, (RnBounds){b, b})))
            continue;
        cast_on_side(casting, 0, a, b, beyond);
        cast_on_side(casting, 1, (RnVec2){-a.x, a.y}, (RnVec2){-b.x, b.y}, beyond);
        cast_on_side(casting, 2, (RnVec2){a.y, a.x}, (RnVec2){b.y, b.x}, beyond);
        cast_on_side(casting, 3, (RnVec2){-a.y, a.x}, (RnVec2){-b.y, b.x}, beyond);
    }
}

static bool holds(const RnBlocker *first, const RnBlocker *last, RnVec2 point) {
    bool is_inside = false;
    for (const RnBlocker *each = first; each <= last; each++)
        is_inside ^= rn_edge_is_right_of(each->from, each->to, point);
    return is_inside;
}

static bool concerns(const RnBlocker *blocker, const RnLight *light, unsigned index) {
    if (blocker->kind == RN_BLOCKER_TILES)
        return blocker->light == index;
    return blocker->owner.bits != light->owner.bits &&
           (blocker->kind == RN_BLOCKER_COLLIDER ? light->meets_solids : (blocker->layers & light->layers) != 0);
}

bool rn_shadows_cast(const RnDisplayList *list, unsigned index, double scale, float *depths, int bins, bool *has_any) {
    unsigned count;
    const RnLight *light = &rn_display_list_lights(list, &count)[index];
    const RnBlocker *first = rn_display_list_blockers(list, &count), *end = first + count;
    Casting casting = {depths, bins, scale};
    for (int i = 0; i < 4 * bins; i++)
        depths[i] = G_MAXFLOAT / 16;
    for (const RnBlocker *last = first; last < end; last++) {
        if (!last->is_last)
            continue;
        bool matters = concerns(last, light, index);
        bool is_inside = matters && last->kind != RN_BLOCKER_TILES && holds(first, last, light->at);
        if (is_inside && last->kind == RN_BLOCKER_OCCLUDER)
            return false;
        if (matters && !is_inside)
            cast_polygon(&casting, light, first, last);
        first = last + 1;
    }
    *has_any = casting.has_any;
    return true;
}
