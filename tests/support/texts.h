/* Making and comparing the texts of tests. */
#pragma once

#include "runtime/schema/diagnostics.h"

/* A copy with " for each ', since JSON is easier to write in C that way. */
char *with_quotes(const char *text);
/* One a line. */
char *diagnostics_to_string(const RnDiagnostics *diagnostics);
/* A world's `print`, whose context is a GString. */
void collect_line(void *printed, const char *text);

/* Frees the text, which may be NULL. */
#define assert_text(text, expected)            \
    do {                                       \
        g_autofree char *given_ = (text);      \
        g_assert_cmpstr(given_, ==, expected); \
    } while (0)

#define assert_contains(text, part) assert_contains_at(G_STRLOC, (text), (part))
void assert_contains_at(const char *place, const char *text, const char *part);

/* The same, and frees the text. */
#define assert_has(text, part)            \
    do {                                  \
        g_autofree char *given_ = (text); \
        assert_contains(given_, part);    \
    } while (0)
