/* The editor's side of skeletons. */
#pragma once

#include "graph/scene/values.h"
#include "runtime/schema/rig.h"
#include "ui/workspace/workspace.h"

/* Converts a file into `package`, with its images. NULL if it is no skeleton. */
RnRig *rn_load_rig(const RnProject *project, const char *path, RnPackage *package);

/* Rows for RN_HINT_RIG_SKIN, _ANIMATION and _BONE. */
GPtrArray *rn_suggest_rig_skins(RnWorkspace *workspace);
GPtrArray *rn_suggest_rig_animations(RnWorkspace *workspace);
GPtrArray *rn_suggest_rig_bones(RnWorkspace *workspace);

/* Opens the view in which an object's physics bones are marked. They are kept in a field of RN_HINT_PHYSICS_BONES. */
void rn_show_physics_bones(RnWorkspace *workspace, RnDocument *scene, const char *id, const char *component,
                           const char *field);
