/* Which Interactables and Draggables a press reaches. */
#pragma once

#include "runtime/components/pointer/aim.h"

/* The object's component if the player can use it now: it is neither off nor paused. */
void *rn_object_get_running(const RnObject *object, const RnDescriptor *descriptor);

/* Whether the point is on an object that can now be tapped or dragged. */
bool rn_aim_hits_target(RnAim *aim, RnObject *object, RnPick *pick);
/* Of RnPick: all such, from the front to the first that blocks. It is borrowed until the next call. */
const GArray *rn_aim_find_targets(RnAim *aim);
