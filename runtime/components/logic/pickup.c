#include "runtime/components/combat/health.h"
#include "runtime/components/combat/team.h"
#include "runtime/components/physics/collisions.h"
#include "runtime/components/rendering/sprite-renderer.h"

typedef struct {
    RnComponent base;
    RnText *collector_group;
    double points;
    bool vanish, collected;
} Pickup;

enum {
    COLLECTED
};

extern const RnDescriptor rn_pickup_component;

/* Without a group anyone may collect it, but not the floor that it lies on or the coin beside it. */
static bool may_collect(const RnObject *other, const void *data) {
    const Pickup *self = data;
    if (rn_length(self->collector_group) > 0)
        return rn_object_belongs_to(other, self->collector_group);
    bool is_scenery = rn_body_is_still(other) && !other->scripts && !rn_object_has_health(other);
    return !is_scenery && !rn_object_get(other, &rn_pickup_component);
}

static void collect(Pickup *self, const RnObject *collector) {
    RnObject *object = self->base.object;
    if (!rn_object_exists(collector) || self->collected || !rn_component_is_running(&self->base))
        return;
    self->collected = true;
    rn_component_emit(&self->base, COLLECTED,
                      RN_VALUES(RN_OBJECT(collector->handle), RN_TEXT(collector->name->text), RN_NUMBER(self->points)));
    if (!self->vanish)
        return;
    rn_object_set_done(object, true);
    if (!rn_sprite_collect(object))
        object->own.visible = false;
}

static void touch(RnComponent *component, const RnTouch *touch) {
    if (touch->started && may_collect(touch->other, component))
        collect((Pickup *)component, touch->other);
}

/* One that already touched it may have come to qualify, or the pickup may have been reset or enabled. */
static void tick(RnComponent *component) {
    Pickup *self = (Pickup *)component;
    if (!self->collected && rn_body_touch_count(component->object) > 0)
        collect(self, rn_body_find_touching(component->object, may_collect, self));
}

static char *explain_silence(const RnComponent *component, unsigned event) {
    return rn_collision_explain_absence(component->object, ((const Pickup *)component)->collector_group);
}

static void reset(void *holder, RnCall *call) {
    Pickup *self = holder;
    self->collected = false;
    self->base.object->own.visible = true;
    rn_object_set_done(self->base.object, false);
    rn_sprite_restore(self->base.object);
}

static void is_collected(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(((Pickup *)self)->collected);
}

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"collectorGroup", N_("Collector Group"),
      N_("Only this group or team can collect it. Empty means anything but scenery and other pickups."), &rn_type_text,
      .hint = RN_HINT_GROUP},
     .offset = offsetof(Pickup, collector_group)},
    {{"points", N_("Points"), N_("What it is worth, for the Collected event."), &rn_type_number, .default_number = 1},
     .offset = offsetof(Pickup, points)},
    {{"vanish", N_("Vanish"), N_("It disappears when it is collected."), &rn_type_bool, .default_number = true},
     .offset = offsetof(Pickup, vanish)},
    {{"collected", N_("Collected"), N_("Whether it has been picked up."), &rn_type_bool},
     .offset = offsetof(Pickup, collected),
     .output = true},
    {{0}},
};

static const RnMember members[] = {
    {"reset", N_("Reset Pickup"), N_("Shows it, ready to be collected again."), "respawn", .act = reset},
    {"isCollected", N_("Is Collected"), N_("Whether it has been picked up."), NULL, RN_MEMBER_CONDITION,
     .act = is_collected},
    {0},
};

static const RnEvent events[] = {
    [COLLECTED] = {"collected", N_("Collected"), N_("Something picked it up."), "coin taken",
                   RN_PARAMETERS({"byId", N_("By"), NULL, &rn_type_object},
                                 {"byName", N_("By Name"), NULL, &rn_type_text},
                                 {"points", N_("Points"), NULL, &rn_type_number})},
    {0},
};

const RnDescriptor rn_pickup_component = {
    .id = "pickup",
    .label = N_("Pickup"),
    .help = N_("Something to collect by touching it, like a coin."),
    .category = N_("Items"),
    .icon = "starred-symbolic",
    .fields = fields,
    .members = members,
    .events = events,
    .requirements = rn_requires_sensor,
    .size = sizeof(Pickup),
    .hooks = &(const RnComponentHooks){.tick = tick, .touch = touch, .explain_silence = explain_silence},
};
