/* Particle Emitter: plays an effect at its object. It holds a swarm only while that is live. */
#include "runtime/particles/service.h"
#include "runtime/world/cameras.h"

typedef struct {
    RnComponent base;
    RnText *effect;
    bool auto_play, loop, prewarm;
    double offset_x, offset_y, seed, scale, amount, lifetime, max_particles, render_order;
    RnColor tint;

    RnActivity playback;
    RnText *played; /* The effect of the latest play. */
    RnSwarm *swarm;
    guint64 burst_count;
    bool resumes; /* It was looping when it was switched off. */
} Emitter;

enum {
    STARTED,
    STOPPED,
};

enum {
    DIRTY_EFFECT = 1,
    PLAY_COST = 40,
};

static RnWorld *world_of(const Emitter *self) {
    return self->base.object->world;
}

static RnSwarmSettings settings_of(const Emitter *self) {
    const cairo_matrix_t object = rn_object_matrix(self->base.object);
    RnSwarmSettings settings = {
        .to_object = {.xx = self->scale, .yy = self->scale, .x0 = self->offset_x, .y0 = self->offset_y},
        .loops = self->loop,
        /* The screen and a HUD have no place in the world to leave particles at. */
        .all_follow = !rn_object_is_in_world(self->base.object),
        .amount = self->amount,
        .lifetime = self->lifetime,
        .max_particles = self->max_particles,
        .tint = self->tint,
        .order = self->render_order,
    };
    cairo_matrix_multiply(&settings.to_world, &settings.to_object, &object);
    return settings;
}

static void drop_swarm(Emitter *self) {
    if (self->swarm)
        rn_world_return_swarm(world_of(self), g_steal_pointer(&self->swarm));
}

/* Gives its effect, with a swarm ready for that; or NULL. */
static const RnVfx *prepare(Emitter *self) {
    const RnVfx *effect = rn_world_vfx(world_of(self), rn_text_string(self->effect));
    rn_component_heap(&self->base)->budget -= PLAY_COST + (gint64)rn_text_byte_count(self->effect);
    if (!effect && rn_length(self->effect) > 0)
        rn_component_warn(&self->base, _("The game has no effect “%.200s”."), rn_text_string(self->effect));
    if (effect && !self->swarm)
        self->swarm = rn_world_take_swarm(world_of(self));
    if (self->swarm)
        self->swarm->settings = settings_of(self);
    return self->swarm ? effect : NULL;
}

/* Emitters with one seed play alike, so 0 stands for one of its own. */
static guint64 seed_of(const Emitter *self) {
    return self->seed != 0 ? (guint64)self->seed : ~self->base.object->serial;
}

static void end(Emitter *self, bool finished) {
    if (self->swarm)
        self->swarm->is_emitting = false;
    if (self->playback.running)
        rn_component_emit(&self->base, STOPPED, RN_VALUES(RN_TEXT(self->played)));
    rn_activity_end(&self->base, &self->playback, finished);
}

static void play(void *holder, RnCall *call) {
    Emitter *self = holder;
    if (!self->base.active)
        return;
    end(self, false);
    self->base.dirty = 0;
    const RnVfx *effect = prepare(self);
    if (!effect)
        return;
    RnHeap *heap = rn_component_heap(&self->base);
    heap->budget -= rn_swarm_start(self->swarm, effect, seed_of(self));
    if (self->prewarm && self->loop)
        heap->budget -= rn_swarm_warm(self->swarm);
    rn_component_set_text(&self->base, &self->played, self->effect);
    rn_activity_begin(&self->base, &self->playback);
    rn_component_emit(&self->base, STARTED, RN_VALUES(RN_TEXT(self->played)));
}

static void stop(void *holder, RnCall *call) {
    Emitter *self = holder;
    end(self, false);
    self->resumes = false;
    if (call->args[0].number != 0)
        drop_swarm(self);
}

static void restart(void *self, RnCall *call) {
    drop_swarm(self);
    play(self, call);
}

