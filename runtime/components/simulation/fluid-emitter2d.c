#include "runtime/components/simulation/fluid.h"
#include "runtime/world/hash.h"

enum {
    MOST_BURST = 2000,
    MOST_COLUMNS = 512,
    /* A birth that is blocked tries so many places along the nozzle. */
    MOST_TRIES = 8,
};

/* Steps of the golden ratio keep each birth far from the last few. */
#define GOLDEN_TURN 2654435769u

typedef struct {
    RnComponent base;
    RnHandle domain;
    double rate;
    RnVec2 velocity;
    RnBirths births;

    RnTie tie;
    double owed;    /* Births, below one. */
    unsigned burst; /* Births that wait for the next step. */
    guint32 turn;   /* How far along the nozzle the latest birth was, of 2³². */
} Emitter;

typedef struct {
    RnVec2 center, across, velocity;
    double width;
} Nozzle;

static Nozzle nozzle_of(const Emitter *self) {
    const RnObject *object = self->base.object;
    const double angle = fmod(rn_physics_clamp(rn_object_world_rotation(object), 1e15), 360) * G_PI / 180;
    const RnVec2 across = {cos(angle), sin(angle)}, local = self->velocity;
    return (Nozzle){rn_anchor_position(object, (RnVec2){0}),
                    across,
                    {local.x * across.x - local.y * across.y, local.x * across.y + local.y * across.x},
                    2 * rn_physics_clamp(rn_object_half_size(object).x, 1e6)};
}

static void tally(Emitter *self, RnFluid *fluid, bool is_refused, bool is_born) {
    RnBirths *const tallies[] = {&self->births, &fluid->births};
    for (size_t i = 0; i < G_N_ELEMENTS(tallies); i++) {
        tallies[i]->rate += is_born ? RN_TICKS_PER_SECOND : 0;
        tallies[i]->refused += is_refused;
        tallies[i]->blocked += !is_refused && !is_born;
    }
}

/* Births are spread over the tick, and have come as far as their age allows, so that a fast jet has no gaps. */
static void pour(Emitter *self, RnFluid *fluid, const Nozzle *nozzle, unsigned count) {
    const unsigned columns = (unsigned)CLAMP(nozzle->width / fluid->spacing + 1e-6, 1, MOST_COLUMNS);
    const double reach = nozzle->width / 2 + rn_vec2_length(nozzle->velocity) / RN_TICKS_PER_SECOND;
    rn_fluid_prepare_births(fluid, rn_bounds_around(nozzle->center, (RnVec2){reach, reach}));
    for (unsigned i = 0; i < count; i++) {
        const double age = fmin((self->owed + (count - 1 - i)) / self->rate, RN_STEP_SECONDS);
        const bool is_refused = rn_fluid_is_full(fluid);
        bool is_born = false;
        for (unsigned tries = 0; !is_refused && !is_born && tries < MIN(2 * columns - 1, MOST_TRIES); tries++) {
            self->turn += GOLDEN_TURN;
            const double along = ((floor(ldexp(self->turn, -32) * columns) + 0.5) / columns - 0.5) * nozzle->width;
            const RnVec2 mouth = rn_vec2_add(nozzle->center, rn_vec2_scale(nozzle->across, along));
            is_born = rn_fluid_try_birth(fluid, mouth, rn_vec2_add(mouth, rn_vec2_scale(nozzle->velocity, age)),
                                         nozzle->velocity);
        }
        tally(self, fluid, is_refused, is_born);
    }
}

static void pour_block(Emitter *self, RnFluid *fluid, const Nozzle *nozzle, unsigned count) {
    const unsigned columns = (unsigned)ceil(sqrt(count)), rows = (count + columns - 1) / columns;
    const RnVec2 across = rn_vec2_scale(nozzle->across, fluid->spacing), onward = {across.y, -across.x};
    const RnVec2 half =
        rn_vec2_add(rn_vec2_scale(across, (columns - 1) / 2.0), rn_vec2_scale(onward, (rows - 1) / 2.0));
    const RnLattice block = {rn_vec2_subtract(nozzle->center, half), across, onward, columns, count};
    const double reach = rn_vec2_length(half);
    rn_fluid_prepare_births(fluid, rn_bounds_around(nozzle->center, (RnVec2){reach, reach}));
    for (unsigned i = 0; i < count; i++) {
        const RnVec2 point = rn_lattice_point(&block, i);
        const bool is_refused = rn_fluid_is_full(fluid);
        tally(self, fluid, is_refused, !is_refused && rn_fluid_try_birth(fluid, point, point, nozzle->velocity));
    }
}

