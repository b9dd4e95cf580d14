/* Ranged Weapon: decides when to shoot. */
#include "runtime/components/combat/health.h"
#include "runtime/components/combat/provenance.h"
#include "runtime/components/combat/spawning.h"
#include "runtime/components/combat/team.h"
#include "runtime/components/combat/weapon.h"
#include "runtime/world/state.h"

/* What keeps it from firing, with the most lasting first. */
typedef enum {
    NOTHING,
    DISABLED,
    NO_TEAM,
    DEAD,
    NO_TARGET,
    OUT_OF_RANGE,
    COOLING,
    BLOCKED
} Hindrance;

static bool is_cool(const RnWeapon *self) {
    return rn_component_now(&self->base) >= self->ready_at;
}

static Hindrance find_hindrance(const RnWeapon *self, RnWeaponAim aim) {
    const RnObject *wielder = rn_object_wielder(self->base.object);
    if (!self->base.active)
        return DISABLED;
    if (!rn_object_team(wielder))
        return NO_TEAM;
    if (rn_object_is_dead(wielder) || rn_object_is_dead(self->base.object))
        return DEAD;
    if (!aim.is_taken)
        return NO_TARGET;
    if (aim.target && !rn_weapon_reaches(self, aim.target))
        return OUT_OF_RANGE;
    if (!is_cool(self))
        return COOLING;
    return aim.target && !rn_weapon_sees(self, aim.target) ? BLOCKED : NOTHING;
}

/* Returns whether a shot left. */
static bool shoot(RnWeapon *self, RnWeaponAim aim) {
    if (!rn_weapon_shoot(self, aim))
        return false;
    self->ready_at = rn_component_now(&self->base) + rn_ticks_from_seconds(self->cooldown);
    self->could_fire = false;
    return true;
}

static void track(RnWeapon *self, RnWeaponAim aim) {
    self->current = rn_object_handle(aim.target);
    if (self->facing != RN_FACING_STAYS && aim.is_taken && !aim.is_ahead && self->base.active &&
        !rn_object_is_dead(rn_object_wielder(self->base.object)))
        rn_weapon_face(self, aim.point);
}

static bool is_triggered(const RnWeapon *self) {
    if (rn_length(self->binding) == 0)
        return self->fires_itself;
    RnButton button = rn_seat_read(&self->base, &self->seat, self->binding, RN_KEY_NONE);
    return rn_edge_is_news(&self->base, button.pressed) || (button.down && self->fires_itself);
}

/* While it cools it keeps its target, and it looks afresh for each shot. One that is ready and has nothing to shoot at
 * looks now and then, on a tick of its own so that a crowd does not search together. */
static bool is_time_to_search(RnWeapon *self) {
    const RnObject *object = self->base.object;
    gint64 now = rn_component_now(&self->base), ticks = MAX(rn_ticks_from_seconds(self->retarget_interval), 1);
    if (now < self->ready_at || (now > self->ready_at && now < self->retarget_at))
        return false;
    /* Globals are not counted, since a playtest is one more of them. */
    self->retarget_at = now + ticks - (now + (gint64)(object->serial - object->world->objects.global_count)) % ticks;
    return true;
}

static void tick(RnComponent *component) {
    RnWeapon *self = (RnWeapon *)component;
    RnWeaponAim aim =
        rn_weapon_take_aim(self, is_time_to_search(self) ? RN_LOOK_IN_TURN | RN_LOOK_SEARCH : RN_LOOK_IN_TURN);
    track(self, aim);
    self->could_fire = find_hindrance(self, aim) == NOTHING;
    if (is_triggered(self) && self->could_fire)
        shoot(self, aim);
}

static void attach(RnComponent *component) {
    rn_seat_take(component, &((RnWeapon *)component)->seat);
}

static void changed(RnComponent *component) {
    RnWeapon *self = (RnWeapon *)component;
    if (component->active)
        return;
    self->current = RN_NONE;
    self->could_fire = false;
}

