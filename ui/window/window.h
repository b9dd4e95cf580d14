/* A window: the welcome page, and then one project for the rest of its life. */
#pragma once

#include "ui/window/application.h"

#define RN_TYPE_WINDOW (rn_window_get_type())
G_DECLARE_FINAL_TYPE(RnWindow, rn_window, RN, WINDOW, AdwApplicationWindow)

/* It is blank until it is told to welcome or to open. */
RnWindow *rn_window_new(RnApplication *application);
void rn_window_welcome(RnWindow *self);
/* Reads a project on another thread, and opens it here, or in a new window if this has one. If it is open already, that
 * window comes to the front. */
void rn_window_open(RnWindow *self, const char *path);
