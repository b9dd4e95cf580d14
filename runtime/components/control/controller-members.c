#include "runtime/components/control/controller-members.h"

#include "runtime/world/component-types.h"

static RnVec2 point_of(const RnCall *call) {
    return (RnVec2){call->args[0].number, call->args[1].number};
}

static void set_intent(RnController *self, RnVec2 intent) {
    rn_controller_cancel(&self->base);
    self->intent = intent;
}

void rn_controller_act_set_move_input(void *self, RnCall *call) {
    set_intent(self, rn_vec2_length(point_of(call)) > 1 ? rn_vec2_direction(point_of(call)) : point_of(call));
}

void rn_controller_act_move_direction(void *self, RnCall *call) {
    set_intent(self, rn_vec2_direction(point_of(call)));
}

void rn_controller_act_move_toward(void *holder, RnCall *call) {
    RnController *self = holder;
    set_intent(self, (RnVec2){0});
    self->target = point_of(call);
    self->stop_within = call->args[2].number > 0 ? call->args[2].number : self->arrival_radius;
    if (self->base.active)
        rn_activity_begin(&self->base, &self->trip);
}

void rn_controller_act_clear_target(void *self, RnCall *call) {
    rn_controller_cancel(self);
}

void rn_controller_act_stop(void *holder, RnCall *call) {
    RnController *self = holder;
    set_intent(self, (RnVec2){0});
    if (call->args[0].number != 0)
        self->velocity = (RnVec2){0};
}

void rn_controller_act_set_velocity(void *holder, RnCall *call) {
    RnComponent *component = holder;
    if (!component->active)
        return;
    ((RnController *)holder)->velocity = point_of(call);
    component->type->hooks->launch(component, rn_vec2_direction(point_of(call)), rn_vec2_length(point_of(call)));
}

void rn_controller_act_set_speed(void *self, RnCall *call) {
    ((RnController *)self)->max_speed = call->args[0].number;
}

void rn_controller_act_set_facing(void *self, RnCall *call) {
    rn_controller_face(self, (int)call->args[0].number);
}

void rn_controller_act_face_direction(void *self, RnCall *call) {
    if (!rn_vec2_is_zero(point_of(call)))
        rn_controller_face(self, rn_facing_of(point_of(call)));
}

void rn_controller_act_can_move(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(((RnComponent *)self)->active);
}

void rn_controller_act_is_moving(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(((RnController *)self)->moving);
}

void rn_controller_act_is_idle(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(!((RnController *)self)->moving);
}

void rn_controller_act_has_target(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(((RnController *)self)->trip.running);
}

void rn_controller_act_facing_is(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(((RnController *)self)->facing == (int)call->args[0].number);
}

const RnParameter rn_controller_motion[] = {
    RN_PARAMETERS_MOTION,
    {"speed", N_("Speed"), NULL, &rn_type_number, RN_UNIT_PIXELS_PER_SECOND},
    {0},
};
const RnParameter rn_controller_turn[] = {RN_PARAMETER_FACING, RN_PARAMETERS_XY(RN_UNIT_PIXELS), {0}};
