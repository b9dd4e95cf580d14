#include "app/cli/junit.h"

#include "graph/project/file-types.h"

struct RnJunit {
    char *suite;
    GString *cases;
    unsigned count, failures;
    gint64 microseconds;
};

RnJunit *rn_junit_new(const char *suite) {
    return g_memdup2(&(RnJunit){g_strdup(suite), g_string_new(NULL)}, sizeof(RnJunit));
}

void rn_junit_free(RnJunit *junit) {
    g_free(junit->suite);
    g_string_free(junit->cases, TRUE);
    g_free(junit);
}

/* XML cannot hold most control characters, even as references. */
static void append_text(GString *out, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(GString) allowed = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        bool is_allowed = letter >= ' ' ? letter != 0xfffe && letter != 0xffff : letter == '\n' || letter == '\t';
        g_string_append_unichar(allowed, is_allowed ? letter : 0xfffd);
    }
    g_autofree char *escaped = g_markup_escape_text(allowed->str, -1);
    g_string_append(out, escaped);
}

static void append_attribute(GString *out, const char *name, const char *value) {
    g_string_append_printf(out, " %s=\"", name);
    append_text(out, value);
    g_string_append_c(out, '"');
}

/* In no locale's way. */
static void append_time(GString *out, gint64 microseconds) {
    char seconds[G_ASCII_DTOSTR_BUF_SIZE];
    append_attribute(out, "time", g_ascii_formatd(seconds, sizeof seconds, "%.3f", (double)microseconds / 1e6));
}

static void append_failure(GString *out, const RnDiagnostics *problems) {
    const RnDiagnostic *first = problems->pdata[0];
    g_string_append(out, "      <failure");
    append_attribute(out, "type", rn_problem_id(first->problem));
    append_attribute(out, "message", first->message);
    g_string_append_c(out, '>');
    for (unsigned i = 0; i < problems->len; i++) {
        g_autofree char *line = rn_diagnostic_to_string(problems->pdata[i]);
        append_text(out, line);
        g_string_append_c(out, '\n');
    }
    g_string_append(out, "</failure>\n");
}

void rn_junit_add(RnJunit *junit, const char *path, const RnPlaytestResult *result, gint64 microseconds) {
    g_autofree char *name = rn_path_title(path);
    GString *out = g_string_append(junit->cases, "    <testcase");
    append_attribute(out, "classname", junit->suite);
    append_attribute(out, "name", name);
    append_attribute(out, "file", path);
    append_time(out, microseconds);
    g_string_append(out, ">\n");
    if (result->problems->len > 0)
        append_failure(out, result->problems);
    if (result->output->len > 0) {
        append_text(g_string_append(out, "      <system-out>"), result->output->str);
        g_string_append(out, "</system-out>\n");
    }
    g_string_append(out, "    </testcase>\n");
    junit->count++;
    junit->failures += result->problems->len > 0;
    junit->microseconds += microseconds;
}

char *rn_junit_to_xml(const RnJunit *junit) {
    GString *out = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite");
    append_attribute(out, "name", junit->suite);
    g_string_append_printf(out, " tests=\"%u\" failures=\"%u\" errors=\"0\"", junit->count, junit->failures);
    append_time(out, junit->microseconds);
    g_string_append_printf(out, ">\n%s  </testsuite>\n</testsuites>\n", junit->cases->str);
    return g_string_free(out, FALSE);
}
