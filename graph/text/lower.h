/* Lowering: from text's tree to nodes. An expression first becomes a term, a tree of drafts, because an action that
 * turns up further right can still force what is to its left to be stored first. */
#pragma once

#include "graph/check/form.h"

typedef struct RnDraft RnDraft;

/* A literal, a draft's output, or an output of a node around a formula. With none of them, it leaves its pin unset. */
typedef struct {
    const RnType *type; /* NULL if it is not known. */
    JsonNode *literal;
    RnDraft *draft;
    void *outside;
    unsigned output;
    bool is_named;                       /* The text can reach it again, and so change it. */
    bool is_whole_call;                  /* It is a call's first result for want of a choice. */
    const struct RnExpression *spelling; /* Where it is to become a formula. */
} RnTerm;

struct RnDraft {
    const RnForm *form; /* NULL for a result that is declared ahead. */
    RnFormKey key;
    unsigned line;
    RnTerm **inputs; /* Each may be NULL. */
    const RnType **input_types, **output_types;
    RnNode *node;       /* Once it is in the graph. */
    RnTerm *stands_for; /* Of a result that is declared ahead, once the text has named it. */
};

/* Whether a literal's spelling in a file tells its type. Any other takes its type from its pin. */
static inline bool rn_type_is_evident(const RnType *type) {
    return type == &rn_type_number || type == &rn_type_bool || type == &rn_type_text;
}

/* Replaces the graph's nodes with those of its text. `callees`, which is optional, gets the RnUserFunction of each call
 * that was taken for a value. */
void rn_lower_graph(RnScope *scope, RnScopeGraph *graph, GPtrArray *callees, RnDiagnostics *diagnostics);

/* Does that for each of a scope's graphs that has text, as a step of finishing it. */
void rn_lower_texts(RnScope *scope);

/* The named results that a formula can read. */
typedef struct {
    /* With `anywhere`, one that need not be ready will do. */
    bool (*find)(void *context, const char *name, bool anywhere, RnTerm *term);
    GHashTable *names; /* Its keys are the ones to suggest. */
    void *context;
} RnFormulaNames;

/* Gives a term that lives as long as the arena, or NULL after reporting. `expected` may be NULL. */
RnTerm *rn_lower_formula(RnScope *scope, RnScopeGraph *graph, RnArena *arena, const char *formula,
                         const RnType *expected, const RnFormulaNames *names, RnPlace place,
                         RnDiagnostics *diagnostics);
