/* What the parts of lowering share. */
#pragma once

#include "graph/text/lower.h"
#include "graph/text/syntax.h"

typedef struct RnLabel RnLabel;

/* A run exit that leads to whatever comes next, or a label that names it. */
typedef struct RnLooseEnd {
    RnDraft *draft;
    unsigned exit;
    RnLabel *label;
    struct RnLooseEnd *next;
} RnLooseEnd;

typedef struct {
    RnLooseEnd *first, *last;
} RnLooseEnds;

struct RnLabel {
    RnDraft *draft; /* NULL until a node follows it. */
    RnLooseEnds waiting;
    unsigned line;
    bool is_declared;
};

/* An And, Or or Select, one of whose sides is being lowered. It turns into a Branch if that side has an action. */
typedef struct {
    RnTerm *condition;
    bool side;
    RnDraft *result, *branch; /* Once it has. */
} RnGuard;

/* What has been worked out for a node that is not in the graph yet. */
typedef struct {
    RnTerm *term;
    bool is_place;
    RnGuard *guard;
} RnPending;

typedef struct RnLocal {
    const char *name;
    RnTerm term;
    struct RnLocal *shadowed, *previous;
} RnLocal;

typedef struct {
    RnScope *scope;
    RnScopeGraph *graph;
    RnArena *arena;
    RnPlace place;
    RnDiagnostics *diagnostics;
    bool failed;
    GPtrArray *callees;
    const RnFormulaNames *formula_names; /* Set for a formula, which has none of the rest. */

    bool takes_values_only;
    bool makes_formulas; /* Rather than value nodes, which a tree or machine has nowhere to show. */
    GArray *pending;
    RnLooseEnds ends;
    RnDraft *last_run; /* The last run node that was added. */
    RnLocal *locals;
    GHashTable *visible, *latest, *aheads, *labels; /* By name. */
    GPtrArray *late_wires;                          /* In pairs: a draft that was declared ahead, and a wire from it. */
    const char *function;                           /* Whose Return nodes have results, or NULL. */
    const char *comment;                            /* For the next run node. */
} RnLowering;

/* Reports, and gives a term of no type. */
RnTerm *rn_lowering_fail(RnLowering *lowering, unsigned line, RnProblem problem, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
RnTerm *rn_unset_term(RnLowering *lowering);
RnTerm *rn_literal_term(RnLowering *lowering, const RnType *type, JsonNode *taken);
RnTerm *rn_output_term(RnLowering *lowering, RnDraft *draft, unsigned output);

/* An unknown node is reported, and has no pins. */
RnDraft *rn_draft_new(RnLowering *lowering, RnFormKey key, unsigned line);
void rn_draft_settle(RnLowering *lowering, RnDraft *draft);
/* A value node with its leading inputs, of which the second may be NULL. */
RnTerm *rn_value_term(RnLowering *lowering, RnFormKey key, unsigned line, RnTerm *first, RnTerm *second);

/* Puts the value nodes that a draft reads into the graph. */
void rn_draft_add_inputs(RnLowering *lowering, RnDraft *draft);
void rn_term_add(RnLowering *lowering, RnTerm *term, unsigned line);
/* Adds a run node after the loose ends, and leaves none. */
void rn_draft_run(RnLowering *lowering, RnDraft *draft);
/* The same for an action inside an expression: stores what is pending first, and leaves all its exits loose. */
void rn_draft_act(RnLowering *lowering, RnDraft *draft);
RnLooseEnds rn_draft_exit(RnLowering *lowering, RnDraft *draft, unsigned exit);
void rn_ends_join(RnLooseEnds *ends, RnLooseEnds more);
void rn_ends_connect(RnLowering *lowering, RnLooseEnds ends, RnDraft *draft);

void rn_pending_push(RnLowering *lowering, RnPending pending);
void rn_pending_pop(RnLowering *lowering, unsigned count);
/* Adds a Set of a remembered value, or of anything else that is no variable or field. */
void rn_lowering_assign(RnLowering *lowering, unsigned line, RnNodeKind combine, RnTerm *place, RnTerm *value);

void rn_lower_statement(RnLowering *lowering, const RnStatement *statement);
/* Lowers the block that an exit leads to, in which `names` are the draft's outputs. */
void rn_lower_body(RnLowering *lowering, RnDraft *draft, unsigned exit, const RnArm *arm, const RnExpression *names);
/* Lowers a node of a tree or machine, and all below it. */
void rn_lower_brain(RnLowering *lowering, const RnStatement *part);

/* `expected` may be NULL; it gives empty lists and maps their types. */
RnTerm *rn_lower_expression(RnLowering *lowering, const RnExpression *expression, const RnType *expected);
RnTerm *rn_lower_name(RnLowering *lowering, const RnExpression *expression);
RnTerm *rn_lower_member(RnLowering *lowering, const RnExpression *expression);
/* It may have no results. */
RnTerm *rn_lower_call(RnLowering *lowering, const RnExpression *expression, const RnType *expected);
RnTerm *rn_lower_choice(RnLowering *lowering, RnNodeKind kind, const RnExpression *expression, const RnType *expected);
/* Gives arguments to a draft's inputs, by name or by position from `position` on, and settles it. */
void rn_lower_arguments(RnLowering *lowering, RnDraft *draft, unsigned position, const RnExpression *arguments);
