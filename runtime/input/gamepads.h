/* The gamepads that are plugged in, now or later. It needs a running main loop. In a build
 * without libmanette there are never any. */
#pragma once

#include "runtime/input/input.h"

typedef struct RnGamepads RnGamepads;

/* The handler hears each change, as RN_INPUT_PAD or RN_INPUT_PAD_COUNT. It hears nothing before this returns. */
RnGamepads *rn_gamepads_new(void (*handler)(void *context, RnInputEvent event), void *context);
void rn_gamepads_free(RnGamepads *self);

/* Tells the handler how many there are and what is held, for a world that has not been listening. */
void rn_gamepads_repeat(RnGamepads *self);
void rn_gamepads_rumble(RnGamepads *self, RnRumble rumble);
