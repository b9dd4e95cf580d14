#include "runtime/components/control/flourishes.h"

#include "runtime/audio/sounds.h"
#include "runtime/particles/spawn.h"

void rn_controller_flourish(const RnDasher *dasher, const RnText *sound) {
    const RnObject *object = dasher->core.base.object;
    RnWorld *world = object->world;
    RnSound *found = rn_length(sound) > 0 ? rn_world_need_sound(world, rn_text_string(sound), NULL) : NULL;
    if (found) {
        rn_audio_play(rn_world_audio(world), RN_VOICE_EFFECTS, found, (RnVoiceSettings){1, 1});
        rn_guests_play_sound(object, rn_text_string(sound));
    }
    if (rn_length(dasher->dust) == 0)
        return;
    RnVfxManner manner = RN_VFX_MANNER;
    manner.cause = object;
    manner.on_screen = rn_object_is_on_screen(object);
    manner.runs_while_paused = object->clock == RN_CLOCK_REAL;
    RnVec2 feet = rn_vec2_add(rn_object_world_position(object), (RnVec2){0, rn_object_half_size(object).y});
    rn_vfx_spawn(world, rn_text_string(dasher->dust), feet, &manner);
}
