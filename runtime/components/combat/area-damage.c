#include "runtime/components/combat/area-damage.h"

#include "runtime/components/combat/ballistic.h"
#include "runtime/components/combat/health.h"
#include "runtime/components/combat/spawning.h"
#include "runtime/components/combat/team.h"
#include "runtime/services/combat.h"

typedef struct {
    RnMunition munition;
    double radius, damage, min_damage;
    bool falls_off, detonates_on_start, destroys_self, hurts_friends, is_blocked_by_cover;
    bool has_detonated;
    RnColor flash_color;
    RnText *target_group, *obstacle_group, *effect;
} Blast;

enum {
    DETONATED
};

static bool may_hurt(const RnObject *object, const void *data) {
    const Blast *self = data;
    return object != self->munition.base.object && rn_object_is_alive(object) && !rn_object_is_on_screen(object) &&
           rn_object_belongs_to(object, self->target_group) &&
           (self->hurts_friends || !rn_munition_is_friend(&self->munition, object));
}

static bool hurt(const Blast *self, RnObject *victim, double distance) {
    double share = self->falls_off && distance > 0 ? 1 - distance / self->radius : 1;
    double least = self->falls_off ? MIN(self->min_damage, self->damage) : 0;
    return rn_health_damage(victim, MAX(self->damage * share, least), rn_munition_source(&self->munition));
}

/* Returns how many took damage. */
static unsigned hurt_all(const Blast *self, RnVec2 center, const RnObject *struck) {
    RnObject *object = self->munition.base.object;
    RnSolids *solids = self->is_blocked_by_cover ? rn_shot_solids(object->world) : NULL;
    unsigned count = struck && may_hurt(struck, self) && hurt(self, (RnObject *)struck, 0);
    const GPtrArray *victims = rn_world_find_within(object->world, center, self->radius, may_hurt, self);
    for (unsigned i = 0; i < victims->len; i++) {
        RnObject *victim = victims->pdata[i];
        RnVec2 position = rn_object_world_position(victim);
        RnSolidFilter filter = rn_shot_obstacles(self->obstacle_group, object, victim);
        if (victim != struck && (!solids || rn_solids_is_clear(solids, center, position, 0, &filter)))
            count += hurt(self, victim, rn_vec2_distance(center, position));
    }
    return count;
}

static void detonate(Blast *self, const RnObject *struck) {
    RnComponent *component = &self->munition.base;
    RnObject *object = component->object;
    if (self->has_detonated || !component->active)
        return;
    self->has_detonated = true;
    RnVec2 center = rn_object_world_position(object);
    unsigned count = hurt_all(self, center, struck);
    rn_component_emit(component, DETONATED,
                      RN_VALUES(RN_NUMBER(count), RN_NUMBER(self->radius), RN_NUMBER(center.x), RN_NUMBER(center.y)));
    rn_combat_flash(rn_world_combat(object->world),
                    (RnFlash){RN_FLASH_BLAST, self->flash_color, center, {self->radius}});
    if (self->effect)
        rn_component_spawn(component, self->effect, center, NULL);
    if (self->destroys_self)
        rn_object_destroy(object);
}

void rn_area_damage_detonate(RnObject *object, const RnObject *struck) {
    Blast *self = rn_object_get(object, &rn_area_damage_component);
    if (self)
        detonate(self, struck);
}

/* This waits for a tick, and not for the start, so that every victim has been set up. */
static void tick(RnComponent *component) {
    Blast *self = (Blast *)component;
    if (self->detonates_on_start && !self->has_detonated && !rn_ballistic_is_flying(component->object))
        detonate(self, NULL);
}

static char *explain_silence(const RnComponent *component, unsigned event) {
    const Blast *self = (const Blast *)component;
    if (self->has_detonated)
        return g_strdup(_("It has gone off already, and does so only once."));
    if (rn_ballistic_is_flying(component->object))
        return g_strdup(_("It goes off when its flight ends."));
    return self->detonates_on_start ? NULL : g_strdup(_("Detonate on Start is off, and nothing has used Detonate."));
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    return rn_hash_mix(hash, ((const Blast *)component)->has_detonated);
}

static void act_detonate(void *self, RnCall *call) {
    detonate(self, NULL);
}