static void burst(void *holder, RnCall *call) {
    Emitter *self = holder;
    const RnVfx *effect = self->base.active ? prepare(self) : NULL;
    if (!effect)
        return;
    if (self->swarm->effect != effect)
        rn_swarm_seed(self->swarm, effect, rn_hash_mix(seed_of(self), ++self->burst_count));
    call->heap->budget -= rn_swarm_burst(self->swarm, (unsigned)call->args[0].number);
}

static void cancel(RnComponent *component) {
    end((Emitter *)component, false);
}

static void start(RnComponent *component) {
    Emitter *self = (Emitter *)component;
    if (self->auto_play && !self->playback.running)
        play(self, NULL);
}

static void changed(RnComponent *component) {
    Emitter *self = (Emitter *)component;
    if (component->active) {
        if (self->resumes)
            play(self, NULL);
        self->resumes = false;
        return;
    }
    self->resumes |= self->playback.running && self->loop;
    end(self, false);
    if (self->swarm && (component->removed || !rn_object_exists(component->object)))
        rn_world_adopt_swarm(world_of(self), g_steal_pointer(&self->swarm));
    drop_swarm(self);
}

static void late_tick(RnComponent *component) {
    Emitter *self = (Emitter *)component;
    if (component->dirty && self->playback.running && !rn_text_equal(self->effect, self->played))
        play(self, NULL);
    component->dirty = 0;
    if (self->swarm) {
        self->swarm->settings = settings_of(self);
        rn_swarm_step(self->swarm);
    }
    if (!self->swarm || !rn_swarm_is_live(self->swarm)) {
        end(self, true);
        drop_swarm(self);
    }
}

/* One that has not started is on the editor's stage, where nothing moves. */
static void draw(const RnComponent *component, RnDisplayList *list, double blend) {
    const Emitter *self = (const Emitter *)component;
    const RnSwarm *still = component->started ? NULL : rn_world_vfx_still(world_of(self), rn_text_string(self->effect));
    if (self->swarm) {
        rn_swarm_draw(self->swarm, list, blend);
    } else if (still) {
        const RnSwarmSettings settings = settings_of(self);
        rn_swarm_draw_still(still, list, &settings);
    }
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    const Emitter *self = (const Emitter *)component;
    hash = rn_hash_mix(hash, 2 * self->burst_count + self->resumes);
    return self->swarm ? rn_swarm_hash(self->swarm, hash) : hash;
}

static void free_state(RnComponent *component) {
    drop_swarm((Emitter *)component);
    rn_release(rn_component_heap(component), ((Emitter *)component)->played);
}

static RnValue get_playing(void *self) {
    return RN_BOOL(((Emitter *)self)->playback.running);
}

static RnValue get_emitting(void *holder) {
    const Emitter *self = holder;
    return RN_BOOL(self->swarm && self->swarm->is_emitting);
}

static RnValue get_count(void *holder) {
    const Emitter *self = holder;
    return RN_NUMBER(self->swarm ? rn_swarm_count(self->swarm) : 0);
}

static void is_playing(void *self, RnCall *call) {
    call->results[0] = get_playing(self);
}

