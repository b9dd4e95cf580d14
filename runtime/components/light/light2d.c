#include "runtime/components/light/lighting.h"
#include "runtime/render/items.h"

#define FARTHEST 100000
/* How often a flicker takes a new brightness. */
#define TICKS_A_FLICKER 5

typedef struct {
    RnComponent base;
    RnText *layer;
    RnColor color;
    double intensity, range, height, falloff, cone, flicker;
    bool has_shadows;
} Light;

static double chance_at(const Light *self, gint64 step) {
    return (double)(rn_hash_mix(rn_hash_mix(1, self->base.object->handle.bits), step) >> 40 & 0xffff) / 0xffff;
}

/* It follows from the clock and the object alone, so that drawing draws no random number. */
static double dimming_of(const Light *self, double blend) {
    const gint64 now = rn_component_now(&self->base), step = now / TICKS_A_FLICKER;
    const double part = ((double)(now % TICKS_A_FLICKER) + blend) / TICKS_A_FLICKER;
    return self->flicker * (chance_at(self, step) * (1 - part) + chance_at(self, step + 1) * part);
}

static void draw(const RnComponent *component, RnDisplayList *list, double blend) {
    const Light *self = (const Light *)component;
    const RnPlacement *placement = rn_display_list_placement(list);
    const cairo_matrix_t *pose = &placement->transform;
    if (!rn_placement_is_in_world(placement) || !(self->intensity > 0 && self->range > 0 && self->cone > 0))
        return;
    rn_display_list_add_light(
        list, &(RnLight){
                  .owner = placement->object,
                  .at = {pose->x0, pose->y0},
                  .aim = rn_vec2_direction((RnVec2){pose->xx, pose->yx}),
                  .range = self->range,
                  .height = self->height,
                  .falloff = self->falloff,
                  .intensity = self->intensity * (self->color & 0xff) / 255 * (1 - dimming_of(self, blend)),
                  .cone = self->cone,
                  .layers = rn_display_list_light_layers(list, rn_text_string(self->layer)),
                  .color = self->color,
                  .meets_solids = self->has_shadows,
              });
}

static void set_intensity(void *self, RnCall *call) {
    ((Light *)self)->intensity = call->args[0].number;
}

static void set_color(void *self, RnCall *call) {
    ((Light *)self)->color = rn_color_from_number(call->args[0].number);
}

static void is_enabled(void *holder, RnCall *call) {
    const Light *self = holder;
    call->results[0] = RN_BOOL(self->base.enabled && self->intensity > 0);
}

// clang-format off
#define COLOR {"color", N_("Colour"), N_("The colour of the light."), &rn_type_color, .default_text = "#ffffff"}
#define INTENSITY(id) \
    {id, N_("Intensity"), N_("At 1, what is right under it shows in its own colours."), RN_SLIDER(0, 8, 1)}
// clang-format on

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {COLOR, .offset = offsetof(Light, color)},
    {INTENSITY("intensity"), .offset = offsetof(Light, intensity)},
    {{"range", N_("Range"), N_("How far it reaches."), &rn_type_number, RN_UNIT_PIXELS, .maximum = FARTHEST,
      .default_number = 320},
     .offset = offsetof(Light, range)},
    {{"coneAngle", N_("Cone Angle"),
      N_("Below 360 it is a spot light, which shines the way that its object is turned."), &rn_type_number,
      RN_UNIT_DEGREES, RN_HINT_SLIDER, .maximum = 360, .default_number = 360},
     .offset = offsetof(Light, cone)},
    {{"shadows", N_("Shadows"), N_("Colliders and solid tiles block it. Light occluders always do."), &rn_type_bool},
     .offset = offsetof(Light, has_shadows)},
    {{"flicker", N_("Flicker"), N_("How much it wavers, as a flame does."), RN_SLIDER(0, 1, 0)},
     .offset = offsetof(Light, flicker)},
    {{"height", N_("Height"), N_("How far above the scene it hangs. A low light brings out a normal map’s relief."),
      &rn_type_number, RN_UNIT_PIXELS, .minimum = 1, .maximum = FARTHEST, .default_number = 180},
     .offset = offsetof(Light, height)},
    {{"falloff", N_("Falloff"), N_("How soon it fades. At 1 it does so evenly."), RN_SLIDER(0.25, 8, 2)},
     .offset = offsetof(Light, falloff)},
    RN_FIELD_LIGHT_LAYER(Light, N_("The layers that it lights, with commas between them, or * for all. What has no "
                                   "Sprite Material is on “default”.")),
    {{0}},
};

static const RnMember members[] = {
    RN_MEMBER_SWITCH("setLightEnabled", N_("Set Light Enabled"), N_("Switches the light on or off.")),
    {"setLightIntensity", N_("Set Light Intensity"), N_("Makes the light brighter or dimmer."), "brightness energy",
     .parameters = RN_PARAMETERS(INTENSITY("value")), .act = set_intensity},
    {"setLightColor", N_("Set Light Colour"), N_("Gives the light another colour."), .parameters = RN_PARAMETERS(COLOR),
     .act = set_color},
    {"lightIsEnabled", N_("Light Is On"), N_("Whether it is enabled, with an intensity above 0."),
     .kind = RN_MEMBER_CONDITION, .act = is_enabled},
    {0},
};

const RnDescriptor rn_light2d_component = {
    .id = "light2d",
    .label = N_("Light 2D"),
    .help = N_("A point or spot light. Lower the camera’s Ambient Light to darken what it does not reach."),
    .category = N_("Lighting"),
    .icon = "display-brightness-symbolic",
    .fields = fields,
    .members = members,
    .gizmos = RN_GIZMOS({"range", "coneAngle", RN_GIZMO_CONE, RN_SPACE_FACING}),
    .size = sizeof(Light),
    .hooks = &(const RnComponentHooks){.draw = draw},
};
