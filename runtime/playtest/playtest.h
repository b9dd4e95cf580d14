/* Running a playtest: a game with one more global graph, until that graph's `on start` has ended. */
#pragma once

#include "runtime/playtest/coverage.h"
#include "runtime/playtest/headway.h"

typedef struct {
    /* What made it fail, and so empty if it passed. It stops with the first tick that has any. */
    RnDiagnostics *problems;
    GString *output; /* What was printed. */
    unsigned ticks;
} RnPlaytestResult;

void rn_playtest_result_free(RnPlaytestResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnPlaytestResult, rn_playtest_result_free)

/* The result of a playtest that could not be built. It keeps the errors among `problems`. */
RnPlaytestResult *rn_playtest_result_unbuilt(const RnDiagnostics *problems);

/* Runs what rn_build_playtest() gave. Adds to `coverage`, if that is given and the build is watchable. Returns NULL if
 * it is cancelled. */
RnPlaytestResult *rn_playtest_run(RnPackage *package, const RnCatalog *catalog, RnCoverage *coverage,
                                  RnHeadway headway);
