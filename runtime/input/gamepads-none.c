/* For builds without libmanette. */
#include "runtime/input/gamepads.h"

RnGamepads *rn_gamepads_new(void (*handler)(void *context, RnInputEvent event), void *context) {
    return NULL;
}

void rn_gamepads_free(RnGamepads *self) {
}

void rn_gamepads_repeat(RnGamepads *self) {
}

void rn_gamepads_rumble(RnGamepads *self, RnRumble rumble) {
}
