/* What weapons and blasts need of Ballistic. */
#pragma once

#include "runtime/components/combat/provenance.h"

/* Aims the object's Ballistic along an angle, at a point that is `distance` away; or at none, if that is infinite. A
 * speed of 0 leaves its own. Returns false if it has no Ballistic. */
bool rn_ballistic_launch(RnObject *object, double angle, double distance, double speed);
bool rn_ballistic_is_flying(const RnObject *object);
