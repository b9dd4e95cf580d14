/* What Combat Action and Turn Queue need of Stats. */
#pragma once

#include "runtime/world/component.h"

typedef enum {
    RN_STAT_ATTACK,
    RN_STAT_DEFENSE,
    RN_STAT_SPEED,
    RN_STAT_COUNT
} RnStat;

/* With its bonus. It is 0 for an object that has no active Stats. */
double rn_object_stat(const RnObject *object, RnStat stat);
