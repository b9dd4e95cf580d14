/* Ballistic: a shot that moves itself and finds its own impact, with no body. */
#include "runtime/components/combat/ballistic.h"

#include "runtime/components/ai/cover.h"
#include "runtime/components/combat/area-damage.h"
#include "runtime/components/combat/health.h"
#include "runtime/components/combat/spawning.h"
#include "runtime/components/combat/team.h"
#include "runtime/library/library.h"
#include "runtime/net/mirror.h"
#include "runtime/render/figures.h"
#include "runtime/services/combat.h"
#include "runtime/world/hash.h"

enum {
    DIRECT,
    LOBBED
};

enum {
    IMPACT
};

typedef enum {
    HIT,
    COVER,
    LANDED,
    EXPIRED,
    MANUAL
} Reason;

typedef struct {
    RnMunition munition;
    RnCombat *combat;
    int mode;
    bool is_launched, is_flying, hits_own_team, destroys_self;
    double speed, max_range, lifetime, hit_radius, spin, traveled;
    double heading, rotation; /* The rotation is its object's as it last left it, to tell when a graph steers. */
    RnVec2 direction;
    double aim_distance; /* Infinite if it was aimed at no point. */
    RnVec2 aim;          /* That point, so that it lands there to the bit. */
    gint64 launched_at;
    double vault_distance;
    RnHandle vaulted; /* The cover that it was fired over. */
    RnText *target_group, *obstacle_group, *effect;
    double damage, arc_height, angle_offset, trail_length;
    RnColor trail_color;
} Shot;

/* Flight */

static void head(Shot *self, double heading) {
    self->heading = isfinite(heading) ? remainder(heading, 360) : 0;
    self->direction = (RnVec2){rn_cos_degrees(self->heading), rn_sin_degrees(self->heading)};
    self->rotation = self->munition.base.object->own.pose.rotation;
}

static void launch(Shot *self, double angle, double distance) {
    RnObject *object = self->munition.base.object;
    rn_object_set_world_rotation(object, angle + self->angle_offset);
    head(self, angle);
    self->is_launched = self->is_flying = true;
    self->traveled = 0;
    self->vaulted = RN_NONE;
    self->aim_distance = distance < 1e9 ? distance : INFINITY;
    self->aim = rn_vec2_add(rn_object_world_position(object), rn_vec2_scale(self->direction, MIN(distance, 1e9)));
    self->launched_at = rn_component_now(&self->munition.base);
}

bool rn_ballistic_launch(RnObject *object, double angle, double distance, double speed) {
    Shot *self = rn_object_get(object, &rn_ballistic_component);
    if (self) {
        self->speed = speed > 0 ? speed : self->speed;
        launch(self, angle, distance);
    }
    return self;
}

bool rn_ballistic_is_flying(const RnObject *object) {
    const Shot *self = rn_object_get_active(object, &rn_ballistic_component);
    return self && self->is_flying;
}

/* How far it goes if nothing stops it, which may be for ever. */
static double reach_of(const Shot *self) {
    double range = self->max_range > 0 ? self->max_range : INFINITY;
    return self->mode == LOBBED ? MIN(range, self->aim_distance) : range;
}

static bool may_hit(const RnObject *object, const void *data) {
    const Shot *self = data;
    for (const RnObject *above = object; above; above = above->parent)
        if (above->handle.bits == self->munition.provenance.owner.bits || above == self->munition.base.object)
            return false;
    return rn_object_belongs_to(object, self->target_group) &&
           (self->hits_own_team || !rn_munition_is_friend(&self->munition, object));
}

