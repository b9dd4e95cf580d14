/* A rig: an animation, tied to the objects whose fields it changes. */
#pragma once

#include "runtime/timeline/animation.h"
#include "runtime/world/component.h"

/* It starts as zeros. */
typedef struct {
    RnAnimation *animation;
    struct RnRigTie *ties; /* One for each track. */
} RnRig;

/* Changes to another animation, or with NULL to none, and notes the present pose for a crossfade. What the relative
 * tracks of the old one have added passes to the same tracks of the new, or is taken off. Returns false if there is no
 * memory for it. */
bool rn_rig_tie(RnRig *rig, const RnComponent *player, RnAnimation *animation);
/* `weight` goes from 0, the pose that was noted, to 1, the frame's. */
void rn_rig_pose(RnRig *rig, const RnComponent *player, double frame, double weight);
/* Has the next pose write the values that jump, even if their keys are the same as before. */
void rn_rig_rewind(RnRig *rig);
guint64 rn_rig_hash(const RnRig *rig, guint64 hash);
/* Leaves the objects as they are. */
void rn_rig_clear(RnRig *rig, RnHeap *heap);
