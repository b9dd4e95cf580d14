/* What components ask about the objects above one. */
#pragma once

#include "runtime/world/cameras.h"

/* Whether it is `ancestor`, or is inside that. A NULL object is in nothing. */
static inline bool rn_object_is_within(const RnObject *object, const RnObject *ancestor) {
    while (object && object != ancestor)
        object = object->parent;
    return object != NULL;
}

/* Whether it is neither on the screen nor in a camera's HUD. */
static inline bool rn_object_is_in_world(const RnObject *object) {
    for (const RnObject *above = object->parent; above; above = above->parent)
        if (rn_object_holds_hud(above))
            return false;
    return !rn_object_is_on_screen(object);
}