static void end_flight(Shot *self, Reason reason, RnObject *other) {
    RnComponent *component = &self->munition.base;
    RnObject *object = component->object;
    RnVec2 point = rn_object_world_position(object);
    self->is_flying = false;
    if (reason == HIT)
        rn_health_damage(other, self->damage, rn_munition_source(&self->munition));
    rn_component_emit(component, IMPACT,
                      RN_VALUES(RN_OBJECT(reason == HIT ? other->handle : RN_NONE), RN_NUMBER(reason),
                                RN_NUMBER(point.x), RN_NUMBER(point.y),
                                RN_OBJECT(reason == COVER ? other->handle : RN_NONE)));
    if (other)
        rn_combat_flash(self->combat, (RnFlash){RN_FLASH_SPARKS, self->trail_color, point, self->direction});
    if (self->effect)
        rn_component_spawn(component, self->effect, point, NULL);
    rn_area_damage_detonate(object, reason == HIT ? other : NULL);
    if (self->destroys_self)
        rn_object_destroy(object);
}

static bool vaults(const Shot *self, RnShotEnd end, double step) {
    return end.obstacle && self->traveled + step * end.fraction < self->vault_distance &&
           rn_object_get_active(end.obstacle, &rn_cover_component);
}

/* Takes a step, or as much of it as it can. */
static RnShotEnd fly_direct(Shot *self, double step) {
    RnObject *object = self->munition.base.object;
    RnWorld *world = object->world;
    const RnObject *vaulted = self->vaulted.bits != 0 ? rn_world_find_object(world, self->vaulted) : NULL;
    RnSolidFilter obstacles = rn_shot_obstacles(
        self->obstacle_group, rn_world_find_object(world, self->munition.provenance.owner), vaulted ? vaulted : object);
    RnShotPath path = {rn_object_world_position(object),
                       rn_vec2_scale(self->direction, step),
                       self->hit_radius,
                       may_hit,
                       self,
                       &obstacles};
    RnShotEnd end = rn_shot_trace(world, rn_combat_targets(self->combat), &path);
    if (!vaults(self, end, step))
        return end;
    self->vaulted = end.obstacle->handle;
    obstacles.ignored[1] = end.obstacle;
    end = rn_shot_trace(world, rn_combat_targets(self->combat), &path);
    /* Where two pieces of cover meet, it is over both. */
    path.obstacles = NULL;
    return vaults(self, end, step) ? rn_shot_trace(world, rn_combat_targets(self->combat), &path) : end;
}

static RnShotEnd fly_lobbed(const Shot *self, double step, bool lands) {
    RnObject *object = self->munition.base.object;
    RnVec2 point = lands && reach_of(self) == self->aim_distance
                       ? self->aim
                       : rn_vec2_add(rn_object_world_position(object), rn_vec2_scale(self->direction, step));
    RnShotEnd end = {.fraction = 1, .point = point};
    if (lands && self->damage > 0)
        end.target = rn_shot_trace(object->world, rn_combat_targets(self->combat),
                                   &(RnShotPath){point, {0}, self->hit_radius, may_hit, self})
                         .target;
    return end;
}

static void attach(RnComponent *component) {
    Shot *self = (Shot *)component;
    self->combat = rn_world_combat(component->object->world);
    self->is_flying = true;
    self->aim_distance = INFINITY;
    rn_munition_attach(component);
}

static void tick(RnComponent *component) {
    Shot *self = (Shot *)component;
    RnObject *object = component->object;
    if (!self->is_flying)
        return;
    /* Waiting until now lets both a spawner and its own On Start turn it. */
    if (!self->is_launched) {
        launch(self, rn_object_world_rotation(object) - self->angle_offset, INFINITY);
        self->launched_at--;
    }
    if (object->own.pose.rotation != self->rotation && self->mode == DIRECT)
        head(self, self->heading + (object->own.pose.rotation - self->rotation));
    double left = MAX(reach_of(self) - self->traveled, 0), stride = self->speed / RN_TICKS_PER_SECOND;
    bool lands = left <= stride + 1e-9;
    double step = lands ? left : stride;
    RnShotEnd end = self->mode == DIRECT ? fly_direct(self, step) : fly_lobbed(self, step, lands);
    self->traveled += step * end.fraction;
    self->rotation = object->own.pose.rotation += self->spin / RN_TICKS_PER_SECOND;
    rn_object_set_world_position(object, end.point);
    if (end.target || end.obstacle)
        end_flight(self, end.target ? HIT : COVER, end.target ? end.target : end.obstacle);
    else if (lands)
        end_flight(self, LANDED, NULL);
    else if (self->lifetime > 0 &&
             rn_component_now(component) >= self->launched_at + rn_ticks_from_seconds(self->lifetime))
        end_flight(self, EXPIRED, NULL);
}

