/* Importing a graph, prefab or scene from another project, with what it needs: assets, other documents, the graphs that
 * declare its types, messages and library functions, and its globals, input actions and collision layers. */
#pragma once

#include "graph/edit/history.h"
#include "graph/project/project.h"

/* Files keep their paths. One that the project has already with the same content is shared; where the content differs,
 * the copy gets a number, and the other copies follow. Gives the path that `path` has in `project`, and clears
 * `*is_new` if it was shared. After a failure nothing has changed. */
char *rn_edit_borrow(RnHistory *history, RnProject *project, const RnCatalog *catalog, RnProject *source,
                     const char *path, bool *is_new, GError **error);
