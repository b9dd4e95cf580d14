#include "runtime/schema/diagnostics.h"

#include "runtime/schema/i18n.h"

#include <string.h>

enum {
    LONGEST_NAME = 63
};

static const struct {
    const char *id;
    RnSeverity severity;
} problems[] = {
#define X(name, id, severity) {id, RN_SEVERITY_##severity},
#include "runtime/schema/problems-files.def"
#include "runtime/schema/problems-flow.def"
#include "runtime/schema/problems-play.def"
#undef X
};

static void diagnostic_free(void *data) {
    RnDiagnostic *diagnostic = data;
    g_free((char *)diagnostic->place.file);
    g_free((char *)diagnostic->place.node);
    g_free((char *)diagnostic->place.pin);
    g_free((char *)diagnostic->place.object);
    g_free(diagnostic->message);
    g_free(diagnostic->suggestion);
    g_free(diagnostic);
}

RnDiagnostics *rn_diagnostics_new(void) {
    return g_ptr_array_new_with_free_func(diagnostic_free);
}

unsigned rn_diagnostics_count(const RnDiagnostics *diagnostics, RnSeverity severity) {
    unsigned count = 0;
    for (unsigned i = 0; diagnostics && i < diagnostics->len; i++)
        count += ((const RnDiagnostic *)diagnostics->pdata[i])->severity == severity;
    return count;
}

void rn_diagnostics_absorb(RnDiagnostics *diagnostics, RnDiagnostics *more) {
    if (diagnostics && more->len > 0)
        g_ptr_array_extend_and_steal(diagnostics, more);
    else
        g_ptr_array_unref(more);
}

void rn_report_valist(RnDiagnostics *diagnostics, RnProblem problem, RnPlace place, const char *format, va_list args) {
    if (!diagnostics)
        return;
    g_autofree char *message = g_strdup_vprintf(format, args);
    RnDiagnostic *diagnostic = g_new(RnDiagnostic, 1);
    *diagnostic = (RnDiagnostic){
        .problem = problem,
        .severity = problems[problem].severity,
        .place = {g_strdup(place.file), place.line, g_strdup(place.node), g_strdup(place.pin), g_strdup(place.object)},
        /* Names are quoted as found, and may have been cut short in the middle of a character. */
        .message = g_utf8_make_valid(message, -1),
    };
    g_ptr_array_add(diagnostics, diagnostic);
}

void rn_report(RnDiagnostics *diagnostics, RnProblem problem, RnPlace place, const char *format, ...) {
    va_list args;
    va_start(args, format);
    rn_report_valist(diagnostics, problem, place, format, args);
    va_end(args);
}

void rn_report_copy(void *diagnostics, const RnDiagnostic *diagnostic) {
    rn_report(diagnostics, diagnostic->problem, diagnostic->place, "%s", diagnostic->message);
}

/* Edit distance, where letter case is free and swapping two neighbours is one slip. */
static size_t count_slips(const char *a, size_t a_length, const char *b, size_t b_length) {
    guint8 slips[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0) {
                best = slips[i - 1][j - 1] + (g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]));
                best = MIN(best, MIN(slips[i - 1][j], slips[i][j - 1]) + 1U);
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, slips[i - 2][j - 2] + 1U);
            slips[i][j] = (guint8)best;
        }
    }
    return slips[a_length][b_length];
}

const char *rn_nearest_name(const char *name, const GPtrArray *candidates) {
    size_t length = strlen(name);
    size_t fewest = (length + 1) / 3 + 1;
    const char *nearest = NULL;
    for (unsigned i = 0; i < candidates->len && length <= LONGEST_NAME; i++) {
        const char *candidate = candidates->pdata[i];
        size_t other = strlen(candidate);
        if (other > LONGEST_NAME || MAX(length, other) - MIN(length, other) >= fewest || strcmp(name, candidate) == 0)
            continue;
        size_t slips = count_slips(name, length, candidate, other);
        if (slips < fewest) {
            fewest = slips;
            nearest = candidate;
        }
    }
    return nearest;
}

void rn_report_suggestion(RnDiagnostics *diagnostics, const char *name, const GPtrArray *candidates) {
    const char *nearest = diagnostics && diagnostics->len > 0 ? rn_nearest_name(name, candidates) : NULL;
    if (!nearest)
        return;
    RnDiagnostic *diagnostic = diagnostics->pdata[diagnostics->len - 1];
    g_autofree char *message = diagnostic->message;
    /* Translators: the first %s is a sentence about a name that is not known. */
    diagnostic->message = g_strdup_printf(_("%s Did you mean “%s”?"), message, nearest);
    g_free(diagnostic->suggestion);
    diagnostic->suggestion = g_strdup(nearest);
}

const char *rn_problem_id(RnProblem problem) {
    return problems[problem].id;
}

char *rn_diagnostic_to_string(const RnDiagnostic *diagnostic) {
    const RnPlace *place = &diagnostic->place;
    GString *line = g_string_new(place->file);
    if (place->file && place->line > 0)
        g_string_append_printf(line, ":%u", place->line);
    else if (place->file && place->node)
        g_string_append_printf(line, ":%s", place->node);
    g_string_append_printf(line, "%s%s: %s", place->file ? ": " : "",
                           diagnostic->severity == RN_SEVERITY_ERROR ? _("error") : _("warning"), diagnostic->message);
    return g_string_free(line, FALSE);
}
