/* One graph's tab: its canvas, or else its text. */
#pragma once

#include "ui/canvas/canvas.h"
#include "ui/workspace/panel.h"

#define RN_TYPE_GRAPH_PAGE (rn_graph_page_get_type())
G_DECLARE_FINAL_TYPE(RnGraphPage, rn_graph_page, RN, GRAPH_PAGE, RnPanel)

RnGraphPage *rn_graph_page_new(RnWorkspace *workspace, RnDocument *graph);
/* NULL while the text shows. */
RnCanvas *rn_graph_page_canvas(RnGraphPage *self);

void rn_graph_page_toggle_text(RnGraphPage *self);
/* Applies what has been typed in the text, if anything. Returns false, and shows why, if that cannot be done. */
bool rn_graph_page_apply_text(RnGraphPage *self);
