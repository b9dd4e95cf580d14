/* An example in the help: its graph, and a small game in which to try it.
 *
 * Signal: copied (), when its nodes have gone to the clipboard. */
#pragma once

#include "graph/help/help.h"

#include <adwaita.h>

#define RN_TYPE_EXAMPLE_VIEW (rn_example_view_get_type())
G_DECLARE_FINAL_TYPE(RnExampleView, rn_example_view, RN, EXAMPLE_VIEW, GtkBox)

/* Takes an example and its project's scope, and stops the one before. */
void rn_example_view_show(RnExampleView *self, RnExample *example, RnScope *scope);
