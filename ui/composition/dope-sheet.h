/* A timeline's tracks and keys under a ruler, to scrub, pick and drag. The selected key is the one that the selected
 * track has at the playhead.
 *
 * It activates "timeline.add-key" on a double click. */
#pragma once

#include "ui/workspace/workspace.h"

#include <gtk/gtk.h>

#define RN_TYPE_DOPE_SHEET (rn_dope_sheet_get_type())
G_DECLARE_FINAL_TYPE(RnDopeSheet, rn_dope_sheet, RN, DOPE_SHEET, GtkWidget)

/* Borrows both, and draws afresh. */
void rn_dope_sheet_show(RnDopeSheet *self, RnWorkspace *workspace, RnDocument *timeline);
