/* The keys of each action: the built-in ones, the project's in their place, and in theirs the player's own, which are
 * kept with the settings. */
#pragma once

#include "runtime/input/devices.h"

typedef enum {
    RN_CONTROL_KEYBOARD, /* With the mouse. */
    RN_CONTROL_GAMEPAD,
    RN_CONTROL_TOUCH,
} RnControlKind;

static inline RnControlKind rn_key_kind(RnKey key) {
    return key >= RN_KEY_TOUCH ? RN_CONTROL_TOUCH : key >= RN_KEY_PAD ? RN_CONTROL_GAMEPAD : RN_CONTROL_KEYBOARD;
}

/* What becomes of other actions that have the key. */
typedef enum {
    RN_CONFLICT_SWAP, /* They get the key that it replaces. */
    RN_CONFLICT_CLEAR,
    RN_CONFLICT_ALLOW,
} RnConflict;

/* Makes the game's actions and gives them their keys. One that the game no longer has is left with none, since injected
 * input may still name it. */
void rn_bindings_load(RnWorld *world, RnInput *input);

/* Replaces the action's key at `index` among those of the key's kind; or below 0, all of them. Past the end, it adds.
 */
void rn_bindings_bind(RnWorld *world, RnAction *action, RnKey key, int index, RnConflict conflict);
/* Keeps the keys that the action has now, for later plays. */
void rn_bindings_keep(RnWorld *world, RnAction *action);
/* Gives an action, or with NULL every one, the project's keys again. */
void rn_bindings_reset(RnWorld *world, const RnAction *action);
