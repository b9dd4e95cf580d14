/* Building: a project, with its unsaved edits, into the package that both Play and export use. */
#pragma once

#include "graph/build/cache.h"
#include "graph/compile/compile.h"
#include "runtime/schema/package.h"

/* Makes a scope of its own, and reports every problem of every file outside tests/, which it leaves out. Returns NULL
 * if one is an error. The same project gives the same bytes. `options` may be NULL. */
RnPackage *rn_build(RnProject *project, const RnCatalog *catalog, const RnCompileOptions *options,
                    RnDiagnostics *diagnostics);
/* The same, but sooner if `cache` has been through a build of this project. It may be NULL. */
RnPackage *rn_build_cached(RnProject *project, const RnCatalog *catalog, const RnCompileOptions *options,
                           RnBuildCache *cache, RnDiagnostics *diagnostics);
/* As rn_build(), with nothing left out. It runs `playtest`, unless that is NULL. */
RnPackage *rn_build_whole(RnProject *project, const RnCatalog *catalog, const RnDocument *playtest,
                          const RnCompileOptions *options, RnDiagnostics *diagnostics);

/* A package for looking at a scene, whatever errors the project has. It starts at `scene`, has no graphs, and leaves
 * out what is wrong. A scene that is missing or broken comes out empty. */
RnPackage *rn_build_scenery(const RnProject *project, const RnCatalog *catalog, const char *scene);
/* Puts an effect or timeline into a package as it is now, with the files that it names. */
void rn_build_add_composition(RnPackage *package, const RnProject *project, RnScope *scope, const RnDocument *document);
