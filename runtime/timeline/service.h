/* What players need of the Timelines service, which keeps the animations that a world has read. */
#pragma once

#include "runtime/timeline/animation.h"
#include "runtime/world/component.h"

#define RN_PARAMETER_ANIMATION(id, label, help) \
    { (id), (label), (help), &rn_type_asset, .hint = RN_HINT_TIMELINE }

/* Where the world keeps an animation, which a live edit replaces; or NULL if it has none. */
RnAnimation *const *rn_world_animation(const RnWorld *world, const char *path);