static char *explain_silence(const RnComponent *component, unsigned event) {
    static const char *const explanations[] = {
        [DISABLED] = N_("The weapon is switched off."),
        [NO_TEAM] = N_("It is on no team, so it has no enemies and never shoots. Add Team."),
        [DEAD] = N_("It is dead, and does not shoot."),
        [NO_TARGET] = N_("It has no target. That must be within its range, be on another team, and have hit points."),
        [OUT_OF_RANGE] = N_("Its target is out of range."),
        [COOLING] = N_("It is cooling down."),
        [BLOCKED] = N_("Scenery is between it and its target."),
    };
    const RnWeapon *self = (const RnWeapon *)component;
    if (event == RN_WEAPON_REFUSED)
        return g_strdup(_("This comes only when a projectile cannot be spawned."));
    if (event == RN_WEAPON_HIT && self->fire_mode == RN_FIRE_PROJECTILE)
        return g_strdup(_("Only hitscan shots raise this. Use the projectile’s own Impact."));
    Hindrance hindrance = find_hindrance(self, rn_weapon_take_aim(self, RN_LOOK_SEARCH));
    if (hindrance != NOTHING)
        return g_strdup(rn_translate(explanations[hindrance]));
    if (rn_length(self->binding) > 0)
        return g_strdup_printf(_("It waits for “%s” to be pressed."), rn_text_string(self->binding));
    return self->fires_itself ? NULL : g_strdup(_("Auto Fire is off, and nothing has used Fire."));
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    const RnWeapon *self = (const RnWeapon *)component;
    return rn_hash_mix(rn_hash_mix(hash, (guint64)self->ready_at), (guint64)self->retarget_at);
}

/* Members */

static void act_fire(void *holder, RnCall *call) {
    RnWeapon *self = holder;
    RnWeaponAim aim =
        self->base.active ? rn_weapon_take_aim(self, is_cool(self) ? RN_LOOK_SEARCH : RN_LOOK_KEEP) : (RnWeaponAim){0};
    track(self, aim);
    call->results[0] = RN_BOOL(find_hindrance(self, aim) == NOTHING && shoot(self, aim));
}

static void fire_at(void *holder, RnCall *call) {
    RnWeapon *self = holder;
    RnWeaponAim aim = rn_weapon_aim_at(self, (RnVec2){call->args[0].number, call->args[1].number});
    if (find_hindrance(self, aim) != NOTHING)
        return;
    track(self, aim);
    call->results[0] = RN_BOOL(shoot(self, aim));
}

static void aim_at(void *holder, RnCall *call) {
    RnWeapon *self = holder;
    self->target_mode = RN_AIM_POINT;
    self->point = (RnVec2){call->args[0].number, call->args[1].number};
    track(self, rn_weapon_take_aim(self, RN_LOOK_KEEP));
}

static void can_fire(void *self, RnCall *call) {
    call->results[0] =
        RN_BOOL(is_cool(self) && find_hindrance(self, rn_weapon_take_aim(self, RN_LOOK_SEARCH)) == NOTHING);
}

/* The one that it has, or else one that it could have. */
static const RnObject *find_any_target(const RnWeapon *self) {
    const RnObject *target = self->base.active ? rn_weapon_take_aim(self, RN_LOOK_KEEP).target : NULL;
    return target || !self->base.active ? target : rn_weapon_take_aim(self, RN_LOOK_SEARCH).target;
}

static void has_target(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(find_any_target(self));
}

static void has_clear_shot(void *holder, RnCall *call) {
    const RnWeapon *self = holder;
    const RnObject *target = find_any_target(self);
    call->results[0] = RN_BOOL(target && rn_weapon_reaches(self, target) && rn_weapon_sees(self, target));
}

static RnValue get_readiness(void *holder) {
    const RnWeapon *self = holder;
    gint64 left = self->ready_at - rn_component_now(&self->base), whole = rn_ticks_from_seconds(self->cooldown);
    return RN_NUMBER(left <= 0 ? 1 : 1 - (double)left / (double)MAX(whole, left));
}

#define AT(member) .offset = offsetof(RnWeapon, member)
#define PIXELS &rn_type_number, RN_UNIT_PIXELS, .minimum = -1e6, .maximum = 1e6

