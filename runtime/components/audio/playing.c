#include "runtime/components/audio/playing.h"

#include "runtime/net/mirror.h"
#include "runtime/world/state.h"

RnSound *rn_component_need_sound(const RnComponent *component, const char *path) {
    const char *problem = NULL;
    RnSound *sound = rn_world_sound(component->object->world, path, &problem);
    if (!sound)
        rn_component_warn(component, _("The sound “%.200s” cannot be played. %s"), path, problem);
    return sound;
}

void rn_component_play_sound(const RnComponent *component, const char *path) {
    RnSound *sound = path && *path ? rn_component_need_sound(component, path) : NULL;
    if (!sound)
        return;
    rn_audio_play(rn_world_audio(component->object->world), RN_VOICE_EFFECTS, sound, (RnVoiceSettings){1, 1});
    rn_guests_play_sound(component->object, path);
}

void rn_guests_play_sound(const RnObject *cause, const char *path) {
    RnWorld *world = cause->world;
    RnText *sound = world->is_in_room ? rn_text_from_string(&world->heap, path) : NULL;
    if (sound)
        rn_guests_call(world, cause, &rn_audio_service, "play",
                       RN_VALUES(RN_TEXT(sound), RN_NUMBER(1), RN_NUMBER(1), RN_NUMBER(0), RN_TEXT(NULL)));
    rn_release(&world->heap, sound);
}
