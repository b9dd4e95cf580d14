/* A debugger: one play of a watchable build, recorded, with all that the editor does to it. None of that changes how it
 * plays, apart from edits and actions, which are recorded as input is. docs/debugging.md describes it for designers. */
#pragma once

#include "runtime/debug/chronicle.h"
#include "runtime/debug/inquiry.h"
#include "runtime/debug/profile.h"

typedef struct RnDebugger RnDebugger;

typedef struct {
    RnWorldOptions world; /* Its `context` is also given to `build`. */
    size_t history_bytes; /* 0 means RN_DEFAULT_HISTORY_BYTES. */
    /* What graph/build/console.h does for the project as it stands. It is needed for formulas and actions. */
    RnPackage *(*build)(void *context, const RnConsoleRequest *request, GError **error);
} RnDebuggerOptions;

RnDebugger *rn_debugger_new(RnPackage *package, const RnCatalog *catalog, const RnDebuggerOptions *options,
                            GError **error);
void rn_debugger_free(RnDebugger *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnDebugger, rn_debugger_free)

/* The world is for feeding, drawing and hearing, but not for stepping. A rewind replaces it and the recording, and an
 * edit the package. */
RnWorld *rn_debugger_world(RnDebugger *self);
RnPackage *rn_debugger_package(RnDebugger *self);
RnRecording *rn_debugger_recording(RnDebugger *self);
RnChronicle *rn_debugger_chronicle(RnDebugger *self);

/* Playing */

typedef enum {
    RN_HALT_NONE,       /* The tick is done. */
    RN_HALT_STOPPED,    /* At a breakpoint, or at the end of a stride. */
    RN_HALT_RUN_ENDED,  /* The tick is done, and the run that a stride followed has ended. */
    RN_HALT_UNFINISHED, /* Conditions are taking long. Step again, once the window has had its turn. */
} RnHalt;

/* Plays a tick, or the rest of one. */
RnHalt rn_debugger_step(RnDebugger *self);
bool rn_debugger_is_stopped(const RnDebugger *self);
/* For an inquiry into the present. */
RnSpot rn_debugger_spot(const RnDebugger *self);

/* Watching */

/* Chooses the graph whose wires are traced, which may be NULL, and for which object. Formulas are about them too. */
void rn_debugger_watch(RnDebugger *self, const char *file, RnHandle object);
/* The present, with the fields of the watched object, of `also` and of the globals. */
RnMoment *rn_debugger_look(RnDebugger *self, RnHandle also);

/* An edit or a rewind starts the profile again. */
void rn_debugger_set_profiling(RnDebugger *self, bool is_on);
/* NULL unless it is on. */
const RnProfile *rn_debugger_profile(const RnDebugger *self);

/* Stopping */

/* A run stops before it does the node, or a machine as it enters the state or takes the transition. With a `condition`,
 * which may be NULL, it stops only if that formula is true. One on a value node stops once its value is known. */
void rn_debugger_add_breakpoint(RnDebugger *self, const char *file, const char *node, const char *condition);
void rn_debugger_clear_breakpoints(RnDebugger *self);
/* Why the condition of the breakpoint that it has stopped at could not be worked out, or NULL. */
const char *rn_debugger_stop_problem(const RnDebugger *self);

typedef enum {
    RN_STRIDE_NONE,
    RN_STRIDE_INTO, /* To the run's next node. */
    RN_STRIDE_OVER, /* To its next that is not inside a call or a brain's body. */
    RN_STRIDE_OUT,  /* To its next in the caller. */
} RnStride;

/* While it is stopped, says where the steps to come should stop next. A run that waits is followed from tick to tick.
 */
void rn_debugger_set_stride(RnDebugger *self, RnStride stride);

typedef struct {
    RnHandle object;
    const RnOrigin *origin; /* It lasts until the next step. */
    GPtrArray *locals;      /* Of RnSeenValue, the latest first. */
} RnStackEntry;

/* Of RnStackEntry, the innermost first. It is empty unless a run is stopped. */
GPtrArray *rn_debugger_stack(RnDebugger *self);

/* Formulas and actions. They are about an entry of the stack while a run is stopped, and otherwise about the watched
 * object and graph, or failing that the nearest thing to those. */

/* Gives its value as `print` would. It is compiled once, so a watch can be worked out at each frame. */
char *rn_debugger_evaluate(RnDebugger *self, const char *formula, unsigned entry, GError **error);
/* Runs statements of Flow, which cannot see locals. They are queued as an edit is. */
bool rn_debugger_act(RnDebugger *self, const char *statements, unsigned entry, GError **error);

/* Editing */

/* Queues a watchable build, to replace the game as soon as no tick is under way. If it cannot, that is reported as
 * RN_PROBLEM_LIVE_EDIT. */
void rn_debugger_edit(RnDebugger *self, RnPackage *package);
/* Makes the queued edits without a tick, unless one is under way. rn_debugger_step() does this too. */
RnHalt rn_debugger_settle(RnDebugger *self);

/* Rewinding */

/* Begins to replay up to the end of a recorded tick. Until that is done, the play is as it was. */
void rn_debugger_begin_rewind(RnDebugger *self, unsigned tick);
/* Works for about that long, and gives the progress. At 1 the play goes on from there, and what followed is forgotten.
 * The latest edit is queued again, so that a mended graph can be tried on the same situation. */
double rn_debugger_rewind(RnDebugger *self, gint64 microseconds);
void rn_debugger_cancel_rewind(RnDebugger *self);
