/* What a workspace does for the parts of the window that deal with files. */
#pragma once

#include "ui/workspace/workspace.h"

/* Tells the workspace that documents have come, gone or been read again outside any step. */
void rn_workspace_follow_files(RnWorkspace *self);
/* Takes back what rn_workspace_add_problem() has added. */
void rn_workspace_forget_faults(RnWorkspace *self);