static char *explain_silence(const RnComponent *component, unsigned event) {
    const Shot *self = (const Shot *)component;
    if (!self->is_flying)
        return g_strdup(_("Its flight has ended already."));
    char *problem = rn_group_explain_absence(component->object, self->target_group);
    return problem ? problem : g_strdup_printf(_("It is still flying, and has gone %.0f px."), self->traveled);
}

static void mirror(RnComponent *component, RnMirror *mirror) {
    Shot *self = (Shot *)component;
    rn_mirror_flag(mirror, &self->is_launched);
    rn_mirror_time(mirror, &self->launched_at);
    rn_mirror_number(mirror, &self->direction.x, -1, 1);
    rn_mirror_number(mirror, &self->direction.y, -1, 1);
    rn_mirror_number(mirror, &self->aim_distance, 0, INFINITY);
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    const Shot *self = (const Shot *)component;
    hash = rn_hash_number(rn_hash_mix(hash, (guint64)self->launched_at), self->heading);
    return rn_hash_number(rn_hash_mix(hash, self->vaulted.bits), self->aim_distance);
}

/* Drawing */

/* Its trail and shadow are just under the sprites of the usual order. */
#define UNDER (-0.5)

/* A guest hears of its distance too seldom to draw by. */
static double traveled_at(const Shot *self, double blend) {
    const RnComponent *base = &self->munition.base;
    if (rn_component_is_dormant(base))
        return MAX((double)(rn_component_now(base) - self->launched_at) - (1 - blend), 0) * self->speed /
               RN_TICKS_PER_SECOND;
    return MAX(self->traveled - (1 - blend) * self->speed / RN_TICKS_PER_SECOND, 0);
}

/* One that has nowhere to land comes down as it expires. */
static double height_at(const Shot *self, double traveled) {
    double reach = isfinite(reach_of(self)) ? reach_of(self) : self->speed * self->lifetime;
    double share = self->mode == LOBBED && self->is_flying && traveled < reach ? traveled / reach : 0;
    return 4 * share * (1 - share) * self->arc_height;
}

static double altitude(const RnComponent *component, double blend) {
    const Shot *self = (const Shot *)component;
    return height_at(self, traveled_at(self, blend));
}

static void draw(const RnComponent *component, RnDisplayList *list, double blend) {
    const Shot *self = (const Shot *)component;
    cairo_matrix_t upright;
    if (!self->is_flying || !self->is_launched || !rn_figure_upright(list, &upright))
        return;
    rn_display_list_glow(list);
    RnVec2 half = rn_object_half_size(component->object);
    double traveled = traveled_at(self, blend), height = altitude(component, blend), girth = MIN(half.x, half.y);
    if (height > 0)
        rn_figure_rounded_box(list, UNDER, 0x00000050,
                              rn_bounds_around((RnVec2){0, height}, (RnVec2){girth, girth * 0.6}), girth, &upright);
    double length = MIN(self->trail_length, traveled);
    RnVec2 tail = rn_vec2_scale(self->direction, -length);
    tail.y += height - height_at(self, traveled - length);
    if (length > 0 && (self->trail_color & 0xff) != 0) {
        rn_figure_streak(list, UNDER, rn_color_fade(self->trail_color, 0.3), tail, (RnVec2){0}, MIN(1.8 * girth, 14),
                         &upright);
        rn_figure_streak(list, UNDER, rn_color_fade(self->trail_color, 0.8), rn_vec2_scale(tail, 0.6), (RnVec2){0},
                         MIN(0.8 * girth, 6), &upright);
    }
}

