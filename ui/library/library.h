/* The project's files and folders. */
#pragma once

#include "ui/workspace/panel.h"

#define RN_TYPE_LIBRARY (rn_library_get_type())
G_DECLARE_FINAL_TYPE(RnLibrary, rn_library, RN, LIBRARY, RnPanel)

/* Gives its window the commands for files, such as win.import and win.new-scene. Call it once it is attached. */
void rn_library_add_actions(RnLibrary *self);

/* Copies in a list of GFile from outside. With a NULL folder, each asset goes where most of its kind are. */
void rn_library_import(RnLibrary *self, GSList *files, const char *folder);
