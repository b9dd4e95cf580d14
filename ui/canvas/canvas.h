/* The canvas: shows one graph's diagram, and turns the pointer and keys into commands. Its popovers open on its parent,
 * so that their keys never reach it.
 *
 * Signal: diagram-made (RnDiagram *), for each new diagram of a brain's page, before it is painted. */
#pragma once

#include "ui/workspace/workspace.h"

#include <gtk/gtk.h>

#define RN_TYPE_CANVAS (rn_canvas_get_type())
G_DECLARE_FINAL_TYPE(RnCanvas, rn_canvas, RN, CANVAS, GtkWidget)

/* Call it once. */
void rn_canvas_open(RnCanvas *self, RnWorkspace *workspace, RnDocument *graph);
/* Turns to the page of a brain that the selected nodes are on. */
void rn_canvas_follow_selection(RnCanvas *self);
/* Scrolls the selected nodes into view. */
void rn_canvas_reveal(RnCanvas *self);

/* The "graph" actions. They act on one canvas at a time, which may be NULL; naming it again updates which are enabled.
 */
GActionGroup *rn_canvas_actions_new(void);
void rn_canvas_actions_aim(GActionGroup *actions, RnCanvas *canvas);
