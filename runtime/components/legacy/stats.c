#include "runtime/components/legacy/stats.h"

/* Sums of stats stay finite within this. */
#define LARGEST 1e15

typedef struct {
    RnComponent base;
    double bases[RN_STAT_COUNT], bonuses[RN_STAT_COUNT];
} Stats;

enum {
    STAT_CHANGED
};

extern const RnDescriptor rn_stats_component;

static double value_of(const Stats *self, RnStat stat) {
    return self->bases[stat] + self->bonuses[stat];
}

double rn_object_stat(const RnObject *object, RnStat stat) {
    const Stats *self = rn_object_get_active(object, &rn_stats_component);
    return self ? value_of(self, stat) : 0;
}

static void change(Stats *self, RnStat stat, double *part, double value) {
    double before = value_of(self, stat);
    *part = CLAMP(value, -LARGEST, LARGEST);
    if (value_of(self, stat) != before)
        rn_component_emit(&self->base, STAT_CHANGED,
                          RN_VALUES(RN_NUMBER(stat), RN_NUMBER(before), RN_NUMBER(value_of(self, stat))));
}

static void add_modifier(void *holder, RnCall *call) {
    Stats *self = holder;
    RnStat stat = (RnStat)call->args[0].number;
    change(self, stat, &self->bonuses[stat], self->bonuses[stat] + call->args[1].number);
}

static void set_base(void *holder, RnCall *call) {
    Stats *self = holder;
    RnStat stat = (RnStat)call->args[0].number;
    change(self, stat, &self->bases[stat], call->args[1].number);
}

static void clear_modifiers(void *holder, RnCall *call) {
    Stats *self = holder;
    for (RnStat stat = 0; stat < RN_STAT_COUNT; stat++)
        change(self, stat, &self->bonuses[stat], 0);
}

static void faster_than(void *holder, RnCall *call) {
    const Stats *self = holder;
    const RnObject *other = rn_world_find_object(self->base.object->world, call->args[0].object);
    const Stats *rival = other ? rn_object_get_active(other, &rn_stats_component) : NULL;
    call->results[0] =
        RN_BOOL(value_of(self, RN_STAT_SPEED) > (rival ? value_of(rival, RN_STAT_SPEED) : call->args[1].number));
}

#define NUMBER &rn_type_number, .minimum = -LARGEST, .maximum = LARGEST
#define BASE(id, label, help, stat, value) \
    { {id, label, help, NUMBER, .default_number = (value)}, .offset = offsetof(Stats, bases[stat]) }
#define BONUS(id, label, stat) \
    { {id, label, N_("The sum of its modifiers."), NUMBER}, .offset = offsetof(Stats, bonuses[stat]), .hidden = true }

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    BASE("atk", N_("Attack"), N_("What its attacks take."), RN_STAT_ATTACK, 5),
    BASE("def", N_("Defence"), N_("What it stops of each attack."), RN_STAT_DEFENSE, 1),
    BASE("spd", N_("Speed"), N_("A Turn Queue can put the fastest first."), RN_STAT_SPEED, 5),
    BONUS("atkBonus", N_("Attack Bonus"), RN_STAT_ATTACK),
    BONUS("defBonus", N_("Defence Bonus"), RN_STAT_DEFENSE),
    BONUS("spdBonus", N_("Speed Bonus"), RN_STAT_SPEED),
    {{0}},
};

#define STAT \
    { "stat", N_("Stat"), NULL, &rn_type_text, .choices = RN_CHOICES("atk", "def", "spd") }

static const RnMember members[] = {
    {"addModifier", N_("Add Modifier"), N_("Raises or lowers a stat until the modifiers are cleared."), "buff",
     .parameters = RN_PARAMETERS(STAT, {"amount", N_("Amount"), NULL, &rn_type_number, .default_number = 1}),
     .act = add_modifier},
    {"setBase", N_("Set Base"), N_("Sets a stat, and keeps its modifiers."), NULL,
     .parameters = RN_PARAMETERS(STAT, {"value", N_("Value"), NULL, &rn_type_number}), .act = set_base},
    {"clearModifiers", N_("Clear Modifiers"), N_("Takes every modifier away."), NULL, .act = clear_modifiers},
    {"fasterThan", N_("Faster Than"), N_("Whether its speed is above another object’s."), NULL, RN_MEMBER_CONDITION,
     .parameters =
         RN_PARAMETERS({"other", N_("Other"), NULL, &rn_type_object},
                       {"otherSpd", N_("Other Speed"), N_("It stands in if the other has no Stats."), &rn_type_number}),
     .act = faster_than},
    {0},
};

const RnDescriptor rn_stats_component = {
    .id = "stats",
    .label = N_("Stats"),
    .help = N_("Attack, defence and speed, with modifiers."),
    .category = N_("Combat"),
    .icon = "view-list-symbolic",
    .fields = fields,
    .members = members,
    .events =
        (const RnEvent[]){[STAT_CHANGED] = {"statChanged", N_("Stat Changed"),
                                            N_("An action has changed a stat, counting its modifiers."), NULL,
                                            RN_PARAMETERS(STAT, {"oldValue", N_("Old Value"), NULL, &rn_type_number},
                                                          {"newValue", N_("New Value"), NULL, &rn_type_number})},
                          {0}},
    .legacy = N_("Give a graph of your own the stats that your game needs, as properties."),
    .size = sizeof(Stats),
};
