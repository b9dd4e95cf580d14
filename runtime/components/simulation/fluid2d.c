#include "runtime/components/simulation/fluid.h"

#include "runtime/world/state.h"

enum {
    /* A fill tries no more places than this. */
    MOST_PLACES = 4 * RN_MAX_DROPS,
    /* What Flow is charged, for a drop that it has made and for a look at the liquid. */
    BIRTH_COST = 100,
    SAMPLE_COST = 400,
};

/* In spacings: how near to a solid a drop may be born. */
#define BIRTH_CLEARANCE 0.4

RnFluid *rn_fluid_peek(const RnComponent *user, RnHandle domain) {
    const RnObject *object = rn_world_find_object(user->object->world, domain);
    RnFluid *fluid = object ? rn_object_get(object, &rn_fluid2d_component) : NULL;
    return fluid && fluid->liquid ? fluid : NULL;
}

RnFluid *rn_fluid_find(const RnComponent *user, RnHandle domain) {
    const RnObject *object = rn_world_find_object(user->object->world, domain);
    if (object && !rn_object_get(object, &rn_fluid2d_component))
        rn_component_warn(user, _("%s has no Fluid 2D. Add that to it, or choose another Liquid."),
                          rn_object_name(object));
    return rn_fluid_peek(user, domain);
}

void rn_fluid_warn_if_solid(const RnComponent *user) {
    RnBodyPlan plan;
    if (rn_body_make_plan(user->object, &plan) && plan.surface.collides && !plan.surface.sensor &&
        !plan.surface.one_way && rn_layers_meet((RnLayerFilter){0}, plan.surface.layers))
        rn_component_warn(user, _("Its object is solid, which keeps liquid out. Switch that collision off, or put this "
                                  "on an object of its own."));
}

/* Births */

static void gather_solids(RnFluid *self, const RnBounds *boxes, unsigned count) {
    RnObstacleSet *solids = &self->solids;
    rn_obstacle_set_gather_many(solids, self->base.object->world, boxes, count);
    /* Its own box is where the liquid starts, and no solid to it. */
    for (RnObstaclePiece *piece = solids->pieces; piece < solids->pieces + solids->piece_count; piece++)
        piece->sensor |= solids->bodies[piece->body].object == self->base.object;
}

static bool is_in_solid(const RnFluid *self, RnVec2 point) {
    const RnObstacleSet *solids = &self->solids;
    const double clearance = BIRTH_CLEARANCE * self->spacing;
    const RnBounds near = rn_bounds_around(point, (RnVec2){clearance, clearance});
    for (const RnObstaclePiece *piece = solids->pieces; piece < solids->pieces + solids->piece_count; piece++) {
        RnVec2 normal;
        if (rn_bounds_meet(near, (RnBounds){piece->low, piece->high}) && !piece->one_way &&
            rn_liquid_meets(solids, piece->is_filling ? &(RnObstaclePiece){piece->body} : piece) &&
            rn_obstacle_piece_distance(piece, point, &normal) < clearance)
            return true;
    }
    return false;
}

bool rn_fluid_is_full(const RnFluid *fluid) {
    return rn_liquid_count(fluid->liquid) >= fluid->most_particles;
}

bool rn_fluid_try_birth(RnFluid *fluid, RnVec2 nozzle, RnVec2 point, RnVec2 velocity) {
    if (!rn_liquid_has_room(fluid->liquid, point))
        return false;
    const int strides = (int)ceil(rn_vec2_distance(nozzle, point) / (2 * BIRTH_CLEARANCE * fluid->spacing));
    for (int i = 0; i <= strides; i++)
        if (is_in_solid(fluid, rn_vec2_mix(point, nozzle, (double)i / MAX(strides, 1))))
            return false;
    rn_liquid_add(fluid->liquid, point, velocity);
    return true;
}

RnLattice rn_fluid_lay_out_fill(const RnFluid *fluid) {
    const RnObject *object = fluid->base.object;
    const double angle = fmod(rn_object_world_rotation(object), 360) * G_PI / 180, spacing = fluid->spacing;
    const RnVec2 size = rn_vec2_scale(rn_object_half_size(object), 2 / spacing);
    RnVec2 across = {cos(angle), sin(angle)}, up = {across.y, -across.x};
    RnVec2 counts = {floor(size.x + 1e-6), floor(size.y + 1e-6)};
    if (!(counts.x >= 1 && counts.y >= 1 && isfinite(angle)))
        return (RnLattice){.columns = 1};
    if (fabs(across.y) > fabs(up.y)) {
        up = across;
        across = (RnVec2){-up.y, up.x};
        counts = (RnVec2){counts.y, counts.x};
    }
    counts.x = fmin(counts.x, RN_MAX_DROPS);
    RnLattice lattice = {rn_anchor_position(object, (RnVec2){0}), rn_vec2_scale(across, spacing),
                         rn_vec2_scale(up, up.y < 0 ? spacing : -spacing), (unsigned)counts.x,
                         (unsigned)fmin(counts.x * counts.y, MOST_PLACES)};
    lattice.first = rn_vec2_subtract(lattice.first, rn_vec2_add(rn_vec2_scale(lattice.across, (counts.x - 1) / 2),
                                                                rn_vec2_scale(lattice.onward, (counts.y - 1) / 2)));
    return lattice;
}

