/* Keeps a recovery draft of a window's unsaved work, within seconds of each edit. */
#pragma once

#include "ui/workspace/workspace.h"

#include <gtk/gtk.h>

#define RN_TYPE_DRAFT_KEEPER (rn_draft_keeper_get_type())
G_DECLARE_FINAL_TYPE(RnDraftKeeper, rn_draft_keeper, RN, DRAFT_KEEPER, GObject)

/* If a crash has left a draft, it offers to restore that, and leaves it alone until the designer has answered. The
 * window and the workspace must outlive it. */
RnDraftKeeper *rn_draft_keeper_new(GtkWindow *window, RnWorkspace *workspace);
/* Brings the draft up to date before it returns. */
void rn_draft_keeper_flush(RnDraftKeeper *self);
/* Removes the draft for good, since the window is closing as the designer meant it to. */
void rn_draft_keeper_finish(RnDraftKeeper *self);
