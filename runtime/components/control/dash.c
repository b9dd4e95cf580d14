#include "runtime/components/control/dash.h"

#include "runtime/components/control/flourishes.h"

static bool is_wanted(RnDasher *self) {
    bool is_asked = self->is_asked;
    self->is_asked = false;
    return is_asked || (self->is_allowed &&
                        rn_edge_is_news(&self->core.base, rn_controller_read(&self->core, self->binding).pressed));
}

bool rn_dash_tick(RnDasher *dasher, RnVec2 direction, bool may_start) {
    RnController *core = &dasher->core;
    if (!dasher->is_allowed && !dasher->is_asked && !dasher->is_dashing)
        return false;
    gint64 now = rn_component_now(&core->base);
    if (dasher->is_dashing && now >= dasher->end) {
        dasher->is_dashing = false;
        core->velocity = rn_vec2_scale(dasher->direction, fmin(core->max_speed, rn_vec2_length(core->velocity)));
    }
    bool starts = is_wanted(dasher) && may_start && now >= dasher->ready;
    if (starts) {
        dasher->is_dashing = true;
        dasher->direction = rn_vec2_direction(direction);
        dasher->end = now + MAX(rn_ticks_from_seconds(dasher->seconds), 1);
        dasher->ready = dasher->end + rn_ticks_from_seconds(dasher->cooldown);
    }
    if (dasher->is_dashing)
        core->velocity = rn_vec2_scale(dasher->direction, dasher->speed);
    if (starts) {
        rn_controller_emit_motion(core, RN_CONTROLLER_DASHED, core->velocity, dasher->speed);
        rn_controller_flourish(dasher, dasher->sound);
    }
    return dasher->is_dashing;
}

void rn_dash_ask(void *dasher, RnCall *call) {
    ((RnDasher *)dasher)->is_asked = ((RnComponent *)dasher)->active;
}

void rn_dash_changed(RnComponent *component) {
    ((RnDasher *)component)->is_dashing &= component->active;
    ((RnDasher *)component)->is_asked &= component->active;
    rn_controller_changed(component);
}

guint64 rn_dash_hash(const RnComponent *component, guint64 hash) {
    const RnDasher *self = (const RnDasher *)component;
    hash = rn_controller_hash(component, hash);
    return self->ready == 0 ? hash : rn_hash_mix(hash, self->ready);
}
