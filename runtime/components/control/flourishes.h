/* The sounds and dust that go with a controller's jumps, landings and dashes. */
#pragma once

#include "runtime/components/control/dash.h"

/* Plays a sound, which may be empty, and raises the controller's dust at its feet. */
void rn_controller_flourish(const RnDasher *dasher, const RnText *sound);
