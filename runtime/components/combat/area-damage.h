/* What Ballistic needs of Area Damage. */
#pragma once

#include "runtime/components/combat/provenance.h"

/* Sets off the object's Area Damage, if it has one. What the shell `struck`, which may be NULL, counts as at the centre
 * however large it is. */
void rn_area_damage_detonate(RnObject *object, const RnObject *struck);
