/* The inside of an analysis: a graph with its wires resolved, its formulas spelled out as nodes, its types settled and
 * its control flow made plain. The compiler and the printer read this. */
#pragma once

#include "graph/check/analysis.h"
#include "graph/check/form.h"

typedef struct RnVertex RnVertex;
typedef struct RnFlowStep RnFlowStep;
typedef struct RnBranch RnBranch;

typedef struct {
    const RnType *type; /* As settled. */
    RnVertex *from;
    unsigned output;
    /* Without `from`: what was typed, made clean, or else the default. NULL for Self and for an unset filter. */
    JsonNode *literal;
    const RnType *literal_type; /* Differs from `type` where any value can be printed. */
    bool is_set;
    const RnVertex *reroute; /* That the wire comes from as drawn, and that `from` looks past. */
} RnVertexInput;

typedef struct {
    const RnType *type;
    unsigned readers;
    bool is_assigned;
} RnOutput;

/* A node, or a part of a formula. */
struct RnVertex {
    const RnForm *form;
    const RnNode *node;
    const char *formula_pin; /* NULL unless it is part of the formula in that pin of `node`. */
    unsigned index;
    RnVertexInput *inputs;
    RnOutput *outputs;
    RnVertex **exits;
    unsigned run_wire_count; /* That lead to it. */
    bool is_live;            /* Some run can reach or read it. */
    RnBranch *branch;        /* If it is part of a tree or machine. */

    /* The checker's own. */
    enum {
        RN_UNSETTLED,
        RN_SETTLING,
        RN_SETTLED
    } state;
    unsigned depth;
    const RnFlowStep *visitor, *first_step, *definitions;
    bool is_flagged;
    RnSignature *signature;
};

typedef enum {
    RN_PHASE_NODE,  /* The node's own work. For a Sequence, the start of any one of its steps. */
    RN_PHASE_PASS,  /* A counting loop starts a pass, and sets its outputs. */
    RN_PHASE_AGAIN, /* It has ended one, and decides on the next. */
    RN_PHASE_END,   /* The run has nothing left to do. */
} RnPhase;

/* What follows a run wire's dead end depends on the loops and sequences that led there, so a node becomes one step for
 * each such context. Between steps, every transfer of control is an explicit edge. */
struct RnFlowStep {
    RnVertex *vertex;
    RnPhase phase;
    RnFlowStep *context; /* The innermost loop or sequence step that it runs inside. */
    bool is_in_loop;
    /* By exit. A loop's are its next pass and what follows it; the second is NULL if it never ends. */
    unsigned next_count;
    RnFlowStep **next;
    unsigned index; /* In its routine. */

    /* The checker's own. */
    RnFlowStep *again;
    unsigned sequence_step, nesting, routine;
    const RnFlowStep *other_definition, *visitor;
    struct RnEdge *predecessors;
    RnFlowStep *dominator, *first_dominated, *next_dominated;
    unsigned number, entered, left;
};

typedef struct RnEdge {
    RnFlowStep *from;
    struct RnEdge *next;
} RnEdge;

/* An event or function, with everything that runs from it. */
typedef struct {
    RnVertex *entry;
    unsigned step_count;
    RnFlowStep **steps; /* In reverse postorder: only loops go backwards. */
} RnFlow;

/* A node's place in a tree or machine. */
struct RnBranch {
    RnVertex *vertex;
    RnBranch *parent;
    GPtrArray *children;
    RnBranch *target; /* Of a transition. */
    /* What runs from each exit, or NULL. A leaf that is a Flow action is its own first body. */
    const RnFlow *bodies[RN_MOST_BODIES];
    bool waits; /* Its first body can. */
};

struct RnAnalysis {
    RnArena *arena;
    RnScope *scope;
    RnScopeGraph *graph;
    GPtrArray *vertices; /* The nodes in order, then the parts of formulas. */
    GHashTable *by_id;
    GPtrArray *flows;    /* Of RnFlow, in file order. */
    GHashTable *latches; /* The first Do Once or its kin of each name. */
    RnBranch *root;      /* A brain's tree or machine. */

