/* Showing the open timeline, at its playhead, on the objects of the open scene. */
#pragma once

#include "graph/project/composition.h"
#include "ui/widgets/row.h"
#include "ui/workspace/workspace.h"

/* The object that it is shown on: the selected one, or the nearest around that which plays timelines; or else the first
 * that names it. May be NULL. */
RnSceneObject *rn_pose_subject(RnWorkspace *workspace);
/* Whether the stage should show a pose, which it does while the timeline is in the inspector. */
bool rn_pose_is_shown(RnWorkspace *workspace);
/* Has the tree try the pose. The caller takes that back. */
void rn_pose_try(RnWorkspace *workspace, RnSceneTree *tree);

/* A new literal for what a track has at the playhead; with no keys, for what the subject has. NULL if the track names
 * no field that can be changed. */
JsonNode *rn_pose_track_value(RnWorkspace *workspace, unsigned index);
/* Changes a track's keys for its becoming relative, or ceasing to, so that the subject's poses stay the same. */
void rn_pose_rebase_keys(RnWorkspace *workspace, RnEdit edit, unsigned index, bool to_relative);
/* The fields of the subject and of what is inside it. A row's `item` is a path, and its `owner` a child's name. */
void rn_pose_list_fields(RnWorkspace *workspace, GPtrArray *rows);