static void before_step(RnTie *tie) {
    Emitter *self = RN_CONTAINER(tie, Emitter, tie);
    RnFluid *fluid = rn_fluid_find(&self->base, self->domain);
    const unsigned burst = self->burst;
    self->births = (RnBirths){0};
    self->burst = 0;
    if (!self->base.active && burst == 0)
        rn_tie_leave(tie);
    if (!fluid || fluid->base.clock == RN_CLOCK_STOPPED)
        return;
    const Nozzle nozzle = nozzle_of(self);
    if (burst > 0)
        pour_block(self, fluid, &nozzle, burst);
    self->owed += rn_component_is_running(&self->base) ? self->rate / RN_TICKS_PER_SECOND : 0;
    const unsigned count = (unsigned)(self->owed + 1e-9);
    self->owed = fmax(self->owed - count, 0);
    if (count > 0)
        pour(self, fluid, &nozzle, count);
}

static void changed(RnComponent *component) {
    Emitter *self = (Emitter *)component;
    if (component->removed)
        rn_tie_leave(&self->tie);
    else if (component->active && component->started)
        rn_tie_join(&self->tie, component->object->world, before_step, NULL);
}

static void start(RnComponent *component) {
    rn_fluid_warn_if_solid(component);
    changed(component);
}

/* One that is switched off may have a burst waiting, and is not told of its removal. */
static void free_emitter(RnComponent *component) {
    rn_tie_leave(&((Emitter *)component)->tie);
}

static void sketch(const RnComponent *component, RnPen *pen) {
    const Nozzle nozzle = nozzle_of((const Emitter *)component);
    const RnVec2 half = rn_vec2_scale(nozzle.across, nozzle.width / 2), way = rn_vec2_direction(nozzle.velocity);
    const RnVec2 left = rn_vec2_subtract(nozzle.center, half), right = rn_vec2_add(nozzle.center, half);
    const RnVec2 lip = rn_vec2_scale(way, 6);
    rn_pen_stroke(pen, (RnVec2[]){rn_vec2_add(left, lip), left, right, rn_vec2_add(right, lip)}, 4, RN_LINE_OPEN);
    if (!rn_vec2_is_zero(way))
        rn_fluid_sketch_arrow(pen, nozzle.center, rn_vec2_scale(way, 12 + sqrt(rn_vec2_length(nozzle.velocity)) * 2));
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    const Emitter *self = (const Emitter *)component;
    return rn_hash_mix(rn_hash_number(hash, self->owed), (guint64)self->burst << 32 | self->turn);
}

static RnValue get_available(void *holder) {
    return RN_BOOL(rn_fluid_peek(holder, ((Emitter *)holder)->domain));
}

static void emit_burst(void *holder, RnCall *call) {
    Emitter *self = holder;
    self->burst = MIN(self->burst + (unsigned)call->args[0].number, RN_MAX_DROPS);
    if (!self->base.removed)
        rn_tie_join(&self->tie, self->base.object->world, before_step, NULL);
}

#define SPEED(usual) \
    &rn_type_number, RN_UNIT_PIXELS_PER_SECOND, .minimum = -4000, .maximum = 4000, .default_number = (usual)

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    RN_FIELD_FLUID_DOMAIN(Emitter, N_("The object whose Fluid 2D it pours into.")),
    {{"rate", N_("Rate"), N_("Particles a second. A wider or faster nozzle has room for more."), &rn_type_number,
      .maximum = 2000, .default_number = 100},
     .offset = offsetof(Emitter, rate)},
    {{"velocityX", N_("Velocity X"), N_("How fast they leave, to its object’s right."), SPEED(0)},
     .offset = offsetof(Emitter, velocity.x)},
    {{"velocityY", N_("Velocity Y"), N_("How fast they leave, below its object."), SPEED(100)},
     .offset = offsetof(Emitter, velocity.y)},
    RN_FIELDS_FLUID_BIRTHS(Emitter),
    RN_FIELD_FLUID_AVAILABLE(get_available),
    {{0}},
};

static const RnMember members[] = {
    {"emitBurst", N_("Emit Burst"), N_("Pours a block of particles at the next step, even while it is switched off."),
     "splash squirt",
     .parameters = RN_PARAMETERS({"count", N_("Count"), NULL, &rn_type_number, .hint = RN_HINT_INTEGER, .minimum = 1,
                                  .maximum = MOST_BURST, .default_number = 50}),
     .act = emit_burst},
    {"setEmitting", N_("Set Emitting"), N_("Starts or stops its pouring."), "tap on off",
     .parameters = RN_PARAMETERS({"enabled", N_("Enabled"), NULL, &rn_type_bool, .default_number = true}),
     .act = rn_component_act_set_enabled},
    {0},
};

const RnDescriptor rn_fluid_emitter2d_component = {
    .id = "fluidEmitter2d",
    .label = N_("Fluid Emitter 2D"),
    .help = N_("Pours liquid from a nozzle that is as wide as this object, and turns with it."),
    .category = N_("Physics"),
    .icon = RN_FLUID_ICON,
    .several = true,
    .fields = fields,
    .members = members,
    .cautions = RN_CAUTIONS(RN_CAUTIONS_FLUID_DOMAIN),
    .size = sizeof(Emitter),
    .hooks = &(const RnComponentHooks){.start = start,
                                       .changed = changed,
                                       .draw = rn_fluid_draw_marker,
                                       .sketch = sketch,
                                       .hash = hash_state,
                                       .free = free_emitter},
};