static void fill(RnFluid *self, const RnLattice *lattice) {
    rn_liquid_trim(self->liquid, 0);
    for (unsigned i = 0; i < lattice->count && !rn_fluid_is_full(self); i++)
        rn_fluid_try_birth(self, rn_lattice_point(lattice, i), rn_lattice_point(lattice, i), (RnVec2){0});
}

/* Bodies are in place only just before a step. */
static void finish_fill(RnFluid *self) {
    if (!self->has_rough_fill)
        return;
    const RnLattice lattice = rn_fluid_lay_out_fill(self);
    RnBounds bounds = {lattice.first, lattice.first};
    for (unsigned i = 0; i < lattice.count; i++)
        bounds = rn_bounds_join(bounds, (RnBounds){rn_lattice_point(&lattice, i), rn_lattice_point(&lattice, i)});
    bounds = rn_bounds_grow(bounds, self->spacing);
    gather_solids(self, &bounds, 1);
    fill(self, &lattice);
    self->has_rough_fill = false;
}

void rn_fluid_prepare_births(RnFluid *fluid, RnBounds bounds) {
    finish_fill(fluid);
    bounds = rn_bounds_grow(bounds, fluid->spacing);
    gather_solids(fluid, &bounds, 1);
}

/* Play */

static void tick(RnComponent *component) {
    RnFluid *self = (RnFluid *)component;
    self->births = (RnBirths){0};
    self->drained_rate = 0;
}

static void release(RnFluid *self) {
    g_clear_pointer(&self->liquid, rn_liquid_free);
    rn_obstacle_set_clear(&self->solids);
    tick(&self->base);
    self->mean_error = self->most_error = self->passes = self->runtime_ms = 0;
    self->has_rough_fill = false;
}

static void reset(RnFluid *self) {
    RnObject *object = self->base.object;
    release(self);
    self->liquid = rn_liquid_new(rn_anchor_position(object, (RnVec2){0}), self->spacing);
    self->has_rough_fill = self->initial_fill;
    if (self->initial_fill) {
        const RnLattice lattice = rn_fluid_lay_out_fill(self);
        fill(self, &lattice);
    }
    rn_heap_charge(&object->world->heap, (size_t)BIRTH_COST * (10 + rn_liquid_count(self->liquid)));
}

static void before_step(RnTie *tie) {
    RnFluid *self = RN_CONTAINER(tie, RnFluid, tie);
    const gint64 start = g_get_monotonic_time();
    const RnVec2 pull = self->base.object->world->scene.gravity;
    const RnLiquidSettings settings = {{rn_physics_clamp(pull.x, 1e6), rn_physics_clamp(pull.y, 1e6)},
                                       self->density,
                                       self->viscosity,
                                       self->vorticity,
                                       self->tolerance,
                                       (int)self->iterations};
    RnBounds regions[RN_MAX_LIQUID_REGIONS];
    if (self->base.clock == RN_CLOCK_STOPPED)
        return;
    finish_fill(self);
    rn_liquid_trim(self->liquid, (unsigned)self->most_particles);
    gather_solids(self, regions, rn_liquid_list_regions(self->liquid, regions));
    const RnLiquidReport report = rn_liquid_step(self->liquid, &settings, &self->solids);
    /* A body sleeps on while the liquid bears less than half its weight. */
    rn_obstacle_set_hand_back(&self->solids, 0.5 * rn_vec2_length(settings.gravity) / RN_TICKS_PER_SECOND);
    self->mean_error = report.mean_compression;
    self->most_error = report.most_compression;
    self->passes = report.passes;
    self->runtime_ms = (double)(g_get_monotonic_time() - start) / 1000;
}

