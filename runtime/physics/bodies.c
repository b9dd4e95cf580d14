#include "runtime/movement/solids.h"
#include "runtime/physics/contacts.h"
#include "runtime/physics/ties.h"
#include "runtime/physics/tile-bodies.h"
#include "runtime/schema/layers.h"
#include "runtime/world/state.h"

#include <math.h>

/* What it costs the budget to bring a body up to date from Flow. */
enum {
    REBUILD_COST = 200,
    MOVE_COST = 20,
};

RnPhysics *rn_world_physics(RnWorld *world) {
    if (!world->physics) {
        RnPhysics *physics = world->physics = g_new0(RnPhysics, 1);
        physics->simulation = rn_simulation_new(rn_contacts_note, physics);
        rn_link_init(&physics->bodies);
        rn_link_init(&physics->limbs);
        rn_link_init(&physics->ties);
        rn_pool_init(&physics->body_pool, sizeof(RnBody));
        rn_contacts_init(physics);
        physics->found = g_ptr_array_new();
        physics->layer_names = g_ptr_array_new_with_free_func(g_free);
        g_ptr_array_add(physics->layer_names, g_strdup(RN_DEFAULT_LAYER));
    }
    return world->physics;
}

void rn_physics_free(RnPhysics *physics) {
    if (physics->soft)
        physics->free_soft(physics->soft);
    rn_simulation_free(physics->simulation);
    rn_pool_clear(&physics->body_pool);
    rn_contacts_clear(physics);
    g_ptr_array_unref(physics->layer_names);
    g_ptr_array_unref(physics->found);
    g_free(physics);
}

void rn_body_invalidate(RnObject *object) {
    if (object->life == RN_LIFE_GONE || object->global)
        return;
    if (!object->body) {
        RnPhysics *physics = rn_world_physics(object->world);
        object->body = rn_pool_take(&physics->body_pool);
        *object->body = (RnBody){.object = object, .type = RN_BODY_FIXED};
        rn_link_init(&object->body->contacts);
        rn_link_append(&physics->bodies, &object->body->link);
    }
    object->body->dirty = RN_DIRTY_OUTLINE | RN_DIRTY_MOTION;
}

void rn_body_remove(RnObject *object) {
    RnPhysics *physics = object->world->physics;
    RnBody *body = object->body;
    if (!body)
        return;
    g_clear_pointer(&body->solid, rn_solid_forget);
    rn_tile_body_forget(body);
    g_clear_pointer(&body->sim, rn_sim_body_free);
    rn_contacts_drop(physics, body);
    rn_link_remove(&body->link);
    rn_pool_give(&physics->body_pool, body);
    object->body = NULL;
}

bool rn_body_make_plan(RnObject *object, RnBodyPlan *plan) {
    bool is_wanted = false;
    *plan = (RnBodyPlan){.motion.type = RN_BODY_FIXED, .stretch = {1, 1}};
    rn_outline_make_box(&plan->outline, (RnVec2){0}, (RnVec2){object->own.width, object->own.height});
    for (RnComponent *component = object->components; component; component = component->next) {
        if (component->type->hooks->plan_body && component->active) {
            component->type->hooks->plan_body(component, plan);
            is_wanted = true;
        }
    }
    if (plan->is_soft) {
        plan->surface = (RnSurface){.collides = true};
        return false;
    }
    if (plan->moves_itself && plan->motion.type != RN_BODY_FIXED)
        plan->motion.type = RN_BODY_KINEMATIC_POSITION;
    /* A map's mass is that of its object's box. With so little inertia a long one would whirl, and each of its edges
     * would pair with every body around. */
    plan->motion.lock_rotation |= plan->tiles && plan->motion.type == RN_BODY_DYNAMIC;
    /* A panel of the interface must not be a wall in the world. */
    if (is_wanted && rn_object_is_on_screen(object)) {
        plan->motion.type = RN_BODY_FIXED;
        plan->surface.collides = false;
        plan->tiles = NULL;
    }
    return is_wanted;
}

