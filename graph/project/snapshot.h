/* A project as it stands, unsaved edits included, in a form that another thread can open while editing goes on. */
#pragma once

#include "graph/project/project.h"

typedef struct RnSnapshot RnSnapshot;

/* Only copies text, and so is quick. */
RnSnapshot *rn_snapshot_new(RnProject *project);
void rn_snapshot_free(RnSnapshot *snapshot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnSnapshot, rn_snapshot_free)

/* A project that shares nothing with the first but its assets on disk. It is not for saving. Call this once. */
RnProject *rn_snapshot_open(RnSnapshot *snapshot);
/* The same, without reading again what has not changed since `earlier` was opened from another snapshot. It frees that
 * project, which may be NULL. */
RnProject *rn_snapshot_reopen(RnSnapshot *snapshot, RnProject *earlier);
