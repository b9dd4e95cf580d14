/* Forms: what a node's type, subject and settings make it, before anything is wired to it. Nodes that agree in those
 * share a form. */
#pragma once

#include "graph/check/names.h"
#include "graph/check/node-types.h"

typedef struct {
    RnNodeKind kind;
    RnSignature signature;
    bool runs; /* It is an entry, or has a run input. */
    bool is_condition;
    /* The signature's run exits, value inputs and value outputs. Indexes elsewhere count in these. */
    unsigned exit_count, input_count, output_count;
    const RnPin *exits, *inputs, *outputs;
    bool has_target; /* It is the first input. */

    /* What the subject names. */
    RnOwner owner; /* Has no descriptor for the graph's own variables and for functions called without one. */
    const RnField *field;
    const RnMember *member;
    RnUserFunction *function;
    const RnEvent *event;
    const RnType *type;
    RnScopeGraph *subtree;
    const char *name;    /* Of a member, latch or state. */
    const char *host_id; /* Of its import, field or event. */
    RnNodeKind combine;  /* The arithmetic of a Set, or RN_NODE_SET for none. */

    /* Of RN_NODE_UNKNOWN: why. It is empty if the cause is reported elsewhere. */
    const char *problem;
    const char *unknown_name;
    RnNodeKind intended_kind;
    GHashTable *candidates[2]; /* Their keys, and the owner's parts, are the names that may have been meant. */
} RnForm;

/* The settings that a form depends on. */
typedef struct {
    RnNodeKind kind;
    const char *subject;
    unsigned count;
    bool is_run_wired, hears_any_object;
    RnNodeKind combine;
} RnFormKey;

const RnForm *rn_form_get(RnScope *scope, RnScopeGraph *graph, RnFormKey key);
const RnForm *rn_form_of_node(RnScope *scope, RnScopeGraph *graph, const RnNode *node, bool is_run_wired);
void rn_form_report(const RnForm *form, RnPlace place, RnDiagnostics *diagnostics);

/* -1 if there is none. */
int rn_form_find_input(const RnForm *form, const char *id);
int rn_form_find_output(const RnForm *form, const char *id);
int rn_form_find_exit(const RnForm *form, const char *id);

/* Whether its outputs hold their values for the rest of a run, rather than being worked out for each reader. */
static inline bool rn_form_stores_outputs(const RnForm *form) {
    return form->runs && !form->is_condition;
}

/* Whether it can suspend its run. */
bool rn_form_waits(const RnForm *form);

/* Works out the types of a node's pins from those `given` to its inputs, which are NULL where nothing is known. A type
 * that this leaves open still mentions T. */
void rn_form_settle(RnScope *scope, const RnForm *form, const RnType *const *given, const RnType **inputs,
                    const RnType **outputs);
/* Whether a value of the type can go into a pin of the settled type. */
bool rn_pin_accepts(const RnPin *pin, const RnType *settled, const RnType *type);
/* Whether a Set can apply this arithmetic to a place of the type. */
bool rn_can_combine(RnNodeKind kind, const RnType *type);
/* The type of a part of a record or vector, or T if there is no such part. */
const RnType *rn_member_type(const RnType *of, const char *name);
