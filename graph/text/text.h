/* The text form of graphs. docs/language.md has the grammar. */
#pragma once

#include "graph/check/scope.h"

/* Reads decoded text, or returns NULL after reporting its syntax errors. Which node a name stands for depends on the
 * rest of the project, so the graph has no nodes until a scope that holds it is finished. They are not placed. */
RnGraph *rn_text_parse(const char *text, const char *file, RnDiagnostics *diagnostics);

/* For a graph that is parted from its text, whose lines its problems must no longer name. */
void rn_text_forget_lines(RnGraph *graph);

/* Prints a graph of a finished scope. Returns NULL, after reporting why, if it has a node or wire that means nothing
 * and so cannot be spelled. */
char *rn_text_print(RnScope *scope, const RnGraph *graph, RnDiagnostics *diagnostics);
