/* Particles: the effects that a world has read, and the swarms that belong to no object. */
#include "runtime/particles/service.h"

#include "runtime/net/mirror.h"
#include "runtime/particles/spawn.h"
#include "runtime/world/state.h"

#include <string.h>

enum {
    MOST_SWARMS = 10000,
    SPAWN_COST = 40,
    /* A still of an effect that is all bursts is taken this far into it. */
    STILL_TICKS_OF_A_BURST = 12,
};

typedef struct {
    RnVfx effect;
    GBytes *file;
    RnSwarm still;
    RnParticleRoom still_room;
} Known;

typedef struct {
    RnSwarm *swarm;
    RnClock clock;
    bool on_screen;
} Stray;

typedef struct {
    GHashTable *known; /* By name. */
    GArray *strays;    /* Oldest first. */
    GPtrArray *spares; /* Swarms, which keep their places so that a steady tick allocates nothing. */
    unsigned swarm_count;
    guint64 spawn_count;
    RnParticleRoom room;
} Particles;

extern const RnDescriptor rn_particles_service;

static Particles *particles_of(const RnWorld *world) {
    return rn_world_service(world, &rn_particles_service);
}

/* Effects */

static void free_known(void *data) {
    Known *known = data;
    rn_swarm_clear(&known->still);
    rn_vfx_clear(&known->effect);
    g_bytes_unref(known->file);
    g_free(known);
}

static void read_known(Known *known, GBytes *file) {
    g_bytes_unref(known->file);
    known->file = g_bytes_ref(file);
    known->still.effect = NULL;
    rn_vfx_read(&known->effect, file);
}

static Known *find_known(const RnWorld *world, const char *name) {
    GHashTable *table = particles_of(world)->known;
    Known *known = g_hash_table_lookup(table, name);
    if (known)
        return known;
    const RnBuiltinVfx *builtin = rn_builtin_vfx_find(name);
    g_autoptr(GBytes) own = builtin ? g_bytes_new_static(builtin->json, strlen(builtin->json)) : NULL;
    GBytes *file = g_str_has_suffix(name, RN_VFX_ENDING) ? rn_package_get(world->package, name) : own;
    if (!file)
        return NULL;
    known = g_new0(Known, 1);
    known->still.room = &known->still_room;
    read_known(known, file);
    g_hash_table_insert(table, g_strdup(name), known);
    return known;
}

const RnVfx *rn_world_vfx(const RnWorld *world, const char *name) {
    const Known *known = find_known(world, name);
    return known ? &known->effect : NULL;
}

static bool has_rate(const RnVfx *effect) {
    for (unsigned i = 0; i < effect->count; i++)
        if (effect->emitters[i].options.rate > 0)
            return true;
    return false;
}

const RnSwarm *rn_world_vfx_still(const RnWorld *world, const char *name) {
    Known *known = find_known(world, name);
    RnSwarm *still = known ? &known->still : NULL;
    if (!still || still->effect)
        return still;
    still->settings = RN_SWARM_SETTINGS;
    still->settings.loops = still->settings.all_follow = true;
    rn_swarm_start(still, &known->effect, 1);
    if (has_rate(&known->effect))
        rn_swarm_warm(still);
    for (int i = 0; i < STILL_TICKS_OF_A_BURST; i++)
        rn_swarm_step(still);
    return still;
}

static void follow_package(void *name, void *data, void *world) {
    Known *known = data;
    GBytes *file = rn_package_get(((RnWorld *)world)->package, name);
    if (file && file != known->file && g_str_has_suffix(name, RN_VFX_ENDING))
        read_known(known, file);
}

/* Swarms */

static void free_swarm(void *swarm) {
    rn_swarm_clear(swarm);
    g_free(swarm);
}

RnSwarm *rn_world_take_swarm(RnWorld *world) {
    Particles *self = particles_of(world);
    if (self->swarm_count >= MOST_SWARMS) {
        rn_world_report(world, RN_PROBLEM_SET_UP, _("Only %d particle effects can play at once."), MOST_SWARMS);
        return NULL;
    }
    self->swarm_count++;
    RnSwarm *swarm =
        self->spares->len > 0 ? g_ptr_array_steal_index(self->spares, self->spares->len - 1) : g_new0(RnSwarm, 1);
    swarm->room = &self->room;
    swarm->settings = RN_SWARM_SETTINGS;
    return swarm;
}

