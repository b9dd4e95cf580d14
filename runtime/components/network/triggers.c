#include "runtime/components/network/triggers.h"

#include "runtime/components/legacy/network-hit.h"
#include "runtime/components/network/network-input.h"
#include "runtime/components/pointer/aim.h"
#include "runtime/world/state.h"

#include <linux/input-event-codes.h>

static const RnDescriptor *const kinds[] = {&rn_network_input_component, &rn_network_hit_component};

/* On a guest it is dormant, so this cannot ask whether it is running. */
static bool is_live(const RnTrigger *trigger) {
    const RnComponent *base = &trigger->base;
    return base->active && rn_object_exists(base->object) &&
           (base->clock == RN_CLOCK_REAL || (base->clock == RN_CLOCK_GAME && !base->object->world->time.paused));
}

static bool is_in_chord(const RnInput *input, RnKey key) {
    static const RnKey modifiers[] = {KEY_LEFTCTRL, KEY_RIGHTCTRL, KEY_LEFTALT,
                                      KEY_RIGHTALT, KEY_LEFTMETA,  KEY_RIGHTMETA};
    for (size_t i = 0; i < G_N_ELEMENTS(modifiers); i++)
        if (modifiers[i] != key && input->raw[0][modifiers[i]].down)
            return true;
    return false;
}

/* The foremost object at the point that takes taps. */
static RnHandle find_tapped(RnWorld *world, RnVec2 point) {
    RnAim aim = {0};
    RnPick front = {0}, pick;
    for (size_t kind = 0; kind < G_N_ELEMENTS(kinds); kind++) {
        const GPtrArray *all = rn_world_instances(world, kinds[kind]);
        for (unsigned i = 0; i < all->len; i++) {
            const RnTrigger *trigger = all->pdata[i];
            if (!trigger->takes_taps || !is_live(trigger) || !rn_object_is_shown(trigger->base.object))
                continue;
            if (!aim.world) {
                rn_aim_init(&aim, world);
                rn_aim_at(&aim, point);
            }
            if (rn_aim_hits(&aim, trigger->base.object, RN_HIT_BOX, &pick) &&
                (!front.object || rn_pick_is_in_front(&pick, &front)))
                front = pick;
        }
    }
    if (aim.world)
        rn_aim_clear(&aim);
    return rn_object_handle(front.object);
}

/* Fires those that the cue is the key of; or with no cue, those on an object that take taps. */
static void fire_all(RnWorld *world, const RnCue *cue, RnHandle tapped) {
    for (size_t kind = 0; kind < G_N_ELEMENTS(kinds); kind++) {
        const GPtrArray *all = rn_world_instances(world, kinds[kind]);
        for (unsigned i = 0; i < all->len; i++) {
            RnTrigger *trigger = all->pdata[i];
            if (is_live(trigger) && (cue ? trigger->key && rn_cue_is(world, cue, rn_text_string(trigger->key))
                                         : trigger->takes_taps && trigger->base.object->handle.bits == tapped.bits))
                trigger->fire(trigger);
        }
    }
}

void rn_triggers_hear(RnWorld *world, RnTriggerPress *press, const RnCue *cue) {
    bool is_own = press->key != RN_KEY_NONE &&
                  (cue->key == press->key ||
                   (cue->kind == RN_CUE_MOVE && cue->key == RN_KEY_NONE && press->key == RN_KEY_MOUSE_LEFT));
    if (cue->kind == RN_CUE_PRESS && !is_in_chord(world->input, cue->key))
        fire_all(world, cue, RN_NONE);
    if (cue->kind == RN_CUE_PRESS && press->key == RN_KEY_NONE &&
        (cue->key == RN_KEY_MOUSE_LEFT || cue->key >= RN_KEY_TOUCH)) {
        *press = (RnTriggerPress){cue->key, find_tapped(world, cue->point), cue->point};
    } else if (cue->kind == RN_CUE_CANCEL || (is_own && rn_vec2_distance(cue->point, press->start) > RN_TAP_SLOP)) {
        *press = (RnTriggerPress){0};
    } else if (cue->kind == RN_CUE_RELEASE && is_own) {
        if (press->object.bits != 0 && find_tapped(world, cue->point).bits == press->object.bits)
            fire_all(world, NULL, press->object);
        *press = (RnTriggerPress){0};
    }
}
