/* What Ranged Weapon needs of AI Mover. */
#pragma once

#include "runtime/world/component.h"

extern const RnDescriptor rn_ai_mover_component;

/* NULL if the object has no active AI Mover, or that has no target. */
RnObject *rn_ai_mover_target(const RnObject *object);
