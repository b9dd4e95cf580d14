#include "runtime/components/simulation/fluid.h"
#include "runtime/world/hash.h"

typedef struct {
    bool is_wet;
    RnLiquidSample sample;
    double speed, relative_speed;
    RnHandle domain; /* None if there was no liquid to look at. */
    RnVec2 point;
} Observation;

typedef struct {
    RnComponent base;
    RnHandle domain;
    RnVec2 offset;
    double enter_coverage, exit_coverage, splash_speed;
    Observation latest;
} Probe;

enum {
    ENTERED,
    EXITED,
    SPLASHED,
};

static void announce(const Probe *self, unsigned event) {
    const Observation *seen = &self->latest;
    rn_component_emit(&self->base, event,
                      RN_VALUES(RN_VEC2(seen->point), RN_NUMBER(seen->relative_speed), RN_VEC2(seen->sample.velocity),
                                RN_NUMBER(seen->sample.coverage), RN_OBJECT(self->domain)));
}

static void late_tick(RnComponent *component) {
    Probe *self = (Probe *)component;
    RnFluid *fluid = rn_fluid_find(component, self->domain);
    const Observation before = self->latest;
    Observation now = {.point = rn_anchor_position(component->object, self->offset)};
    const bool goes_on = fluid && before.domain.bits == self->domain.bits;
    if (fluid) {
        const RnVec2 way = goes_on ? rn_vec2_subtract(now.point, before.point) : (RnVec2){0};
        const double exit = fmin(self->exit_coverage, self->enter_coverage);
        now.domain = self->domain;
        now.sample = rn_liquid_sample(fluid->liquid, now.point);
        now.speed = rn_vec2_length(now.sample.velocity);
        now.relative_speed = rn_vec2_distance(rn_vec2_scale(way, RN_TICKS_PER_SECOND), now.sample.velocity);
        now.is_wet =
            now.sample.coverage >= self->enter_coverage || (goes_on && before.is_wet && now.sample.coverage > exit);
    }
    self->latest = now;
    if (now.is_wet != before.is_wet)
        announce(self, now.is_wet ? ENTERED : EXITED);
    if (now.is_wet && !before.is_wet && goes_on && now.relative_speed >= self->splash_speed)
        announce(self, SPLASHED);
}

static void changed(RnComponent *component) {
    if (!component->active)
        ((Probe *)component)->latest = (Observation){0};
}

static void sketch(const RnComponent *component, RnPen *pen) {
    const RnVec2 point = rn_anchor_position(component->object, ((const Probe *)component)->offset);
    rn_pen_ring(pen, point, 6);
    rn_pen_line(pen, (RnVec2){point.x - 10, point.y}, (RnVec2){point.x + 10, point.y});
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    const Observation *seen = &((const Probe *)component)->latest;
    return rn_hash_point(rn_hash_mix(hash, seen->domain.bits), seen->point);
}

static char *explain_silence(const RnComponent *component, unsigned event) {
    const Probe *self = (const Probe *)component;
    if (!rn_fluid_peek(component, self->domain))
        return g_strdup(_("Its Liquid is not an object whose Fluid 2D is in play."));
    if (event == SPLASHED)
        return g_strdup(_("It has not gone into the liquid as fast as Splash Speed."));
    return g_strdup(self->latest.is_wet ? _("It is in the liquid, and has stayed there.")
                                        : _("It is out of the liquid, and has stayed out."));
}

static RnValue get_available(void *holder) {
    const Probe *self = holder;
    return RN_BOOL(self->base.active && rn_fluid_peek(holder, self->domain));
}

static void in_water(void *holder, RnCall *call) {
    call->results[0] = RN_BOOL(((Probe *)holder)->latest.is_wet);
}

