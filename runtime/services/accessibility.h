/* How the player wants the game shown. It is kept from one play to the next. */
#pragma once

#include "runtime/world/world.h"

/* Each is a number, so that one table can keep them all. */
typedef struct {
    double interface_scale, color_filter, screen_shake;
    double subtitles, captions, subtitle_size, subtitle_backdrop;
} RnAccessibility;

const RnAccessibility *rn_world_accessibility(const RnWorld *world);
