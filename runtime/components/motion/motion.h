/* What the components that move an object by its pose know of each other. */
#pragma once

#include "runtime/world/component.h"

/* The parts of a pose. */
enum {
    RN_CHANNEL_POSITION = 1 << 0,
    RN_CHANNEL_ROTATION = 1 << 1,
    RN_CHANNEL_SCALE = 1 << 2,
};

/* The channels that the object's Motion, or its Path Follower, is writing. */
unsigned rn_motion_channels(const RnObject *object);
unsigned rn_path_follow_channels(const RnObject *object);

/* For Draggable, if the object has a Motion. The first ends its moves and wobbles, and leaves it to the drag's
 * spring or gives it back. The second returns false if it has no active one. */
void rn_motion_set_dragging(RnObject *object, bool dragging);
bool rn_motion_spring_to(RnObject *object, RnVec2 position);

/* rn_object_moved(), which also shows the new place to the controllers that tick later. */
void rn_object_carried(RnObject *object);
/* The same after a jump, which is not drawn as a glide and sweeps nothing aside. */
void rn_object_jumped(RnObject *object);
