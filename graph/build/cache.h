/* What one build of a project can leave to the next: its packed scenes and prefabs, and its cast. In a large project
 * those are most of the work, and an edit to a graph seldom bears on them.
 *
 * It knows a document by its stored text, so it suits only projects that are never edited, such as a snapshot's. */
#pragma once

#include "graph/project/project.h"

typedef struct RnBuildCache RnBuildCache;

RnBuildCache *rn_build_cache_new(void);
void rn_build_cache_free(RnBuildCache *cache);

/* Starts a build: forgets what no longer holds, and lends the project's cast. */
const GPtrArray *rn_build_cache_begin(RnBuildCache *cache, const RnProject *project, const RnCatalog *catalog);

/* A scene or prefab as a package has it. */
typedef struct {
    GBytes *bytes;
    GHashTable *assets; /* The set of paths that it names. */
    RnDiagnostics *warnings;
} RnPacked;

/* Borrows, or gives NULL. */
const RnPacked *rn_build_cache_find(const RnBuildCache *cache, const RnDocument *document);
/* Takes references. The build must have had no error so far, since one can hide a part of a scene. */
void rn_build_cache_keep(RnBuildCache *cache, const RnDocument *document, const RnPacked *packed);
