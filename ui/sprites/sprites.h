/* Sprite sheets in the editor. */
#pragma once

#include "ui/workspace/workspace.h"

#include <gtk/gtk.h>

/* Opens the window in which an image is cut into frames and given clips, over the one that `owner` is in. */
void rn_sheet_editor_show(void *owner, RnWorkspace *workspace, const char *image);
