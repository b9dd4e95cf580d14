#include "runtime/components/combat/health.h"

#include <math.h>

typedef struct {
    RnComponent base;
    double hp, max_hp;
    bool invulnerable, reset_on_play;
    unsigned wounds;
} Health;

enum {
    DAMAGED,
    HEALED,
    DIED,
};

static Health *health_of(const RnObject *object) {
    return (Health *)object->health;
}

/* Refilling here rather than at the start lets a spawner hurt what it has just made. */
static void attach(RnComponent *component) {
    Health *self = (Health *)component;
    component->object->health = component;
    self->hp = self->reset_on_play ? self->max_hp : MIN(self->hp, self->max_hp);
}

static void die(Health *self, RnHandle source) {
    self->hp = 0;
    rn_component_emit(&self->base, DIED, RN_VALUES(RN_NUMBER(0), RN_OBJECT(source)));
}

static void lose(Health *self, double amount, double remaining, RnHandle source) {
    self->hp = MAX(remaining, 0);
    self->wounds++;
    rn_component_emit(&self->base, DAMAGED, RN_VALUES(RN_NUMBER(amount), RN_NUMBER(self->hp), RN_OBJECT(source)));
    if (self->hp == 0)
        die(self, source);
}

static bool take_damage(Health *self, double amount, RnHandle source) {
    if (!self || !self->base.active || self->invulnerable || self->hp <= 0 || amount <= 0)
        return false;
    lose(self, amount, self->hp - amount, source);
    return true;
}

bool rn_health_damage(RnObject *object, double amount, RnHandle source) {
    return take_damage(health_of(object), amount, source);
}

bool rn_object_has_health(const RnObject *object) {
    return health_of(object);
}

bool rn_object_is_dead(const RnObject *object) {
    const Health *self = health_of(object);
    return self && self->hp <= 0;
}

bool rn_object_is_alive(const RnObject *object) {
    const Health *self = health_of(object);
    return self && self->base.active && self->hp > 0 && rn_object_is_searchable(object) && !object->own.done;
}

RnVitals rn_object_vitals(const RnObject *object) {
    const Health *self = health_of(object);
    return self ? (RnVitals){self->hp, self->max_hp, self->wounds} : (RnVitals){0};
}

static void set_hp(void *holder, RnValue value) {
    Health *self = holder;
    double before = self->hp, after = CLAMP(value.number, 0, self->max_hp);
    if (after < before) {
        lose(self, before - after, after, RN_NONE);
    } else if (after > before) {
        self->hp = after;
        rn_component_emit(&self->base, HEALED, RN_VALUES(RN_NUMBER(after - before), RN_NUMBER(after)));
    }
}

static void change_max_hp(Health *self, double max_hp, bool adjust_current) {
    /* One that has yet to start is still being set up, and should start full. */
    if (!self->base.started && self->reset_on_play && self->hp == self->max_hp)
        self->hp = max_hp;
    self->max_hp = max_hp;
    if (adjust_current)
        self->hp = MIN(self->hp, max_hp);
}

static void set_max_hp(void *self, RnValue value) {
    change_max_hp(self, value.number, true);
}

static void damage(void *self, RnCall *call) {
    take_damage(self, call->args[0].number, call->args[1].object);
}

static void heal(void *holder, RnCall *call) {
    Health *self = holder;
    if (self->base.active && self->hp < self->max_hp)
        set_hp(self, RN_NUMBER(self->hp + call->args[0].number));
}

static void act_set_hp(void *self, RnCall *call) {
    set_hp(self, call->args[0]);
}

static void act_set_max_hp(void *self, RnCall *call) {
    change_max_hp(self, call->args[0].number, call->args[1].number != 0);
}

static void refill(void *self, RnCall *call) {
    ((Health *)self)->hp = ((Health *)self)->max_hp;
}

static void kill_now(void *self, RnCall *call) {
    if (((Health *)self)->hp > 0)
        die(self, call->self->object);
}

static void is_dead(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(((Health *)self)->hp <= 0);
}

static void is_alive(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(((Health *)self)->hp > 0);
}

static void is_at_full(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(((Health *)self)->hp >= ((Health *)self)->max_hp);
}

static void hp_at_least(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(((Health *)self)->hp >= call->args[0].number);
}

static void hp_below(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(((Health *)self)->hp < call->args[0].number);
}

#define AMOUNT \
    { "amount", N_("Amount"), NULL, &rn_type_number, .maximum = INFINITY, .default_number = 1 }
