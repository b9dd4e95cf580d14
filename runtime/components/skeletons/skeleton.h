/* What other components need of a Skeleton. */
#pragma once

#include "runtime/rigs/pose.h"
#include "runtime/world/component.h"

extern const RnDescriptor rn_skeleton_component;

/* Borrows the pose of an object's active Skeleton, for no longer than a hook or an action; or gives NULL. */
RnRigPose *rn_skeleton_pose(const RnObject *object);
/* Going limp stops it, and leaves its pose to the caller. Afterwards it keeps that pose until it plays again. */
void rn_skeleton_set_limp(const RnObject *object, bool is_limp);
/* Gives RN_RIG_NONE after warning `asker`. */
guint32 rn_skeleton_need_bone(const RnComponent *asker, const RnRigPose *pose, const RnText *name);

#define RN_PARAMETER_BONE(id) \
    { (id), N_("Bone"), NULL, &rn_type_text, .hint = RN_HINT_RIG_BONE }
