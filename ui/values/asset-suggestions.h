/* Suggestions of the names inside assets. They come from the asset that the object in the inspector names; or for a
 * graph, which may be on any object, from every asset of that kind. */
#pragma once

#include "ui/workspace/workspace.h"

/* Each is an RnSuggester. */
GPtrArray *rn_suggest_levels(RnWorkspace *workspace);
GPtrArray *rn_suggest_frames(RnWorkspace *workspace);
GPtrArray *rn_suggest_clips(RnWorkspace *workspace);
GPtrArray *rn_suggest_rig_skins(RnWorkspace *workspace);
GPtrArray *rn_suggest_rig_animations(RnWorkspace *workspace);
GPtrArray *rn_suggest_rig_bones(RnWorkspace *workspace);
