/* What a game asks of the window that it is shown in. What comes of that flows back only as input. */
#pragma once

#include "runtime/world/world.h"

typedef struct {
    bool sets_fullscreen, is_fullscreen;
    RnVec2 size; /* Of the picture, in logical pixels; or zero for no change. */
} RnWindowRequest;

/* What has been asked since the last call. The first has the project's and the player's settings. */
RnWindowRequest rn_world_take_window_request(RnWorld *world);

/* For RN_INPUT_FULLSCREEN. */
void rn_window_hear_fullscreen(RnWorld *world, bool is_fullscreen, bool is_chosen);
