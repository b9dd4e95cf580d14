#include "runtime/render/items.h"
#include "runtime/world/component.h"
#include "runtime/world/hash.h"

typedef struct {
    RnComponent base;
    RnImageEffects look;
    bool has_outline;
    double flash_seconds, seed;
    double flash_peak; /* The strength that it is fading from. */
} Effects;

static void attach(RnComponent *component) {
    Effects *self = (Effects *)component;
    self->flash_peak = self->look.flash;
}

static void set_strength(void *holder, RnValue value) {
    Effects *self = holder;
    self->flash_peak = self->look.flash = value.number;
}

static void flash(void *holder, RnCall *call) {
    Effects *self = holder;
    self->look.flash_color = rn_color_from_number(call->args[0].number);
    self->flash_seconds = call->args[1].number > 0 ? call->args[1].number : self->flash_seconds;
    set_strength(self, RN_NUMBER(1));
}

static void tick(RnComponent *component) {
    const double hair = 1e-9;
    Effects *self = (Effects *)component;
    double left = self->look.flash - self->flash_peak / fmax(self->flash_seconds * RN_TICKS_PER_SECOND, 1);
    self->look.flash = left > hair ? left : 0;
}

static void draw(const RnComponent *component, RnDisplayList *list, double blend) {
    const Effects *self = (const Effects *)component;
    RnImageEffects look = self->look;
    look.outline_width = self->has_outline ? look.outline_width : 0;
    look.dissolve_seed = (guint64)self->seed;
    look.seconds = look.wave > 0 ? ((double)rn_component_now(component) - (1 - blend)) / RN_TICKS_PER_SECOND : 0;
    if (look.outline_width > 0 || look.flash > 0 || look.grayscale > 0 || look.dissolve > 0 || look.wave > 0)
        rn_display_list_set_effects(list, &look);
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    const Effects *self = (const Effects *)component;
    return rn_hash_number(hash, self->look.flash > 0 ? self->flash_peak : 0);
}

#define FRACTION &rn_type_number, .hint = RN_HINT_SLIDER, .maximum = 1
#define WHITE &rn_type_color, .default_text = "#ffffff"
#define IN(heading, member) heading, offsetof(Effects, member)

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"grayscale", N_("Greyscale"), N_("How much of its colour is drained."), FRACTION}, IN(NULL, look.grayscale)},
    {{"outlineEnabled", N_("Outline"), N_("Draws a line round what is solid in the image."), &rn_type_bool},
     IN(N_("Outline"), has_outline)},
    {{"outlineColor", N_("Outline Colour"), N_("The colour of that line."), WHITE},
     IN(N_("Outline"), look.outline_color)},
    {{"outlineWidth", N_("Outline Width"), N_("How thick that line is."), &rn_type_number, RN_UNIT_PIXELS,
      .maximum = 64, .default_number = 2},
     IN(N_("Outline"), look.outline_width)},
    {{"flashColor", N_("Flash Colour"), N_("What a flash covers the image with."), WHITE},
     IN(N_("Flash"), look.flash_color)},
    {{"flashStrength", N_("Flash Strength"), N_("It fades from whatever it is set to, down to 0."), FRACTION},
     IN(N_("Flash"), look.flash),
     .set = set_strength},
    {{"flashDuration", N_("Flash Duration"), N_("How long a flash takes to fade."), &rn_type_number, RN_UNIT_SECONDS,
      .maximum = 3600, .default_number = 0.15},
     IN(N_("Flash"), flash_seconds)},
    {{"dissolveAmount", N_("Dissolve"), N_("The share of the image that has crumbled away. Tween it."), FRACTION},
     IN(N_("Dissolve"), look.dissolve)},
    {{"dissolveSeed", N_("Dissolve Seed"), N_("Each seed crumbles in its own way, the same every time."),
      &rn_type_number, .hint = RN_HINT_INTEGER, .maximum = G_MAXUINT32},
     IN(N_("Dissolve"), seed)},
    {{"wave", N_("Wave"), N_("How far the image ripples from side to side."), &rn_type_number, RN_UNIT_PIXELS,
      .maximum = 256},
     IN(N_("Wave"), look.wave)},
    {{"waveLength", N_("Wave Length"), N_("From one crest down to the next."), &rn_type_number, RN_UNIT_PIXELS,
      .minimum = 1, .maximum = 10000, .default_number = 48},
     IN(N_("Wave"), look.wave_length)},
    {{0}},
};

static const RnMember members[] = {
    {"flash", N_("Flash"), N_("Covers the image with a colour that fades away."), "hit hurt blink",
     .parameters = RN_PARAMETERS({"color", N_("Colour"), NULL, WHITE},
                                 {"seconds", N_("Duration"), N_("0 keeps the Flash Duration."), &rn_type_number,
                                  RN_UNIT_SECONDS, .maximum = 3600}),
     .act = flash},
    {0},
};

const RnDescriptor rn_sprite_effects_component = {
    .id = "spriteEffects",
    .label = N_("Sprite Effects"),
    .help = N_("Outlines, flashes, dissolves, greys or ripples the object’s image."),
    .category = N_("Rendering"),
    .icon = "applications-graphics-symbolic",
    .reach = RN_REACH_ALL,
    .fields = fields,
    .members = members,
    .cautions = RN_CAUTIONS({N_("It works on images. Add a Sprite Renderer or a Nine-Slice."), "{}",
                             RN_CHOICES("spriteRenderer", "nineSlice")}),
    .size = sizeof(Effects),
    .hooks = &(const RnComponentHooks){.attach = attach, .tick = tick, .draw = draw, .hash = hash_state},
};
