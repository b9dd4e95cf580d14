/* What the checker knows of how nodes read values, by wire or by name; for graph/edit alone. */
#pragma once

#include "graph/check/checked.h"
#include "graph/edit/history.h"
#include "graph/text/lower.h"

/* NULL if the graph has no such node. */
static inline const RnVertex *rn_vertex_of(const RnAnalysis *analysis, const char *node) {
    return g_hash_table_lookup(analysis->by_id, node);
}

/* Whether a value is the same whenever its run reads it, so that reading it sooner or later changes nothing. */
bool rn_input_is_steady(const RnVertexInput *input);
bool rn_output_is_steady(const RnVertex *vertex, unsigned output);

/* A formula's use of a local. */
typedef struct {
    const RnNode *reader;
    const char *pin;
    const RnVertex *source;
    const char *output, *name;
} RnNamedRead;

GArray *rn_list_named_reads(const RnAnalysis *analysis);

/* What some text would mean as a formula of the node, or NULL if it is wrong. A local's `outside` is its RnVertex. */
const RnTerm *rn_formula_meaning(const RnAnalysis *analysis, RnArena *arena, const RnNode *node, const char *text);

/* Spells out the formula on a pin as nodes and wires, in a copy of the analysed nodes. `copies` leads from their ids to
 * the copies', and gains the new nodes. */
void rn_edit_unfold_formula(RnEdit edit, const RnAnalysis *analysis, const RnNode *node, const char *pin,
                            GHashTable *copies);
