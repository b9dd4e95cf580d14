/* Projects on disk, and recorded plays of them. */
#pragma once

#include "graph/build/playtest.h"
#include "runtime/catalog.h"
#include "runtime/debug/debugger.h"
#include "runtime/playtest/playtest.h"
#include "tests/support/folders.h"
#include "tests/support/texts.h"

/* A project's path in the test's own folder. Its scene has one object, "Hero", with the graph "hero". */
char *rig_game(const char *hero);
char *rig_template(const char *id);
RnPackage *rig_build(const char *folder, RnCompileOptions options);

/* A play in a debugger, as the editor has it, whose start has run. `saves` is JSON. */
RnDebugger *rig_play(const char *folder, guint64 seed, const char *saves);
void rig_step(RnDebugger *debugger, unsigned ticks);
void rig_key(RnDebugger *debugger, const char *key, bool is_down);
void rig_feed(RnDebugger *debugger, RnInputKind kind, double x, double y);

/* `coverage` may be NULL. */
RnPlaytestResult *rig_run(RnProject *project, const char *path, RnCoverage *coverage);

/* Runs the tests that have been added, and then removes their projects. */
int rig_run_tests(void);
