/* What Ranged Weapon needs of Projectile. */
#pragma once

#include "runtime/world/component.h"

extern const RnDescriptor rn_projectile_component;

/* If the object has a Projectile, says what fired it and points it along an angle. */
void rn_projectile_aim(RnObject *object, RnHandle owner, double angle);
