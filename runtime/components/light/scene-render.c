#include "runtime/components/light/lighting.h"

typedef struct {
    RnComponent base;
    double exposure;
    int tone_map;
    bool is_hdr;
} Render;

bool rn_scene_render_apply(const RnComponent *component, RnShotLook *look) {
    const Render *self = (const Render *)component;
    look->is_hdr = self->is_hdr;
    look->exposure = self->exposure;
    look->tone_map = self->tone_map;
    return true;
}

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"hdr", N_("HDR"), N_("Keeps what is brighter than white for bloom, exposure and tone mapping to work on."),
      &rn_type_bool, .default_number = true},
     .offset = offsetof(Render, is_hdr)},
    {RN_PARAMETER_EXPOSURE, .offset = offsetof(Render, exposure)},
    {RN_PARAMETER_TONE_MAPPING("aces"), .offset = offsetof(Render, tone_map)},
    {{0}},
};

const RnDescriptor rn_scene_render_component = {
    .id = "sceneRender",
    .label = N_("Scene Render"),
    .help = N_("Gives a camera’s picture exposure and tone mapping, so that strong lights do not burn out."),
    .category = N_("Lighting"),
    .icon = "camera-photo-symbolic",
    .fields = fields,
    .size = sizeof(Render),
    .hooks = &(const RnComponentHooks){0},
};