static void has_detonated(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(((Blast *)self)->has_detonated);
}

#define AT(member) .offset = offsetof(Blast, member)

static const char victims[] = N_("Victims"), look[] = N_("Look");

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"radius", N_("Radius"), N_("How far it reaches, from centre to centre."), &rn_type_number, RN_UNIT_PIXELS,
      .maximum = 1e6, .default_number = 90},
     AT(radius)},
    {{"damage", N_("Damage"), N_("The hit points that it takes at its centre."), &rn_type_number, .maximum = INFINITY,
      .default_number = 12},
     AT(damage)},
    {{"falloff", N_("Falloff"), N_("The damage fades evenly towards the rim."), &rn_type_bool, .default_number = true},
     AT(falls_off)},
    {{"minDamage", N_("Least Damage"), N_("The damage fades no lower than this."), &rn_type_number, .maximum = INFINITY,
      .default_number = 1},
     AT(min_damage)},
    {{"detonateOnStart", N_("Detonate on Start"),
      N_("It goes off in its first tick. With a Ballistic, it always goes off when the flight ends."), &rn_type_bool,
      .default_number = true},
     AT(detonates_on_start)},
    {{"destroySelf", N_("Destroy Self"), N_("Its object is destroyed when it goes off."), &rn_type_bool,
      .default_number = true},
     AT(destroys_self)},
    {{"targetGroup", N_("Target Group"), N_("Only this group or team is hurt. Empty means anything with Health."),
      &rn_type_text, .hint = RN_HINT_GROUP},
     victims,
     AT(target_group)},
    {{"allowFriendlyFire", N_("Friendly Fire"), N_("It hurts its owner and its owner’s team too."), &rn_type_bool,
      .default_number = true},
     victims,
     AT(hurts_friends)},
    {{"blockedByCover", N_("Blocked by Cover"), N_("Scenery shields those who are behind it."), &rn_type_bool},
     victims,
     AT(is_blocked_by_cover)},
    {{"obstacleGroup", N_("Obstacle Group"), N_("Only this group shields. Empty means all scenery that collides."),
      &rn_type_text, .hint = RN_HINT_GROUP},
     victims,
     AT(obstacle_group)},
    {{"flashColor", N_("Flash Colour"), N_("The colour of its fireball. Make it transparent to have none."),
      &rn_type_color, .default_text = "#ffa348"},
     look,
     AT(flash_color)},
    {{"effectPrefab", N_("Effect"), N_("A prefab to spawn where it goes off, such as smoke or a crater."),
      &rn_type_asset, .hint = RN_HINT_PREFAB},
     look,
     AT(effect)},
    RN_MUNITION_FIELDS,
    {{0}},
};

static const RnMember members[] = {
    {"detonate", N_("Detonate"), N_("Sets it off, unless it has gone off already."), "explode blast bomb",
     .act = act_detonate},
    RN_MEMBER_SET_OWNER,
    {"hasDetonated", N_("Has Detonated"), N_("Whether it has gone off."), "exploded", RN_MEMBER_CONDITION,
     .act = has_detonated},
    {0},
};

static const RnEvent events[] = {
    [DETONATED] = {"detonated", N_("Detonated"), N_("It has gone off."), "exploded",
                   RN_PARAMETERS({"hitCount", N_("Hit Count"), N_("How many took damage."), &rn_type_number},
                                 {"radius", N_("Radius"), NULL, &rn_type_number, RN_UNIT_PIXELS},
                                 RN_PARAMETERS_XY(RN_UNIT_PIXELS))},
    {0},
};

const RnDescriptor rn_area_damage_component = {
    .id = "areaDamage",
    .label = N_("Area Damage"),
    .help = N_("Damages everything nearby, once: the blast of a rocket, grenade, mine or barrel."),
    .category = N_("Combat"),
    .icon = "weather-clear-symbolic",
    .fields = fields,
    .members = members,
    .events = events,
    .gizmos = RN_GIZMOS({"radius", NULL, RN_GIZMO_CIRCLE, RN_SPACE_UPRIGHT}),
    .size = sizeof(Blast),
    .hooks =
        &(const RnComponentHooks){
            .attach = rn_munition_attach, .tick = tick, .hash = hash_state, .explain_silence = explain_silence},
};
