/* What the parts of the code generator share. */
#pragma once

#include "graph/check/checked.h"
#include "graph/compile/assembler.h"
#include "runtime/schema/marks.h"

/* Where a value is: in registers, or as constants. */
typedef struct {
    const RnType *type;
    RnArg parts[2];
} RnHeld;

/* What is known of one vertex. */
typedef struct {
    RnHeld *outputs;
    unsigned stamp;  /* Of the function that remembers the outputs, or of the action that worked them out. */
    RnArg loop[4];   /* A loop's own registers. */
    unsigned origin; /* Plus one. */
    unsigned state;  /* The slot of its hidden variable, plus one. */
} RnVertexNote;

/* A graph's nodes as they go into a shape. That is the graph's own, unless it is a subtree of a brain. */
typedef struct {
    const RnAnalysis *analysis;
    RnVertexNote *notes;
    const uint32_t *slots;   /* By variable; NULL if each has the slot that its field says. */
    unsigned function_shift; /* What to add to the indexes of its own functions. */
} RnGraphCopy;

/* One shape, as its functions are compiled. */
typedef struct {
    RnArena *arena;
    RnAssembler *assembler;
    RnDiagnostics *diagnostics;
    const RnGraphCopy *copy; /* That `vertex` is of. */
    bool marks;              /* The code is to be watchable. */
    uint32_t shape;
    GPtrArray *variables; /* Their types: the declared ones, then the hidden. */
    unsigned slot_count;
    JsonArray *named, *handlers; /* The manifest's "variables" and "handlers". */
    JsonObject *states;          /* Its "nodeStates". */

    RnCode code;
    const RnVertex *vertex; /* That instructions are for. */
    unsigned function_stamp, action_stamp, last_stamp;
    GPtrArray *worked_out; /* The notes of the values that this action has, in order. */
    GArray *hoisted;       /* The LOADs that go at the function's start. */
    bool is_in_loop;
    const struct RnMarkedLocal *locals; /* In view, for marks; the latest first. */
    const RnHeld *ending;               /* What the function gives where its flow just ends, or NULL for nothing. */
    size_t *room;                       /* How many more instructions the module may have. */
} RnEmitter;

void rn_emit_ir(RnEmitter *emitter, RnIr ir);
#define RN_EMIT(emitter, name, ...) rn_emit_ir((emitter), (RnIr){RN_OP_##name, .args = {__VA_ARGS__}})
void rn_emit_label(RnEmitter *emitter, RnArg label);

static inline RnVertexNote *rn_note(const RnEmitter *emitter, const RnVertex *vertex) {
    return &emitter->copy->notes[vertex->index];
}

static inline RnHeld rn_held_number(const RnType *type, double number) {
    return (RnHeld){type, {rn_number_arg(number)}};
}

static inline RnHeld rn_held_plain(double number) {
    return rn_held_number(&rn_type_number, number);
}

/* Starts a function, whose parameters are the first registers that are made after it. */
void rn_begin_function(RnEmitter *emitter, const RnVertex *entry, unsigned label_count);
/* Gives its index, or -1 after reporting a limit. */
int rn_end_function(RnEmitter *emitter, const RnVertex *entry, RnTypeList parameters, RnTypeList results);
void rn_emit_return(RnEmitter *emitter, const RnHeld *values, unsigned count);
/* Adds an entry to the manifest's handlers, and lends it. */
JsonObject *rn_add_handler(RnEmitter *emitter, const char *event, int body);

RnGraphCopy *rn_graph_copy_new(RnArena *arena, const RnAnalysis *analysis);
/* Gives one of a graph's variables the shape's next slot, under a name. */
uint32_t rn_add_named_variable(RnEmitter *emitter, const RnScopeGraph *graph, unsigned index, const char *name);
/* These compile those of the emitter's current copy. */
void rn_compile_functions(RnEmitter *emitter);
/* The import and the event of a network action. */
const char *rn_request_id(RnEmitter *emitter, const RnUserFunction *function);
void rn_compile_events(RnEmitter *emitter);

