/* A project's undo history. Commands change documents inside a step, which is undone and redone as a whole, across
 * any number of documents, and leaves them as they were to the byte. The documents must outlive the history. */
#pragma once

#include "graph/project/document.h"
#include "runtime/schema/descriptor.h"

typedef struct RnHistory RnHistory;

/* One thing that the designer did. */
typedef struct {
    char *label;          /* "Delete Nodes" */
    GPtrArray *documents; /* Those that it changed, the first foremost. */
    GPtrArray *items;     /* The ids of the nodes or objects that it touched in the first, to show where it was. */
    bool only_moves;      /* It moved nodes, and so changed no meaning. */
    char *merge_key;      /* NULL once it is sealed. */
    GPtrArray *changes;   /* Private. */
} RnStep;

/* What commands work through: the open step, and the document that they are to change. */
typedef struct {
    RnHistory *history;
    RnDocument *document;
} RnEdit;

RnHistory *rn_history_new(void);
void rn_history_free(RnHistory *history);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnHistory, rn_history_free)

/* Opens a step. If `merge_key` is not NULL and the last step has the same, they become one, as a slider's moves do.
 * Whatever a command replaces stays in memory at least until the step ends, so a scope that was made before it can
 * still be read. */
RnEdit rn_history_begin(RnHistory *history, RnDocument *document, const char *label, const char *merge_key);
/* The step that is open. */
const RnStep *rn_history_peek_open(const RnHistory *history);
/* Closes the step and gives it; or drops it and gives NULL if it changed nothing. */
const RnStep *rn_history_end(RnHistory *history);
/* Takes back the open step. */
void rn_history_cancel(RnHistory *history);
/* Keeps the next step from merging into the last. */
void rn_history_seal(RnHistory *history);

/* These give the step, or NULL if there is none. */
const RnStep *rn_history_undo(RnHistory *history);
const RnStep *rn_history_redo(RnHistory *history);
const RnStep *rn_history_peek_undo(const RnHistory *history);
const RnStep *rn_history_peek_redo(const RnHistory *history);
void rn_history_drop_redo(RnHistory *history);

#define RN_EDIT_ERROR rn_edit_error_quark()
GQuark rn_edit_error_quark(void);
/* Sets an error whose message tells the designer why a command cannot be done, and returns false. */
bool rn_edit_refuse(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
