#include "runtime/input/cues.h"

#include "runtime/world/state.h"

bool rn_cue_offer(RnWorld *world, const RnCue *cue) {
    for (const RnService *service = world->services; service < world->services + world->service_count; service++)
        if (service->hooks->hear && service->hooks->hear(world, service->state, cue) && cue->kind < RN_CUE_RELEASE)
            return true;
    return false;
}

bool rn_cue_is(const RnWorld *world, const RnCue *cue, const char *binding) {
    const GPtrArray *actions = world->input->actions;
    for (unsigned i = 0; i < actions->len; i++) {
        const RnAction *action = actions->pdata[i];
        if (strcmp(rn_text_string(action->name), binding) != 0)
            continue;
        for (unsigned k = 0; k < action->keys->len; k++)
            if (g_array_index(action->keys, RnKey, k) == cue->key)
                return true;
        return action == cue->action;
    }
    return cue->key != RN_KEY_NONE && cue->key == rn_key_from_name(binding);
}

bool rn_cue_is_echo(const RnWorld *world, const RnCue *cue) {
    return cue->key == RN_KEY_MOUSE_LEFT && world->input->raw[0][RN_KEY_TOUCH].down;
}