void rn_world_return_swarm(RnWorld *world, RnSwarm *swarm) {
    Particles *self = particles_of(world);
    rn_swarm_empty(swarm);
    /* Places that lie idle must not keep particles from others. */
    if (self->room.taken > RN_MAX_PARTICLES / 4)
        rn_swarm_clear(swarm);
    swarm->effect = NULL;
    swarm->is_emitting = false;
    self->swarm_count--;
    g_ptr_array_add(self->spares, swarm);
}

void rn_world_adopt_swarm(RnWorld *world, RnSwarm *swarm) {
    rn_swarm_let_go(swarm);
    g_array_append_vals(particles_of(world)->strays, &(Stray){swarm, RN_CLOCK_GAME}, 1);
}

static void tell_guests(RnWorld *world, const char *name, RnVec2 point, const RnVfxManner *how) {
    RnText *effect = rn_text_from_string(&world->heap, name);
    rn_guests_call(world, how->cause, &rn_particles_service, "spawn",
                   RN_VALUES(RN_TEXT(effect), RN_NUMBER(point.x), RN_NUMBER(point.y), RN_NUMBER(how->scale),
                             RN_NUMBER(how->tint), RN_NUMBER(how->rotation), RN_NUMBER(how->order)));
    rn_release(&world->heap, effect);
}

void rn_vfx_spawn(RnWorld *world, const char *name, RnVec2 point, const RnVfxManner *manner) {
    Particles *self = particles_of(world);
    const RnVfxManner how = manner ? *manner : RN_VFX_MANNER;
    const RnVfx *effect = rn_world_vfx(world, name);
    if (!effect && *name)
        rn_world_report(world, RN_PROBLEM_MISSING_TARGET, _("The game has no effect “%.200s”."), name);
    RnSwarm *swarm = effect ? rn_world_take_swarm(world) : NULL;
    if (!swarm)
        return;
    if (world->is_in_room && how.cause && !how.on_screen)
        tell_guests(world, name, point, &how);
    RnSwarmSettings *settings = &swarm->settings;
    settings->to_object = settings->to_world =
        rn_pose_matrix(&(RnPose){point.x, point.y, how.rotation, how.scale, how.scale});
    settings->tint = how.tint;
    settings->order = how.order;
    world->heap.budget -= rn_swarm_start(swarm, effect, rn_hash_mix(world->options.seed, ++self->spawn_count));
    g_array_append_vals(self->strays,
                        &(Stray){swarm, how.runs_while_paused ? RN_CLOCK_REAL : RN_CLOCK_GAME, how.on_screen}, 1);
}

/* Hooks */

static void init(RnWorld *world, void *state) {
    *(Particles *)state =
        (Particles){g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_known),
                    g_array_new(FALSE, FALSE, sizeof(Stray)), g_ptr_array_new_with_free_func(free_swarm)};
}

static void tick(RnWorld *world, void *state) {
    Particles *self = state;
    Stray *strays = (Stray *)self->strays->data;
    unsigned kept = 0;
    for (unsigned i = 0; i < self->strays->len; i++) {
        if (world->time.advancing & 1u << strays[i].clock)
            rn_swarm_step(strays[i].swarm);
        if (rn_swarm_is_live(strays[i].swarm))
            strays[kept++] = strays[i];
        else
            rn_world_return_swarm(world, strays[i].swarm);
    }
    g_array_set_size(self->strays, kept);
    if (self->room.has_run_out)
        rn_world_report(world, RN_PROBLEM_SET_UP,
                        _("There is room for only %d particles, so some are left out. Lower the effects’ rates."),
                        RN_MAX_PARTICLES);
    self->room.has_run_out = false;
}

static void arrange(RnWorld *world, void *state) {
    g_hash_table_foreach(((Particles *)state)->known, follow_package, world);
}

