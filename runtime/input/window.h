/* What a game asks of the window that it is shown in. What comes of that flows back only as input. */
#pragma once

#include "runtime/world/world.h"

typedef struct {
    bool sets_fullscreen, is_fullscreen;
    RnVec2 size; /* Of the picture, in logical pixels; or zero for no change. */
} RnWindowRequest;

/* What has been asked since the last call. The first has the project's and the player's settings. */
RnWindowRequest rn_world_take_window_request(RnWorld *world);

/* The rest is for the runtime. */

enum {
    RN_LEAST_WINDOW_SIDE = 64
};

/* The state of rn_window_service, and its event. */
typedef struct {
    bool is_fullscreen;
    RnWindowRequest request;
} RnWindowState;

enum {
    RN_WINDOW_FULLSCREEN_CHANGED
};

extern const RnDescriptor rn_window_service;

/* Takes up the project's and the player's settings. */
void rn_window_restore(RnWorld *world);
bool rn_window_is_fullscreen(const RnWorld *world);
/* These two are kept for later plays. */
void rn_window_ask_for_fullscreen(RnWorld *world, bool is_fullscreen);
void rn_window_ask_for_size(RnWorld *world, RnVec2 size);
/* For RN_INPUT_FULLSCREEN. */
void rn_window_hear_fullscreen(RnWorld *world, bool is_fullscreen, bool is_chosen);
