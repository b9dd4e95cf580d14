/* The checker. An analysis knows what each node of one graph means, and is the compiler's only input. */
#pragma once

#include "graph/check/signature.h"

typedef struct RnAnalysis RnAnalysis;

/* Checks a graph of a finished scope, and reports every problem that it has. The scope must outlive the result. */
RnAnalysis *rn_analysis_new(RnScope *scope, const RnGraph *graph, RnDiagnostics *diagnostics);
void rn_analysis_free(RnAnalysis *analysis);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnAnalysis, rn_analysis_free)

/* A node's signature, with the types that its wires and values settle. An unknown node has the pins that its wires
 * and values name. NULL only if the graph has no such node. */
const RnSignature *rn_analysis_signature(const RnAnalysis *analysis, const char *node);

/* Whether a wire would be sound in place of any that it displaces. If not, `*reason` is set to a sentence. */
bool rn_analysis_can_wire(const RnAnalysis *analysis, const RnWire *wire, char **reason);