/* Members */

static void detonate_now(void *holder, RnCall *call) {
    Shot *self = holder;
    if (self->is_flying && self->munition.base.active)
        end_flight(self, MANUAL, NULL);
}

static void launch_at(void *holder, RnCall *call) {
    Shot *self = holder;
    RnVec2 point = {call->args[0].number, call->args[1].number};
    RnVec2 way = rn_vec2_subtract(point, rn_object_world_position(self->munition.base.object));
    launch(self, rn_direction_degrees(way.x, way.y), rn_vec2_length(way));
    self->aim = point;
}

static RnValue get_flying(void *self) {
    return RN_BOOL(((Shot *)self)->is_flying && ((RnComponent *)self)->active);
}

static void is_flying(void *self, RnCall *call) {
    call->results[0] = get_flying(self);
}

#define AT(member) .offset = offsetof(Shot, member)
#define PIXELS(value) &rn_type_number, RN_UNIT_PIXELS, .maximum = 1e6, .default_number = (value)

static const char impact[] = N_("Impact"), look[] = N_("Look");

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"flightMode", N_("Flight Mode"),
      N_("A direct shot stops at the first thing in its way. A lobbed one goes over everything, to where it was "
         "aimed."),
      &rn_type_text, .choices = RN_CHOICES("direct", "lobbed")},
     AT(mode)},
    {{"speed", N_("Speed"), N_("How fast it flies. Slow shots can be dodged."), &rn_type_number,
      RN_UNIT_PIXELS_PER_SECOND, .maximum = 1e6, .default_number = 420},
     AT(speed)},
    {{"maxRange", N_("Range"), N_("It lands after this far. 0 means no limit."), PIXELS(0)}, AT(max_range)},
    {{"lifetime", N_("Lifetime"), N_("It expires after this long. 0 means never."), &rn_type_number, RN_UNIT_SECONDS,
      .maximum = 1e9, .default_number = 4},
     AT(lifetime)},
    {{"damage", N_("Damage"), N_("The hit points that a clean hit takes, besides any Area Damage."), &rn_type_number,
      .maximum = INFINITY},
     impact,
     AT(damage)},
    {{"hitRadius", N_("Hit Radius"), N_("How near it must come to a target’s collider, or without one to its box."),
      PIXELS(14)},
     impact,
     AT(hit_radius)},
    {{"targetGroup", N_("Target Group"), N_("Only this group or team is hit. Empty means anything with Health."),
      &rn_type_text, .hint = RN_HINT_GROUP},
     impact,
     AT(target_group)},
    {{"hitOwnTeam", N_("Hit Own Team"), N_("It can hit its owner’s team, though never its owner."), &rn_type_bool,
      .default_number = true},
     impact,
     AT(hits_own_team)},
    {{"obstacleGroup", N_("Obstacle Group"),
      N_("Only this group stops a direct shot. Empty means all scenery that collides."), &rn_type_text,
      .hint = RN_HINT_GROUP},
     impact,
     AT(obstacle_group)},
    {{"vaultDistance", N_("Clears Cover"),
      N_("It flies over Cover that is this near to where it started, so one can shoot from behind sandbags."),
      PIXELS(0)},
     impact,
     AT(vault_distance)},
    {{"destroySelf", N_("Destroy Self"), N_("Its object is destroyed when its flight ends."), &rn_type_bool,
      .default_number = true},
     impact,
     AT(destroys_self)},
    {{"effectPrefab", N_("Effect"), N_("A prefab to spawn where its flight ends."), &rn_type_asset,
      .hint = RN_HINT_PREFAB},
     impact,
     AT(effect)},
    {{"arcHeight", N_("Arc Height"), N_("How high a lobbed shot is drawn at its peak. Its X and Y stay on the ground."),
      PIXELS(48)},
     look,
     AT(arc_height)},
    {{"spin", N_("Spin"), N_("How fast it tumbles, which does not change its way."), &rn_type_number,
      RN_UNIT_DEGREES_PER_SECOND, .minimum = -1e6, .maximum = 1e6},
     look,
     AT(spin)},
    {{"angleOffset", N_("Angle Offset"), N_("Its rotation when it flies to the right. Art that points up needs 90."),
      &rn_type_number, RN_UNIT_DEGREES, .minimum = -360, .maximum = 360},
     look,
     AT(angle_offset)},
    {{"trailLength", N_("Trail Length"), N_("How long a streak it draws behind it."), PIXELS(36)},
     look,
     AT(trail_length)},
    {{"trailColor", N_("Trail Colour"), N_("The colour of its streak and sparks. Make it transparent to have none."),
      &rn_type_color, .default_text = "#f9f06b"},
     look,
     AT(trail_color)},
    {{"flying", N_("Flying"), N_("Whether it is in the air."), &rn_type_bool}, .output = true, .get = get_flying},
    {{"traveled", N_("Travelled"), N_("How far it has gone."), &rn_type_number, RN_UNIT_PIXELS},
     AT(traveled),
     .output = true},
    RN_MUNITION_FIELDS,
    {{0}},
};

