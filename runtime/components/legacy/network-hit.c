#include "runtime/components/legacy/network-hit.h"

#include "runtime/components/combat/health.h"
#include "runtime/components/network/triggers.h"
#include "runtime/components/pointer/aim.h"

typedef struct {
    RnTrigger trigger;
    double amount, cooldown_ms;
    gint64 ready[RN_MAX_MEMBERS + 1]; /* By player. */
} Hit;

RnRefusal rn_network_hit_answer(RnObject *object, unsigned player, double amount) {
    Hit *self = rn_object_get_active(object, &rn_network_hit_component);
    if (!self || !rn_component_is_running(&self->trigger.base) || !rn_object_is_shown(object) ||
        !rn_object_is_alive(object))
        return RN_REFUSAL_TARGET;
    if (amount != self->amount)
        return RN_REFUSAL_VALUES;
    gint64 now = rn_component_now(&self->trigger.base);
    if (now < self->ready[player])
        return RN_REFUSAL_COOLDOWN;
    self->ready[player] = now + rn_ticks_from_seconds(self->cooldown_ms / 1000);
    rn_health_damage(object, amount, RN_NONE);
    return RN_REFUSAL_NONE;
}

static void fire(RnTrigger *trigger) {
    rn_request_hit(trigger->base.object, ((Hit *)trigger)->amount);
}

static void attach(RnComponent *component) {
    ((RnTrigger *)component)->fire = fire;
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    for (unsigned player = 1; player <= RN_MAX_MEMBERS; player++)
        hash = rn_hash_mix(hash, ((const Hit *)component)->ready[player]);
    return hash;
}

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"amount", N_("Damage"), N_("What each hit takes from its Health."), &rn_type_number, .minimum = 0.001,
      .maximum = 1e6, .default_number = 1},
     .offset = offsetof(Hit, amount),
     .sealed = true},
    {{"cooldownMs", N_("Cooldown"), N_("How long each player has to wait between hits."), &rn_type_number,
      RN_UNIT_MILLISECONDS, .minimum = 100, .maximum = 60000, .default_number = 150},
     .offset = offsetof(Hit, cooldown_ms),
     .sealed = true},
    RN_TRIGGER_FIELDS,
    {{0}},
};

const RnDescriptor rn_network_hit_component = {
    .id = "networkHit",
    .label = N_("Network Hit"),
    .help = N_("Lets any player damage its Health by a fixed amount, with a tap or a key."),
    .category = N_("Combat"),
    .icon = "network-transmit-symbolic",
    .fields = fields,
    .cautions =
        RN_CAUTIONS({N_("It has no Health, so there is nothing to hit. Add Health."), .without = RN_CHOICES("health")}),
    .legacy = N_("Use Network Input, with a network action that does the damage."),
    .size = sizeof(Hit),
    .hooks = &(const RnComponentHooks){.attach = attach, .hash = hash_state},
};
