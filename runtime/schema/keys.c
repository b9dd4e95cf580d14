#include "runtime/schema/keys.h"

#include "runtime/schema/descriptor.h"

#include <linux/input-event-codes.h>

G_STATIC_ASSERT(RN_KEY_MOUSE_LEFT == BTN_LEFT && RN_KEY_MOUSE_RIGHT == BTN_RIGHT && RN_KEY_MOUSE_MIDDLE == BTN_MIDDLE);

/* X11 and Wayland both number keys from here. */
enum {
    FIRST_KEYCODE = 8
};

// clang-format off
#define LETTER(letter) [KEY_##letter] = {#letter, "Key" #letter}
#define DIGIT(digit) [KEY_##digit] = {#digit, "Digit" #digit}, [KEY_KP##digit] = {"Numpad" #digit}
#define FUNCTION(number) [KEY_F##number] = {"F" #number}
#define WAYS(first, name) \
    [first] = {name "Left"}, [first + 1] = {name "Right"}, [first + 2] = {name "Up"}, [first + 3] = {name "Down"}
#define FINGER(number) [RN_KEY_TOUCH + number - 1] = {"Touch" #number}

static const struct {
    const char *name, *alias;
} keys[RN_KEY_LIMIT] = {
    LETTER(A), LETTER(B), LETTER(C), LETTER(D), LETTER(E), LETTER(F), LETTER(G), LETTER(H), LETTER(I),
    LETTER(J), LETTER(K), LETTER(L), LETTER(M), LETTER(N), LETTER(O), LETTER(P), LETTER(Q), LETTER(R),
    LETTER(S), LETTER(T), LETTER(U), LETTER(V), LETTER(W), LETTER(X), LETTER(Y), LETTER(Z),
    DIGIT(0), DIGIT(1), DIGIT(2), DIGIT(3), DIGIT(4), DIGIT(5), DIGIT(6), DIGIT(7), DIGIT(8), DIGIT(9),
    FUNCTION(1), FUNCTION(2), FUNCTION(3), FUNCTION(4), FUNCTION(5), FUNCTION(6),
    FUNCTION(7), FUNCTION(8), FUNCTION(9), FUNCTION(10), FUNCTION(11), FUNCTION(12),
    WAYS(RN_KEY_PAD, "Pad"), WAYS(RN_KEY_LEFT_STICK, "Stick"), WAYS(RN_KEY_RIGHT_STICK, "RightStick"),
    FINGER(1), FINGER(2), FINGER(3), FINGER(4), FINGER(5), FINGER(6), FINGER(7), FINGER(8), FINGER(9), FINGER(10),
    // clang-format on
    [KEY_LEFT] = {"Left", "ArrowLeft"},
    [KEY_RIGHT] = {"Right", "ArrowRight"},
    [KEY_UP] = {"Up", "ArrowUp"},
    [KEY_DOWN] = {"Down", "ArrowDown"},
    [KEY_SPACE] = {"Space"},
    [KEY_ENTER] = {"Enter", "Return"},
    [KEY_ESC] = {"Escape", "Esc"},
    [KEY_TAB] = {"Tab"},
    [KEY_BACKSPACE] = {"Backspace"},
    [KEY_DELETE] = {"Delete"},
    [KEY_INSERT] = {"Insert"},
    [KEY_HOME] = {"Home"},
    [KEY_END] = {"End"},
    [KEY_PAGEUP] = {"PageUp"},
    [KEY_PAGEDOWN] = {"PageDown"},
    [KEY_LEFTSHIFT] = {"LeftShift", "ShiftLeft"},
    [KEY_RIGHTSHIFT] = {"RightShift", "ShiftRight"},
    [KEY_LEFTCTRL] = {"LeftControl", "ControlLeft"},
    [KEY_RIGHTCTRL] = {"RightControl", "ControlRight"},
    [KEY_LEFTALT] = {"LeftAlt", "AltLeft"},
    [KEY_RIGHTALT] = {"RightAlt", "AltRight"},
    [KEY_MINUS] = {"Minus"},
    [KEY_EQUAL] = {"Equal"},
    [KEY_LEFTBRACE] = {"BracketLeft"},
    [KEY_RIGHTBRACE] = {"BracketRight"},
    [KEY_SEMICOLON] = {"Semicolon"},
    [KEY_APOSTROPHE] = {"Quote"},
    [KEY_GRAVE] = {"Backquote"},
    [KEY_BACKSLASH] = {"Backslash"},
    [KEY_COMMA] = {"Comma"},
    [KEY_DOT] = {"Period"},
    [KEY_SLASH] = {"Slash"},
    [KEY_KPENTER] = {"NumpadEnter"},
    [KEY_KPPLUS] = {"NumpadAdd"},
    [KEY_KPMINUS] = {"NumpadSubtract"},
    [KEY_KPASTERISK] = {"NumpadMultiply"},
    [KEY_KPSLASH] = {"NumpadDivide"},
    [KEY_KPDOT] = {"NumpadDecimal"},
    [BTN_LEFT] = {"MouseLeft"},
    [BTN_RIGHT] = {"MouseRight"},
    [BTN_MIDDLE] = {"MouseMiddle"},
    /* By their places, since makers disagree about the letters. */
    [BTN_SOUTH] = {"PadSouth"},
    [BTN_EAST] = {"PadEast"},
    [BTN_WEST] = {"PadWest"},
    [BTN_NORTH] = {"PadNorth"},
    [BTN_TL] = {"PadLeftBumper"},
    [BTN_TR] = {"PadRightBumper"},
    [BTN_TL2] = {"PadLeftTrigger"},
    [BTN_TR2] = {"PadRightTrigger"},
    [BTN_SELECT] = {"PadSelect"},
    [BTN_START] = {"PadStart"},
    [BTN_THUMBL] = {"StickPress"},
    [BTN_THUMBR] = {"RightStickPress"},
};

