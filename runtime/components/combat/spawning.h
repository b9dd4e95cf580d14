/* Spawning for components, which have no run to fail when a prefab cannot be had. */
#pragma once

#include "runtime/world/component.h"

/* Why nothing was spawned, in the order of rn_spawn_refusals. */
typedef enum {
    RN_SPAWN_UNAVAILABLE,
    RN_SPAWN_NO_ROOM,
    RN_SPAWN_LIMIT,
    RN_SPAWN_DISABLED,
} RnSpawnRefusal;

extern const char *const rn_spawn_refusals[];

/* Spawns a prefab with the provenance of the component's object. Otherwise it tells the designer why not, and gives
 * NULL. `refusal` may be NULL. */
RnObject *rn_component_spawn(const RnComponent *component, const RnText *prefab, RnVec2 position,
                             RnSpawnRefusal *refusal);