    /* The checker's own. */
    RnDiagnostics *diagnostics;
    GHashTable *results, *names_in_view, *event_names, *lacking;
    bool adds_components; /* So what its object lacks at first proves nothing. */
    const RnFlowStep *current;
    size_t work_left;
    unsigned routine_count;
};

RnVertex *rn_vertex_new(RnAnalysis *analysis, const RnForm *form, const RnNode *node, const char *formula_pin);
/* `pin` may be NULL. */
RnPlace rn_vertex_place(const RnAnalysis *analysis, const RnVertex *vertex, const char *pin);
void rn_vertex_report(RnAnalysis *analysis, const RnVertex *vertex, const char *pin, RnProblem problem,
                      const char *format, ...) G_GNUC_PRINTF(5, 6);
/* Counts work that can grow faster than the graph does. Reports a limit, once, and returns false if it runs out. */
bool rn_analysis_spend(RnAnalysis *analysis, const RnVertex *vertex, size_t work);

/* Settles the types of a vertex and of all that it reads, and checks its inputs. */
void rn_vertex_settle(RnAnalysis *analysis, RnVertex *vertex);
/* What formulas call an output, or NULL. */
const char *rn_vertex_result_name(const RnVertex *vertex, unsigned output);
/* Lets the formulas of the steps that this one dominates read its named results. */
void rn_step_declare_results(RnAnalysis *analysis, const RnFlowStep *step);
/* The sentence for a value that does not fit an input, or NULL if it does. */
char *rn_input_objection(const RnVertex *vertex, unsigned input, const RnType *settled, const RnType *given);
/* Checks what a node asks of the project, beyond types. */
void rn_vertex_check_use(RnAnalysis *analysis, RnVertex *vertex);

/* Gives the nodes of trees and machines their branches, and checks them and their bodies. */
void rn_brain_check(RnAnalysis *analysis);

enum {
    RN_EVERY_EXIT = -1,
    RN_NO_EXIT = -2,
};

/* What runs from one of the entry's exits, or from every one or none. NULL if the graph is too tangled. */
RnFlow *rn_flow_new(RnAnalysis *analysis, RnVertex *entry, int exit);
/* Orders the steps that `first` leads to, and finds their dominators. `expand`, which is optional, sets a step's `next`
 * when it is found, or returns false to give up. */
RnFlow *rn_flow_search(RnArena *arena, RnFlowStep *first, bool (*expand)(void *context, RnFlowStep *step),
                       void *context);
/* Settles the flow's nodes, and checks that each result is ready where it is read. */
void rn_flow_check(RnAnalysis *analysis, const RnFlow *flow);

/* Whether text near it could not be lowered. What seems to be missing there has been reported already. */
static inline bool rn_vertex_is_near_gap(const RnAnalysis *analysis, const RnVertex *vertex) {
    const GArray *is_whole = analysis->graph->is_whole;
    return analysis->graph->is_partial &&
           (vertex->index >= is_whole->len || !g_array_index(is_whole, bool, vertex->index));
}

static inline bool rn_step_dominates(const RnFlowStep *a, const RnFlowStep *b) {
    return a->routine == b->routine && a->entered <= b->entered && b->left <= a->left;
}

static inline bool rn_step_sets_outputs(const RnFlowStep *step) {
    const RnForm *form = step->vertex->form;
    return rn_form_stores_outputs(form) &&
           step->phase == (rn_node_kind_is_loop(form->kind) ? RN_PHASE_PASS : RN_PHASE_NODE);
}

static inline RnNodeKind rn_input_kind(const RnVertexInput *input) {
    return input->from ? input->from->form->kind : RN_NODE_UNKNOWN;
}
