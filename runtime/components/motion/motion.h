/* What the components that move an object by its pose know of each other. */
#pragma once

#include "runtime/world/component.h"

#include <math.h>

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

/* A passing change to an object's scale and rotation: its pose without that, and with it. */
typedef struct {
    RnPose plain, shown;
} RnWobble;

/* Takes it off again. What others have done to the pose in the meantime stands. */
void rn_wobble_remove(const RnWobble *wobble, RnObject *object);

/* The same for one scale, which stays flipped if it has been. */
static inline double rn_scale_unswell(double scale, double shown, double plain) {
    return fabs(scale) == fabs(shown) ? copysign(plain, scale) : scale;
}

/* Two wobbles would take each other for lasting changes, so any other goes on and comes off under Motion's. The first
 * takes that off, and returns whether there was one for the second to put back. */
bool rn_motion_lift_wobble(RnObject *object);
void rn_motion_restore_wobble(RnObject *object);

/* rn_object_moved(), which also shows the new place to the controllers that tick later. */
void rn_object_carried(RnObject *object);
/* The same after a jump, which is not drawn as a glide and sweeps nothing aside. */
void rn_object_jumped(RnObject *object);
