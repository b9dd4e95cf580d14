/* What can be told from a path alone. Paths lead from a project's root, whose own is "". */
#pragma once

#include "runtime/schema/asset-types.h"

/* RN_HINT_SCENE, _PREFAB, _EFFECT, _TIMELINE or _BRAIN; RN_HINT_COMPONENT for a Flow graph; or else as rn_asset_hint().
 */
RnHint rn_file_hint(const char *path);

/* These two point into the path. An ending is such as ".png" or ".scene.json", and may be empty. */
const char *rn_path_name(const char *path);
const char *rn_path_ending(const char *path);
/* The name without its ending. */
char *rn_path_title(const char *path);
char *rn_path_folder(const char *path);
/* "art/hero 2.png"; or for a graph, whose name is one word, "hero2.flow.json". */
char *rn_path_numbered(const char *path, unsigned number);

/* Whether it is `top` or inside that. */
bool rn_path_is_within(const char *path, const char *top);
/* Where it is once `from` has become `to`, or NULL if it is not within that. */
char *rn_path_move(const char *path, const char *from, const char *to);
