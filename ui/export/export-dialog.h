/* The dialog that asks what to export and where, shows the progress, and then the result or the errors. */
#pragma once

#include "ui/workspace/workspace.h"

#include <gtk/gtk.h>

/* It exports the project as it stands, saved or not, and suggests `folder` unless the designer has chosen another. */
void rn_export_dialog_show(GtkWindow *parent, RnWorkspace *workspace, const char *folder);
