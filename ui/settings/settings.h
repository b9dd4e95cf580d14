/* The Project Settings window. Each change is a step of the project's undo history. */
#pragma once

#include "ui/workspace/workspace.h"

#include <gtk/gtk.h>

/* Opens at the page of that name. Gives NULL, having said what is wrong, if the settings' file is broken. */
GtkWindow *rn_settings_show(GtkWindow *parent, RnWorkspace *workspace, const char *page);
