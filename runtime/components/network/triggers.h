/* Triggers: the key and the tap by which Network Input and Network Hit make their requests, on any machine. */
#pragma once

#include "runtime/input/cues.h"
#include "runtime/world/component.h"

/* The start of such a component's struct. */
typedef struct RnTrigger {
    RnComponent base;
    RnText *key;
    bool takes_taps;
    void (*fire)(struct RnTrigger *trigger);
} RnTrigger;

/* The press that may become a tap. */
typedef struct {
    RnKey key;
    RnHandle object;
    RnVec2 start;
} RnTriggerPress;

/* Fires the triggers that a cue is the key of, or ends a tap on. `press` starts as zeros. */
void rn_triggers_hear(RnWorld *world, RnTriggerPress *press, const RnCue *cue);

// clang-format off
#define RN_TRIGGER_FIELDS \
    {{"key", N_("Key"), N_("An input action or a key that makes the request."), &rn_type_text, .hint = RN_HINT_BINDING}, \
     .offset = offsetof(RnTrigger, key), .sealed = true}, \
    {{"tap", N_("Tap"), N_("Whether a tap on the object makes the request."), &rn_type_bool, .default_number = true}, \
     .offset = offsetof(RnTrigger, takes_taps), .sealed = true}
// clang-format on
