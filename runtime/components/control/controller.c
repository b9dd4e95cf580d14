#include "runtime/components/control/controller.h"

#include "runtime/components/rendering/sprite-renderer.h"
#include "runtime/net/owners.h"
#include "runtime/physics/contacts.h"
#include "runtime/world/state.h"

#include <linux/input-event-codes.h>

#define LEAST_ARRIVAL_RADIUS 0.01
#define LEAST_SPEED 1.0

enum {
    BODY_MARGIN = 16,
};

const char *const rn_facings[] = {"right", "downRight", "down", "downLeft", "left", "upLeft", "up", "upRight", NULL};

int rn_facing_of(RnVec2 direction) {
    static const int by_signs[3][3] = {{5, 6, 7}, {4, 0, 0}, {3, 2, 1}};
    const double least = G_SQRT2 - 1; /* The tangent of 22.5°. */
    int across = fabs(direction.x) > least * fabs(direction.y) ? (direction.x > 0 ? 1 : -1) : 0;
    int down = fabs(direction.y) > least * fabs(direction.x) ? (direction.y > 0 ? 1 : -1) : 0;
    return by_signs[down + 1][across + 1];
}

RnController *rn_object_controller(const RnObject *object) {
    RnComponent *component = object->components;
    while (component && component->type->hooks->attach != rn_controller_attach)
        component = component->next;
    return (RnController *)component;
}

void rn_controller_steer(RnController *controller, RnWish wish) {
    controller->steering = wish;
    controller->is_steered = true;
}

/* Wishing */

static bool is_played(const RnController *self) {
    return self->driver == RN_DRIVER_PLAYER ||
           (self->driver == RN_DRIVER_NETWORK && rn_object_owner(self->base.object));
}

RnButton rn_controller_read(const RnController *controller, const RnText *binding) {
    return is_played(controller) ? rn_seat_read(&controller->base, &controller->seat, binding, RN_KEY_NONE)
                                 : (RnButton){0};
}

/* Each axis is from −1 to 1. A stick that is pushed part of the way asks for part of the speed. */
static RnVec2 read_keys(const RnController *self) {
    static const RnKey letters[] = {KEY_A, KEY_D, KEY_W, KEY_S};
    double pushed[G_N_ELEMENTS(letters)] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(letters) && is_played(self); i++)
        pushed[i] = self->wasd && rn_seat_read_key(&self->base, &self->seat, letters[i]).down
                        ? 1
                        : rn_seat_read(&self->base, &self->seat, self->bindings[i], letters[i]).amount;
    return (RnVec2){pushed[1] - pushed[0], pushed[3] - pushed[2]};
}

RnVec2 rn_controller_peek_way(const RnController *controller) {
    RnVec2 keys = read_keys(controller);
    return rn_vec2_is_zero(keys) ? controller->intent : keys;
}

static RnWish take_wish(RnController *controller, RnVec2 keys) {
    bool is_steered = controller->is_steered;
    controller->is_steered = false;
    if (!rn_vec2_is_zero(keys)) {
        rn_controller_cancel(&controller->base);
        return (RnWish){keys, INFINITY};
    }
    if (controller->trip.running) {
        RnVec2 way = rn_vec2_subtract(controller->target, rn_object_world_position(controller->base.object));
        return (RnWish){rn_vec2_direction(way), rn_vec2_length(way)};
    }
    return is_steered ? controller->steering : (RnWish){controller->intent, INFINITY};
}

RnWish rn_controller_take_wish(RnController *controller) {
    RnVec2 keys = read_keys(controller);
    return take_wish(controller, rn_vec2_length(keys) > 1 ? rn_vec2_direction(keys) : keys);
}

RnWish rn_controller_take_level_wish(RnController *controller) {
    controller->target.y = rn_object_world_position(controller->base.object).y;
    RnWish wish = take_wish(controller, (RnVec2){read_keys(controller).x, 0});
    /* Towards a point it goes at full speed, for as much of the way as is across. */
    if (isfinite(wish.distance) && wish.direction.x != 0)
        return (RnWish){{copysign(1, wish.direction.x), 0}, wish.distance * fabs(wish.direction.x)};
    return (RnWish){{wish.direction.x, 0}, wish.distance};
}

