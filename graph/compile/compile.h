/* The compiler: all of a project's graphs into one module. */
#pragma once

#include "graph/check/scope.h"

typedef struct {
    bool strip;     /* Leave out debug information. */
    bool watchable; /* Add what runtime/schema/marks.h describes, for a debugger. It rules out `strip`. */
} RnCompileOptions;

typedef struct {
    GBytes *code;
    JsonNode *graphs;    /* The manifest's "graphs"; see runtime/schema/package.h. */
    GPtrArray *assets;   /* The scope's files that code and defaults name, sorted. */
    JsonObject *tables;  /* The manifest's, as runtime/schema/tables.h describes. */
    unsigned node_count; /* With formulas counted as their nodes. */
} RnCompiled;

/* Checks and compiles every graph of a finished scope. Returns NULL if that adds an error to `diagnostics`, or if
 * they hold one already. Nodes' positions never affect the result. */
RnCompiled *rn_compile(RnScope *scope, const RnCompileOptions *options, RnDiagnostics *diagnostics);
void rn_compiled_free(RnCompiled *compiled);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnCompiled, rn_compiled_free)
