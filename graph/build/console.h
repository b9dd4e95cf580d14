/* Builds for the debugger's console: the project as it stands, with one more handler in one graph. */
#pragma once

#include "graph/build/build.h"
#include "runtime/schema/marks.h"

/* The project is left as it was. A failure has one sentence for the designer. `cache` may be NULL. */
RnPackage *rn_build_for_console(RnProject *project, const RnCatalog *catalog, RnBuildCache *cache,
                                const RnConsoleRequest *request, GError **error);
