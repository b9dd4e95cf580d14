/* What other components need of Soft Body 2D. */
#pragma once

#include "runtime/render/items.h"
#include "runtime/world/component.h"

extern const RnDescriptor rn_soft_body2d_component;

/* For a sprite or a shape that is about to add an item. Returns whether its object's soft body has drawn in its place.
 */
bool rn_soft_body2d_stand_in(const RnObject *object, RnDisplayList *list, const RnItem *item, double blend);
