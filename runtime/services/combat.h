/* What weapons, shots and blasts share. */
#pragma once

#include "runtime/components/combat/flashes.h"
#include "runtime/components/combat/targets.h"

typedef struct RnCombat RnCombat;

/* A hitscan shot that has found its mark. */
typedef struct {
    RnComponent *weapon;
    RnObject *target;
    RnHandle source;
    double amount;
    unsigned event; /* The weapon's, which is raised with the target and the amount if it takes the damage. */
} RnBlow;

/* It lasts as long as the world. */
RnCombat *rn_world_combat(const RnWorld *world);

RnTargetGrid *rn_combat_targets(RnCombat *combat);
/* One whose colour is transparent is left out. */
void rn_combat_flash(RnCombat *combat, RnFlash flash);
/* A graph's blow lands at once. The others land together once every weapon has had its turn, so that being first in the
 * scene wins no duel. */
void rn_combat_strike(RnCombat *combat, RnBlow blow);
