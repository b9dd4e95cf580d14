/* Solids give circles as polygons. Those serve to find what is near, and what is round is then worked out exactly. */
#include "runtime/physics/queries.h"

#include "runtime/physics/contacts.h"
#include "runtime/world/state.h"

#define FARTHEST 1e7

enum {
    MOST_NEAR_MISSES = 32,
    VISIT_COST = 64,
};

static RnVec2 bring_near(RnVec2 point) {
    return (RnVec2){rn_physics_clamp(point.x, FARTHEST), rn_physics_clamp(point.y, FARTHEST)};
}

static bool is_box(RnProbe probe) {
    return probe.half_size.x > 0 || probe.half_size.y > 0;
}

static RnVec2 middle_of(const RnSolid *solid) {
    return rn_vec2_mix(solid->bounds.low, solid->bounds.high, 0.5);
}

static RnVec2 within_box(RnVec2 point, RnVec2 center, RnVec2 half) {
    return (RnVec2){CLAMP(point.x, center.x - half.x, center.x + half.x),
                    CLAMP(point.y, center.y - half.y, center.y + half.y)};
}

/* How far a point is outside a solid, and the way out. */
static double distance_to(const RnSolid *solid, RnVec2 point, RnVec2 *normal) {
    if (solid->radius == 0)
        return rn_hull_distance(&solid->hull, rn_vec2_subtract(point, solid->position), normal);
    *normal = rn_vec2_direction(rn_vec2_subtract(point, middle_of(solid)));
    return rn_vec2_distance(point, middle_of(solid)) - solid->radius;
}

/* The gap between a probe and a solid, of which one at least is round. */
static double gap_between(RnProbe probe, RnVec2 at, const RnSolid *solid, RnVec2 *normal) {
    return is_box(probe) ? distance_to(solid, within_box(middle_of(solid), at, probe.half_size), normal)
                         : distance_to(solid, at, normal) - probe.radius;
}

/* Overlaps */

typedef struct {
    RnProbe probe;
    RnVec2 at;
    RnHit first;      /* The oldest that it overlaps. */
    GPtrArray *found; /* May be NULL. */
    size_t visits;
} Overlap;

static void try_overlap(const RnSolid *solid, void *context) {
    const double slack = 1e-6;
    Overlap *overlap = context;
    RnImpact impact = {0};
    RnCorner corners[4];
    overlap->visits++;
    if (is_box(overlap->probe) && solid->radius == 0) {
        RnHull box = rn_hull_of_box(overlap->probe.half_size, corners);
        rn_hull_sweep(&box, rn_vec2_subtract(overlap->at, solid->position), (RnVec2){0}, &solid->hull, &impact);
    } else {
        impact.starts_inside = gap_between(overlap->probe, overlap->at, solid, &impact.normal) < -slack;
    }
    if (impact.starts_inside && overlap->found)
        g_ptr_array_add(overlap->found, solid->object);
    if (impact.starts_inside && (!overlap->first.object || solid->object->serial < overlap->first.object->serial))
        overlap->first = (RnHit){solid->object, overlap->at, impact.normal};
}

static void find_overlaps(RnSolids *solids, const RnSolidFilter *filter, Overlap *overlap) {
    RnBounds bounds = rn_bounds_grow(rn_bounds_around(overlap->at, overlap->probe.half_size), overlap->probe.radius);
    rn_solids_visit(solids, bounds, filter, try_overlap, overlap);
}

static int compare_ages(const void *a, const void *b) {
    guint64 first = (*(RnObject *const *)a)->serial, second = (*(RnObject *const *)b)->serial;
    return (first > second) - (first < second);
}

const GPtrArray *rn_query_overlaps(RnWorld *world, RnSolids *solids, RnProbe probe, RnVec2 at,
                                   const RnSolidFilter *filter) {
    GPtrArray *found = rn_world_physics(world)->found;
    Overlap overlap = {probe, bring_near(at), .found = found};
    g_ptr_array_set_size(found, 0);
    find_overlaps(solids, filter, &overlap);
    rn_heap_charge(&world->heap, VISIT_COST * overlap.visits);
    g_ptr_array_sort(found, compare_ages);
    unsigned kept = 0;
    for (unsigned i = 0; i < found->len; i++)
        if (kept == 0 || found->pdata[i] != found->pdata[kept - 1])
            found->pdata[kept++] = found->pdata[i];
    g_ptr_array_set_size(found, (int)kept);
    return found;
}

