/* Building a workspace's game to play it, with the marks that the debugger needs. A `scene` is where it is to start, or
 * NULL for the usual one. */
#pragma once

#include "graph/build/rebuilder.h"
#include "ui/workspace/workspace.h"

typedef struct {
    RnPackage *package; /* NULL if there are errors. */
    RnDiagnostics *problems;
    /* Private: what is needed to finish. */
    RnSnapshot *snapshot;
    RnRebuilder *rebuilder;
} RnPlayBuild;

/* Whether it builds in less time than a designer would notice. */
bool rn_workspace_is_quick_to_build(RnWorkspace *self);
/* Returns whether that has been all. If not, rn_play_build_finish() is for another thread to call. */
bool rn_play_build_begin(RnPlayBuild *build, RnWorkspace *workspace, const char *scene);
void rn_play_build_finish(RnPlayBuild *build);
void rn_play_build_clear(RnPlayBuild *build);

RnPackage *rn_workspace_build_for_console(RnWorkspace *self, const char *scene, const RnConsoleRequest *request,
                                          GError **error);
