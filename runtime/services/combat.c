#include "runtime/services/combat.h"

#include "runtime/components/combat/health.h"
#include "runtime/components/combat/team.h"
#include "runtime/net/mirror.h"
#include "runtime/net/protocol.h"
#include "runtime/world/state.h"

enum {
    MOST_TOLD_FLASHES = 64
};

struct RnCombat {
    RnWorld *world;
    RnTargetGrid targets;
    GArray *blows; /* Of RnBlow. It is empty again before the tick's removals. */
    RnFlashes flashes;
};

extern const RnDescriptor rn_combat_service;

RnCombat *rn_world_combat(const RnWorld *world) {
    return rn_world_service(world, &rn_combat_service);
}

RnTargetGrid *rn_combat_targets(RnCombat *combat) {
    return &combat->targets;
}

void rn_combat_flash(RnCombat *combat, RnFlash flash) {
    flash.born = combat->world->time.now[RN_CLOCK_GAME];
    flash.born_really = combat->world->time.now[RN_CLOCK_REAL];
    if ((flash.color & 0xff) != 0)
        combat->flashes.items[combat->flashes.count++ % RN_MAX_FLASHES] = flash;
}

static void land(const RnBlow *blow) {
    if (rn_object_exists(blow->target) && rn_health_damage(blow->target, blow->amount, blow->source))
        rn_component_emit(blow->weapon, blow->event,
                          RN_VALUES(RN_OBJECT(blow->target->handle), RN_NUMBER(blow->amount)));
}

void rn_combat_strike(RnCombat *combat, RnBlow blow) {
    if (combat->world->current.script)
        land(&blow);
    else
        g_array_append_val(combat->blows, blow);
}

static void init(RnWorld *world, void *state) {
    RnCombat *self = state;
    self->world = world;
    self->blows = g_array_new(FALSE, FALSE, sizeof(RnBlow));
    rn_target_grid_init(&self->targets);
}

static void tick(RnWorld *world, void *state) {
    GArray *blows = ((RnCombat *)state)->blows;
    for (unsigned i = 0; i < blows->len; i++)
        land(&g_array_index(blows, RnBlow, i));
    g_array_set_size(blows, 0);
}

static void leave_scene(RnWorld *world, void *state) {
    ((RnCombat *)state)->flashes.count = 0;
}

static void draw(const RnWorld *world, const void *state, RnDisplayList *list, double blend) {
    double now = (double)world->time.now[RN_CLOCK_GAME] - 1 + rn_clock_blend(world, RN_CLOCK_GAME, blend);
    rn_flashes_draw(&((const RnCombat *)state)->flashes, now, list);
}

/* The flashes since the last update. */
static void mirror(RnWorld *world, void *state, RnMirror *mirror) {
    const RnFlashes *flashes = &((RnCombat *)state)->flashes;
    unsigned count = 0;
    while (!mirror->reader && count < MIN(flashes->count, MOST_TOLD_FLASHES) &&
           flashes->items[(flashes->count - count - 1) % RN_MAX_FLASHES].born_really >
               world->time.now[RN_CLOCK_REAL] - RN_PUBLISH_TICKS)
        count++;
    for (count = rn_mirror_count(mirror, count, MOST_TOLD_FLASHES); count > 0; count--) {
        RnFlash flash = flashes->items[(flashes->count - count) % RN_MAX_FLASHES];
        flash.kind = rn_mirror_count(mirror, flash.kind, RN_FLASH_BLAST);
        flash.color = rn_mirror_count(mirror, flash.color, G_MAXUINT32);
        rn_mirror_point(mirror, &flash.at);
        rn_mirror_point(mirror, &flash.along);
        if (mirror->reader)
            rn_combat_flash(state, flash);
    }
}

static void free_state(RnWorld *world, void *state) {
    RnCombat *self = state;
    g_array_unref(self->blows);
    rn_target_grid_clear(&self->targets);
}

static bool is_living_member(const RnObject *object, const void *group) {
    return rn_object_is_alive(object) && rn_object_belongs_to(object, group);
}

