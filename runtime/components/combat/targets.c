#include "runtime/components/combat/targets.h"

#include "runtime/components/combat/health.h"
#include "runtime/physics/queries.h"
#include "runtime/render/shot.h"
#include "runtime/world/state.h"

/* In a tick. Shots among bodies that are all in one place would take the square of their number. */
enum {
    MOST_TRIES = 10000000
};

/* In px. A shot stops this far short of scenery, so that its blast is outside that. */
#define CLEARANCE 0.5

typedef struct {
    RnSolid solid;
    RnCorner corners[4];
} Box;

void rn_target_grid_init(RnTargetGrid *grid) {
    rn_box_grid_init(&grid->bodies);
    rn_box_grid_init(&grid->scenery);
}

void rn_target_grid_clear(RnTargetGrid *grid) {
    rn_box_grid_clear(&grid->bodies);
    rn_box_grid_clear(&grid->scenery);
}

RnSolids *rn_shot_solids(RnWorld *world) {
    return rn_world_solids(world, world->current.script != NULL);
}

/* `box` is room for the body of an object that has no collider. */
static const RnSolid *body_of(RnObject *object, Box *box) {
    const RnSolid *solid = object->body ? rn_solids_follow(rn_world_solids(object->world, false), object) : NULL;
    if (solid)
        return solid;
    RnVec2 position = rn_object_world_position(object);
    RnHull hull = rn_hull_of_box(rn_object_half_size(object), box->corners);
    double rotation = rn_object_world_rotation(object);
    if (rotation != 0) {
        cairo_matrix_t turn = rn_pose_matrix(&(RnPose){.rotation = rotation, .scale_x = 1, .scale_y = 1});
        for (RnCorner *corner = box->corners; corner < box->corners + hull.count; corner++)
            *corner = (RnCorner){rn_vec2_transform(corner->point, &turn), rn_vec2_transform(corner->normal, &turn)};
        hull.bounds = rn_bounds_transform(hull.bounds, &turn);
    }
    box->solid = (RnSolid){object, position, hull, rn_bounds_shift(hull.bounds, position)};
    return &box->solid;
}

static bool is_target(const RnObject *object) {
    return rn_object_is_alive(object) && !rn_object_is_on_screen(object);
}

/* The grid */

static void add_scenery(const RnSolid *solid, void *grid) {
    if (!solid->is_sensor && !solid->is_character)
        rn_box_grid_add(grid, solid->object, rn_bounds_grow(solid->bounds, solid->hull.skin));
}

static const RnTargetGrid *refresh(RnTargetGrid *grid, RnWorld *world) {
    if (grid->pass == world->time.pass)
        return grid;
    const GPtrArray *healths = rn_world_instances(world, &rn_health_component);
    grid->pass = world->time.pass;
    grid->tries = 0;
    rn_box_grid_reset(&grid->scenery, grid->scenery.entries->len);
    if (world->physics)
        rn_solids_visit(rn_world_solids(world, false), rn_bounds_everywhere(), NULL, add_scenery, &grid->scenery);
    rn_box_grid_reset(&grid->bodies, healths->len);
    for (unsigned i = 0; i < healths->len; i++) {
        RnObject *object = ((RnComponent *)healths->pdata[i])->object;
        RnVec2 center = rn_object_world_position(object);
        Box box;
        if (is_target(object))
            rn_box_grid_add(&grid->bodies, object,
                            rn_bounds_join(body_of(object, &box)->bounds, (RnBounds){center, center}));
    }
    return grid;
}

RnObject *rn_target_find_nearest(RnWorld *world, RnTargetGrid *grid, RnVec2 center, double radius, RnObjectTest test,
                                 const void *data) {
    return grid ? rn_box_grid_find_nearest(&refresh(grid, world)->bodies, center, radius, test, data)
                : rn_world_find_nearest(world, center, radius, test, data);
}

/* Tracing */

/* A shot's radius reaches through a thin wall, and must not hit who stands behind it. */
static bool is_shielded(const RnShotPath *path, const RnObject *object, double fraction) {
    if (!path->obstacles || path->radius == 0 || !object->world->physics)
        return false;
    RnSolidFilter filter = *path->obstacles;
    filter.ignored[0] = object;
    return !rn_solids_is_clear(rn_world_solids(object->world, false),
                               rn_vec2_add(path->from, rn_vec2_scale(path->by, fraction)),
                               rn_object_world_position(object), 0, &filter);
}

typedef struct {
    const RnShotPath *path;
    RnShotEnd end;
    unsigned tries;
} Trace;

static bool try_target(RnObject *object, void *data) {
    Trace *trace = data;
    const RnShotPath *path = trace->path;
    RnShotEnd *end = &trace->end;
    Box box;
    double fraction;
    trace->tries++;
    if (object != end->target && is_target(object) && path->may_hit(object, path->data) &&
        rn_query_reaches(body_of(object, &box), path->radius, path->from, path->by, &fraction) &&
        (!end->target || fraction < end->fraction ||
         (fraction == end->fraction && object->serial < end->target->serial)) &&
        !is_shielded(path, object, fraction))
        *end = (RnShotEnd){object, .fraction = fraction};
    return true;
}

static RnShotEnd find_target(RnWorld *world, RnTargetGrid *grid, const RnShotPath *path, RnBounds bounds) {
    Trace trace = {path, {.fraction = 1}};
    if (grid) {
        rn_box_grid_visit(&refresh(grid, world)->bodies, bounds, try_target, &trace);
        grid->tries += trace.tries;
        if (grid->tries > MOST_TRIES && !world->over) {
            rn_world_report(world, RN_PROBLEM_FAULT,
                            _("The limit of %d meetings of shots and targets in a tick has been reached, so play has "
                              "stopped. Look for many of both in one place."),
                            MOST_TRIES);
            rn_world_end(world);
        }
        return trace.end;
    }
    const GPtrArray *healths = rn_world_instances(world, &rn_health_component);
    world->heap.budget -= 8 * (gint64)healths->len;
    for (unsigned i = 0; i < healths->len; i++)
        try_target(((RnComponent *)healths->pdata[i])->object, &trace);
    return trace.end;
}

static bool stop_at_once(RnObject *object, void *data) {
    return false;
}

RnShotEnd rn_shot_trace(RnWorld *world, RnTargetGrid *grid, const RnShotPath *path) {
    RnVec2 to = rn_vec2_add(path->from, path->by);
    RnBounds bounds =
        rn_bounds_grow(rn_bounds_join((RnBounds){path->from, path->from}, (RnBounds){to, to}), path->radius);
    RnShotEnd end = find_target(world, grid, path, bounds);
    RnImpact impact;
    bool is_in_the_open =
        !path->obstacles || !world->physics ||
        (grid && path->obstacles->only_scenery && rn_box_grid_visit(&grid->scenery, bounds, stop_at_once, NULL));
    const RnSolid *solid = is_in_the_open
                               ? NULL
                               : rn_solids_sweep(rn_shot_solids(world), &(RnHull){0}, path->from,
                                                 rn_vec2_scale(path->by, end.fraction), path->obstacles, &impact);
    if (solid && solid->object != end.target)
        end = (RnShotEnd){NULL, solid->object, impact.fraction * end.fraction};
    end.point = rn_vec2_add(path->from, rn_vec2_scale(path->by, end.fraction));
    if (end.obstacle)
        end.point = rn_vec2_add(end.point, rn_vec2_scale(impact.normal, CLEARANCE));
    return end;
}
