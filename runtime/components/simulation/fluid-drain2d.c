#include "runtime/components/simulation/fluid.h"

typedef struct {
    RnComponent base;
    RnHandle domain;
    double drained_rate;
    RnTie tie;
} Drain;

/* From a square of side 1 to its box in the world. */
static cairo_matrix_t box_of(const RnObject *object) {
    cairo_matrix_t matrix = rn_object_matrix(object);
    cairo_matrix_scale(&matrix, object->own.width, object->own.height);
    return matrix;
}

static void after_step(RnTie *tie) {
    Drain *self = RN_CONTAINER(tie, Drain, tie);
    RnFluid *fluid = rn_fluid_find(&self->base, self->domain);
    cairo_matrix_t inwards = box_of(self->base.object);
    self->drained_rate = 0;
    if (!fluid || fluid->base.clock == RN_CLOCK_STOPPED || !rn_component_is_running(&self->base) ||
        cairo_matrix_invert(&inwards) != CAIRO_STATUS_SUCCESS)
        return;
    self->drained_rate = (double)rn_liquid_drain(fluid->liquid, &inwards) * RN_TICKS_PER_SECOND;
    fluid->drained_rate += self->drained_rate;
}

static void changed(RnComponent *component) {
    Drain *self = (Drain *)component;
    self->drained_rate = 0;
    if (component->active && component->started)
        rn_tie_join(&self->tie, component->object->world, NULL, after_step);
    else
        rn_tie_leave(&self->tie);
}

static void start(RnComponent *component) {
    rn_fluid_warn_if_solid(component);
    changed(component);
}

/* A grate. */
static void sketch(const RnComponent *component, RnPen *pen) {
    const int gaps = 4;
    const cairo_matrix_t box = box_of(component->object);
    RnVec2 corners[] = {{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}};
    for (size_t i = 0; i < G_N_ELEMENTS(corners); i++)
        corners[i] = rn_vec2_transform(corners[i], &box);
    rn_pen_stroke(pen, corners, G_N_ELEMENTS(corners), RN_LINE_CLOSED);
    for (int i = 1; i < gaps; i++)
        rn_pen_line(pen, rn_vec2_mix(corners[0], corners[1], (double)i / gaps),
                    rn_vec2_mix(corners[3], corners[2], (double)i / gaps));
}

static RnValue get_available(void *holder) {
    return RN_BOOL(rn_fluid_peek(holder, ((Drain *)holder)->domain));
}

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    RN_FIELD_FLUID_DOMAIN(Drain, N_("The object whose Fluid 2D it drains.")),
    {{"drainedRate", N_("Drained Rate"), N_("Particles a second that were drained, going by the latest tick."),
      &rn_type_number},
     RN_FLUID_OUTPUT(Drain, drained_rate)},
    RN_FIELD_FLUID_AVAILABLE(get_available),
    {{0}},
};

const RnDescriptor rn_fluid_drain2d_component = {
    .id = "fluidDrain2d",
    .label = N_("Fluid Drain 2D"),
    .help = N_("Removes the liquid that comes into this object’s box. It needs no collider."),
    .category = N_("Physics"),
    .icon = RN_FLUID_ICON,
    .several = true,
    .fields = fields,
    .members = (const RnMember[]){{"setDraining", N_("Set Draining"), N_("Opens or closes the drain."), "plug",
                                   .parameters = RN_PARAMETERS(
                                       {"enabled", N_("Enabled"), NULL, &rn_type_bool, .default_number = true}),
                                   .act = rn_component_act_set_enabled},
                                  {0}},
    .cautions = RN_CAUTIONS(RN_CAUTIONS_FLUID_DOMAIN),
    .size = sizeof(Drain),
    .hooks =
        &(const RnComponentHooks){.start = start, .changed = changed, .draw = rn_fluid_draw_marker, .sketch = sketch},
};
