/* The help: an index with search, and the page of one topic. */
#pragma once

#include <adwaita.h>

#define RN_TYPE_HELP_WINDOW (rn_help_window_get_type())
G_DECLARE_FINAL_TYPE(RnHelpWindow, rn_help_window, RN, HELP_WINDOW, AdwWindow)

/* Opens the help that belongs to `parent` at a topic (see graph/help/help.h). NULL, or an unknown one, is the index. */
void rn_help_window_open(GtkWindow *parent, const char *topic);