RnVec2 rn_velocity_approach(RnVec2 velocity, RnWish wish, double speed, double acceleration, double friction) {
    double braking = MAX(friction, acceleration), rate = rn_vec2_is_zero(wish.direction) ? friction : acceleration;
    /* The speed from which it can just stop in the distance, a tick at a time. */
    double step = braking * RN_STEP_SECONDS;
    double stoppable =
        MIN(sqrt(step * step / 4 + 2 * braking * wish.distance) - step / 2, wish.distance / RN_STEP_SECONDS);
    if (stoppable < speed) {
        speed = stoppable;
        rate = rn_vec2_length(velocity) > speed ? braking : rate;
    }
    RnVec2 wanted = rn_vec2_scale(wish.direction, speed), change = rn_vec2_subtract(wanted, velocity);
    double length = rn_vec2_length(change), most = rate * RN_STEP_SECONDS;
    return length <= most ? wanted : rn_vec2_add(velocity, rn_vec2_scale(change, most / length));
}

void rn_controller_accelerate(RnController *controller, RnWish wish) {
    controller->velocity = rn_velocity_approach(controller->velocity, wish, controller->max_speed,
                                                controller->acceleration, controller->friction);
}

/* Moving */

static double clamp_axis(double position, double low, double high, double *velocity) {
    double inside = low > high ? (low + high) / 2 : CLAMP(position, low, high);
    *velocity = inside == position ? *velocity : 0;
    return inside;
}

static void set_needs_body(RnController *self, bool needs_body) {
    if (self->needs_body != needs_body)
        rn_body_invalidate(self->base.object);
    self->needs_body = needs_body;
}

double rn_controller_push_speed(const RnController *controller) {
    return controller->driver == RN_DRIVER_AI ? 0 : controller->max_speed;
}

void rn_controller_finish_move(RnController *controller, RnSweeper *sweeper) {
    if (controller->clamps) {
        RnVec2 stage = rn_world_stage_size(sweeper->object->world), *end = &sweeper->position, unclamped = *end;
        RnBounds hull = sweeper->hull.bounds;
        end->x = clamp_axis(end->x, -hull.low.x, stage.x - hull.high.x, &controller->velocity.x);
        end->y = clamp_axis(end->y, -hull.low.y, stage.y - hull.high.y, &controller->velocity.y);
        controller->is_blocked |= rn_vec2_distance(*end, unclamped) > 3 * rn_vec2_distance(*end, sweeper->start);
    }
    rn_sweeper_finish(sweeper);
    set_needs_body(controller,
                   !sweeper->has_solid &&
                       rn_solids_is_lively(sweeper->solids, rn_bounds_grow(rn_sweeper_bounds(sweeper), BODY_MARGIN)));
}

void rn_controller_move(RnController *controller) {
    RnObject *object = controller->base.object;
    if (rn_object_is_dynamic(object)) {
        RnSimBody *body = rn_body_prepare(object);
        if (body)
            rn_sim_body_set_velocity(body, controller->velocity);
        return;
    }
    RnSweeper sweeper;
    RnVec2 by = rn_vec2_scale(controller->velocity, RN_STEP_SECONDS);
    rn_sweeper_begin(&sweeper, object, controller->collides);
    rn_character_slide(&sweeper, &(RnGait){.push_speed = rn_controller_push_speed(controller)}, by,
                       &controller->velocity, NULL);
    controller->is_blocked =
        rn_vec2_dot(rn_vec2_subtract(sweeper.position, sweeper.start), by) < rn_vec2_dot(by, by) / 4;
    rn_controller_finish_move(controller, &sweeper);
}

void rn_controller_launch(RnComponent *component, RnVec2 direction, double speed) {
    RnController *self = (RnController *)component;
    self->velocity = rn_velocity_launch(self->velocity, direction, speed);
}

/* With no collider it collides as its box. A crowd of those would swamp the simulation, so each is in it only while
 * something is near that it could touch. */
void rn_controller_plan_body(RnComponent *component, RnBodyPlan *plan) {
    const RnController *self = (RnController *)component;
    const RnBody *body = component->object->body;
    if (!plan->outliner)
        plan->surface.collides =
            self->needs_body || plan->motion.type != RN_BODY_FIXED || (body && body->type != RN_BODY_FIXED);
}

/* Telling */

