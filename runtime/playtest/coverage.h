/* Coverage: which nodes have run, in any number of plays of watchable builds. */
#pragma once

#include "runtime/world/world.h"

typedef struct RnCoverage RnCoverage;

RnCoverage *rn_coverage_new(void);
void rn_coverage_free(RnCoverage *coverage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnCoverage, rn_coverage_free)

/* Notes what a world runs from now on. Call it with NULL before that world is freed. */
void rn_coverage_follow(RnCoverage *coverage, RnWorld *world);

/* Borrows a table from the ids of a graph's nodes to whether each has run, as pointers; or gives NULL. It lacks those
 * that have no code of their own, such as constants. */
GHashTable *rn_coverage_of(const RnCoverage *coverage, const char *file);
