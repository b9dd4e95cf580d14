/* Scripts, and the runs of their handlers: starting, waiting, resuming and ending them. */
#pragma once

#include "runtime/world/program.h"

typedef struct RnBacklog RnBacklog;
typedef struct RnWait RnWait;

/* One object's copy of a graph. */
struct RnScript {
    RnComponent base;
    RnGraphCode *graph;
    RnLink runs; /* Those that wait, oldest first. */
    guint64 serial;
    RnScript *next;
    RnHandler *const *handlers_by_topic; /* The graph's, one step nearer for every event. */
    bool hears;                          /* It has started and is active. */
    bool settled;                        /* It has had object.started. */
    bool visited;                        /* Another script's run has called one of its functions. */
    RnInstance instance;
    RnSlot variables[]; /* Its lanes follow them. */
};

/* A run that waits. One that never does needs no record. */
typedef struct {
    RnLink queue; /* In a timer wheel or a list of runs about to go on. */
    RnFiber *fiber;
    RnScript *script;
    gint64 deadline; /* On the clock of its script, without the offset; or 0 if it is in no wheel. */
    RnWait *wait;    /* What it waits for besides time, or NULL. */
    RnLink sibling;
    uint32_t ticket;       /* Orders waits by when they began. */
    uint32_t handler : 29; /* An index in the program's. */
    uint32_t is_task : 1;  /* Its handler's mode is RN_MODE_TASK. */
    uint32_t is_due : 1;   /* It is a task whose wait is over. */
    uint32_t visiting : 1; /* It waits inside another script's function. */
} RnRun;

/* A script's state for a handler that is not parallel. */
typedef struct {
    RnRun *run;
    RnBacklog *first, *last; /* Firings that wait their turn. */
} RnLane;

/* The code that is running, or that a probe has stopped. */
typedef struct {
    RnScript *script; /* NULL between runs. */
    RnHandler *handler;
    RnRun *run; /* NULL unless it has waited before, or is about to. */
    RnFiber *fiber;
    bool cannot_wait; /* Outside a brain, that makes it the handler's filter. */
    bool may_visit;   /* Some run has called into another script since this was last cleared. */
    bool stopped;
    bool is_followed;                            /* A debugger is stepping through it; see RnWorld.followed. */
    RnSlot held_args[1 + 2 * RN_MAX_PARAMETERS]; /* For the body, when its filter was stopped. */
} RnCurrent;

static inline RnScript *rn_script_of(const RnInstance *instance) {
    return RN_CONTAINER(instance, RnScript, instance);
}

static inline RnLane *rn_script_lane(const RnScript *script, uint32_t lane) {
    return (RnLane *)((char *)script + script->graph->lanes_offset) + lane;
}

/* These follow the life of the script's component. */
void rn_script_attach(RnScript *script);
void rn_script_retire(RnScript *script);

/* Fires a handler that is not plain. `args` are its source, then its payload. */
void rn_fire_with_care(RnWorld *world, RnScript *script, RnHandler *handler, const RnSlot *args);
/* Deals with a run that did more than finish within the budget. */
void rn_run_conclude(RnWorld *world, RnRunStatus status);
/* Continues a run that is in no list, or if it is a task leaves it for its brain to continue. `results` are as in
 * rn_vm_resume(). */
void rn_run_resume(RnWorld *world, RnRun *run, const RnValue *results);
/* Continues the code that a probe stopped. */
void rn_run_go_on(RnWorld *world);
/* Starts the oldest firing that waits its turn, if it is its turn. */
void rn_lane_advance(RnWorld *world, RnScript *script, RnHandler *handler);

/* For live edits. The first ends a run whose fiber is of `vm`, and leaves its lane as it is. The second drops the
 * firings that wait in a lane. */
void rn_run_discard(RnWorld *world, RnVm *vm, RnRun *run);
void rn_lane_clear(RnWorld *world, RnLane *lane, const RnHandler *handler);

/* Ends the run that waits in a lane, and cancels the timed action that it awaits. Returns whether there was one. */
bool rn_lane_cut(RnScript *script, uint32_t lane);

/* Marks the call as waiting and gives its run's record, which is in no list. Gives NULL after failing the run. */
RnRun *rn_run_suspend(RnCall *call);

/* Ends a script's waiting runs of a handler, and drops its queued firings. The current run goes on. */
void rn_script_stop_handler(RnScript *script, const RnHandler *handler);
/* The same, for every handler of that name; or with NULL, for all. */
void rn_script_stop_runs(RnScript *script, const char *name);
/* Ends, with a warning, the runs that wait inside scripts that were removed. */
void rn_runs_end_stranded(RnWorld *world);
/* The same for one run. Returns whether it ended it. */
bool rn_run_end_if_stranded(RnWorld *world, RnRun *run);