void rn_bodies_invalidate_inside(RnObject *object) {
    object->world->heap.budget--;
    if (object->body)
        rn_body_invalidate(object);
    RN_FOR_EACH (link, &object->children)
        rn_bodies_invalidate_inside(RN_CONTAINER(link, RnObject, sibling));
}

static void set_outline(RnBody *body, RnBodyPlan *plan) {
    rn_outline_transform(&plan->outline, rn_vec2_scale(body->x_axis, plan->stretch.x),
                         rn_vec2_scale(body->y_axis, plan->stretch.y));
    RnOutlineVerdict verdict = rn_sim_body_set_outline(body->sim, &plan->outline, plan->surface);
    body->sensor = plan->surface.sensor;
    rn_tile_body_plan(body, plan);
    /* What has been scaled away is no mistake. */
    if (plan->outliner && !plan->tiles && verdict == RN_OUTLINE_TOO_THIN &&
        hypot(body->x_axis.x, body->x_axis.y) >= 1 && hypot(body->y_axis.x, body->y_axis.y) >= 1)
        rn_component_warn(plan->outliner, _("The outline is too thin, so nothing collides with it. Make it wider."));
}

static void rebuild(RnBody *body) {
    RnObject *object = body->object;
    RnBodyPlan plan;
    /* A body that is switched off keeps its motion, so that it goes on as it was. */
    bool is_wanted = rn_body_make_plan(object, &plan);
    if (is_wanted && body->dirty & RN_DIRTY_MOTION) {
        if (body->gliding)
            rn_sim_body_place(body->sim, body->position, body->rotation);
        rn_sim_body_set_motion(body->sim, &plan.motion);
        if (plan.motion.starts_asleep && !body->has_moved && plan.motion.type == RN_BODY_DYNAMIC)
            rn_sim_body_start_asleep(body->sim);
        body->type = plan.motion.type;
        body->has_moved |= body->type != RN_BODY_FIXED;
        body->gliding = body->type == RN_BODY_KINEMATIC_POSITION;
    }
    if (is_wanted && body->dirty & RN_DIRTY_OUTLINE)
        set_outline(body, &plan);
    body->sensor &= !plan.is_soft;
    body->enabled = is_wanted && object->clock != RN_CLOCK_STOPPED && !object->own.done;
    rn_sim_body_set_enabled(body->sim, body->enabled);
    body->needs_overlaps = true;
    body->has_outline = plan.outliner != NULL;
    body->revision++;
    body->dirty = 0;
    object->world->heap.budget -= REBUILD_COST + plan.outline.point_count * plan.outline.point_count;
}

static bool differs(RnVec2 a, RnVec2 b, double tolerance) {
    return !(fabs(a.x - b.x) <= tolerance && fabs(a.y - b.y) <= tolerance);
}

/* Notes where the object is now. Returns whether that is somewhere else. */
static bool read_pose(RnBody *body) {
    const RnObject *object = body->object;
    RnVec2 position = rn_object_world_position(object), size = {object->own.width, object->own.height};
    double rotation = rn_object_world_rotation(object);
    cairo_matrix_t shape = {.xx = object->own.pose.scale_x, .yy = object->own.pose.scale_y};
    if (object->parent) {
        cairo_matrix_t matrix = rn_object_matrix(object), unturn = rn_pose_matrix(&(RnPose){0, 0, -rotation, 1, 1});
        cairo_matrix_multiply(&shape, &matrix, &unturn);
    }
    RnVec2 x_axis = {shape.xx, shape.yx}, y_axis = {shape.xy, shape.yy};
    if (differs(size, body->size, 0) || differs(x_axis, body->x_axis, 1e-9) || differs(y_axis, body->y_axis, 1e-9)) {
        body->dirty |= RN_DIRTY_OUTLINE;
        body->size = size;
        body->x_axis = x_axis;
        body->y_axis = y_axis;
    }
    bool has_moved = differs(position, body->position, 0) || rotation != body->rotation;
    body->position = position;
    body->rotation = rotation;
    return has_moved;
}

