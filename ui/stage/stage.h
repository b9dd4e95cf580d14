/* The stage: the current scene or prefab as it is authored, where objects are chosen and arranged. */
#pragma once

#include "ui/workspace/panel.h"

#define RN_TYPE_STAGE (rn_stage_get_type())
G_DECLARE_FINAL_TYPE(RnStage, rn_stage, RN, STAGE, RnPanel)

/* Call it once. It gives the window the "scene" actions, which work on the selected objects. */
void rn_stage_open(RnStage *self, RnWorkspace *workspace);

/* For other widgets that show objects. Each must have an action "object.rename" of its own. */
GtkShortcutController *rn_add_object_shortcuts(GtkWidget *widget);
void rn_show_object_menu(GtkWidget *widget, RnVec2 at);
/* Asks, in a popover, for a new name for the selected object. `at` is as for rn_popover_show(). */
void rn_ask_object_name(RnWorkspace *workspace, GtkWidget *parent, const RnRect *at);
/* `key` is RN_KEY_LOCKED or RN_KEY_HIDDEN. One or more objects of a scene all become what the last of them was not. */
void rn_toggle_mark(RnWorkspace *workspace, RnSceneObject *const *objects, unsigned count, const char *key);
