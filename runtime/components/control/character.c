#include "runtime/components/control/character.h"

#include "runtime/components/level/pushable.h"
#include "runtime/physics/bodies.h"
#include "runtime/world/hash.h"
#include "runtime/world/state.h"

/* How hard it can shove a body, as the acceleration that this would give its own mass. */
#define STRENGTH 2000.0
/* A floor that goes further in a tick has been put somewhere else, and takes no one with it. */
#define LONGEST_RIDE 100.0
/* A one-way platform that rises this far through its feet still catches it. */
#define ONE_WAY_REACH 6.0

enum {
    MOST_SLIDES = 4
};

static double own_mass(const RnSweeper *sweeper) {
    RnVec2 size = rn_vec2_subtract(sweeper->hull.bounds.high, sweeper->hull.bounds.low);
    return size.x * size.y;
}

static void tell(const RnSweeper *sweeper, const RnBump *bump) {
    for (RnComponent *component = bump->object ? bump->object->components : NULL; component;
         component = component->next)
        if (component->type->hooks->bumped && component->active)
            component->type->hooks->bumped(component, sweeper->object, bump->normal);
}

/* Pushing */

/* Gives the speed at which the body then goes that way. */
static double shove_body(const RnSweeper *sweeper, RnObject *object, RnVec2 way, double speed) {
    RnSimBody *body = rn_body_prepare(object);
    if (!body)
        return 0;
    double lack = speed - rn_vec2_dot(rn_sim_body_state(body).velocity, way);
    double impulse = fmin(lack * rn_body_mass(object), STRENGTH * RN_STEP_SECONDS * own_mass(sweeper));
    if (impulse > 0)
        rn_sim_body_push(body, rn_vec2_scale(way, impulse), NULL);
    return CLAMP(rn_vec2_dot(rn_sim_body_state(body).velocity, way), 0, speed);
}

/* Pushes what it has met along `way`, follows it, and keeps only as much velocity that way as the thing gives. */
static void push(RnSweeper *sweeper, const RnGait *gait, const RnBump *bump, RnVec2 way, RnVec2 rest,
                 RnVec2 *velocity) {
    double speed = rn_vec2_dot(*velocity, way), kept = 0;
    double top_speed = bump->object ? gait->push_speed * rn_pushable_speed(bump->object) : 0;
    if (top_speed > 0) {
        RnVec2 step = rn_vec2_scale(way, fmin(rn_vec2_dot(rest, way), top_speed * RN_STEP_SECONDS));
        kept = rn_pushable_shove(bump->object, step, sweeper->object) ? top_speed : 0;
        rn_sweeper_advance(sweeper, &step, &(RnBump){0});
    } else if (gait->push_speed > 0 && speed > 0 && rn_object_is_dynamic(bump->object)) {
        kept = shove_body(sweeper, bump->object, way, speed);
    }
    if (speed > kept)
        *velocity = rn_velocity_launch(*velocity, way, kept);
}

/* Footing */

static bool is_floor(const RnGait *gait, RnVec2 normal) {
    return -normal.y >= cos(gait->steepest * G_PI / 180) - 1e-6;
}

static bool is_ceiling(const RnGait *gait, RnVec2 normal) {
    return is_floor(gait, rn_vec2_scale(normal, -1));
}

static void let_go(RnFooting *footing) {
    *footing = (RnFooting){.floor_velocity = footing->floor_velocity};
}

static void note_side(RnFooting *footing, const RnGait *gait, RnVec2 normal) {
    if (is_floor(gait, normal)) {
        footing->grounded = true;
        footing->floor_normal = normal;
    } else if (is_ceiling(gait, normal)) {
        footing->is_on_ceiling = true;
    } else {
        footing->wall_normal = normal;
    }
}

static void stand_on(const RnSweeper *sweeper, const RnBump *bump, RnFooting *footing) {
    RnVec2 feet = {sweeper->position.x, rn_sweeper_bounds(sweeper).high.y};
    footing->grounded = true;
    footing->floor_normal = bump->normal;
    footing->is_on_one_way = bump->is_one_way;
    footing->foothold_in_world = feet;
    if (bump->object && rn_object_to_local(bump->object, feet, &footing->foothold))
        footing->floor = bump->object->handle;
    RnSimBody *body = rn_object_is_dynamic(bump->object) ? rn_body_prepare(bump->object) : NULL;
    if (body)
        rn_sim_body_push(
            body, rn_vec2_scale(sweeper->object->world->scene.gravity, own_mass(sweeper) * RN_STEP_SECONDS), &feet);
}

/* From above */

void rn_character_slide(RnSweeper *sweeper, const RnGait *gait, RnVec2 by, RnVec2 *velocity, RnFooting *footing) {
    RnVec2 last_normal = {0};
    RnBump bump;
    if (footing)
        let_go(footing);
    for (unsigned i = 0; i < MOST_SLIDES && rn_sweeper_advance(sweeper, &by, &bump); i++) {
        tell(sweeper, &bump);
        push(sweeper, gait, &bump, rn_vec2_scale(bump.normal, -1), by, velocity);
        if (footing)
            note_side(footing, gait, bump.normal);
        by = rn_vec2_along(by, bump.normal);
        /* In a corner, sliding along one wall leads into the other. */
        if (rn_vec2_dot(by, last_normal) < -1e-9)
            by = *velocity = (RnVec2){0};
        last_normal = bump.normal;
    }
}

/* From the side */

