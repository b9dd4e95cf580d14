#include "runtime/components/control/flourishes.h"

#include "runtime/components/audio/playing.h"
#include "runtime/particles/spawn.h"

void rn_controller_flourish(const RnDasher *dasher, const RnText *sound) {
    const RnObject *object = dasher->core.base.object;
    rn_component_play_sound(&dasher->core.base, rn_text_string(sound));
    if (rn_length(dasher->dust) == 0)
        return;
    RnVfxManner manner = RN_VFX_MANNER;
    manner.cause = object;
    manner.on_screen = rn_object_is_on_screen(object);
    manner.runs_while_paused = object->clock == RN_CLOCK_REAL;
    RnVec2 feet = rn_vec2_add(rn_object_world_position(object), (RnVec2){0, rn_object_half_size(object).y});
    rn_vfx_spawn(object->world, rn_text_string(dasher->dust), feet, &manner);
}
