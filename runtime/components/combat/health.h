/* What other components need of Health. */
#pragma once

#include "runtime/world/component.h"

typedef struct {
    double hp, max_hp;
    unsigned wounds; /* How often it has lost hit points, so that a watcher misses none that were healed at once. */
} RnVitals;

extern const RnDescriptor rn_health_component;

/* Damages an object. Returns false, and raises nothing, if it has no Health, or that is dead, off or invulnerable. */
bool rn_health_damage(RnObject *object, double amount, RnHandle source);
/* Whether the object has a Health at all. */
bool rn_object_has_health(const RnObject *object);
/* Whether it has a Health, and that has run out. */
bool rn_object_is_dead(const RnObject *object);
/* Whether it is in play, and has a Health that is on and has not run out. */
bool rn_object_is_alive(const RnObject *object);
/* All zero if it has no Health. */
RnVitals rn_object_vitals(const RnObject *object);