static void changed(RnComponent *component) {
    RnFluid *self = (RnFluid *)component;
    if (!component->active || !component->started) {
        rn_tie_leave(&self->tie);
        release(self);
    } else if (!self->liquid) {
        self->stopwatch = self->stopwatch ? self->stopwatch : g_atomic_rc_box_new0(int);
        rn_tie_join(&self->tie, component->object->world, before_step, NULL);
        reset(self);
    }
}

static void free_fluid(RnComponent *component) {
    g_clear_pointer(&((RnFluid *)component)->stopwatch, g_atomic_rc_box_release);
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    const RnFluid *self = (const RnFluid *)component;
    return self->liquid ? rn_liquid_hash(self->liquid, rn_hash_mix(hash, self->has_rough_fill)) : hash;
}

/* Members */

static void set_spacing(void *holder, RnValue value) {
    RnFluid *self = holder;
    const bool differs = value.number != self->spacing;
    self->spacing = value.number;
    if (differs && self->liquid)
        reset(self);
}

static RnValue get_count(void *holder) {
    const RnFluid *self = holder;
    return RN_NUMBER(self->liquid ? rn_liquid_count(self->liquid) : 0);
}

static RnValue get_render_ms(void *holder) {
    const RnFluid *self = holder;
    return RN_NUMBER(self->liquid ? g_atomic_int_get(self->stopwatch) / 1000.0 : 0);
}

static void sample_water(void *holder, RnCall *call) {
    const double wet_coverage = 0.4;
    RnFluid *self = holder;
    const RnVec2 point = {call->args[0].number, call->args[1].number};
    const RnLiquidSample sample = self->liquid ? rn_liquid_sample(self->liquid, point) : (RnLiquidSample){0};
    rn_heap_charge(rn_component_heap(&self->base), SAMPLE_COST);
    call->results[0] = RN_BOOL(sample.coverage >= wet_coverage);
    call->results[1] = RN_NUMBER(sample.coverage);
    call->results[2] = RN_VEC2(sample.velocity);
}

static void clear_liquid(void *holder, RnCall *call) {
    RnFluid *self = holder;
    self->has_rough_fill = false;
    if (self->liquid)
        rn_liquid_trim(self->liquid, 0);
}

static void reset_liquid(void *holder, RnCall *call) {
    if (((RnFluid *)holder)->liquid)
        reset(holder);
}