#define REMAINING \
    { "remainingHp", N_("Remaining HP"), NULL, &rn_type_number }
#define SOURCE \
    { "source", N_("Source"), N_("Who dealt the damage."), &rn_type_object, .default_text = "self" }

static const RnParameter one_value[] = {{"value", N_("Value"), NULL, &rn_type_number, .default_number = 1}, {0}};

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"hp", N_("HP"), N_("The hit points that it has now."), &rn_type_number, .maximum = INFINITY,
      .default_number = 30},
     .offset = offsetof(Health, hp),
     .set = set_hp},
    {{"maxHp", N_("Max HP"), N_("The most hit points that it can have."), &rn_type_number, .minimum = 1,
      .maximum = INFINITY, .default_number = 30},
     .offset = offsetof(Health, max_hp),
     .set = set_max_hp},
    {{"invulnerable", N_("Invulnerable"), N_("Damage does nothing to it."), &rn_type_bool},
     .offset = offsetof(Health, invulnerable)},
    {{"resetOnPlay", N_("Start Full"), N_("It enters the game with Max HP, whatever HP says."), &rn_type_bool,
      .default_number = true},
     .offset = offsetof(Health, reset_on_play)},
    {{0}},
};

static const RnMember members[] = {
    {"damage", N_("Damage"), N_("Takes hit points away, unless it is dead or invulnerable."), "hurt hit attack",
     .parameters = RN_PARAMETERS(AMOUNT, SOURCE), .act = damage},
    {"heal", N_("Heal"), N_("Gives hit points back, up to Max HP."), "restore cure",
     .parameters = RN_PARAMETERS(AMOUNT), .act = heal},
    {"setHp", N_("Set HP"), N_("Sets the hit points, which counts as damage or healing."), NULL,
     .parameters = one_value, .act = act_set_hp},
    {"setMaxHp", N_("Set Max HP"), N_("Raises or lowers the most hit points that it can have."), NULL,
     .parameters = RN_PARAMETERS(
         {"value", N_("Value"), NULL, &rn_type_number, .minimum = 1, .maximum = INFINITY, .default_number = 30},
         {"adjustCurrent", N_("Adjust Current"), N_("Hit points above the new most are lost."), &rn_type_bool,
          .default_number = true}),
     .act = act_set_max_hp},
    {"refill", N_("Refill"), N_("Sets the hit points to Max HP, raising no event."), "revive reset", .act = refill},
    {"kill", N_("Kill"), N_("Takes all hit points away, even if it is invulnerable."), "die", .act = kill_now},
    {"isDead", N_("Is Dead"), N_("Whether it has no hit points left."), NULL, RN_MEMBER_CONDITION, .act = is_dead},
    {"isAlive", N_("Is Alive"), N_("Whether it has hit points left."), NULL, RN_MEMBER_CONDITION, .act = is_alive},
    {"isAtFull", N_("Is at Full HP"), N_("Whether it has all its hit points."), NULL, RN_MEMBER_CONDITION,
     .act = is_at_full},
    {"hpAtLeast", N_("HP at Least"), N_("Whether it has that many hit points or more."), NULL, RN_MEMBER_CONDITION,
     .parameters = one_value, .act = hp_at_least},
    {"hpBelow", N_("HP Below"), N_("Whether it has fewer hit points than that."), NULL, RN_MEMBER_CONDITION,
     .parameters = one_value, .act = hp_below},
    {0},
};

static const RnEvent events[] = {
    [DAMAGED] = {"damaged", N_("Damaged"), N_("It lost hit points."), "hurt hit",
                 RN_PARAMETERS(AMOUNT, REMAINING, SOURCE)},
    [HEALED] = {"healed", N_("Healed"), N_("It gained hit points."), NULL, RN_PARAMETERS(AMOUNT, REMAINING)},
    [DIED] = {"died", N_("Died"), N_("It lost its last hit point."), "killed death lose",
              RN_PARAMETERS(REMAINING, SOURCE)},
    {0},
};

const RnDescriptor rn_health_component = {
    .id = "health",
    .label = N_("Health"),
    .help = N_("Hit points that damage takes away and healing gives back."),
    .category = N_("Combat"),
    .icon = "emblem-favorite-symbolic",
    .fields = fields,
    .members = members,
    .events = events,
    .size = sizeof(Health),
    .hooks = &(const RnComponentHooks){.attach = attach},
};