RnArg rn_scalar_new(RnEmitter *emitter);
RnHeld rn_held_new(RnEmitter *emitter, const RnType *type);
bool rn_held_is_constant(RnHeld held);
/* A register with the scalar or text, which must not be written. */
RnArg rn_in_register(RnEmitter *emitter, RnArg arg);
void rn_emit_move(RnEmitter *emitter, RnHeld to, RnHeld from);
RnArg rn_list_arg(RnEmitter *emitter, const RnHeld *values, unsigned count);
RnTypeList rn_types_of(RnEmitter *emitter, const RnHeld *values, unsigned count);
/* Adds a hidden variable, and gives its slot. */
uint32_t rn_add_slot(RnEmitter *emitter, const RnType *type);
/* The slot of one of the current copy's variables. */
uint32_t rn_variable_slot(const RnGraphCopy *copy, const RnField *field);
/* The slot of the hidden variable that keeps a node's state. The first call adds it, and one more if `pair`. */
uint32_t rn_state_slot(RnEmitter *emitter, const RnVertex *vertex, const RnType *type, bool pair);
RnHeld rn_emit_get_variable(RnEmitter *emitter, uint32_t slot, const RnType *type);
void rn_emit_set_variable(RnEmitter *emitter, uint32_t slot, RnHeld value);
void rn_emit_host(RnEmitter *emitter, const char *id, RnArg target, const RnHeld *args, unsigned arg_count,
                  const RnHeld *results, unsigned result_count);
/* Calls a service that gives one value and takes at most one. */
RnHeld rn_emit_service(RnEmitter *emitter, const char *id, const RnHeld *arg, const RnType *result);

/* Values. Each value node is worked out once for each action, which rn_begin_action() starts. */
void rn_begin_action(RnEmitter *emitter);
/* What is worked out between these two is forgotten, because it may have been jumped over. */
unsigned rn_begin_optional(const RnEmitter *emitter);
void rn_end_optional(RnEmitter *emitter, unsigned mark);
bool rn_is_worked_out(const RnEmitter *emitter, const RnVertex *vertex);
RnHeld rn_emit_input(RnEmitter *emitter, const RnVertexInput *input);
/* The inputs from `first` on, printed where their pins print. */
RnHeld *rn_emit_arguments(RnEmitter *emitter, const RnVertex *vertex, unsigned first);
/* The object that a node acts on. */
RnArg rn_emit_target(RnEmitter *emitter, const RnVertex *vertex);
RnHeld rn_emit_arithmetic(RnEmitter *emitter, RnNodeKind kind, RnHeld a, RnHeld b);
/* The registers that hold a run node's outputs. */
RnHeld *rn_stored_outputs(RnEmitter *emitter, const RnVertex *vertex);
/* Sets each of `results`, to registers of its own choice if it has none. */
void rn_emit_call(RnEmitter *emitter, const RnVertex *vertex, RnHeld *results);

/* Tests. Each goes to the label if its answer is `wanted`, and otherwise goes on. */
void rn_emit_test(RnEmitter *emitter, const RnVertexInput *input, bool wanted, RnArg label);
void rn_emit_truth(RnEmitter *emitter, RnArg value, bool wanted, RnArg label);
void rn_emit_comparison(RnEmitter *emitter, RnNodeKind kind, RnHeld a, RnHeld b, bool wanted, RnArg label);
/* The bool of a comparison, And, Or or Not. */
RnHeld rn_emit_answer(RnEmitter *emitter, const RnVertex *vertex);

/* Variables, fields, and parts of values. */
RnHeld rn_emit_read(RnEmitter *emitter, const RnVertex *vertex);
RnHeld rn_emit_length(RnEmitter *emitter, const RnVertexInput *input);
RnHeld rn_emit_has(RnEmitter *emitter, const RnVertexInput *map, const RnVertexInput *key);
void rn_emit_set(RnEmitter *emitter, const RnVertex *vertex);
/* Stores a value in the place that an input names. */
void rn_emit_store(RnEmitter *emitter, const RnVertexInput *place, RnHeld value);
void rn_emit_update(RnEmitter *emitter, const RnVertex *vertex, const RnHeld *results);

void rn_emit_flow(RnEmitter *emitter, const RnFlow *flow);

/* Marks, of the current vertex. These do nothing unless the code is to be watchable. */
typedef struct RnMarkedLocal RnMarkedLocal;
/* With the locals that are in view. */
void rn_emit_mark(RnEmitter *emitter, RnMarkKind kind);
void rn_mark_outputs(RnEmitter *emitter, const RnHeld *outputs);
/* `exit` may be NULL. */
void rn_mark_exit(RnEmitter *emitter, const char *exit);
/* The locals in view after a step, given those before it. */
const RnMarkedLocal *rn_locals_after(RnEmitter *emitter, const RnFlowStep *step, const RnMarkedLocal *before);
/* Leads the jumps from instruction `first` on, which are a step's, through marks of the exits that they take. */
void rn_mark_exits(RnEmitter *emitter, const RnFlowStep *step, unsigned first);
