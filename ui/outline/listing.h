/* Which of a tree's objects the outline lists. */
#pragma once

#include "graph/scene/values.h"

/* `flipped` is the set of ids that the designer has folded or unfolded. Instances start folded, and the rest open. */
bool rn_outline_is_open(const RnSceneObject *object, GHashTable *flipped);
/* With no `query`, the objects that are not folded away. Else those that have each of its words in their name, id,
 * groups or components' keys, whatever the letter case or accents. */
GPtrArray *rn_outline_list(const RnSceneTree *tree, GHashTable *flipped, const char *query);
/* Its groups, with commas between. */
char *rn_outline_list_groups(const RnSceneObject *object);