const RnBuiltinAction rn_builtin_actions[] = {
    {"move_left", RN_CHOICES("Left", "A", "PadLeft", "StickLeft")},
    {"move_right", RN_CHOICES("Right", "D", "PadRight", "StickRight")},
    {"move_up", RN_CHOICES("Up", "W", "PadUp", "StickUp")},
    {"move_down", RN_CHOICES("Down", "S", "PadDown", "StickDown")},
    {"jump", RN_CHOICES("Space", "PadSouth")},
    {"dash", RN_CHOICES("LeftShift", "RightShift", "PadRightBumper")},
    {"fire", RN_CHOICES("F", "MouseLeft", "PadWest", "PadRightTrigger")},
    {"interact", RN_CHOICES("E", "PadNorth")},
    {"undo", RN_CHOICES("Z", "U", "PadLeftBumper")},
    {"pause", RN_CHOICES("Escape", "P", "PadStart")},
    {"confirm", RN_CHOICES("Enter", "NumpadEnter", "Space", "PadSouth")},
    {"cancel", RN_CHOICES("Escape", "Backspace", "PadEast")},
    {"select", RN_CHOICES("MouseLeft")},
    {"command", RN_CHOICES("MouseRight")},
    {"add_to_selection", RN_CHOICES("LeftShift", "RightShift")},
    {"assign_group", RN_CHOICES("LeftControl", "RightControl")},
    {"group_1", RN_CHOICES("1")},
    {"group_2", RN_CHOICES("2")},
    {"group_3", RN_CHOICES("3")},
    {"group_4", RN_CHOICES("4")},
    {"group_5", RN_CHOICES("5")},
    {"group_6", RN_CHOICES("6")},
    {"group_7", RN_CHOICES("7")},
    {"group_8", RN_CHOICES("8")},
    {"group_9", RN_CHOICES("9")},
    {0},
};

RnKey rn_key_from_name(const char *name) {
    for (RnKey key = 0; key < RN_KEY_LIMIT; key++)
        if (keys[key].name && (g_ascii_strcasecmp(keys[key].name, name) == 0 ||
                               (keys[key].alias && g_ascii_strcasecmp(keys[key].alias, name) == 0)))
            return key;
    return RN_KEY_NONE;
}

RnKey rn_key_from_keycode(unsigned keycode) {
    RnKey key = keycode - FIRST_KEYCODE;
    return key < RN_KEY_MOUSE_LEFT && rn_key_name(key) ? key : RN_KEY_NONE;
}

const char *rn_key_name(RnKey key) {
    return (unsigned)key < RN_KEY_LIMIT ? keys[key].name : NULL;
}
