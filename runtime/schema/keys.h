/* Keys, pointer buttons, gamepad controls and fingers. A key is a place on the keyboard, named for what a US layout
 * prints there, so that WASD keeps its shape on every layout. The numbers are Linux's event codes where it has them,
 * and are part of recorded input. */
#pragma once

#include <stdbool.h>

typedef enum {
    RN_KEY_NONE = 0,
    RN_KEY_MOUSE_LEFT = 0x110,
    RN_KEY_MOUSE_RIGHT = 0x111,
    RN_KEY_MOUSE_MIDDLE = 0x112,
    /* A gamepad's cross and sticks are four keys each: left, right, up and down. Its buttons follow. */
    RN_KEY_PAD = 0x120,
    RN_KEY_LEFT_STICK = 0x124,
    RN_KEY_RIGHT_STICK = 0x128,
    RN_KEY_TOUCH = 0x140, /* The first finger on the screen. */
    RN_KEY_LIMIT = 0x14a, /* Every key is below this. */
} RnKey;

/* Takes "Space", "A", "Left" or "MouseLeft" in any letter case, and the web's spellings, such as "KeyA" and
 * "ArrowLeft". Gives RN_KEY_NONE for anything else. */
RnKey rn_key_from_name(const char *name);
/* Takes the hardware keycode that X11 and Wayland report. Gives RN_KEY_NONE for a key that games cannot use. */
RnKey rn_key_from_keycode(unsigned keycode);
/* NULL for a number that is no key. */
const char *rn_key_name(RnKey key);

static inline bool rn_key_is_pointer_button(RnKey key) {
    return key >= RN_KEY_MOUSE_LEFT && key <= RN_KEY_MOUSE_MIDDLE;
}

static inline bool rn_key_is_gamepad(RnKey key) {
    return key >= RN_KEY_PAD && key < RN_KEY_TOUCH && rn_key_name(key);
}

/* An action that every game has, unless its project replaces it. */
typedef struct {
    const char *name;
    const char *const *keys; /* Ends with NULL. */
} RnBuiltinAction;

/* Ends with an entry whose name is NULL. */
extern const RnBuiltinAction rn_builtin_actions[];
