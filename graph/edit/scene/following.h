/* For graph/edit: keeps references right when objects of a tree get other ids. */
#pragma once

#include "graph/edit/history.h"
#include "graph/scene/references.h"
#include "graph/scene/tree.h"

/* Changes those in the tree's document. For a scene it also changes those on the nodes of JSON graphs, unless another
 * scene has an object with the old id, which the graph may mean as well. */
void rn_edit_follow_ids(RnEdit edit, const RnSceneTree *tree, RnIdMap map, void *context);
