#include "runtime/components/control/character.h"
#include "runtime/components/simulation/soft-body2d.h"
#include "runtime/physics/bodies.h"
#include "runtime/world/component-types.h"

enum {
    BOUNCED
};

typedef struct {
    RnComponent base;
    double strength, direction;
    /* A character can meet it several times in one move. */
    RnHandle last;
    gint64 last_tick;
} Bouncer;

static RnVec2 way_of(const Bouncer *self) {
    double angle = (self->direction + rn_object_world_rotation(self->base.object)) * G_PI / 180;
    /* Straight up must not drift sideways by a rounding error. */
    RnVec2 way = {round(cos(angle) * 1e12) / 1e12, round(sin(angle) * 1e12) / 1e12};
    return rn_vec2_direction(way);
}

static RnComponent *launchable_of(const RnObject *object) {
    RnComponent *component = object->components;
    while (component && !(component->type->hooks->launch && component->active))
        component = component->next;
    return component;
}

static void bounce(Bouncer *self, RnObject *object) {
    RnComponent *character = launchable_of(object);
    RnSimBody *body = !character && rn_object_is_dynamic(object) ? rn_body_prepare(object) : NULL;
    gint64 now = rn_component_now(&self->base);
    if ((!character && !body) || (self->last.bits == object->handle.bits && self->last_tick == now))
        return;
    self->last = object->handle;
    self->last_tick = now;
    if (character)
        character->type->hooks->launch(character, way_of(self), self->strength);
    else
        rn_sim_body_set_velocity(body,
                                 rn_velocity_launch(rn_sim_body_state(body).velocity, way_of(self), self->strength));
    rn_component_emit(&self->base, BOUNCED, RN_VALUES(RN_OBJECT(object->handle)));
}

/* What walks into the side of a spring is only stopped by it. */
static void bumped(RnComponent *component, RnObject *object, RnVec2 normal) {
    if (rn_vec2_dot(normal, way_of((Bouncer *)component)) > 0.3)
        bounce((Bouncer *)component, object);
}

static void touch(RnComponent *component, const RnTouch *touch) {
    if (!component->active || !touch->started || !rn_object_exists(touch->other))
        return;
    if (touch->sensor)
        bounce((Bouncer *)component, touch->other);
    else if (rn_object_is_dynamic(touch->other) || rn_object_get_active(touch->other, &rn_soft_body2d_component))
        bumped(component, touch->other, rn_vec2_scale(touch->normal, -1));
}

/* The stage shows how high it would throw a Platformer Controller of the usual gravity. */
#define USUAL_GRAVITY 1800

static RnVec2 throw_point(const double *strength, RnVec2 size, double share) {
    return (RnVec2){share * (size.y / 2 + *strength * *strength / (2 * USUAL_GRAVITY)), 0};
}

static double strength_to_reach(const double *strength, RnVec2 size, RnVec2 to) {
    return sqrt(2 * USUAL_GRAVITY * fmax(to.x - size.y / 2, 0));
}

static const RnGizmoCurve throw_line = {{"strength"}, throw_point, 1, strength_to_reach};

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"strength", N_("Strength"), N_("How fast it sends things off."), &rn_type_number, RN_UNIT_PIXELS_PER_SECOND,
      .maximum = 1e6, .default_number = 900},
     .offset = offsetof(Bouncer, strength)},
    {{"direction", N_("Direction"), N_("Which way, clockwise from the object’s right. −90 is up."), &rn_type_number,
      RN_UNIT_DEGREES, .minimum = -360, .maximum = 360, .default_number = -90},
     .offset = offsetof(Bouncer, direction)},
    {{0}},
};

const RnDescriptor rn_bouncer_component = {
    .id = "bouncer",
    .label = N_("Bouncer"),
    .help = N_("Sends whatever lands on it flying. Turned sideways it is a bumper, and on a sensor a boost pad."),
    .category = N_("Level"),
    .icon = "go-up-symbolic",
    .fields = fields,
    .events = (const RnEvent[]){[BOUNCED] = {"bounced", N_("Bounced"), N_("It has sent something flying."), "spring",
                                             RN_PARAMETERS({"otherId", N_("Other"), NULL, &rn_type_object})},
                                {0}},
    .gizmos =
        RN_GIZMOS({"strength", NULL, RN_GIZMO_CURVE, RN_SPACE_FACING, .direction = "direction", .curve = &throw_line}),
    .cautions =
        RN_CAUTIONS({N_("It needs a collider or a shape to be landed on."), NULL, RN_CHOICES("collider2d", "shape2d")}),
    .size = sizeof(Bouncer),
    .hooks = &(const RnComponentHooks){.touch = touch, .bumped = bumped},
};
