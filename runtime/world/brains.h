/* Brains in play. A brain's variables and runs are those of a script like any other, which an AI Brain component
 * drives: once a tick it runs the script's decision, and runs the bodies that the decision asks for in between.
 * runtime/schema/brain.h has the agreement with the compiler. */
#pragma once

#include "runtime/schema/brain.h"
#include "runtime/world/runs.h"

enum {
    RN_HISTORY_LENGTH = 32,
    RN_MAX_BEHAVIOR_EVENTS = 256, /* Queued in one brain. */
};

typedef struct {
    RnText *id, *name;
    uint32_t parent;
} RnStateInfo;

struct RnBrainCode {
    RnHandler *decide, *ask; /* A tree has no `ask`. */
    uint32_t traced;         /* The twin of the decision's function; itself if there is none. */
    uint32_t lane_count;     /* Its bodies' lanes are a script's first. */
    uint32_t state_count;    /* With the machine itself, which is 0. */
    RnStateInfo *states;
    JsonArray *nodes; /* May be NULL. */
    uint32_t node_count;
};

typedef struct {
    uint32_t from, to; /* Innermost states. */
    uint32_t reason;
    uint32_t node; /* Of the transition, plus one, if the brain was traced. */
    gint64 tick;
} RnStateChange;

typedef struct {
    uint32_t state, previous, next;
    uint32_t taken_node;
    guint64 change_count;
    RnStateChange history[RN_HISTORY_LENGTH]; /* A ring. */
} RnMachine;

/* What a node last did. */
typedef struct {
    gint64 tick;
    uint32_t state;
    uint8_t verdict;
} RnVerdictNote;

typedef struct {
    RnComponent base;
    RnScript *script; /* NULL if it has no behavior. */
    RnList *events;   /* Of text, oldest first. */
    gint64 last_tick;
    bool has_thought;
    RnFaultKind fault;    /* The latest. */
    RnMachine *machine;   /* NULL until there is a state. */
    RnVerdictNote *marks; /* By node and then by state, once it has been traced. */
    RnText *behavior;
    RnValue *first_values; /* Of the script's named variables. */
} RnBrain;

/* The decision that is under way. */
typedef struct {
    RnBrain *brain; /* NULL between decisions. */
    RnScript *script;
    RnHandler *decider;
    RnFiber *decision; /* While a body runs. */
    RnHandler *body;   /* That the decision is about to start; or else `due`, that it is about to resume. */
    RnRun *due;
    RnText *event;
    bool has_asker; /* The run that waits for the answer has `ticket`. */
    uint32_t ticket;
} RnThought;

/* The events of rn_ai_brain_component, in its order. */
enum {
    RN_BRAIN_STATE_ENTERED,
    RN_BRAIN_STATE_EXITED,
};

extern const RnDescriptor rn_ai_brain_component;

static inline const RnBrainCode *rn_brain_code(const RnBrain *brain) {
    return brain->script ? brain->script->graph->brain : NULL;
}

/* Loading. The first reads what a graph of the manifest has as a brain, before its handlers are read. */
bool rn_brain_code_read(RnWorld *world, RnGraphCode *graph, JsonObject *json);
bool rn_brain_handler_read(RnWorld *world, RnHandler *handler, JsonObject *json);
void rn_brain_code_free(RnWorld *world, RnBrainCode *code);
/* Finds the host function of an import whose id starts with RN_BRAIN_PREFIX, if its types fit. */
RnHostFunction rn_brain_find_import(const RnImport *import);

/* Runs a brain's tick. If the world halts in it, rn_thought_go_on() takes it up. */
void rn_brain_think(RnBrain *brain);
/* Travels to a state or requests it, as soon as the calling run waits or ends. Unless that is part of a brain's tick it
 * waits, and gets whether the change was made and why not. */
void rn_brain_ask(RnCall *call, RnBrain *brain, uint32_t state, bool is_forced);
/* Delivers what that queued. */
void rn_brain_deliver_ask(RnBrain *brain, guint64 bits);
/* Takes over from the thought's current code, which has come back with `status`. */
void rn_thought_go_on(RnWorld *world, RnRunStatus status);
/* Gives up a thought that a probe stopped. */
void rn_thought_drop(RnWorld *world);

/* Makes a script the brain's, or with NULL lets go of the one that it has, forgetting all that it did. */
void rn_brain_adopt(RnBrain *brain, RnScript *script);
/* After a live edit, puts a script, or NULL, in place of one that has no runs left. Unless their code is the same the
 * brain starts again, in the state that it was in. */
void rn_brain_move(RnBrain *brain, RnScript *script, bool is_same);
/* Tells whichever brain drives the script that it has been removed. */
void rn_brain_lose_script(RnScript *script);
/* How many of a script's fields are its named variables. */
unsigned rn_script_variable_count(const RnScript *script);
/* Why a verdict keeps a machine where it is: untranslated, with a %s for the state that is the cause. */
const char *rn_verdict_excuse(RnVerdict verdict);
/* Untranslated: "start", "travel", "request" or "transition 3". */
char *rn_reason_name(uint32_t reason);

/* The machine's changes that it still remembers, oldest first. */
static inline unsigned rn_machine_change_count(const RnMachine *machine) {
    return machine ? (unsigned)MIN(machine->change_count, RN_HISTORY_LENGTH) : 0;
}

static inline const RnStateChange *rn_machine_change(const RnMachine *machine, unsigned index) {
    return &machine->history[(machine->change_count - rn_machine_change_count(machine) + index) % RN_HISTORY_LENGTH];
}
