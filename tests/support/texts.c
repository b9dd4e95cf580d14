#include "tests/support/texts.h"

#include <string.h>

char *with_quotes(const char *text) {
    return g_strdelimit(g_strdup(text), "'", '"');
}

char *diagnostics_to_string(const RnDiagnostics *diagnostics) {
    GString *all = g_string_new(NULL);
    for (unsigned i = 0; i < diagnostics->len; i++) {
        g_autofree char *line = rn_diagnostic_to_string(diagnostics->pdata[i]);
        collect_line(all, line);
    }
    return g_string_free(all, FALSE);
}

void collect_line(void *printed, const char *text) {
    g_string_append_printf(printed, "%s\n", text);
}

void assert_contains_at(const char *place, const char *text, const char *part) {
    if (!text || !strstr(text, part))
        g_error("%s: expected “%s” in: %s", place, part, text ? text : "(nothing)");
}
