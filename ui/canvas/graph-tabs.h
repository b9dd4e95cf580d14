/* The open graphs, one to a tab. The selected tab is the workspace's current graph. */
#pragma once

#include "ui/workspace/panel.h"

#define RN_TYPE_GRAPH_TABS (rn_graph_tabs_get_type())
G_DECLARE_FINAL_TYPE(RnGraphTabs, rn_graph_tabs, RN, GRAPH_TABS, RnPanel)

/* The "graph" actions, for the window to offer to all its parts. */
GActionGroup *rn_graph_tabs_actions(RnGraphTabs *self);
/* Applies whatever is typed in Text views. If one has an error, this shows its tab and returns false. */
bool rn_graph_tabs_apply_text(RnGraphTabs *self);
void rn_graph_tabs_focus(RnGraphTabs *self);
/* Takes that back, if it has yet to happen. */
void rn_graph_tabs_forgo_focus(RnGraphTabs *self);
