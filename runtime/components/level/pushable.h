/* What characters need of Pushable. */
#pragma once

#include "runtime/movement/sweeper.h"

extern const RnDescriptor rn_pushable_component;

/* The part of its own top speed at which a character pushes an object; 0 if it cannot. */
double rn_pushable_speed(const RnObject *object);
/* Moves it, and the crates in front of it, until something stops them. Returns whether it went anywhere. */
bool rn_pushable_shove(RnObject *object, RnVec2 by, const RnObject *pusher);