/* Adds them to a list, if it is given one. */
static unsigned take_roll(RnCall *call, RnList **list) {
    const GPtrArray *all = ((RnWorld *)call->context)->objects.all;
    unsigned count = 0;
    call->heap->budget -= all->len;
    for (unsigned i = 0; i < all->len; i++) {
        const RnObject *object = all->pdata[i];
        bool is_present = is_living_member(object, call->args[0].text);
        count += is_present;
        if (is_present && list)
            rn_list_append(call->heap, list, &rn_type_object, RN_OBJECT(object->handle));
    }
    return count;
}

static void count_alive(RnCall *call) {
    call->results[0] = RN_NUMBER(take_roll(call, NULL));
}

static void find_alive(RnCall *call) {
    take_roll(call, &call->results[0].list);
}

static void nearest_alive(RnCall *call) {
    if (rn_call_check_finite(call))
        call->results[0] = RN_OBJECT(rn_object_handle(
            rn_world_find_nearest(call->context, call->args[0].vec2, INFINITY, is_living_member, call->args[1].text)));
}

static void flash(RnCall *call) {
    if (rn_call_check_finite(call))
        rn_combat_flash(rn_world_combat(call->context), (RnFlash){RN_FLASH_BLAST,
                                                                  rn_color_from_number(call->args[3].number),
                                                                  {call->args[0].number, call->args[1].number},
                                                                  {call->args[2].number}});
}

#define GROUP                                                                                          \
    {                                                                                                  \
        "group", N_("Group"), N_("A group or team. Empty means anything with Health."), &rn_type_text, \
            .hint = RN_HINT_GROUP                                                                      \
    }

static const RnParameter one_side[] = {GROUP, {0}};

static const RnMember members[] = {
    {"countAlive", N_("Count Living"), N_("How many of a group or team have hit points left."), "enemies survivors",
     RN_MEMBER_VALUE, .parameters = one_side, RN_PARAMETERS({"count", N_("Count"), NULL, &rn_type_number}),
     .call = count_alive},
    {"findAlive", N_("Find All Living"), N_("Those of a group or team that have hit points left, oldest first."),
     "enemies survivors", RN_MEMBER_VALUE, .parameters = one_side,
     RN_PARAMETERS({"objects", N_("Objects"), NULL, RN_LIST_OF(&rn_type_object)}), .call = find_alive},
    {"nearestAlive", N_("Nearest Living"), N_("The nearest of a group or team that has hit points left, or none."),
     "enemy target closest", RN_MEMBER_VALUE,
     .parameters = RN_PARAMETERS({"point", N_("Point"), NULL, &rn_type_vec2, RN_UNIT_PIXELS}, GROUP),
     RN_PARAMETERS({"object", N_("Object"), NULL, &rn_type_object}), .call = nearest_alive},
    {"flash", N_("Show Explosion"), N_("Shows a fireball, which hurts nothing."), "blast effect boom",
     .flags = RN_MEMBER_HARMLESS,
     RN_PARAMETERS(
         RN_PARAMETERS_HERE,
         {"radius", N_("Radius"), NULL, &rn_type_number, RN_UNIT_PIXELS, .maximum = 1e6, .default_number = 40},
         {"color", N_("Colour"), NULL, &rn_type_color, .default_text = "#ffa348"}),
     .call = flash},
    {0},
};

const RnDescriptor rn_combat_service = {
    .id = "Combat",
    .label = N_("Combat"),
    .help = N_("The fight as a whole: who is still standing, and explosions to look at."),
    .category = N_("Combat"),
    .icon = "applications-games-symbolic",
    .kind = RN_DESCRIPTOR_SERVICE,
    .reach = RN_REACH_SHARED,
    .members = members,
    .size = sizeof(RnCombat),
    .service_hooks =
        &(const RnServiceHooks){
            .init = init, .tick = tick, .leave_scene = leave_scene, .draw = draw, .mirror = mirror, .free = free_state},
};
