/* Commands that carry whole branches of a brain: through the clipboard, and out into a brain of their own. */
#pragma once

#include "graph/edit/parts.h"
#include "graph/project/project.h"

/* Makes a fragment of what is on the clipboard, for a page of this kind: a graph's JSON, or the text of some parts. */
RnGraph *rn_branches_parse(RnProject *project, const RnCatalog *catalog, RnDocument *into, RnPageKind page,
                           const char *text, GError **error);

/* Adds copies of a fragment's branches at a seat, and gives the set of their tops. A copied root gives its children.
 * States that have places move by `offset`. It fails unless they can all go there. */
GHashTable *rn_edit_insert_branches(RnEdit edit, RnScope *scope, const RnGraph *fragment, RnPartSeat seat,
                                    RnVec2 offset, GError **error);

/* Moves some siblings of a tree to a new brain at `path`, and gives the Subtree node that takes their place. The new
 * brain declares the variables that they use, so it shares them, and has copies of the functions that they call. */
const char *rn_edit_extract_subtree(RnEdit edit, RnProject *project, RnScope *scope, GHashTable *parts,
                                    const char *path, GError **error);