#define AT(member) .offset = offsetof(Probe, member)
#define SEEN(member) RN_FLUID_OUTPUT(Probe, latest.member)
#define SPEED &rn_type_number, RN_UNIT_PIXELS_PER_SECOND

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    RN_FIELD_FLUID_DOMAIN(Probe, N_("The object whose Fluid 2D it feels for.")),
    {{"offsetX", N_("Offset X"), N_("Where it feels, to the right of its object’s centre."), &rn_type_number,
      RN_UNIT_PIXELS},
     AT(offset.x)},
    {{"offsetY", N_("Offset Y"), N_("Where it feels, below its object’s centre."), &rn_type_number, RN_UNIT_PIXELS},
     AT(offset.y)},
    {{"enterCoverage", N_("Enter Coverage"), N_("It becomes wet at this coverage."), &rn_type_number,
      .hint = RN_HINT_SLIDER, .minimum = 0.001, .maximum = 1, .default_number = 0.4},
     AT(enter_coverage)},
    {{"exitCoverage", N_("Exit Coverage"),
      N_("It stays wet while the coverage is above this, so ripples do not count."), &rn_type_number,
      .hint = RN_HINT_SLIDER, .maximum = 1, .default_number = 0.25},
     AT(exit_coverage)},
    {{"splashSpeed", N_("Splash Speed"), N_("It splashes if it meets the liquid at least this fast."), SPEED,
      .maximum = INFINITY, .default_number = 120},
     AT(splash_speed)},
    {{"wet", N_("Wet"), N_("Whether it is in the liquid."), &rn_type_bool}, SEEN(is_wet)},
    {{"coverage", N_("Coverage"), N_("From 0 in the air to 1 under water."), &rn_type_number}, SEEN(sample.coverage)},
    {{"velocityX", N_("Flow X"), N_("How fast the liquid there goes to the right."), SPEED}, SEEN(sample.velocity.x)},
    {{"velocityY", N_("Flow Y"), N_("How fast the liquid there goes down."), SPEED}, SEEN(sample.velocity.y)},
    {{"speed", N_("Flow Speed"), N_("How fast the liquid there goes."), SPEED}, SEEN(speed)},
    {{"relativeSpeed", N_("Relative Speed"), N_("How fast it goes through the liquid."), SPEED}, SEEN(relative_speed)},
    RN_FIELD_FLUID_AVAILABLE(get_available),
    {{0}},
};

static const RnParameter contact[] = {
    {"point", N_("Point"), NULL, &rn_type_vec2, RN_UNIT_PIXELS},
    {"relativeSpeed", N_("Relative Speed"), N_("How fast it goes through the liquid."), SPEED},
    {"velocity", N_("Velocity"), N_("How the liquid there flows."), &rn_type_vec2, RN_UNIT_PIXELS_PER_SECOND},
    {"coverage", N_("Coverage"), N_("From 0 in the air to 1 under water."), &rn_type_number},
    {"domain", N_("Liquid"), NULL, &rn_type_object},
    {0},
};

static const RnEvent events[] = {
    [ENTERED] = {"enteredWater", N_("Entered Water"), N_("It has become wet."), "liquid swim", contact},
    [EXITED] = {"exitedWater", N_("Exited Water"), N_("It is wet no longer."), "liquid dry", contact},
    [SPLASHED] = {"splash", N_("Splash"), N_("It has met the liquid fast. Starting out in it does not count."), "water",
                  contact},
    {0},
};

const RnDescriptor rn_fluid_probe2d_component = {
    .id = "fluidProbe2d",
    .label = N_("Fluid Probe 2D"),
    .help = N_("Feels for liquid at a point. On a solid object, offset it to just outside the collider."),
    .category = N_("Physics"),
    .icon = RN_FLUID_ICON,
    .several = true,
    .fields = fields,
    .members = (const RnMember[]){{"inWater", N_("In Water"), N_("Whether it is in the liquid."), "wet swimming",
                                   RN_MEMBER_CONDITION, .act = in_water},
                                  {0}},
    .events = events,
    .gizmos = RN_GIZMOS({"offsetX", "offsetY", RN_GIZMO_POINT}),
    .cautions = RN_CAUTIONS(RN_CAUTIONS_FLUID_DOMAIN,
                            {N_("Liquid does not get into a solid collider. Offset the probe to just outside it."),
                             "{\"offsetX\": 0, \"offsetY\": 0}", .with = RN_CHOICES("rigidBody2d")}),
    .size = sizeof(Probe),
    .hooks = &(const RnComponentHooks){.changed = changed,
                                       .late_tick = late_tick,
                                       .draw = rn_fluid_draw_marker,
                                       .sketch = sketch,
                                       .hash = hash_state,
                                       .explain_silence = explain_silence},
};