void rn_character_ride(RnSweeper *sweeper, RnFooting *footing, RnVec2 velocity) {
    RnObject *floor = rn_world_find_object(sweeper->object->world, footing->floor);
    RnVec2 by = {0};
    if (floor && !floor->own.done && floor != sweeper->object->parent) {
        cairo_matrix_t matrix = rn_object_matrix(floor);
        by = footing->foothold;
        cairo_matrix_transform_point(&matrix, &by.x, &by.y);
        by = rn_vec2_subtract(by, footing->foothold_in_world);
    }
    double length = rn_vec2_length(by);
    bool is_carried = length > 1e-6 && length < LONGEST_RIDE;
    footing->floor_velocity = is_carried ? rn_vec2_scale(by, RN_TICKS_PER_SECOND) : (RnVec2){0};
    if (is_carried) {
        rn_solids_follow(sweeper->solids, floor);
        sweeper->filter.ignored[1] = floor;
        rn_sweeper_glide(sweeper, by);
        sweeper->filter.ignored[1] = NULL;
    }
    rn_sweeper_escape(sweeper, velocity.y >= 0 ? ONE_WAY_REACH : 0);
}

/* The way along a floor that goes so far across. */
static RnVec2 along_floor(double across, RnVec2 normal) {
    return (RnVec2){across, -across * normal.x / normal.y};
}

static bool step_up(RnSweeper *sweeper, const RnGait *gait, double across) {
    RnSweeper trial = *sweeper;
    RnBump bump;
    rn_sweeper_advance(&trial, &(RnVec2){0, -gait->step_height - 0.1}, &bump);
    if (gait->step_height <= 0 || rn_sweeper_advance(&trial, &(RnVec2){across, 0}, &bump) ||
        !rn_sweeper_advance(&trial, &(RnVec2){0, gait->step_height + 1}, &bump) || !is_floor(gait, bump.normal))
        return false;
    sweeper->position = trial.position;
    return true;
}

/* `floor_normal` is zero in the air. */
static void go_across(RnSweeper *sweeper, const RnGait *gait, double across, RnVec2 floor_normal, RnVec2 *velocity,
                      RnFooting *footing) {
    bool is_grounded = floor_normal.y < -0.01;
    RnVec2 by = is_grounded ? along_floor(across, floor_normal) : (RnVec2){across, 0};
    RnBump bump;
    for (unsigned i = 0; i < MOST_SLIDES && rn_sweeper_advance(sweeper, &by, &bump); i++) {
        tell(sweeper, &bump);
        if (is_floor(gait, bump.normal)) {
            by = along_floor(by.x, bump.normal);
        } else if (!is_grounded && is_ceiling(gait, bump.normal)) {
            by = rn_vec2_along(by, bump.normal);
        } else {
            if (is_grounded && step_up(sweeper, gait, by.x))
                return;
            footing->wall_normal = bump.normal;
            RnGait pushing = {.push_speed = is_grounded ? gait->push_speed : 0};
            push(sweeper, &pushing, &bump, (RnVec2){copysign(1, across), 0}, by, velocity);
            return;
        }
    }
}

static bool follow_ground(RnSweeper *sweeper, const RnGait *gait, double across, RnFooting *footing) {
    RnSweeper trial = *sweeper;
    RnBump bump;
    double depth = fabs(across) * tan(gait->steepest * G_PI / 180) + fmax(gait->snap_depth, 1);
    if (!rn_sweeper_advance(&trial, &(RnVec2){0, depth}, &bump) || !is_floor(gait, bump.normal))
        return false;
    sweeper->position = trial.position;
    tell(sweeper, &bump);
    stand_on(sweeper, &bump, footing);
    return true;
}

static void go_up_or_down(RnSweeper *sweeper, const RnGait *gait, double down, RnVec2 *velocity, RnFooting *footing) {
    RnVec2 by = {0, down}, last_normal = {0};
    RnBump bump;
    for (unsigned i = 0; i < MOST_SLIDES && rn_sweeper_advance(sweeper, &by, &bump); i++) {
        tell(sweeper, &bump);
        /* Two steep slopes that meet hold it as a floor or a ceiling would. */
        if (bump.normal.x * last_normal.x < 0)
            bump.normal = (RnVec2){0, -copysign(1, down)};
        if (is_floor(gait, bump.normal)) {
            stand_on(sweeper, &bump, footing);
            return;
        }
        if (is_ceiling(gait, bump.normal)) {
            footing->is_on_ceiling = true;
            velocity->y = fmax(velocity->y, 0);
            return;
        }
        by = rn_vec2_along(by, bump.normal);
        last_normal = bump.normal;
    }
}

void rn_character_walk(RnSweeper *sweeper, const RnGait *gait, RnVec2 by, RnVec2 *velocity, RnFooting *footing) {
    bool stays_down = footing->grounded && by.y >= 0;
    RnVec2 floor_normal = stays_down ? footing->floor_normal : (RnVec2){0};
    let_go(footing);
    go_across(sweeper, gait, by.x, floor_normal, velocity, footing);
    if (!stays_down || !follow_ground(sweeper, gait, by.x, footing))
        go_up_or_down(sweeper, gait, by.y, velocity, footing);
    if (footing->grounded)
        velocity->y = 0;
}

guint64 rn_footing_hash(const RnFooting *footing, guint64 hash) {
    return rn_hash_point(rn_hash_mix(hash, footing->is_on_ceiling | footing->is_on_one_way << 1), footing->foothold);
}
