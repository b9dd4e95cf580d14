/* What the compilers of trees and machines share. runtime/schema/brain.h says what their code may ask of the host. */
#pragma once

#include "graph/compile/emitter.h"
#include "runtime/schema/brain.h"

typedef struct RnBrainLimb RnBrainLimb;

/* A branch as it is compiled. Each use of a subtree has limbs of its own. */
struct RnBrainLimb {
    RnNodeKind kind;
    const RnBranch *branch;
    const RnGraphCopy *copy;
    RnBrainLimb *parent;
    GPtrArray *children;
    unsigned rank;   /* Among its parent's children. */
    bool is_implied; /* The sequence that a decorator's several children make. It has its parent's branch. */
    bool can_run;    /* It can take longer than a tick. */
    unsigned lane;   /* The first that it and what is below it use. */
    unsigned number; /* Among the manifest's nodes. */
    uint32_t slot;   /* Of its first hidden variable. */
    int handlers[RN_MOST_BODIES]; /* -1 where it has no body. */
    int abort_function;           /* Of a limb that aborts its own children. */
    RnArg start, resume;          /* Labels in the function being compiled. */

    /* Of a machine and its states. The states inside one are those after it, up to `last_state`. */
    unsigned state, last_state;
    RnBrainLimb *tree;
    /* Of a transition. */
    RnBrainLimb *target;
    unsigned reason;
};

typedef struct {
    RnEmitter *emitter;
    RnBrainLimb *root;
    GPtrArray *limbs;  /* Parents first. */
    GPtrArray *copies; /* Of the subtrees. */
    bool traces;       /* The function being compiled marks what its nodes do. */
} RnBrainPlan;

/* Expands a brain's subtrees and gives their variables slots, which must come before any hidden one. `analyses` are by
 * graph. Gives NULL after reporting a limit. */
RnBrainPlan *rn_plan_brain(RnEmitter *emitter, const RnAnalysis *const *analyses);
/* `entry` is the manifest's. */
void rn_compile_brain(RnBrainPlan *plan, JsonObject *entry, bool strip);

static inline RnBrainLimb *rn_limb_child(const RnBrainLimb *limb, unsigned index) {
    return limb->children->pdata[index];
}

/* Makes the instructions that follow the limb's, as a new action. */
void rn_limb_enter(const RnBrainPlan *plan, const RnBrainLimb *limb);
RnHeld rn_limb_input(const RnBrainPlan *plan, const RnBrainLimb *limb, unsigned input);
/* Goes to the label if whether a text input is this choice is `wanted`. */
void rn_limb_test_choice(const RnBrainPlan *plan, const RnBrainLimb *limb, unsigned input, const char *choice,
                         bool wanted, RnArg label);
/* Tells whoever watches what the limb did, if the function traces. */
void rn_limb_mark(const RnBrainPlan *plan, const RnBrainLimb *limb, RnHeld verdict, RnHeld state);
/* Runs one of the limb's bodies, and gives its verdict. One that it lacks succeeds. */
RnHeld rn_limb_start(const RnBrainPlan *plan, const RnBrainLimb *limb, unsigned body);

/* Calls an import that takes at most one value. `result` may be NULL. */
RnHeld rn_emit_brain_call(RnEmitter *emitter, const char *name, const RnHeld *arg, const RnType *result);
RnHeld rn_emit_get_number(RnEmitter *emitter, uint32_t slot);
/* Goes to the label if the comparison holds. */
void rn_emit_jump_if(RnEmitter *emitter, RnHeld value, RnNodeKind comparison, double number, RnArg label);
/* The tick at which some seconds that began at `start` end. */
RnHeld rn_emit_deadline(RnEmitter *emitter, RnHeld start, RnHeld seconds);
RnHeld rn_emit_now(RnEmitter *emitter);

/* Gives a tree its slots and its lanes, from `lane` on, and returns how many lanes it takes. */
unsigned rn_lay_out_tree(const RnBrainPlan *plan, RnBrainLimb *tree, unsigned lane);
/* Compiles the functions that abort its parts. Its bodies must have been compiled. */
void rn_compile_aborts(const RnBrainPlan *plan, RnBrainLimb *tree);
/* One tick of a tree, whose last verdict is kept in a slot. */
void rn_emit_tree(const RnBrainPlan *plan, RnBrainLimb *tree, uint32_t verdict_slot);
/* Aborts a limb that is running. */
void rn_emit_abort(const RnBrainPlan *plan, const RnBrainLimb *limb);

typedef struct RnMachinePlan RnMachinePlan;

/* Numbers the states, and gives them and their trees slots and lanes. Adds the manifest's "states" to `entry`. */
RnMachinePlan *rn_lay_out_machine(RnBrainPlan *plan, JsonObject *entry);
/* Compiles what changes state, and the handler that travels and requests. */
void rn_compile_changes(RnMachinePlan *machine);
/* One tick. */
void rn_emit_machine(const RnMachinePlan *machine);
