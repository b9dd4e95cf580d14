/* The editor's side of skeletons. */
#pragma once

#include "ui/workspace/workspace.h"

/* Opens the view in which an object's physics bones are marked. They are kept in a field of RN_HINT_PHYSICS_BONES. */
void rn_show_physics_bones(RnWorkspace *workspace, RnDocument *scene, const char *id, const char *component,
                           const char *field);
