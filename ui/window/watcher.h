/* Watches a project's folders. It reloads what other programs change, and asks first where that would drop edits. */
#pragma once

#include "ui/workspace/workspace.h"

#include <gtk/gtk.h>

#define RN_TYPE_WATCHER (rn_watcher_get_type())
G_DECLARE_FINAL_TYPE(RnWatcher, rn_watcher, RN, WATCHER, GObject)

/* The window and the workspace must outlive it. */
RnWatcher *rn_watcher_new(GtkWindow *window, RnWorkspace *workspace);
/* Looks at once. Returns false if saving would overwrite a change from outside: it then asks, and activates win.save
 * again once the designer has chosen. */
bool rn_watcher_clear_to_save(RnWatcher *self);
