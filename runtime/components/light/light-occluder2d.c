#include "runtime/components/light/lighting.h"
#include "runtime/render/items.h"

typedef struct {
    RnComponent base;
    RnText *layer;
} Occluder;

static void draw(const RnComponent *component, RnDisplayList *list, double blend) {
    const RnPlacement *placement = rn_display_list_placement(list);
    const RnVec2 half = rn_vec2_scale(placement->size, 0.5);
    const RnBlocker side = {
        .owner = placement->object,
        .layers = rn_display_list_light_layers(list, rn_text_string(((const Occluder *)component)->layer)),
        .kind = RN_BLOCKER_OCCLUDER,
    };
    if (rn_placement_is_in_world(placement))
        rn_display_list_add_blocker(list, side, &placement->transform,
                                    (RnVec2[]){{-half.x, -half.y}, {half.x, -half.y}, half, {-half.x, half.y}}, 4);
}

const RnDescriptor rn_light_occluder2d_component = {
    .id = "lightOccluder2d",
    .label = N_("Light Occluder 2D"),
    .help = N_("Its object’s box casts a hard shadow, and puts out a light that is inside it."),
    .category = N_("Lighting"),
    .icon = "weather-overcast-symbolic",
    .fields = (const RnField[]){RN_FIELD_ENABLED,
                                RN_FIELD_LIGHT_LAYER(Occluder, N_("The layers whose lights it blocks, with commas "
                                                                  "between them, or * for all.")),
                                {{0}}},
    .members = (const RnMember[]){RN_MEMBER_SWITCH("setOccluderEnabled", N_("Set Occluder Enabled"),
                                                   N_("Makes it block light, or not.")),
                                  {"blocksLight", N_("Blocks Light"), N_("Whether it is enabled."), "shadow",
                                   RN_MEMBER_CONDITION, .act = rn_component_tell_enabled},
                                  {0}},
    .size = sizeof(Occluder),
    .hooks = &(const RnComponentHooks){.draw = draw},
};
