#include "runtime/components/light/lighting.h"

typedef struct {
    RnComponent base;
    RnText *layer, *normal_map;
    RnMaterial material;
} Material;

static void draw(const RnComponent *component, RnDisplayList *list, double blend) {
    const Material *self = (const Material *)component;
    RnMaterial material = self->material;
    material.layers = rn_display_list_light_layers(list, rn_text_string(self->layer));
    rn_display_list_set_material(list, &material, rn_text_string(self->normal_map));
}

static void set_normal_map(void *holder, RnCall *call) {
    Material *self = holder;
    rn_component_set_text(&self->base, &self->normal_map, call->args[0].text);
}

static void has_normal_map(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(rn_length(((Material *)self)->normal_map) > 0);
}

#define AT(member) offsetof(Material, material.member)
// clang-format off
#define NORMAL_MAP(id) \
    {id, N_("Normal Map"), N_("An image of which way the surface faces, with green for up. Without one it is flat."), \
     &rn_type_asset, .hint = RN_HINT_IMAGE}
// clang-format on

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"ambient", N_("Ambient Light"), N_("How bright it is with no light, in place of the camera’s Ambient Light."),
      RN_SLIDER(0, 4, 0.22)},
     .offset = AT(ambient)},
    RN_FIELD_LIGHT_LAYER(Material, N_("The layers whose lights reach it, with commas between them, or * for all.")),
    {{"smoothing", N_("Smoothing"), N_("While this is off, the image and its normal map keep hard pixels."),
      &rn_type_bool, .default_number = true},
     .offset = AT(is_smooth)},

    {NORMAL_MAP("normalMap"), N_("Relief"), offsetof(Material, normal_map)},
    {{"normalStrength", N_("Strength"), N_("How steep the normal map’s slopes are."), RN_SLIDER(0, 4, 1)},
     N_("Relief"),
     AT(normal_strength)},
    {{"lightingScope", N_("Lighting Scope"),
      N_("Layer takes every light, and is flat. Sprite takes the strongest few, with relief. Auto is Sprite if there "
         "is a normal map."),
      &rn_type_text, .choices = RN_CHOICES("auto", "layer", "sprite")},
     N_("Relief"),
     AT(scope)},
    {{"maxLights", N_("Most Lights"), N_("How many lights it takes in the Sprite scope."), &rn_type_number,
      .hint = RN_HINT_INTEGER, .minimum = 1, .maximum = RN_MAX_OWN_LAMPS, .default_number = RN_MAX_OWN_LAMPS},
     N_("Relief"),
     AT(most_lights)},

    {{"emissionColor", N_("Colour"), N_("The colour that it glows in."), &rn_type_color, .default_text = "#ffffff"},
     N_("Emission"),
     AT(emission_color)},
    {{"emissionIntensity", N_("Intensity"), N_("How strongly it glows. This lights nothing else, but it does bloom."),
      RN_SLIDER(0, 16, 0)},
     N_("Emission"),
     AT(emission)},

    {RN_PARAMETER_EXPOSURE, N_("Grading"), AT(exposure)},
    {RN_PARAMETER_CONTRAST(1), N_("Grading"), AT(contrast)},
    {RN_PARAMETER_SATURATION(1), N_("Grading"), AT(saturation)},
    {RN_PARAMETER_VIGNETTE(0), N_("Grading"), AT(vignette)},
    {RN_PARAMETER_TONE_MAPPING("none"), N_("Grading"), AT(tone_map)},
    {{0}},
};

static const RnMember members[] = {
    {"setNormalMap", N_("Set Normal Map"), N_("Gives it another normal map, or none."), "bump relief",
     .parameters = RN_PARAMETERS(NORMAL_MAP("assetId")), .act = set_normal_map},
    RN_MEMBER_SWITCH("setReceivingLighting", N_("Set Receiving Lighting"),
                     N_("Switches the material on or off. Without it, the sprite is lit as the rest of the scene is.")),
    {"receivesLighting", N_("Receives Lighting"), N_("Whether it is enabled."), .kind = RN_MEMBER_CONDITION,
     .act = rn_component_tell_enabled},
    {"hasNormalMap", N_("Has Normal Map"), N_("Whether it names a normal map."), .kind = RN_MEMBER_CONDITION,
     .act = has_normal_map},
    {0},
};

const RnDescriptor rn_sprite_material2d_component = {
    .id = "spriteMaterial2d",
    .label = N_("Sprite Material 2D"),
    .help = N_("Gives its sprite relief, a glow, colour grading, and lights of its own."),
    .category = N_("Lighting"),
    .icon = "applications-graphics-symbolic",
    .fields = fields,
    .members = members,
    .requirements = (const RnRequirement[]){{"spriteRenderer"}, {0}},
    .size = sizeof(Material),
    .hooks = &(const RnComponentHooks){.draw = draw},
};