static const char targeting[] = N_("Targeting"), hitscan[] = N_("Hitscan"), shots[] = N_("Shots");

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"autoFire", N_("Auto Fire"), N_("It shoots whenever it can; or, if it has a Trigger, while that is held."),
      &rn_type_bool, .default_number = true},
     AT(fires_itself)},
    {{"fireMode", N_("Fire Mode"), N_("Hitscan does its damage at once. Projectile spawns a prefab."), &rn_type_text,
      .choices = RN_CHOICES("hitscan", "projectile")},
     AT(fire_mode)},
    {{"range", N_("Range"), N_("How far it shoots, from centre to centre. 0 means any distance."), &rn_type_number,
      RN_UNIT_PIXELS, .maximum = 1e6, .default_number = 260},
     AT(range)},
    {{"cooldown", N_("Cooldown"), N_("The time between shots."), &rn_type_number, RN_UNIT_SECONDS, .maximum = INFINITY,
      .default_number = 0.8},
     AT(cooldown)},
    {{"targetMode", N_("Target Mode"),
      N_("The nearest enemy, its AI Mover’s target, one object, a point, the pointer, or straight ahead."),
      &rn_type_text, .choices = RN_CHOICES("auto", "mover", "object", "point", "pointer", "forward")},
     targeting,
     AT(target_mode)},
    {{"target", N_("Target"), N_("The enemy to shoot at, in the mode Object."), &rn_type_object},
     targeting,
     AT(target)},
    {{"aimPoint", N_("Aim Point"), N_("Where in the world to shoot, in the mode Point."), &rn_type_vec2,
      RN_UNIT_PIXELS},
     targeting,
     AT(point)},
    {{"retargetInterval", N_("Retarget Interval"), N_("How often it looks for an enemy while it is ready to fire."),
      &rn_type_number, RN_UNIT_SECONDS, .maximum = INFINITY, .default_number = 0.1},
     targeting,
     AT(retarget_interval)},
    {{"aimFacing", N_("Facing"), N_("How its object turns to what it aims at."), &rn_type_text,
      .choices = RN_CHOICES("none", "rotate", "flipX")},
     targeting,
     AT(facing)},
    {{"angleOffset", N_("Angle Offset"), N_("Its rotation when it shoots to the right. Art that points up needs 90."),
      &rn_type_number, RN_UNIT_DEGREES, .minimum = -360, .maximum = 360},
     targeting,
     AT(angle_offset)},
    {{"requireLineOfSight", N_("Line of Sight"),
      N_("It holds its fire while scenery is in the way. Turn this off to lob shots over cover."), &rn_type_bool,
      .default_number = true},
     targeting,
     AT(needs_sight)},
    {{"obstacleGroup", N_("Obstacle Group"),
      N_("Only this group is in the way. Empty means all scenery that collides."), &rn_type_text,
      .hint = RN_HINT_GROUP},
     targeting,
     AT(obstacle_group)},
    {{"damage", N_("Damage"), N_("The hit points that each hit takes."), &rn_type_number, .maximum = 1e15,
      .default_number = 2},
     hitscan,
     AT(damage)},
    {{"damageVariance", N_("Damage Variance"),
      N_("Each hit is up to this much more or less. Without any, equals kill each other in the same tick."),
      &rn_type_number, .maximum = 1e15},
     hitscan,
     AT(variance)},
    {{"tracerColor", N_("Tracer Colour"), N_("The colour of its streak and sparks. Make it transparent to have none."),
      &rn_type_color, .default_text = "#f9f06b"},
     hitscan,
     AT(tracer_color)},
    {{"projectilePrefab", N_("Projectile"), N_("The prefab of each shot, with a Ballistic or a Rigid Body."),
      &rn_type_asset, .hint = RN_HINT_PREFAB},
     shots,
     AT(prefab)},
    {{"projectileSpeed", N_("Projectile Speed"), N_("How fast projectiles leave. 0 leaves it to the prefab."),
      &rn_type_number, RN_UNIT_PIXELS_PER_SECOND, .maximum = 1e6, .default_number = 600},
     shots,
     AT(speed)},
    {{"muzzleX", N_("Muzzle X"), N_("Where shots leave from, in its object’s own space."), PIXELS},
     shots,
     AT(muzzle.x)},
    {{"muzzleY", N_("Muzzle Y"), N_("Where shots leave from, in its object’s own space."), PIXELS},
     shots,
     AT(muzzle.y)},
    {{"shotCount", N_("Shots at Once"), N_("How many shots leave together."), &rn_type_number, .hint = RN_HINT_INTEGER,
      .minimum = 1, .maximum = 64, .default_number = 1},
     shots,
     AT(shot_count)},
    {{"spread", N_("Spread"), N_("The angle that they fan out over. 360 is a ring."), &rn_type_number, RN_UNIT_DEGREES,
      .maximum = 360, .default_number = 20},
     shots,
     AT(spread)},
    {{"inaccuracy", N_("Inaccuracy"), N_("Each shot strays by up to this much."), &rn_type_number, RN_UNIT_DEGREES,
      .maximum = 180},
     shots,
     AT(inaccuracy)},
    RN_BINDING_FIELD(RnWeapon, binding, "fireKey", N_("Trigger"), NULL),
    RN_SEAT_FIELDS(RnWeapon, seat),
    {{"canFire", N_("Can Fire"), N_("Whether, after its last turn, it was cool and had something to shoot at."),
      &rn_type_bool},
     AT(could_fire),
     .output = true},
    {{"currentTargetId", N_("Current Target"), N_("The target that it has now."), &rn_type_object},
     AT(current),
     .output = true},
    {{"readiness", N_("Readiness"), N_("How far it has cooled, from 0 to 1."), &rn_type_number},
     .output = true,
     .get = get_readiness},
    {{0}},
};

