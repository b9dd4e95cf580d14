/* The player's window, which shows a game or why it cannot be played. */
#pragma once

#include "ui/view/viewport.h"

typedef struct {
    bool is_fullscreen, is_windowed; /* These override the game and its saved settings. */
    bool pauses_unfocused;
    GBytes *icon; /* An image file, or NULL. */
} RnWindowOptions;

/* Each makes a window and presents it. The viewport must be playing. */
GtkWindow *rn_game_window_show(RnViewport *viewport, const RnWindowOptions *options);
/* For whoever opened the game from a file manager, and so has no terminal to read. */
GtkWindow *rn_failure_window_show(const char *message);
