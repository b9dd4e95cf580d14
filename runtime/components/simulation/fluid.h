/* What Fluid 2D shares with its emitters, drains and probes. */
#pragma once

#include "runtime/fluid/liquid.h"
#include "runtime/physics/ties.h"
#include "runtime/render/pen.h"

extern const RnDescriptor rn_fluid2d_component;

/* What became of the births that were tried in a tick. The rate is for each second. */
typedef struct {
    double rate, blocked, refused;
} RnBirths;

typedef struct {
    RnComponent base;
    bool initial_fill, shows_particles, shows_velocity;
    int render_mode;
    double density, viscosity, spacing, most_particles, iterations, tolerance, vorticity;
    double opacity, foam, highlight, render_order;
    RnColor color;

    RnBirths births;
    double drained_rate, mean_error, most_error, passes, runtime_ms;

    RnTie tie;
    RnLiquid *liquid; /* NULL unless it is in play. */
    RnObstacleSet solids;
    bool has_rough_fill; /* Its fill has yet to be made round the solids. */
    int *stopwatch;      /* For painting. */
} RnFluid;

enum {
    RN_FLUID_SURFACE,
    RN_FLUID_PARTICLES,
};

/* The Fluid 2D in play that a `domain` field names, or NULL. It warns of an object that has none. */
RnFluid *rn_fluid_find(const RnComponent *user, RnHandle domain);
/* The same, without a word. */
RnFluid *rn_fluid_peek(const RnComponent *user, RnHandle domain);

/* For an emitter or a drain, which cannot work from inside its own object's collider. */
void rn_fluid_warn_if_solid(const RnComponent *user);

/* For a tie's `before_step`. Makes ready for births within some bounds. */
void rn_fluid_prepare_births(RnFluid *fluid, RnBounds bounds);
bool rn_fluid_is_full(const RnFluid *fluid);
/* Adds a drop that has come from a nozzle to a point, unless something is in its way. It must not be full. */
bool rn_fluid_try_birth(RnFluid *fluid, RnVec2 nozzle, RnVec2 point, RnVec2 velocity);

/* Points a spacing apart, row after row. */
typedef struct {
    RnVec2 first, across, onward;
    unsigned columns, count;
} RnLattice;

/* The rows that fill an object's box, the lowest first. One that is vast is cut short. */
RnLattice rn_fluid_lay_out_fill(const RnFluid *fluid);

static inline RnVec2 rn_lattice_point(const RnLattice *lattice, unsigned index) {
    const unsigned row = index / lattice->columns;
    return rn_vec2_add(lattice->first, rn_vec2_add(rn_vec2_scale(lattice->across, index % lattice->columns),
                                                   rn_vec2_scale(lattice->onward, row)));
}

/* fluid-drawing.c */
void rn_fluid_draw(const RnComponent *component, RnDisplayList *list, double blend);
/* A `draw` hook that shows a component's `sketch` on the editor's stage. */
void rn_fluid_draw_marker(const RnComponent *component, RnDisplayList *list, double blend);
void rn_fluid_sketch_arrow(const RnPen *pen, RnVec2 from, RnVec2 way);

#define RN_FLUID_ICON "weather-showers-scattered-symbolic"
#define RN_FLUID_OUTPUT(type, member) .offset = offsetof(type, member), .output = true
#define RN_FIELD_FLUID_DOMAIN(type, help) \
    { {"domain", N_("Liquid"), help, &rn_type_object}, .offset = offsetof(type, domain) }
#define RN_FIELD_FLUID_AVAILABLE(getter)                                                                      \
    {                                                                                                         \
        {"domainAvailable", N_("Liquid Available"), N_("Whether its Liquid has a Fluid 2D that is in play."), \
         &rn_type_bool},                                                                                      \
            .output = true, .get = (getter)                                                                   \
    }
#define RN_FIELDS_FLUID_BIRTHS(type)                                                                                 \
    {{"emittedRate", N_("Emitted Rate"), N_("Particles a second that were born, going by the latest tick."),         \
      &rn_type_number},                                                                                              \
     RN_FLUID_OUTPUT(type, births.rate)},                                                                            \
        {{"blockedCount", N_("Blocked Births"),                                                                      \
          N_("Births in the latest tick that liquid or a solid was in the way of."), &rn_type_number},               \
         RN_FLUID_OUTPUT(type, births.blocked)},                                                                     \
    {                                                                                                                \
        {"capacityCount", N_("Over Capacity"), N_("Births in the latest tick that Max Particles left no room for."), \
         &rn_type_number},                                                                                           \
            RN_FLUID_OUTPUT(type, births.refused)                                                                    \
    }
#define RN_CAUTIONS_FLUID_DOMAIN                                                                                \
    {N_("It does nothing until you choose its Liquid: an object that has Fluid 2D."), "{\"domain\": null}"}, {  \
        N_("Its Liquid has no Fluid 2D. Add that to it, or choose another."), .without = RN_CHOICES("fluid2d"), \
                                                                              .on = "domain"                    \
    }
