#include "runtime/world/component.h"

typedef struct {
    RnComponent base;
    double duration;
    bool auto_start, is_cooling;
    gint64 used_at, ready_at;
} Cooldown;

enum {
    USED,
    READY
};

static gint64 ticks_left(const Cooldown *self) {
    return self->is_cooling ? MAX(self->ready_at - rn_component_now(&self->base), 0) : 0;
}

static void begin_cooling(Cooldown *self) {
    self->used_at = rn_component_now(&self->base);
    self->ready_at = self->used_at + rn_ticks_from_seconds(self->duration);
    self->is_cooling = true;
}

static void become_ready(void *holder, RnCall *call) {
    Cooldown *self = holder;
    rn_component_emit(&self->base, READY, NULL);
    self->is_cooling = false;
}

static void start(RnComponent *component) {
    Cooldown *self = (Cooldown *)component;
    if (self->auto_start && !self->is_cooling)
        begin_cooling(self);
}

static void tick(RnComponent *component) {
    Cooldown *self = (Cooldown *)component;
    if (self->is_cooling && ticks_left(self) == 0)
        become_ready(self, NULL);
}

static char *explain_silence(const RnComponent *component, unsigned event) {
    const Cooldown *self = (const Cooldown *)component;
    if (ticks_left(self) == 0)
        return g_strdup(_("It is ready, and nothing has used it."));
    return g_strdup_printf(_("It has %.2f s left to cool."), (double)ticks_left(self) / RN_TICKS_PER_SECOND);
}

static void can_use(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(((RnComponent *)self)->active && ticks_left(self) == 0);
}

static void use(void *holder, RnCall *call) {
    Cooldown *self = holder;
    can_use(self, call);
    if (call->results[0].number == 0)
        return;
    /* A graph has its turn before the component in the tick when the time runs out, and must not cost it its Ready. */
    tick(&self->base);
    begin_cooling(self);
    rn_component_emit(&self->base, USED, NULL);
}

static void set_duration(void *self, RnCall *call) {
    ((Cooldown *)self)->duration = call->args[0].number;
}

static void is_cooling_down(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(ticks_left(self) > 0);
}

static RnValue get_remaining(void *self) {
    return RN_NUMBER((double)ticks_left(self) / RN_TICKS_PER_SECOND);
}

static RnValue get_readiness(void *holder) {
    const Cooldown *self = holder;
    return RN_NUMBER(1 - (double)ticks_left(self) / (double)MAX(self->ready_at - self->used_at, 1));
}

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"duration", N_("Duration"), N_("How long it cools after each use."), &rn_type_number, RN_UNIT_SECONDS,
      .maximum = INFINITY, .default_number = 1.5},
     .offset = offsetof(Cooldown, duration)},
    {{"autoStart", N_("Start Cooling"), N_("It starts as though it had just been used."), &rn_type_bool},
     .offset = offsetof(Cooldown, auto_start)},
    {{"remaining", N_("Remaining"), N_("The time that is left."), &rn_type_number, RN_UNIT_SECONDS},
     .output = true,
     .get = get_remaining},
    {{"readiness", N_("Readiness"), N_("How far it has cooled, from 0 to 1."), &rn_type_number},
     .output = true,
     .get = get_readiness},
    {{0}},
};

static const RnMember members[] = {
    {"use", N_("Use Ability"), N_("Begins to cool, unless it is cooling already."), "trigger cast",
     .results = RN_PARAMETERS({"used", N_("Used"), NULL, &rn_type_bool}), .act = use},
    {"forceReady", N_("Force Ready"), N_("Makes it ready at once."), "reset", .act = become_ready},
    {"setDuration", N_("Set Duration"), N_("Changes how long it cools, from its next use."), NULL,
     .parameters = RN_PARAMETERS(
         {"value", N_("Duration"), NULL, &rn_type_number, RN_UNIT_SECONDS, .maximum = INFINITY, .default_number = 1.5}),
     .act = set_duration},
    {"canUse", N_("Can Use"), N_("Whether it is ready."), NULL, RN_MEMBER_CONDITION, .act = can_use},
    {"isCoolingDown", N_("Is Cooling Down"), N_("Whether it has time left."), NULL, RN_MEMBER_CONDITION,
     .act = is_cooling_down},
    {0},
};

const RnDescriptor rn_ability_cooldown_component = {
    .id = "abilityCooldown",
    .label = N_("Ability Cooldown"),
    .help = N_("Lets something be done only once in a while."),
    .category = N_("Combat"),
    .icon = "preferences-system-time-symbolic",
    .several = true,
    .fields = fields,
    .members = members,
    .events = (const RnEvent[]){[USED] = {"used", N_("Ability Used"), N_("It was used, and has begun to cool.")},
                                [READY] = {"ready", N_("Ability Ready"), N_("It can be used again."), "cooled"},
                                {0}},
    .size = sizeof(Cooldown),
    .hooks = &(const RnComponentHooks){.start = start, .tick = tick, .explain_silence = explain_silence},
};
