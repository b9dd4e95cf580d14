/* What the Input, Players and Controls services have in common. */
#pragma once

#include "runtime/input/devices.h"

/* The action that an argument names; or NULL, after a warning. */
RnAction *rn_call_action(RnCall *call, unsigned argument);
/* The key of that name; or none, after a warning. */
RnKey rn_call_key(RnCall *call, const RnText *name);

#define RN_PARAMETER_ACTION(id, label, initial) \
    { id, label, NULL, &rn_type_text, .hint = RN_HINT_INPUT_ACTION, .default_text = initial }
#define RN_PARAMETER_FRACTION(id, label, initial) \
    { id, label, NULL, &rn_type_number, .hint = RN_HINT_SLIDER, .maximum = 1, .default_number = initial }
#define RN_PARAMETERS_RUMBLE                                                                                    \
    {"duration", N_("Duration"), NULL, &rn_type_number, RN_UNIT_SECONDS, .maximum = 30, .default_number = 0.2}, \
        RN_PARAMETER_FRACTION("heavy", N_("Heavy Motor"), 0.5), RN_PARAMETER_FRACTION("light", N_("Light Motor"), 0.5)
