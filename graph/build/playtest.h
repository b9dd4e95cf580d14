/* Building playtests. Each has a build of its own, so that an error in one leaves the others working. */
#pragma once

#include "graph/build/build.h"

/* Of RnDocument: the playtests of a project that may not have been through a scope yet. */
GPtrArray *rn_find_playtests(RnProject *project, const RnCatalog *catalog);

/* As rn_build(), for the game with one of those and the helpers. A helper that has errors is left out if the playtest
 * can do without it. */
RnPackage *rn_build_playtest(RnProject *project, const RnCatalog *catalog, const RnDocument *playtest,
                             const RnCompileOptions *options, RnDiagnostics *diagnostics);

/* Adds the problems that a build of the game does not see. */
void rn_check_playtests(RnProject *project, const RnCatalog *catalog, RnDiagnostics *diagnostics);
