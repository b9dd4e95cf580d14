/* A doll: the bodies and joints that stand in for a rig's bones while it is limp. */
#pragma once

#include "runtime/physics/limbs.h"
#include "runtime/rigs/pose.h"

enum {
    RN_MAX_LIMBS = 64
};

/* A bone that gets a body, and how far it can turn from where it was against the limb that it hangs from. */
typedef struct {
    guint32 bone;
    double low, high;
} RnPhysicsBone;

typedef struct {
    RnLimb limb;
    RnPhysicsBone about;
    const char *name;
    RnSimJoint joint;
    RnBounds box; /* In its body's space. */
    int base;     /* The part that it hangs from, or -1. */
} RnDollPart;

/* Where a bone is in the space of the part that carries it. */
typedef struct {
    int part;
    bool is_pinned; /* No parent of it is carried by that part, so it does not follow by itself. */
    RnVec2 origin, direction;
} RnDollBone;

typedef struct {
    RnRig *rig;
    RnDollBone *bones;
    unsigned count;
    RnDollPart parts[];
} RnDoll;

/* Makes bodies where an object's pose has its bones. There are from 1 to RN_MAX_LIMBS of those, each different. */
RnDoll *rn_doll_new(RnObject *object, const RnRigPose *pose, const RnPhysicsBone *bones, unsigned count,
                    RnSurface surface, RnLimbListener listener);
void rn_doll_free(RnDoll *doll);
/* Brings a pose of the same rig to where the bodies are. */
void rn_doll_pose(const RnDoll *doll, const RnObject *object, RnRigPose *pose);
