/* What Combat Action needs of Turn Queue. */
#pragma once

#include "runtime/world/component.h"

/* Moves the Turn Queue of an object on. With NULL, it is the first in which it is the actor's turn, if there is one. */
void rn_turn_queue_end_turn(const RnObject *queue, const RnObject *actor);
