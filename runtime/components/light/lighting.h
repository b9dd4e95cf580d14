/* What the Graphics service needs of the components that light a scene and finish its picture. */
#pragma once

#include "runtime/render/lights.h"
#include "runtime/world/component.h"

extern const RnDescriptor rn_scene_render_component, rn_scene_bloom_component, rn_post_effects_component;

/* Each puts a component's settings into a shot's look. It returns false if they ask for nothing. */
bool rn_scene_render_apply(const RnComponent *component, RnShotLook *look);
bool rn_scene_bloom_apply(const RnComponent *component, RnShotLook *look);
bool rn_post_effects_apply(const RnComponent *component, RnShotLook *look);

/* Adds the colliders and tiles that cast shadows for the lights in a list. Every object must have been drawn. */
void rn_solids_block_light(const RnWorld *world, RnDisplayList *list);

// clang-format off
#define RN_FIELD_LIGHT_LAYER(type, help) \
    {{"layer", N_("Layer"), help, &rn_type_text, .default_text = "default"}, .offset = offsetof(type, layer)}

#define RN_MEMBER_SWITCH(id, label, help) \
    {id, label, help, \
     .parameters = RN_PARAMETERS({"enabled", N_("Enabled"), NULL, &rn_type_bool, .default_number = true}), \
     .act = rn_component_act_set_enabled}

#define RN_SLIDER(least, most, initial) \
    &rn_type_number, .hint = RN_HINT_SLIDER, .minimum = (least), .maximum = (most), .default_number = (initial)

#define RN_PARAMETER_EXPOSURE \
    {"exposure", N_("Exposure"), N_("Each step up doubles the light."), RN_SLIDER(-8, 8, 0)}
#define RN_PARAMETER_TONE_MAPPING(initial) \
    {"toneMapping", N_("Tone Mapping"), N_("How what is brighter than white is brought into range."), &rn_type_text, \
     .choices = RN_TONE_CHOICES, .default_text = (initial)}
#define RN_PARAMETER_CONTRAST(initial) \
    {"contrast", N_("Contrast"), N_("At 1 it is unchanged."), RN_SLIDER(0, 4, initial)}
#define RN_PARAMETER_SATURATION(initial) \
    {"saturation", N_("Saturation"), N_("At 0 all is grey, and at 1 it is unchanged."), RN_SLIDER(0, 4, initial)}
#define RN_PARAMETER_VIGNETTE(initial) \
    {"vignette", N_("Vignette"), N_("How dark the corners are."), RN_SLIDER(0, 1, initial)}
#define RN_PARAMETER_GLOW_INTENSITY(id) \
    {id, N_("Intensity"), N_("How strong the glow is."), RN_SLIDER(0, 3, 0.65)}
#define RN_PARAMETER_GLOW_THRESHOLD(id, most) \
    {id, N_("Threshold"), N_("What is brighter than this glows. White is 1."), RN_SLIDER(0, most, 0.78)}
#define RN_PARAMETER_GLOW_RADIUS(id) \
    {id, N_("Softness"), N_("How far the glow spreads."), RN_SLIDER(0, 8, 1.5)}
// clang-format on

static inline void rn_component_tell_enabled(void *component, RnCall *call) {
    call->results[0] = RN_BOOL(((RnComponent *)component)->enabled);
}
