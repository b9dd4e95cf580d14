/* Builds and plays one graph, called main, without touching the disk. */
#pragma once

#include "graph/compile/compile.h"
#include "runtime/world/world.h"
#include "tests/support/texts.h"

RnScope *lone_scope(RnGraph *graph, RnDiagnostics *diagnostics);
/* These give NULL if the graph has errors. */
RnCompiled *lone_compile(RnGraph *graph, RnCompileOptions options, RnDiagnostics *diagnostics);
char *lone_print(RnGraph *graph, RnDiagnostics *diagnostics);

RnPackage *lone_package(const RnCompiled *compiled);
/* Gives what start and these ticks print, or NULL if the package is refused. */
char *lone_play(RnPackage *package, unsigned ticks, gint64 budget);
