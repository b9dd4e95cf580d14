/* What the on-screen button and stick share: they hold input actions down, as keys do. */
#pragma once

#include "runtime/interface/look.h"

typedef struct {
    RnComponent base;
    RnColor color;
    bool is_only_for_touch;
} RnTouchControl;

/* One action, and whether a control is pushing it. */
typedef struct {
    RnText *name;
    RnAction *held;
} RnTouchAction;

extern const RnRequirement rn_requires_touchable[];

/* `amount` goes from 0, which lets go, to 1. */
void rn_touch_action_push(const RnComponent *control, RnTouchAction *action, double amount);
bool rn_touch_control_is_absent(const RnComponent *control);

// clang-format off
#define RN_FIELD_TOUCH_ACTION(type, member, id, label, initial) \
    {{id, label, N_("The input action that it holds down."), &rn_type_text, .hint = RN_HINT_INPUT_ACTION, \
      .default_text = (initial)}, .offset = offsetof(type, member) + offsetof(RnTouchAction, name)}

#define RN_TOUCH_CONTROL_FIELDS \
    {{"onlyForTouch", N_("Only for Touch"), \
      N_("It shows once the player touches the screen, and goes when they press a key."), &rn_type_bool, \
      .default_number = true}, .offset = offsetof(RnTouchControl, is_only_for_touch)}, \
    RN_FIELD_COLOR(RnTouchControl, color, "color", N_("Colour"), N_("Its fill."), "#00000060")
// clang-format on
