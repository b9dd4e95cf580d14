/* Telling a scope what a project has: its graphs, globals, files and cast. */
#pragma once

#include "graph/project/project.h"

/* A finished scope, which borrows the project's graphs. Reports the problems of reading files and of declarations. */
RnScope *rn_project_new_scope(RnProject *project, const RnCatalog *catalog, RnDiagnostics *diagnostics);
/* The same, with what rn_cast_new() gave. */
RnScope *rn_project_new_scope_for(RnProject *project, const RnCatalog *catalog, const GPtrArray *cast,
                                  RnDiagnostics *diagnostics);
