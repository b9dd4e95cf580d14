/* Resource Meter. A command is carried out in full or refused, and never cut down to fit. */
#include "runtime/world/component.h"

typedef struct {
    RnComponent base;
    RnText *name;
    double min, max, initial, value, rate;
} Meter;

enum {
    CHANGED,
    EMPTY,
    FULL
};

typedef enum {
    ACCEPTED,
    BELOW_MINIMUM,
    ABOVE_MAXIMUM,
    NEGATIVE_COST,
    INVALID_RANGE,
    DISABLED
} Verdict;

static bool is_valid(const Meter *self) {
    return self->min <= self->max;
}

static double fit(const Meter *self, double value) {
    return is_valid(self) ? CLAMP(value, self->min, self->max) : value;
}

static Verdict judge(const Meter *self, double value) {
    return !self->base.active  ? DISABLED
           : !is_valid(self)   ? INVALID_RANGE
           : value < self->min ? BELOW_MINIMUM
           : value > self->max ? ABOVE_MAXIMUM
                               : ACCEPTED;
}

static Verdict judge_cost(const Meter *self, double cost) {
    return cost < 0 ? NEGATIVE_COST : judge(self, self->value - cost);
}

static void commit(Meter *self, double value) {
    double before = self->value;
    const RnValue payload[] = {RN_NUMBER(value), RN_NUMBER(value - before), RN_NUMBER(before), RN_TEXT(self->name)};
    self->value = value;
    if (value != before)
        rn_component_emit(&self->base, CHANGED, payload);
    if (value < before && value == self->min)
        rn_component_emit(&self->base, EMPTY, payload);
    if (value > before && value == self->max)
        rn_component_emit(&self->base, FULL, payload);
}

static void command(Meter *self, RnCall *call, Verdict verdict, double value) {
    double before = self->value;
    if (verdict == ACCEPTED)
        commit(self, value);
    call->results[0] = RN_BOOL(verdict == ACCEPTED);
    call->results[1] = RN_NUMBER(self->value - before);
    call->results[2] = RN_NUMBER(verdict);
}

static void attach(RnComponent *component) {
    Meter *self = (Meter *)component;
    self->value = fit(self, self->initial);
}

static void start(RnComponent *component) {
    if (!is_valid((Meter *)component))
        rn_component_warn(component, _("Its Minimum is above its Maximum, so it refuses every change."));
}

static void tick(RnComponent *component) {
    Meter *self = (Meter *)component;
    if (self->rate != 0 && is_valid(self))
        commit(self, fit(self, self->value + self->rate / RN_TICKS_PER_SECOND));
}

static char *explain_silence(const RnComponent *component, unsigned event) {
    const Meter *self = (const Meter *)component;
    if (!is_valid(self))
        return g_strdup(_("Its Minimum is above its Maximum, so it refuses every change."));
    return g_strdup_printf(_("It stands at %g, and refuses whatever would take it below %g or above %g."), self->value,
                           self->min, self->max);
}

/* One that has yet to start is still being set up. Later, its value follows a bound that passes it. */
static void set_setting(Meter *self, double *setting, RnValue value) {
    bool is_untouched = !self->base.started && self->value == fit(self, self->initial);
    *setting = value.number;
    if (is_untouched)
        attach(&self->base);
    else
        commit(self, fit(self, self->value));
}

static void set_min(void *self, RnValue value) {
    set_setting(self, &((Meter *)self)->min, value);
}

static void set_max(void *self, RnValue value) {
    set_setting(self, &((Meter *)self)->max, value);
}

static void set_initial(void *self, RnValue value) {
    set_setting(self, &((Meter *)self)->initial, value);
}

static RnValue get_fraction(void *holder) {
    const Meter *self = holder;
    return RN_NUMBER(self->max > self->min ? (self->value - self->min) / (self->max - self->min) : 0);
}

static void set(void *self, RnCall *call) {
    command(self, call, judge(self, call->args[0].number), call->args[0].number);
}

static void add(void *self, RnCall *call) {
    double value = ((Meter *)self)->value + call->args[0].number;
    command(self, call, judge(self, value), value);
}

static void spend(void *self, RnCall *call) {
    command(self, call, judge_cost(self, call->args[0].number), ((Meter *)self)->value - call->args[0].number);
}

static void top_up(void *self, RnCall *call) {
    double value = fit(self, ((Meter *)self)->value + call->args[0].number);
    command(self, call, judge(self, value), value);
}

static void refill(void *self, RnCall *call) {
    command(self, call, judge(self, ((Meter *)self)->max), ((Meter *)self)->max);
}

static void is_empty(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(is_valid(self) && ((Meter *)self)->value == ((Meter *)self)->min);
}