/* Casts */

/* The gap is convex along a straight way, so Newton's method closes it from before and never oversteps. Returns false
 * if it does not close. */
static bool close_in(RnProbe probe, RnVec2 from, RnVec2 by, const RnSolid *solid, RnHit *hit) {
    for (unsigned i = 0; i < 30 && hit->fraction <= 1; i++) {
        RnVec2 normal;
        double gap = gap_between(probe, rn_vec2_add(from, rn_vec2_scale(by, hit->fraction)), solid, &normal);
        double approach = -rn_vec2_dot(normal, by);
        if (approach <= 0)
            return gap < 1e-9;
        hit->normal = normal;
        if (gap < 1e-9)
            return true;
        hit->fraction += gap / approach;
    }
    return hit->fraction <= 1;
}

bool rn_query_reaches(const RnSolid *solid, double radius, RnVec2 from, RnVec2 by, double *fraction) {
    RnHit hit = {0};
    bool reaches = close_in((RnProbe){.radius = radius}, from, by, solid, &hit);
    *fraction = hit.fraction;
    return reaches;
}

static RnVec2 find_touch(RnProbe probe, RnVec2 at, RnVec2 normal, const RnSolid *solid) {
    const double level = 1e-9;
    if (!is_box(probe))
        return rn_vec2_subtract(at, rn_vec2_scale(normal, probe.radius));
    /* The box's foremost corner or, if it meets it squarely, the nearest part of that side. */
    RnVec2 front = {at.x - (fabs(normal.x) > level ? copysign(probe.half_size.x, normal.x) : 0),
                    at.y - (fabs(normal.y) > level ? copysign(probe.half_size.y, normal.y) : 0)};
    RnVec2 out;
    double gap = distance_to(solid, front, &out);
    return within_box(rn_vec2_subtract(front, rn_vec2_scale(out, gap)), at, probe.half_size);
}

RnHit rn_query_cast(RnSolids *solids, RnProbe probe, RnVec2 from, RnVec2 to, RnSolidFilter filter) {
    from = bring_near(from);
    RnVec2 by = rn_vec2_subtract(bring_near(to), from);
    RnSolidFilter firm = filter;
    Overlap overlap = {probe, from};
    firm.passes_one_way = true;
    find_overlaps(solids, &firm, &overlap);
    if (overlap.first.object)
        return overlap.first;
    RnCorner corners[RN_MAX_OUTLINE_POINTS];
    RnHull hull = is_box(probe)         ? rn_hull_of_box(probe.half_size, corners)
                  : probe.radius > 1e-6 ? rn_hull_of_outline(&(RnOutline){.radius = probe.radius}, corners)
                                        : (RnHull){0};
    double passed = 0;
    for (unsigned i = 0; i < MOST_NEAR_MISSES; i++) {
        RnImpact impact;
        const RnSolid *solid = rn_solids_sweep(solids, &hull, rn_vec2_add(from, rn_vec2_scale(by, passed)),
                                               rn_vec2_scale(by, 1 - passed), &filter, &impact);
        if (!solid)
            break;
        passed += (1 - passed) * impact.fraction;
        RnHit rough = {solid->object, .normal = impact.normal, passed}, hit = rough;
        if ((solid->radius > 0 || probe.radius > 0) && !close_in(probe, from, by, solid, &hit)) {
            /* A polygon may be one piece of several, so it cannot be passed over for a near miss. */
            filter.ignored[1] = solid->object;
            if (solid->radius > 0)
                continue;
            hit = rough;
        }
        hit.point = find_touch(probe, rn_vec2_add(from, rn_vec2_scale(by, hit.fraction)), hit.normal, solid);
        return hit;
    }
    return (RnHit){NULL, bring_near(to), .fraction = 1};
}
