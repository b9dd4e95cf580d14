/* Telling the designer what went wrong in play, once for each node, and the budget that keeps a tick finite. */
#pragma once

#include "runtime/world/runs.h"

typedef struct {
    unsigned error_count;
    guint8 *reported;     /* For each node, or each instruction of stripped code, a bit for each kind of problem. */
    GHashTable *messages; /* Those reported that have no node. */
} RnFaults;

typedef struct {
    gint64 size;
    gint64 floor;      /* When a run leaves the heap's budget below this, the budget is reviewed. */
    unsigned overruns; /* In this tick. */
} RnBudget;

/* Forgets what has been reported, but not how many errors there were. */
void rn_faults_clear(RnFaults *faults);

/* The node that an instruction of a script's run came from, as far as the code says. */
RnPlace rn_script_place(const RnScript *script, uint32_t instruction);

/* Reports a problem at an instruction of a script's run. */
void rn_world_report_at(RnWorld *world, RnProblem problem, const RnScript *script, uint32_t instruction,
                        const char *format, ...) G_GNUC_PRINTF(5, 6);
/* Reports a problem at the running node, or with none if no code is running. */
void rn_world_report(RnWorld *world, RnProblem problem, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Reports a problem that no run has caused, however often it has been reported before. */
void rn_world_report_place(RnWorld *world, RnProblem problem, RnPlace place, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
/* Ends the running run with an error, or only reports it if no code is running. */
void rn_world_fail(RnWorld *world, const char *format, ...) G_GNUC_PRINTF(2, 3);
void rn_world_fail_not_finite(RnWorld *world, const char *what);
/* Checks those of a call's arguments that are numbers or vectors. Returns false after failing the run. */
bool rn_call_check_finite(RnCall *call);
/* Reports the fault that has just ended the current run. */
void rn_world_report_fault(RnWorld *world);
/* Reports that the heap was exhausted outside any run, if it was. */
void rn_world_check_memory(RnWorld *world);

/* Gives a tick its budget. */
void rn_budget_begin_tick(RnWorld *world);
/* Call it between runs, when the heap's budget is below the floor. `script` is the one that ran last. */
void rn_budget_review(RnWorld *world, const RnScript *script);