/* A child moves with its parents, which do not mark it, so it is always looked at. */
static void update(RnPhysics *physics, RnBody *body) {
    RnObject *object = body->object;
    bool has_moved = (object->dirty & RN_DIRTY_PHYSICS || object->parent || !body->sim) && read_pose(body);
    object->dirty &= ~RN_DIRTY_PHYSICS;
    for (RnComponent *component = object->components; component; component = component->next) {
        if (component->dirty && component->type->hooks->plan_body) {
            body->dirty |= component->dirty;
            component->dirty = 0;
        }
    }
    if (!body->sim) {
        body->sim = rn_sim_body_new(physics->simulation, body, body->position, body->rotation);
    } else if (has_moved && body->type == RN_BODY_KINEMATIC_POSITION && body->enabled) {
        body->gliding = true;
    } else if (has_moved) {
        rn_sim_body_place(body->sim, body->position, body->rotation);
        body->has_moved = body->needs_overlaps = true;
    }
    if (body->dirty)
        rebuild(body);
}

static bool is_overcrowded(const RnPhysics *physics) {
    return physics->contact_count > RN_MAX_CONTACTS || rn_simulation_is_overcrowded(physics->simulation);
}

RnSimBody *rn_body_prepare(RnObject *object) {
    RnBody *body = object->body;
    if (!body || is_overcrowded(object->world->physics))
        return NULL;
    object->world->heap.budget -= MOVE_COST;
    update(object->world->physics, body);
    /* Whatever velocity it is about to be given, it has to end the step where its object is. */
    body->gliding = body->type == RN_BODY_KINEMATIC_POSITION;
    return body->sim;
}

void rn_body_settle_on(RnObject *object, const RnObject *other) {
    RnSimBody *sim = rn_body_prepare(object);
    if (!sim || !other->body || !other->body->sim)
        return;
    rn_sim_body_return_to_strike(sim, other->body->sim);
    RnBodyState state = rn_sim_body_state(sim);
    rn_object_set_world_position(object, state.position);
    rn_object_set_world_rotation(object, state.rotation);
}

static void glide(RnBody *body) {
    rn_sim_body_glide(body->sim, body->position, body->rotation, RN_STEP_SECONDS);
    RnBodyState state = rn_sim_body_state(body->sim);
    body->needs_overlaps = true;
    /* What rounding leaves of the way is not worth keeping everything on it awake for. */
    body->gliding = differs(state.velocity, (RnVec2){0}, 0.1) || fabs(state.angular_velocity) > 0.1;
    if (!body->gliding) {
        rn_sim_body_set_velocity(body->sim, (RnVec2){0});
        rn_sim_body_set_angular_velocity(body->sim, 0);
    }
}

static bool moves_its_object(const RnBody *body) {
    return body->enabled && (body->type == RN_BODY_DYNAMIC || body->type == RN_BODY_KINEMATIC_VELOCITY);
}

static void write_pose(RnBody *body) {
    RnObject *object = body->object;
    RnBodyState state = rn_sim_body_state(body->sim);
    if (!state.awake && !body->start.awake && !object->parent)
        return;
    /* The simulation has floats. What it has not changed keeps all its digits. */
    if (state.position.x != body->start.position.x)
        body->position.x = state.position.x;
    if (state.position.y != body->start.position.y)
        body->position.y = state.position.y;
    if (state.rotation != body->start.rotation)
        body->rotation = state.rotation;
    rn_object_set_world_position(object, body->position);
    rn_object_set_world_rotation(object, body->rotation);
    object->dirty &= ~RN_DIRTY_PHYSICS;
    body->needs_overlaps |= body->type != RN_BODY_DYNAMIC;
}