void rn_controller_face(RnController *self, int facing) {
    RnVec2 position = rn_object_world_position(self->base.object);
    if (self->facing != facing)
        rn_component_emit(&self->base, RN_CONTROLLER_FACING_CHANGED,
                          RN_VALUES(RN_NUMBER(facing), RN_NUMBER(position.x), RN_NUMBER(position.y)));
    self->facing = facing;
}

RnVec2 rn_controller_facing_direction(const RnController *controller) {
    static const double across[] = {1, G_SQRT2 / 2, 0, -G_SQRT2 / 2, -1, -G_SQRT2 / 2, 0, G_SQRT2 / 2};
    return (RnVec2){across[controller->facing], across[(controller->facing + 6) % 8]};
}

void rn_controller_flip_sprite(RnController *controller, RnWish wish) {
    double across = rn_controller_facing_direction(controller).x;
    /* While it stands still, its sprite is the designer's to change. */
    if (across != 0 && (!rn_vec2_is_zero(wish.direction) || controller->facing != controller->shown_facing))
        rn_sprite_set_flipped(controller->base.object, across < 0);
    controller->shown_facing = controller->facing;
}

void rn_controller_emit_motion(const RnController *controller, unsigned event, RnVec2 velocity, double last) {
    RnVec2 position = rn_object_world_position(controller->base.object);
    rn_component_emit(&controller->base, event,
                      RN_VALUES(RN_NUMBER(position.x), RN_NUMBER(position.y), RN_NUMBER(velocity.x),
                                RN_NUMBER(velocity.y), RN_NUMBER(last)));
}

void rn_controller_announce(RnController *controller, RnWish wish) {
    const RnComponent *base = &controller->base;
    RnVec2 position = rn_object_world_position(base->object), velocity = controller->velocity;
    double speed = rn_vec2_length(velocity);
    if (controller->moving != (speed >= LEAST_SPEED)) {
        controller->moving = !controller->moving;
        rn_controller_emit_motion(
            controller, controller->moving ? RN_CONTROLLER_MOVE_STARTED : RN_CONTROLLER_MOVE_STOPPED, velocity, speed);
    }
    if (!rn_vec2_is_zero(wish.direction)) {
        int facing = rn_facing_of(wish.direction);
        if (controller->heading != facing + 1)
            rn_component_emit(base, RN_CONTROLLER_DIRECTION_CHANGED,
                              RN_VALUES(RN_NUMBER(facing), RN_NUMBER(position.x), RN_NUMBER(position.y)));
        controller->heading = facing + 1;
        rn_controller_face(controller, facing);
    }
    double rest = rn_vec2_distance(position, controller->target);
    if (controller->trip.running && rest <= MAX(controller->stop_within, LEAST_ARRIVAL_RADIUS)) {
        /* It may have come faster than its friction alone can stop it in what is left. */
        RnVec2 way = rn_vec2_direction(wish.direction);
        double most = sqrt(2 * controller->friction * rest) + controller->friction * RN_STEP_SECONDS;
        if (rn_vec2_dot(velocity, way) > most)
            controller->velocity = rn_velocity_launch(velocity, way, most);
        rn_component_emit(base, RN_CONTROLLER_ARRIVED, RN_VALUES(RN_NUMBER(position.x), RN_NUMBER(position.y)));
        rn_activity_end(base, &controller->trip, true);
    }
}

void rn_controller_attach(RnComponent *component) {
    rn_seat_take(component, &((RnController *)component)->seat);
}

void rn_controller_cancel(RnComponent *component) {
    rn_activity_end(component, &((RnController *)component)->trip, false);
}

void rn_controller_changed(RnComponent *component) {
    RnController *self = (RnController *)component;
    if (component->active)
        return;
    self->velocity = (RnVec2){0};
    rn_controller_cancel(component);
    rn_controller_announce(self, (RnWish){0});
}

guint64 rn_controller_hash(const RnComponent *component, guint64 hash) {
    const RnController *self = (const RnController *)component;
    RnVec2 goal = self->trip.running ? self->target : self->intent;
    return rn_value_hash(rn_component_heap(component), &rn_type_vec2, RN_VEC2(goal),
                         rn_hash_mix(hash, self->trip.running));
}

RnValue rn_controller_get_speed(void *controller) {
    return RN_NUMBER(rn_vec2_length(((RnController *)controller)->velocity));
}
