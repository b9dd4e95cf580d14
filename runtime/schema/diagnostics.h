/* Diagnostics: a designer's mistakes, each tied to a place. A message says what is wrong and what to do about it. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    RN_SEVERITY_WARNING,
    RN_SEVERITY_ERROR,
} RnSeverity;

/* Each kind is listed once, as X(NAME, "id", SEVERITY), so that tests and fixes need not match on wording. */
typedef enum {
#define X(name, id, severity) RN_PROBLEM_##name,
#include "runtime/schema/problems-files.def"
#include "runtime/schema/problems-flow.def"
#include "runtime/schema/problems-play.def"
#undef X
} RnProblem;

/* Any part may be NULL or 0. */
typedef struct {
    const char *file; /* From the project's root. */
    unsigned line;
    const char *node, *pin; /* Ids, in a graph. */
    const char *object;     /* An id, in a scene or prefab. */
} RnPlace;

typedef struct {
    RnProblem problem;
    RnSeverity severity;
    RnPlace place;
    char *message;    /* Plain text, translated. */
    char *suggestion; /* For an unknown name, the nearest known one; else NULL. */
} RnDiagnostic;

/* A list of RnDiagnostic that owns them. */
typedef GPtrArray RnDiagnostics;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnDiagnostics, g_ptr_array_unref)

RnDiagnostics *rn_diagnostics_new(void);
unsigned rn_diagnostics_count(const RnDiagnostics *diagnostics, RnSeverity severity);
/* Moves all of `more` to the end of `diagnostics`, which may be NULL, and frees it. */
void rn_diagnostics_absorb(RnDiagnostics *diagnostics, RnDiagnostics *more);

/* Adds a diagnostic, copying the place. A NULL list ignores it. */
void rn_report(RnDiagnostics *diagnostics, RnProblem problem, RnPlace place, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
void rn_report_valist(RnDiagnostics *diagnostics, RnProblem problem, RnPlace place, const char *format, va_list args)
    G_GNUC_PRINTF(4, 0);

/* Adds a copy of one. It fits RnWorldOptions.report, with an RnDiagnostics as the context. */
void rn_report_copy(void *diagnostics, const RnDiagnostic *diagnostic);
/* Offers the candidate nearest to `name`, if one is near, in the diagnostic that was added last. */
void rn_report_suggestion(RnDiagnostics *diagnostics, const char *name, const GPtrArray *candidates);
/* The string in `candidates` that `name` is most likely a slip for, or NULL. */
const char *rn_nearest_name(const char *name, const GPtrArray *candidates);

const char *rn_problem_id(RnProblem problem);
/* "FILE:LINE: error: message", with the node in place of a missing line. */
char *rn_diagnostic_to_string(const RnDiagnostic *diagnostic);
