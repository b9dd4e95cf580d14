/* A poser: an animation, tied to the objects whose fields it changes. */
#pragma once

#include "runtime/timeline/animation.h"
#include "runtime/world/component.h"

/* It starts as zeros. */
typedef struct {
    RnAnimation *animation;
    struct RnPoserTie *ties; /* One for each track. */
} RnPoser;

/* Changes to another animation, or with NULL to none, and notes the present pose for a crossfade. What the relative
 * tracks of the old one have added passes to the same tracks of the new, or is taken off. Returns false if there is no
 * memory for it. */
bool rn_poser_tie(RnPoser *poser, const RnComponent *player, RnAnimation *animation);
/* `weight` goes from 0, the pose that was noted, to 1, the frame's. */
void rn_poser_pose(RnPoser *poser, const RnComponent *player, double frame, double weight);
/* Has the next pose write the values that jump, even if their keys are the same as before. */
void rn_poser_rewind(RnPoser *poser);
guint64 rn_poser_hash(const RnPoser *poser, guint64 hash);
/* Leaves the objects as they are. */
void rn_poser_clear(RnPoser *poser, RnHeap *heap);