#define AT(member) .offset = offsetof(RnFluid, member)
#define SOLVER(member) N_("Solver"), offsetof(RnFluid, member)
#define LOOK(member) N_("Look"), offsetof(RnFluid, member)
#define SHARE(usual) &rn_type_number, .hint = RN_HINT_SLIDER, .maximum = 1, .default_number = (usual)

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"initialFill", N_("Initial Fill"), N_("Its object’s box starts full of liquid, apart from any solids in it."),
      &rn_type_bool, .default_number = true},
     AT(initial_fill)},
    {{"restDensity", N_("Density"), N_("Mass for each square pixel. A body of less density floats."), &rn_type_number,
      .minimum = 0.01, .maximum = 100, .default_number = 1},
     AT(density)},
    {{"viscosity", N_("Velocity Smoothing"), N_("How soon it calms down. More makes it thicker."), &rn_type_number,
      .hint = RN_HINT_SLIDER, .maximum = 0.2, .default_number = 0.02},
     AT(viscosity)},
    {{"spacing", N_("Spacing"), N_("How far apart its particles are. Changing it in play resets the liquid."),
      &rn_type_number, RN_UNIT_PIXELS, .minimum = 4, .maximum = 32, .default_number = 8},
     AT(spacing),
     .set = set_spacing},
    {{"maxParticles", N_("Max Particles"), N_("Filling and pouring stop at this many."), &rn_type_number,
      .hint = RN_HINT_INTEGER, .minimum = 32, .maximum = RN_MAX_DROPS, .default_number = 2000},
     AT(most_particles)},
    {{"iterations", N_("Iterations"),
      N_("The most passes that undo compression in a microstep. Deep liquid needs more."), &rn_type_number,
      .hint = RN_HINT_INTEGER, .minimum = 1, .maximum = 12, .default_number = 5},
     SOLVER(iterations)},
    {{"compressionTolerance", N_("Compression Tolerance"),
      N_("While the mean compression keeps within this, it makes fewer passes. Raising it saves time, and softens it."),
      &rn_type_number, .maximum = 0.05, .default_number = 0.000001},
     SOLVER(tolerance)},
    {{"vorticity", N_("Swirl Preservation"), N_("How much of the energy that smoothing takes goes back into eddies."),
      SHARE(0)},
     SOLVER(vorticity)},
    {{"color", N_("Colour"), N_("The colour that it is drawn in."), &rn_type_color, .default_text = "#428de8"},
     LOOK(color)},
    {{"renderMode", N_("Render Mode"), N_("One smooth surface, or a disc for each particle."), &rn_type_text,
      .choices = RN_CHOICES("surface", "particles"), .default_text = "surface"},
     LOOK(render_mode)},
    {{"surfaceOpacity", N_("Surface Opacity"), N_("Lower it to see what is under water."), &rn_type_number,
      .hint = RN_HINT_SLIDER, .minimum = 0.1, .maximum = 1, .default_number = 0.94},
     LOOK(opacity)},
    {{"foamIntensity", N_("Foam"), N_("How white it gets where it is churned up with the air."), SHARE(0.45)},
     LOOK(foam)},
    {{"highlightIntensity", N_("Highlight"), N_("How brightly its upper edge gleams."), SHARE(0.55)}, LOOK(highlight)},
    {{"showParticles", N_("Show Particles"), N_("Marks each particle on the surface."), &rn_type_bool},
     LOOK(shows_particles)},
    {{"showVelocity", N_("Show Velocity"), N_("Draws arrows the way that it flows."), &rn_type_bool},
     LOOK(shows_velocity)},
    RN_FIELD_RENDER_ORDER(RnFluid),
    {{"particleCount", N_("Particles"), N_("How many there are."), &rn_type_number}, .output = true, .get = get_count},
    {{"densityError", N_("Mean Compression"), N_("How far above its density it is, as a share of that."),
      &rn_type_number},
     RN_FLUID_OUTPUT(RnFluid, mean_error)},
    {{"maxDensityError", N_("Greatest Compression"), N_("The same for the particle that is squeezed hardest."),
      &rn_type_number},
     RN_FLUID_OUTPUT(RnFluid, most_error)},
    {{"solverIterations", N_("Passes Made"), N_("How many the latest microstep took."), &rn_type_number},
     RN_FLUID_OUTPUT(RnFluid, passes)},
    RN_FIELDS_FLUID_BIRTHS(RnFluid),
    {{"drainedRate", N_("Drained Rate"), N_("Particles a second that were drained, going by the latest tick."),
      &rn_type_number},
     RN_FLUID_OUTPUT(RnFluid, drained_rate)},
    {{"runtimeMs", N_("Simulation Time"), N_("What its latest tick took on this computer. Replays do not repeat it."),
      &rn_type_number, RN_UNIT_MILLISECONDS},
     RN_FLUID_OUTPUT(RnFluid, runtime_ms),
     .timed = true},
    {{"renderMs", N_("Drawing Time"), N_("What its latest surface took on this computer. Replays do not repeat it."),
      &rn_type_number, RN_UNIT_MILLISECONDS},
     .output = true,
     .timed = true,
     .get = get_render_ms},
    {{0}},
};

static const RnMember members[] = {
    {"sampleWater", N_("Sample Water"), N_("Finds whether there is liquid at a point of the world, and how it flows."),
     "wet depth current", .parameters = RN_PARAMETERS(RN_PARAMETERS_XY(RN_UNIT_PIXELS)),
     .results = RN_PARAMETERS({"wet", N_("Wet"), NULL, &rn_type_bool},
                              {"coverage", N_("Coverage"), N_("From 0 in the air to 1 under water."), &rn_type_number},
                              {"velocity", N_("Velocity"), NULL, &rn_type_vec2, RN_UNIT_PIXELS_PER_SECOND}),
     .act = sample_water},
    {"clearLiquid", N_("Clear Liquid"), N_("Removes all its particles."), "empty", .act = clear_liquid},
    {"resetLiquid", N_("Reset Liquid"), N_("Removes all its particles, and makes the initial fill again."), "refill",
     .act = reset_liquid},
    RN_MEMBER_SET_ENABLED,
    {0},
};

const RnDescriptor rn_fluid2d_component = {
    .id = "fluid2d",
    .label = N_("Fluid 2D"),
    .help = N_("Liquid that pours, splashes and floats things. It starts in this object’s box, and colliders hold it."),
    .category = N_("Physics"),
    .icon = RN_FLUID_ICON,
    .fields = fields,
    .members = members,
    .cautions = RN_CAUTIONS({N_("Liquid passes through its own object’s collider. Make its walls from other objects."),
                             "{}", .with = RN_CHOICES("collider2d")}),
    .size = sizeof(RnFluid),
    .hooks = &(const RnComponentHooks){.start = changed,
                                       .changed = changed,
                                       .tick = tick,
                                       .draw = rn_fluid_draw,
                                       .hash = hash_state,
                                       .free = free_fluid},
};
