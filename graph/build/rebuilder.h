/* Builds one project for Play again and again, and redoes only what its edits bear on. It keeps a copy of the project
 * for that. Its packages and problems are those of rn_build() with `watchable`. Threads may share it, and take turns.
 */
#pragma once

#include "graph/build/console.h"
#include "graph/project/snapshot.h"

typedef struct RnRebuilder RnRebuilder;

RnRebuilder *rn_rebuilder_new(const RnCatalog *catalog);
RnRebuilder *rn_rebuilder_ref(RnRebuilder *self);
void rn_rebuilder_unref(RnRebuilder *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnRebuilder, rn_rebuilder_unref)

/* Each opens the snapshot. */
RnPackage *rn_rebuilder_build(RnRebuilder *self, RnSnapshot *snapshot, RnDiagnostics *diagnostics);
RnPackage *rn_rebuilder_build_for_console(RnRebuilder *self, RnSnapshot *snapshot, const RnConsoleRequest *request,
                                          GError **error);