#define AT(member) .offset = offsetof(Emitter, member)
#define ADJUSTS(member) .group = N_("Adjustments"), AT(member)

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {RN_PARAMETER_EFFECT(NULL), AT(effect), .dirty_mask = DIRTY_EFFECT},
    {{"autoPlay", N_("Play on Start"), N_("It plays when its object starts."), &rn_type_bool, .default_number = true},
     AT(auto_play)},
    {{"loop", N_("Loop"), N_("It goes on emitting. Otherwise it plays once."), &rn_type_bool, .default_number = true},
     AT(loop)},
    {{"prewarm", N_("Prewarm"), N_("A loop starts as if it had been playing for a while."), &rn_type_bool},
     AT(prewarm)},
    {{"offsetX", N_("Offset X"), N_("From its object’s centre."), &rn_type_number, RN_UNIT_PIXELS}, AT(offset_x)},
    {{"offsetY", N_("Offset Y"), N_("From its object’s centre."), &rn_type_number, RN_UNIT_PIXELS}, AT(offset_y)},
    {{"seed", N_("Seed"), N_("Emitters with the same seed play alike. With 0, each has its own."), &rn_type_number,
      .hint = RN_HINT_INTEGER, .maximum = G_MAXINT32, .default_number = 1},
     AT(seed)},
    RN_FIELD_RENDER_ORDER(Emitter),
    {RN_PARAMETER_VFX_SCALE, ADJUSTS(scale)},
    {RN_PARAMETER_VFX_TINT, ADJUSTS(tint)},
    {{"amount", N_("Amount"), N_("Multiplies the effect’s rates and bursts."), &rn_type_number, RN_UNIT_TIMES,
      .maximum = 100, .default_number = 1},
     ADJUSTS(amount)},
    {{"lifetime", N_("Lifetime"), N_("How long a particle lasts. With 0, the effect says."), &rn_type_number,
      RN_UNIT_SECONDS, .maximum = RN_MAX_PARTICLE_SECONDS},
     ADJUSTS(lifetime)},
    {{"maxParticles", N_("Most Particles"), N_("For each of the effect’s emitters. With 0, the effect says."),
      &rn_type_number, .hint = RN_HINT_INTEGER, .maximum = RN_MAX_EMITTER_PARTICLES},
     ADJUSTS(max_particles)},
    {{"playing", N_("Playing"), N_("It has been played, and has neither been stopped nor died out."), &rn_type_bool},
     .output = true,
     .get = get_playing},
    {{"emitting", N_("Emitting"), N_("More particles are to come."), &rn_type_bool},
     .output = true,
     .get = get_emitting},
    {{"particleCount", N_("Particle Count"), N_("How many particles it has."), &rn_type_number},
     .output = true,
     .get = get_count},
    {{0}},
};

static const RnMember members[] = {
    {"play", N_("Play"), N_("Plays its effect from the beginning. The particles that it has live on."),
     "particles start emit", .flags = RN_MEMBER_TIMED, .act = play},
    {"stop", N_("Stop"), N_("Emits no more."), "particles",
     .parameters = RN_PARAMETERS(
         {"clear", N_("Clear"), N_("The particles vanish too. Otherwise they live out their time."), &rn_type_bool}),
     .act = stop},
    {"restart", N_("Restart"), N_("Clears its particles, and plays from the beginning."), "particles",
     .flags = RN_MEMBER_TIMED, .act = restart},
    {"burst", N_("Burst"), N_("Emits particles at once, whether or not it is playing."), "particles puff",
     .parameters = RN_PARAMETERS({"count", N_("Count"),
                                  N_("From each of the effect’s emitters. With 0, its own burst or a second’s worth."),
                                  &rn_type_number, .hint = RN_HINT_INTEGER, .maximum = RN_MAX_EMITTER_PARTICLES}),
     .act = burst},
    {"isPlaying", N_("Is Playing"), N_("Whether its effect is playing."), NULL, RN_MEMBER_CONDITION, .act = is_playing},
    {0},
};

static const RnParameter which_effect[] = {{"effect", N_("Effect"), NULL, &rn_type_asset, .hint = RN_HINT_EFFECT}, {0}};

static const RnEvent events[] = {
    [STARTED] = {"started", N_("Effect Started"), N_("Its effect began."), .payload = which_effect},
    [STOPPED] = {"stopped", N_("Effect Stopped"), N_("Its effect was stopped or replaced, or died out."),
                 .payload = which_effect},
    {0},
};

const RnDescriptor rn_particle_emitter_component = {
    .id = "particleEmitter",
    .label = N_("Particle Emitter"),
    .help = N_("Plays a particle effect, such as fire, smoke or rain, at its object."),
    .category = N_("Rendering"),
    .icon = "starred-symbolic",
    .reach = RN_REACH_ALL,
    .several = true,
    .fields = fields,
    .members = members,
    .events = events,
    .gizmos = RN_GIZMOS({"offsetX", "offsetY", RN_GIZMO_POINT}),
    .cautions = RN_CAUTIONS({N_("It has no effect to play. Choose one."), "{\"effect\": \"\"}"}),
    .size = sizeof(Emitter),
    .hooks = &(const RnComponentHooks){.start = start,
                                       .changed = changed,
                                       .late_tick = late_tick,
                                       .cancel = cancel,
                                       .draw = draw,
                                       .hash = hash_state,
                                       .free = free_state},
};
