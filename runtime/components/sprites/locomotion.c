/* Which state of a Sprite Animator suits the way that its object is moving. */
#include "runtime/components/sprites/animator.h"

#include "runtime/components/control/platformer.h"
#include "runtime/components/tiles/grid-controller.h"

#define LEAST_SPEED 1.0

extern const RnDescriptor rn_platformer_controller_component, rn_top_down_controller_component;

/* Reading */

static RnRole role_on_foot(const RnAnimator *animator, const RnController *controller, double speed) {
    return speed < LEAST_SPEED                                   ? RN_ROLE_IDLE
           : speed < controller->max_speed * animator->run_share ? RN_ROLE_WALK
                                                                 : RN_ROLE_RUN;
}

static RnRole role_of_platformer(RnAnimator *animator, const RnPlatformer *platformer) {
    RnLocomotion *self = &animator->locomotion;
    const bool is_holding_on = platformer->is_climbing || platformer->is_on_rope;
    const gint64 now = rn_component_now(&animator->base);
    if (self->is_in_air && platformer->footing.grounded &&
        rn_reel_find(animator, rn_text_string(animator->role_states[RN_ROLE_LANDING])).count > 0)
        self->landing_end = now + rn_ticks_from_seconds(animator->landing_ms / 1000);
    self->is_in_air = !platformer->footing.grounded && !is_holding_on && !rn_vec2_is_zero(platformer->core.velocity);
    self->is_still = is_holding_on && fabs(platformer->core.velocity.y) < LEAST_SPEED;
    if (platformer->dasher.is_dashing)
        return RN_ROLE_DASH;
    if (is_holding_on)
        return RN_ROLE_CLIMB;
    if (!platformer->footing.grounded)
        return platformer->is_wall_sliding       ? RN_ROLE_WALL_SLIDE
               : platformer->core.velocity.y < 0 ? RN_ROLE_JUMP
                                                 : RN_ROLE_FALL;
    return now < self->landing_end ? RN_ROLE_LANDING
                                   : role_on_foot(animator, &platformer->core, fabs(platformer->core.velocity.x));
}

void rn_locomotion_read(RnAnimator *animator) {
    RnLocomotion *self = &animator->locomotion;
    const RnObject *object = animator->base.object;
    const RnController *controller = rn_object_controller(object);
    const RnPlatformer *platformer = rn_object_get_active(object, &rn_platformer_controller_component);
    const RnDasher *dasher = rn_object_get_active(object, &rn_top_down_controller_component);
    const RnGridController *stepper = rn_grid_mover_of(object);
    const RnVec2 position = {object->own.pose.x, object->own.pose.y},
                 moved = rn_vec2_subtract(position, self->position);
    const bool has_moved = rn_vec2_length(moved) * RN_TICKS_PER_SECOND >= LEAST_SPEED;
    self->position = position;
    self->is_still = false;
    if (stepper) {
        self->role = stepper->step.ticks > 0 || has_moved ? RN_ROLE_WALK : RN_ROLE_IDLE;
        self->facing = stepper->facing;
    } else if (controller && controller->base.active) {
        self->role = platformer ? role_of_platformer(animator, platformer)
                     : dasher && dasher->is_dashing
                         ? RN_ROLE_DASH
                         : role_on_foot(animator, controller, rn_vec2_length(controller->velocity));
        self->facing = controller->facing;
    } else {
        self->role = has_moved ? RN_ROLE_WALK : RN_ROLE_IDLE;
        self->facing = has_moved ? rn_facing_of(moved) : self->facing;
    }
}

/* Choosing */

/* For each of rn_facings, the endings that a state's name is tried with. A sprite that has only a right side is taken
 * to be flipped. */
static const char *const endings[][6] = {
    {"Right", ""},
    {"DownRight", "Right", "", "Down"},
    {"Down", ""},
    {"DownLeft", "Left", "", "Down", "Right"},
    {"Left", "", "Right"},
    {"UpLeft", "Left", "", "Up", "Right"},
    {"Up", ""},
    {"UpRight", "Right", "", "Up"},
};

static RnText *find_facing(RnAnimator *animator, RnRole role) {
    const char *state = rn_text_string(animator->role_states[role]);
    for (const char *const *ending = endings[animator->locomotion.facing]; *state && *ending; ending++) {
        char name[256];
        if ((size_t)g_snprintf(name, sizeof name, "%s%s", state, *ending) < sizeof name &&
            rn_reel_find(animator, name).count > 0)
            return rn_text_from_string(rn_component_heap(&animator->base), name);
    }
    return NULL;
}

RnText *rn_locomotion_choose(RnAnimator *animator, RnRole role) {
    static const RnRole stand_ins[] = {
#define X(name, id, stand_in) RN_ROLE_##stand_in,
        RN_ROLES(X)
#undef X
    };
    const RnRole tried[] = {role, stand_ins[role], stand_ins[stand_ins[role]], RN_ROLE_IDLE};
    for (size_t i = 0; i < G_N_ELEMENTS(tried); i++) {
        RnText *state = find_facing(animator, tried[i]);
        if (state)
            return state;
    }
    return rn_retain(animator->role_states[role]);
}
