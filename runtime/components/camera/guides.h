/* What the editor draws for cameras. */
#pragma once

#include "runtime/geometry/vectors.h"
#include "runtime/world/world.h"

/* In the world. */
typedef struct {
    RnBounds frame, dead_zone;
} RnCameraGuide;

/* Of RnCameraGuide: one for each camera whose frame is to show. */
GArray *rn_world_camera_guides(const RnWorld *world, RnVec2 stage_size);
