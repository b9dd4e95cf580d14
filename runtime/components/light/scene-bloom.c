#include "runtime/components/light/lighting.h"

typedef struct {
    RnComponent base;
    RnGlow glow;
} Bloom;

bool rn_scene_bloom_apply(const RnComponent *component, RnShotLook *look) {
    look->bloom = ((const Bloom *)component)->glow;
    return look->bloom.intensity > 0;
}

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {RN_PARAMETER_GLOW_INTENSITY("intensity"), .offset = offsetof(Bloom, glow.intensity)},
    {RN_PARAMETER_GLOW_THRESHOLD("threshold", 16), .offset = offsetof(Bloom, glow.threshold)},
    {RN_PARAMETER_GLOW_RADIUS("radius"), .offset = offsetof(Bloom, glow.radius)},
    {{"downsample", N_("Coarseness"), N_("It is worked out for squares this large. Larger is wider and quicker."),
      &rn_type_number, RN_UNIT_PIXELS, RN_HINT_INTEGER, .minimum = 1, .maximum = 8, .default_number = 4},
     .offset = offsetof(Bloom, glow.downsample)},
    {{0}},
};

const RnDescriptor rn_scene_bloom_component = {
    .id = "sceneBloom",
    .label = N_("Scene Bloom"),
    .help = N_("Puts a soft glow around what is bright in a camera’s picture, in play."),
    .category = N_("Lighting"),
    .icon = "weather-clear-symbolic",
    .fields = fields,
    .size = sizeof(Bloom),
    .hooks = &(const RnComponentHooks){0},
};