static const RnParameter point[] = {RN_PARAMETERS_XY(RN_UNIT_PIXELS), {0}};
static const RnParameter fired[] = {{"fired", N_("Fired"), NULL, &rn_type_bool}, {0}};

static const RnMember members[] = {
    {"fire", N_("Fire"), N_("Shoots, if it is cool and its target is in range and in sight."), "shoot attack gun",
     .results = fired, .act = act_fire},
    {"fireAt", N_("Fire at Point"), N_("Shoots towards a point, if it is cool."), "shoot throw lob",
     .parameters = point, .results = fired, .act = fire_at},
    {"aimAt", N_("Aim at Point"), N_("Keeps it aimed at a point, until its Target Mode is changed."), "turn",
     .parameters = point, .act = aim_at},
    RN_MEMBER_SET_ENABLED,
    {"canFire", N_("Can Fire"), N_("Whether it is cool, and its target is in range and in sight."), "ready",
     RN_MEMBER_CONDITION, .act = can_fire},
    {"hasTarget", N_("Has Target"), N_("Whether it has an enemy to aim at."), NULL, RN_MEMBER_CONDITION,
     .act = has_target},
    {"hasClearShot", N_("Has Clear Shot"), N_("Whether its target is in range and in sight, even while it cools."),
     "reach", RN_MEMBER_CONDITION, .act = has_clear_shot},
    {0},
};

#define TARGET \
    { "targetId", N_("Target"), NULL, &rn_type_object }

static const RnEvent events[] = {
    [RN_WEAPON_FIRED] = {"fired", N_("Fired"), N_("A shot has left the muzzle."), "shot",
                         RN_PARAMETERS(TARGET, {"angle", N_("Angle"), NULL, &rn_type_number, RN_UNIT_DEGREES},
                                       {"projectile", N_("Projectile"), NULL, &rn_type_object})},
    [RN_WEAPON_HIT] = {"hit", N_("Hit"), N_("A hitscan shot has done damage."), NULL,
                       RN_PARAMETERS(TARGET, {"amount", N_("Amount"), NULL, &rn_type_number})},
    [RN_WEAPON_REFUSED] = {"fireRefused", N_("Fire Refused"), N_("Its projectile could not be spawned."), NULL,
                           RN_PARAMETERS({"reason", N_("Reason"), NULL, &rn_type_text, .choices = rn_spawn_refusals})},
    {0},
};

const RnDescriptor rn_ranged_weapon_component = {
    .id = "rangedWeapon",
    .label = N_("Ranged Weapon"),
    .help = N_("Shoots at enemies, at a point or straight ahead, by itself or when the player presses a trigger."),
    .category = N_("Combat"),
    .icon = "find-location-symbolic",
    .several = true,
    .fields = fields,
    .members = members,
    .events = events,
    .gizmos = RN_GIZMOS({"range", NULL, RN_GIZMO_CIRCLE, RN_SPACE_UPRIGHT},
                        {"muzzleX", "muzzleY", RN_GIZMO_POINT, RN_SPACE_OBJECT},
                        {"aimPoint", NULL, RN_GIZMO_POINT, RN_SPACE_WORLD, .when = "{\"targetMode\": \"point\"}"}),
    .cautions = RN_CAUTIONS(
        {N_("It never shoots unless it, or one of its parents, has a Team."), NULL, RN_CHOICES("team")},
        {N_("Choose a prefab as its Projectile."), "{\"fireMode\": \"projectile\", \"projectilePrefab\": \"\"}"}),
    .size = sizeof(RnWeapon),
    .hooks = &(const RnComponentHooks){.attach = attach,
                                       .changed = changed,
                                       .tick = tick,

                                       .hash = hash_state,
                                       .explain_silence = explain_silence},
};
