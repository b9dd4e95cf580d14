/* What the debugger's files share. */
#pragma once

#include "runtime/debug/debugger.h"
#include "runtime/debug/replay.h"
#include "runtime/debug/trace.h"

typedef enum {
    RN_WORK_NONE,
    RN_WORK_TICK, /* Or the start. */
    RN_WORK_INTERLUDE,
} RnWork;

/* Why a mark is probed. */
enum {
    RN_USE_TRACE = 1 << 0,
    RN_USE_BREAK = 1 << 1,
    /* While no run can stop, a step need only trace the watched object, and the first other to come. */
    RN_USE_SAMPLE = 1 << 2,
};

struct RnDebugger {
    RnDebuggerOptions options;
    const RnCatalog *catalog;
    RnWorld *world;
    RnRecording *recording;
    RnChronicle *chronicle;
    RnReplay *rewind;
    unsigned rewind_steps;

    RnWork work;            /* That is under way. */
    bool has_kept_input;    /* That of the tick under way is in the recording. */
    GQueue edits;           /* Of RnRecordedEdit. */
    unsigned edit_count;    /* In the recording. */
    RnPackage *latest_edit; /* Or the first package. */

    RnLegend *legend;
    guint8 *uses; /* By mark. */
    bool has_stale_probes;
    uint32_t *narrowed, narrowed_count; /* The marks that have had their sample. */
    RnTrace *trace;
    RnProfile *profile;
    char *watched_file;

    GHashTable *breakpoints; /* From a file to a table from nodes to their conditions. */
    bool is_stopped, stride_has_ended;
    char *stop_problem;
    RnStride stride;
    unsigned stride_depth;
    GHashTable *formulas; /* Those compiled for the present code, and their failures, by what was asked. */
};

/* stops.c */
/* Sets the probes that watching, stopping and profiling need. */
void rn_debugger_set_probes(RnDebugger *self);
/* Has each mark take a new sample. */
void rn_debugger_widen_probes(RnDebugger *self);
bool rn_debugger_probe(void *debugger, const RnCallFrame *frame);
/* Whether a run that a probe has stopped is to stay so. */
bool rn_debugger_confirm_stop(RnDebugger *self);

/* A call of the stopped run, with the mark that has its locals. */
typedef struct {
    RnCallFrame frame;
    const RnMark *mark; /* Or NULL. */
} RnStoppedCall;

/* Returns false if the stack has no such entry. */
bool rn_debugger_find_call(RnDebugger *self, unsigned entry, RnStoppedCall *call);
/* Borrows a call's locals, whose names are its mark's, and gives their count. */
uint32_t rn_debugger_read_locals(const RnDebugger *self, const RnStoppedCall *call,
                                 RnTypedValue locals[RN_MAX_MARK_VALUES]);

/* console.c */
GHashTable *rn_formulas_new(void);
void rn_formulas_forget_failures(GHashTable *formulas);

/* debugger.c */
void rn_debugger_queue_edit(RnDebugger *self, RnPackage *package, RnHandle runner);