static void is_full(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(is_valid(self) && ((Meter *)self)->value == ((Meter *)self)->max);
}

static void can_spend(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(judge_cost(self, call->args[0].number) == ACCEPTED);
}

#define AT(member) .offset = offsetof(Meter, member)
/* Whole numbers are exact within these. */
#define NUMBER(value) &rn_type_number, .minimum = -1e15, .maximum = 1e15, .default_number = (value)

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"name", N_("Name"), N_("What it holds, such as mana or fuel. Its events carry this."), &rn_type_text,
      .default_text = "resource"},
     AT(name)},
    {{"min", N_("Minimum"), N_("The least that it can hold."), NUMBER(0)}, AT(min), .set = set_min},
    {{"max", N_("Maximum"), N_("The most that it can hold."), NUMBER(100)}, AT(max), .set = set_max},
    {{"initialValue", N_("Initial Value"), N_("What it starts with, brought within its bounds."), NUMBER(100)},
     AT(initial),
     .set = set_initial},
    {{"rate", N_("Rate"), N_("What it gains each second by itself. Below 0, it drains."), NUMBER(0)}, AT(rate)},
    {{"value", N_("Value"), N_("What it holds now."), &rn_type_number, .default_number = 100},
     AT(value),
     .output = true},
    {{"fraction", N_("Fraction"), N_("How full it is, from 0 to 1."), &rn_type_number, .default_number = 1},
     .output = true,
     .get = get_fraction},
    {{0}},
};

#define DELTA \
    { "delta", N_("Change"), N_("It is below 0 for a loss."), &rn_type_number }

static const RnParameter amount[] = {{"amount", N_("Amount"), NULL, &rn_type_number, .default_number = 1}, {0}};
static const RnParameter cost[] = {{"cost", N_("Cost"), NULL, &rn_type_number, .default_number = 1}, {0}};
static const RnParameter outcome[] = {
    {"accepted", N_("Accepted"), NULL, &rn_type_bool},
    DELTA,
    {"reason", N_("Reason"), NULL, &rn_type_text,
     .choices = RN_CHOICES("accepted", "belowMinimum", "aboveMaximum", "negativeCost", "invalidRange", "disabled")},
    {0},
};
static const RnParameter change[] = {
    {"value", N_("Value"), NULL, &rn_type_number}, DELTA, {"previous", N_("Previous"), NULL, &rn_type_number},
    {"name", N_("Name"), NULL, &rn_type_text},     {0},
};

static const RnMember members[] = {
    {"set", N_("Set Meter"), N_("Sets its value, unless that is out of bounds."), NULL,
     .parameters = RN_PARAMETERS({"value", N_("Value"), NULL, &rn_type_number}), outcome, set},
    {"add", N_("Add to Meter"), N_("Adds exactly that much, or nothing if it does not fit."), "gain",
     .parameters = amount, outcome, add},
    {"spend", N_("Spend"), N_("Takes the whole cost, or nothing if it has too little."), "pay use mana ammo",
     .parameters = cost, outcome, spend},
    {"topUp", N_("Top Up"), N_("Adds as much of an amount as fits. Below 0, it takes as much as there is."),
     "restore drain", .parameters = amount, outcome, top_up},
    {"refill", N_("Refill Meter"), N_("Sets it to its maximum."), "reload", .results = outcome, refill},
    {"isEmpty", N_("Meter Is Empty"), N_("Whether it is at its minimum."), NULL, RN_MEMBER_CONDITION, .act = is_empty},
    {"isFull", N_("Meter Is Full"), N_("Whether it is at its maximum."), NULL, RN_MEMBER_CONDITION, .act = is_full},
    {"canSpend", N_("Can Spend"), N_("Whether it has enough for a cost."), "afford", RN_MEMBER_CONDITION,
     .parameters = cost, .act = can_spend},
    {0},
};

static const RnEvent events[] = {
    [CHANGED] = {"changed", N_("Meter Changed"), N_("It has a new value."), NULL, change},
    [EMPTY] = {"empty", N_("Meter Empty"), N_("It has come down to its minimum."), "depleted", change},
    [FULL] = {"full", N_("Meter Full"), N_("It has come up to its maximum."), "charged", change},
    {0},
};

const RnDescriptor rn_resource_meter_component = {
    .id = "resourceMeter",
    .label = N_("Resource Meter"),
    .help = N_("An amount with bounds, such as mana, fuel or ammunition, that is spent exactly or not at all."),
    .category = N_("Logic"),
    .icon = "battery-good-symbolic",
    .several = true,
    .fields = fields,
    .members = members,
    .events = events,
    .size = sizeof(Meter),
    .hooks =
        &(const RnComponentHooks){.attach = attach, .start = start, .tick = tick, .explain_silence = explain_silence},
};
