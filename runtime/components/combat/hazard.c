#include "runtime/components/combat/health.h"
#include "runtime/components/combat/team.h"
#include "runtime/components/physics/collisions.h"

#include <math.h>

#define NEVER G_MININT64

/* Something with Health that is touching the hazard. */
typedef struct {
    RnHandle object;
    gint64 hurt_at; /* Or NEVER. */
} Victim;

typedef struct {
    RnComponent base;
    double damage, interval;
    RnText *target_group;
    bool continuous, destroy_self;
    GArray *victims; /* NULL until the first. */
} Hazard;

enum {
    HURT_SOMETHING
};

static void hurt(Hazard *self, RnObject *target, Victim *victim) {
    RnObject *object = self->base.object;
    if (!target || !rn_object_exists(object) || !rn_component_is_running(&self->base) ||
        !rn_object_belongs_to(target, self->target_group) || !rn_health_damage(target, self->damage, object->handle))
        return;
    victim->hurt_at = rn_component_now(&self->base);
    rn_component_emit(&self->base, HURT_SOMETHING,
                      RN_VALUES(RN_OBJECT(target->handle), RN_TEXT(target->name->text), RN_NUMBER(self->damage)));
    if (self->destroy_self)
        rn_object_destroy(object);
}

static void touch(RnComponent *component, const RnTouch *touch) {
    Hazard *self = (Hazard *)component;
    if (touch->started && rn_object_exists(touch->other) && rn_object_has_health(touch->other)) {
        Victim victim = {touch->other->handle, NEVER};
        hurt(self, touch->other, &victim);
        if (!self->victims)
            self->victims = g_array_new(FALSE, FALSE, sizeof(Victim));
        g_array_append_val(self->victims, victim);
    }
    for (unsigned i = 0; !touch->started && self->victims && i < self->victims->len; i++)
        if (g_array_index(self->victims, Victim, i).object.bits == touch->other->handle.bits)
            g_array_remove_index(self->victims, i);
}

static void tick(RnComponent *component) {
    Hazard *self = (Hazard *)component;
    if (!self->continuous || !self->victims)
        return;
    gint64 last_due = rn_component_now(component) - MAX(rn_ticks_from_seconds(self->interval), 1);
    for (unsigned i = 0; i < self->victims->len; i++) {
        Victim *victim = &g_array_index(self->victims, Victim, i);
        if (victim->hurt_at <= last_due)
            hurt(self, rn_world_find_object(component->object->world, victim->object), victim);
    }
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    const GArray *victims = ((const Hazard *)component)->victims;
    for (unsigned i = 0; victims && i < victims->len; i++)
        hash = rn_hash_mix(hash, g_array_index(victims, Victim, i).hurt_at);
    return hash;
}

static char *explain_silence(const RnComponent *component, unsigned event) {
    const Hazard *self = (const Hazard *)component;
    if (rn_body_touch_count(component->object) > 0 && (!self->victims || self->victims->len == 0))
        return g_strdup(_("What it touches has no Health."));
    return rn_collision_explain_absence(component->object, self->target_group);
}

static void free_state(RnComponent *component) {
    g_clear_pointer(&((Hazard *)component)->victims, g_array_unref);
}

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"damage", N_("Damage"), N_("The hit points that each hit takes."), &rn_type_number, .maximum = INFINITY,
      .default_number = 1},
     .offset = offsetof(Hazard, damage)},
    {{"targetGroup", N_("Target Group"), N_("Only this group or team is hurt. Empty means anything with Health."),
      &rn_type_text, .hint = RN_HINT_GROUP},
     .offset = offsetof(Hazard, target_group)},
    {{"continuous", N_("Continuous"), N_("It goes on hurting for as long as they touch."), &rn_type_bool},
     .offset = offsetof(Hazard, continuous)},
    {{"interval", N_("Interval"), N_("The time between hits, when it is continuous."), &rn_type_number, RN_UNIT_SECONDS,
      .maximum = INFINITY, .default_number = 0.5},
     .offset = offsetof(Hazard, interval)},
    {{"destroySelf", N_("Destroy Self"), N_("It is used up by its first hit, like a bullet."), &rn_type_bool},
     .offset = offsetof(Hazard, destroy_self)},
    {{0}},
};

static const RnEvent events[] = {
    [HURT_SOMETHING] = {"hurtSomething", N_("Hurt Something"), N_("It dealt damage."), "hit",
                        RN_PARAMETERS({"targetId", N_("Target"), NULL, &rn_type_object},
                                      {"targetName", N_("Target Name"), NULL, &rn_type_text},
                                      {"amount", N_("Amount"), NULL, &rn_type_number})},
    {0},
};

const RnDescriptor rn_hazard_component = {
    .id = "hazard",
    .label = N_("Hazard"),
    .help = N_("Damages whatever touches it and has Health, like spikes or a bullet."),
    .category = N_("Combat"),
    .icon = "dialog-warning-symbolic",
    .fields = fields,
    .events = events,
    .requirements = rn_requires_sensor,
    .size = sizeof(Hazard),
    .hooks =
        &(const RnComponentHooks){
            .tick = tick, .touch = touch, .hash = hash_state, .explain_silence = explain_silence, .free = free_state},
};
