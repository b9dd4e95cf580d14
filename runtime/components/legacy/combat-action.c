#include "runtime/components/combat/health.h"
#include "runtime/components/combat/team.h"
#include "runtime/components/legacy/stats.h"
#include "runtime/components/legacy/turn-queue.h"
#include "runtime/world/state.h"

typedef struct {
    RnComponent base;
    double power, min_damage, variance;
    bool uses_defense, hurts_friends;
} Attack;

enum {
    ATTACKED,
    BLOCKED
};

typedef enum {
    DISABLED,
    NO_TARGET,
    NO_HEALTH,
    DEFEATED,
    ALLY,
    REFUSED,
    ALLOWED
} Verdict;

static Verdict judge(const Attack *self, const RnObject *target) {
    if (!self->base.active)
        return DISABLED;
    if (!target)
        return NO_TARGET;
    if (!rn_object_has_health(target))
        return NO_HEALTH;
    if (rn_object_is_dead(target))
        return DEFEATED;
    return !self->hurts_friends && rn_objects_are_sided(self->base.object, target, true) ? ALLY : ALLOWED;
}

static double roll_damage(const Attack *self, const RnObject *target, double power, double least) {
    const RnObject *object = self->base.object;
    double amount = rn_object_stat(object, RN_STAT_ATTACK) + self->power + power;
    amount -= self->uses_defense ? rn_object_stat(target, RN_STAT_DEFENSE) : 0;
    amount += self->variance > 0 ? round(self->variance * (2 * rn_world_roll(object->world) - 1)) : 0;
    return MAX(amount, least < 0 ? self->min_damage : least);
}

static void attack(void *holder, RnCall *call) {
    const Attack *self = holder;
    RnObject *object = self->base.object, *target = rn_world_find_object(object->world, call->args[0].object);
    Verdict verdict = judge(self, target);
    double amount = verdict == ALLOWED ? roll_damage(self, target, call->args[1].number, call->args[2].number) : 0;
    if (amount > 0 && !rn_health_damage(target, amount, object->handle))
        verdict = REFUSED;
    rn_component_emit(
        &self->base, verdict == ALLOWED ? ATTACKED : BLOCKED,
        RN_VALUES(RN_OBJECT(object->handle), call->args[0], RN_NUMBER(verdict == ALLOWED ? amount : verdict)));
    /* A blow that an invulnerable target shrugs off has still been struck. */
    if (call->args[3].number != 0 && verdict >= REFUSED)
        rn_turn_queue_end_turn(rn_world_find_object(object->world, call->args[4].object), object);
}

static void can_attack(void *self, RnCall *call) {
    const RnWorld *world = ((RnComponent *)self)->object->world;
    call->results[0] = RN_BOOL(judge(self, rn_world_find_object(world, call->args[0].object)) == ALLOWED);
}

#define AT(member) .offset = offsetof(Attack, member)
#define NUMBER &rn_type_number, .maximum = 1e15

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"power", N_("Attack Bonus"), N_("It is added to its Attack."), NUMBER, .minimum = -1e15}, AT(power)},
    {{"minDamage", N_("Least Damage"), N_("No attack takes less than this."), NUMBER, .default_number = 1},
     AT(min_damage)},
    {{"variance", N_("Variance"), N_("Each attack is a whole number up to this much more or less."), NUMBER},
     AT(variance)},
    {{"useDefense", N_("Use Defence"), N_("The target’s Defence is taken off."), &rn_type_bool, .default_number = true},
     AT(uses_defense)},
    {{"allowFriendlyFire", N_("Friendly Fire"), N_("It may attack its own team."), &rn_type_bool}, AT(hurts_friends)},
    {{0}},
};

#define ATTACKER \
    { "attackerId", N_("Attacker"), NULL, &rn_type_object }
#define TARGET \
    { "targetId", N_("Target"), NULL, &rn_type_object }

static const RnMember members[] = {
    {"attack", N_("Attack"), N_("Damages a target by its Attack and Attack Bonus, less the target’s Defence."), NULL,
     .parameters = RN_PARAMETERS(TARGET, {"power", N_("Bonus Power"), NULL, NUMBER, .minimum = -1e15},
                                 {"minDamage", N_("Least Damage"), N_("Leave it at -1 to use the component’s."), NUMBER,
                                  .minimum = -1, .default_number = -1},
                                 {"endTurn", N_("End Turn"), NULL, &rn_type_bool},
                                 {"turnQueueId", N_("Turn Queue"),
                                  N_("None means the one in which it is this object’s turn."), &rn_type_object}),
     .act = attack},
    {"canAttack", N_("Can Attack"), N_("Whether a target has hit points, and is not an ally that it must spare."), NULL,
     RN_MEMBER_CONDITION, .parameters = RN_PARAMETERS(TARGET), .act = can_attack},
    {0},
};

static const RnEvent events[] = {
    [ATTACKED] = {"attacked", N_("Attacked"), N_("Its attack has landed."), NULL,
                  RN_PARAMETERS(ATTACKER, TARGET, {"amount", N_("Amount"), NULL, &rn_type_number})},
    [BLOCKED] = {"blocked", N_("Attack Blocked"), N_("Its attack was not allowed, or did nothing."), NULL,
                 RN_PARAMETERS(
                     ATTACKER, TARGET,
                     {"reason", N_("Reason"), NULL, &rn_type_text,
                      .choices = RN_CHOICES("disabled", "noTarget", "noHealth", "defeated", "ally", "refused")})},
    {0},
};

const RnDescriptor rn_combat_action_component = {
    .id = "combatAction",
    .label = N_("Combat Action"),
    .help = N_("Attacks another object’s Health, going by the Stats of both."),
    .category = N_("Combat"),
    .icon = "applications-games-symbolic",
    .fields = fields,
    .members = members,
    .events = events,
    .requirements = (const RnRequirement[]){{"stats"}, {0}},
    .legacy = N_("Work the damage out in a graph of your own, and use Health’s Damage."),
    .size = sizeof(Attack),
};
