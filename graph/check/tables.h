/* Table nodes. Their files are read as a graph is checked, once for each scope, and ship as values. */
#pragma once

#include "graph/check/checked.h"

/* What a built game knows a Table node's rows by. */
const char *rn_vertex_table_key(RnArena *arena, const RnVertex *table);
void rn_vertex_check_table(RnAnalysis *analysis, const RnVertex *vertex);
/* The rows of every table that has been checked, by key, sorted. */
JsonObject *rn_scope_list_tables(const RnScope *scope);
