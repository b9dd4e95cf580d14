#include "runtime/movement/sweeper.h"

#include "runtime/physics/contacts.h"

/* The gap that it keeps from what stops it, so that it slides past the seams between tiles. */
#define SKIN 0.01
/* The simulation pushes apart what is any closer than this, which would make a crate creep away from a touch. */
#define DYNAMIC_SKIN 0.8

enum {
    MOST_SLIDES = 3
};

bool rn_object_is_dynamic(const RnObject *object) {
    return object && object->body && object->body->type == RN_BODY_DYNAMIC;
}

void rn_sweeper_begin(RnSweeper *sweeper, RnObject *object, bool collides) {
    sweeper->object = object;
    sweeper->start = sweeper->position = rn_object_world_position(object);
    sweeper->collides = collides;
    sweeper->floor_y = INFINITY;
    sweeper->solids = rn_world_solids(object->world, false);
    const RnSolid *solid = rn_solids_follow(sweeper->solids, object);
    sweeper->has_solid = solid != NULL;
    /* Its stand-in box stays upright, so that turning beside a wall does not wedge it. */
    sweeper->hull = solid ? solid->hull : rn_hull_of_box(rn_object_half_size(object), sweeper->box);
    sweeper->layers = solid ? solid->layers : (RnLayerFilter){0};
    sweeper->filter = (RnSolidFilter){{object}, .layers = &sweeper->layers};
}

void rn_sweeper_finish(RnSweeper *sweeper) {
    if (sweeper->position.x != sweeper->start.x || sweeper->position.y != sweeper->start.y)
        rn_object_set_world_position(sweeper->object, sweeper->position);
    if (sweeper->has_solid)
        rn_solids_follow(sweeper->solids, sweeper->object);
}

/* The fraction of the way that the solids leave it, which is 1 or more if they leave all of it. */
static double sweep_solids(const RnSweeper *self, RnVec2 by, RnBump *bump) {
    double length = rn_vec2_length(by);
    if (!self->collides || !(length > 1e-9))
        return 1;
    /* It looks a little further than it goes, in order to stop short of what is just beyond. */
    double stretch = 1 + DYNAMIC_SKIN / length;
    RnImpact impact;
    const RnSolid *solid =
        rn_solids_sweep(self->solids, &self->hull, self->position, rn_vec2_scale(by, stretch), &self->filter, &impact);
    if (!solid)
        return 1;
    double skin = rn_object_is_dynamic(solid->object) || rn_object_is_dynamic(self->object) ? DYNAMIC_SKIN : SKIN;
    *bump = (RnBump){solid->object, impact.normal, solid->is_one_way};
    return fmax(impact.fraction * stretch + skin / rn_vec2_dot(by, impact.normal), 0);
}

static double sweep(const RnSweeper *self, RnVec2 by, RnBump *bump) {
    double fraction = fmin(sweep_solids(self, by, bump), 1);
    double room = fmax(self->floor_y - rn_sweeper_bounds(self).high.y, 0);
    if (by.y * fraction <= room)
        return fraction;
    *bump = (RnBump){.normal = {0, -1}};
    return room / by.y;
}

bool rn_sweeper_advance(RnSweeper *sweeper, RnVec2 *by, RnBump *bump) {
    double fraction = sweep(sweeper, *by, bump);
    sweeper->position = rn_vec2_add(sweeper->position, rn_vec2_scale(*by, fraction));
    *by = rn_vec2_scale(*by, 1 - fraction);
    return fraction < 1;
}

bool rn_sweeper_would_bump(const RnSweeper *sweeper, RnVec2 by, RnBump *bump) {
    return sweep(sweeper, by, bump) < 1;
}

void rn_sweeper_glide(RnSweeper *sweeper, RnVec2 by) {
    RnBump bump;
    for (unsigned i = 0; i < MOST_SLIDES && rn_sweeper_advance(sweeper, &by, &bump); i++)
        by = rn_vec2_along(by, bump.normal);
}

typedef struct {
    const RnSweeper *sweeper;
    double one_way_reach;
    RnVec2 way_out; /* Of the solid that it is deepest in. */
} Escape;

/* The depth is found by coming back at the solid from well outside. */
static void measure_overlap(const RnSolid *solid, void *context) {
    Escape *escape = context;
    const RnHull *hull = &escape->sweeper->hull;
    RnVec2 offset = rn_vec2_subtract(escape->sweeper->position, solid->position);
    RnImpact inside, entry;
    if (!rn_hull_sweep(hull, offset, (RnVec2){0}, &solid->hull, &inside) || !inside.starts_inside)
        return;
    double far = rn_vec2_distance(hull->bounds.low, hull->bounds.high) +
                 rn_vec2_distance(solid->hull.bounds.low, solid->hull.bounds.high);
    RnVec2 out = rn_vec2_scale(inside.normal, far);
    if (!rn_hull_sweep(hull, rn_vec2_add(offset, out), rn_vec2_scale(out, -1), &solid->hull, &entry))
        return;
    double depth = far * (1 - entry.fraction) + SKIN;
    bool is_held = !solid->is_one_way || (inside.normal.y < -0.5 && depth <= escape->one_way_reach);
    if (is_held && depth > rn_vec2_length(escape->way_out))
        escape->way_out = rn_vec2_scale(inside.normal, depth);
}

void rn_sweeper_escape(RnSweeper *sweeper, double one_way_reach) {
    sweeper->position.y = fmin(sweeper->position.y, sweeper->floor_y - sweeper->hull.bounds.high.y);
    for (unsigned i = 0; i < MOST_SLIDES && sweeper->collides; i++) {
        Escape escape = {sweeper, one_way_reach};
        rn_solids_visit(sweeper->solids, rn_sweeper_bounds(sweeper), &sweeper->filter, measure_overlap, &escape);
        if (escape.way_out.x == 0 && escape.way_out.y == 0)
            return;
        rn_sweeper_glide(sweeper, escape.way_out);
    }
}