static const RnMember members[] = {
    {"detonateNow", N_("Detonate Now"), N_("Ends its flight where it is."), "explode stop", .act = detonate_now},
    {"launchAt", N_("Launch at Point"), N_("Begins a flight from where it is towards a point."), "aim throw lob",
     .parameters = RN_PARAMETERS(RN_PARAMETERS_XY(RN_UNIT_PIXELS)), .act = launch_at},
    RN_MEMBER_SET_OWNER,
    {"isFlying", N_("Is Flying"), N_("Whether it is in the air."), NULL, RN_MEMBER_CONDITION, .act = is_flying},
    {0},
};

static const RnEvent events[] = {
    [IMPACT] = {"impact", N_("Impact"), N_("Its flight has ended."), "hit landed expired",
                RN_PARAMETERS(
                    {"targetId", N_("Target"), N_("What it hit, or none."), &rn_type_object},
                    {"reason", N_("Reason"), NULL, &rn_type_text,
                     .choices = RN_CHOICES("hit", "cover", "landed", "expired", "manual")},
                    RN_PARAMETERS_XY(RN_UNIT_PIXELS),
                    {"obstacle", N_("Obstacle"), N_("The scenery that stopped it, or none."), &rn_type_object})},
    {0},
};

const RnDescriptor rn_ballistic_component = {
    .id = "ballistic",
    .label = N_("Ballistic"),
    .help = N_("Flies like a bullet or a grenade, the way that it faces or was aimed. It needs no physics."),
    .category = N_("Combat"),
    .icon = "mail-send-symbolic",
    .fields = fields,
    .members = members,
    .events = events,
    .gizmos = RN_GIZMOS({"hitRadius", NULL, RN_GIZMO_CIRCLE, RN_SPACE_UPRIGHT},
                        {"maxRange", NULL, RN_GIZMO_CIRCLE, RN_SPACE_UPRIGHT}),
    .cautions = RN_CAUTIONS(
        {N_("It hurts nothing. Raise its Damage, or add Area Damage."), "{\"damage\": 0}", RN_CHOICES("areaDamage")}),
    .size = sizeof(Shot),
    .hooks = &(const RnComponentHooks){.attach = attach,
                                       .tick = tick,
                                       .draw = draw,
                                       .altitude = altitude,
                                       .hash = hash_state,
                                       .mirror = mirror,
                                       .explain_silence = explain_silence},
};