static void send_bodies(RnPhysics *physics) {
    RN_FOR_EACH (link, &physics->bodies) {
        RnBody *body = RN_CONTAINER(link, RnBody, link);
        if (is_overcrowded(physics))
            return;
        update(physics, body);
        if (body->gliding && body->enabled && physics->is_paused)
            rn_sim_body_place(body->sim, body->position, body->rotation);
        if (body->gliding && body->enabled)
            glide(body);
        if (moves_its_object(body))
            body->start = rn_sim_body_state(body->sim);
    }
}

static void receive_bodies(RnPhysics *physics) {
    RN_FOR_EACH (link, &physics->bodies) {
        RnBody *body = RN_CONTAINER(link, RnBody, link);
        if (moves_its_object(body) && !body->object->parent)
            write_pose(body);
    }
    /* A child's pose is relative to its parent's, which has to be in place first. */
    RN_FOR_EACH (link, &physics->bodies) {
        RnBody *body = RN_CONTAINER(link, RnBody, link);
        if (moves_its_object(body) && body->object->parent) {
            write_pose(body);
            read_pose(body);
        }
        if (body->needs_overlaps && !is_overcrowded(physics))
            rn_contacts_find_overlaps(physics, body);
        body->needs_overlaps = false;
    }
}

static void visit_ties(RnPhysics *physics, bool is_before) {
    if (physics->is_paused || is_overcrowded(physics))
        return;
    RN_FOR_EACH (link, &physics->ties) {
        RnTie *tie = RN_CONTAINER(link, RnTie, link);
        void (*step)(RnTie *) = is_before ? tie->before_step : tie->after_step;
        if (step)
            step(tie);
    }
}

bool rn_physics_is_paused(const RnWorld *world) {
    return world->physics && world->physics->is_paused;
}

bool rn_physics_shows_overlay(const RnWorld *world) {
    return world->physics && world->physics->shows_overlay;
}

void rn_physics_step(RnWorld *world) {
    RnPhysics *physics = world->physics;
    /* The budget is for what graphs do. */
    gint64 budget = world->heap.budget;
    send_bodies(physics);
    rn_tile_bodies_supply(physics);
    visit_ties(physics, true);
    if (!physics->is_paused)
        rn_simulation_step(physics->simulation, world->scene.gravity, RN_STEP_SECONDS);
    if (!is_overcrowded(physics))
        receive_bodies(physics);
    visit_ties(physics, false);
    if (is_overcrowded(physics)) {
        rn_world_report(world, RN_PROBLEM_FAULT,
                        _("The limit of %d contacts between bodies has been reached, so play has stopped. Look for "
                          "many bodies that are put in one place."),
                        RN_MAX_CONTACTS);
        rn_world_end(world);
    }
    world->heap.budget = budget;
}

RnBodyState rn_body_state(const RnObject *object) {
    return object->body && object->body->sim ? rn_sim_body_state(object->body->sim) : (RnBodyState){.awake = true};
}

double rn_body_mass(RnObject *object) {
    RnBodyPlan plan;
    if (!object->body || !rn_body_make_plan(object, &plan) || plan.motion.type != RN_BODY_DYNAMIC)
        return 0;
    cairo_matrix_t matrix = rn_object_matrix(object);
    rn_outline_transform(&plan.outline, rn_vec2_scale((RnVec2){matrix.xx, matrix.yx}, plan.stretch.x),
                         rn_vec2_scale((RnVec2){matrix.xy, matrix.yy}, plan.stretch.y));
    bool is_fine = rn_outline_tidy(&plan.outline) == RN_OUTLINE_FINE;
    return rn_motion_mass(&plan.motion, is_fine ? rn_outline_measure(&plan.outline).area : 1);
}

bool rn_body_is_still(const RnObject *object) {
    return !object->body || !object->body->has_moved;
}

unsigned rn_body_touch_count(const RnObject *object) {
    return object->body ? object->body->touch_count : 0;
}