static void drop_strays(RnWorld *world, void *state) {
    Particles *self = state;
    for (unsigned i = 0; i < self->strays->len; i++)
        rn_world_return_swarm(world, g_array_index(self->strays, Stray, i).swarm);
    g_array_set_size(self->strays, 0);
}

static void draw(const RnWorld *world, const void *state, RnDisplayList *list, double blend) {
    const GArray *strays = ((const Particles *)state)->strays;
    for (unsigned i = 0; i < strays->len; i++) {
        const Stray *stray = &g_array_index(strays, Stray, i);
        if (i == 0 || stray->on_screen != stray[-1].on_screen)
            rn_display_list_begin_layer(list, stray->on_screen);
        rn_swarm_draw(stray->swarm, list, rn_clock_blend(world, stray->clock, blend));
    }
}

static guint64 hash_state(RnWorld *world, const void *state, guint64 hash) {
    const GArray *strays = ((const Particles *)state)->strays;
    for (unsigned i = 0; i < strays->len; i++)
        hash = rn_swarm_hash(g_array_index(strays, Stray, i).swarm, hash);
    return hash;
}

static void free_state(RnWorld *world, void *state) {
    Particles *self = state;
    drop_strays(world, self);
    g_array_unref(self->strays);
    g_ptr_array_unref(self->spares);
    g_hash_table_unref(self->known);
}

/* Nodes */

static void spawn(RnCall *call) {
    const RnValue *args = call->args;
    call->heap->budget -= SPAWN_COST;
    rn_heap_charge(call->heap, rn_text_byte_count(args[0].text));
    if (rn_call_check_finite(call))
        rn_vfx_spawn(call->context, rn_text_string(args[0].text), (RnVec2){args[1].number, args[2].number},
                     &(RnVfxManner){.scale = args[3].number,
                                    .tint = rn_color_from_number(args[4].number),
                                    .rotation = args[5].number,
                                    .order = args[6].number});
}

static void clear(RnCall *call) {
    drop_strays(call->context, particles_of(call->context));
}

static RnValue get_count(void *world) {
    const GArray *strays = particles_of(world)->strays;
    unsigned count = 0;
    rn_heap_charge(&((RnWorld *)world)->heap, 8 * (size_t)strays->len);
    for (unsigned i = 0; i < strays->len; i++)
        count += rn_swarm_count(g_array_index(strays, Stray, i).swarm);
    return RN_NUMBER(count);
}

static const RnField fields[] = {
    {{"count", N_("Spawned Particles"), N_("How many particles there are that belong to no emitter."), &rn_type_number},
     .output = true,
     .get = get_count},
    {{0}},
};

static const RnMember members[] = {
    {"spawn", N_("Spawn VFX"), N_("Plays a particle effect once at a point of the world. It outlives its cause."),
     "particles effect burst explosion sparkle smoke dust",
     .parameters =
         RN_PARAMETERS(RN_PARAMETER_EFFECT("sparkle"), RN_PARAMETERS_HERE, RN_PARAMETER_VFX_SCALE,
                       RN_PARAMETER_VFX_TINT, {"rotation", N_("Rotation"), NULL, &rn_type_number, RN_UNIT_DEGREES},
                       {"renderOrder", N_("Render Order"), N_("Higher numbers are drawn on top."), &rn_type_number,
                        .hint = RN_HINT_INTEGER, .default_number = RN_VFX_ORDER}),
     .call = spawn},
    {"clear", N_("Clear Spawned VFX"), N_("Ends every effect that belongs to no emitter, at once."), "particles stop",
     .call = clear},
    {0},
};

const RnDescriptor rn_particles_service = {
    .id = "Particles",
    .label = N_("Particles"),
    .help = N_("Plays particle effects that need no object."),
    .category = N_("Rendering"),
    .icon = "starred-symbolic",
    .kind = RN_DESCRIPTOR_SERVICE,
    .reach = RN_REACH_ALL,
    .fields = fields,
    .members = members,
    .size = sizeof(Particles),
    .service_hooks = &(const RnServiceHooks){.init = init,
                                             .tick = tick,
                                             .arrange = arrange,
                                             .leave_scene = drop_strays,
                                             .draw = draw,
                                             .hash = hash_state,
                                             .free = free_state},
};
