/* Quoting the start of a long text. */
#pragma once

#include <glib.h>

/* A copy of at most so many characters of valid UTF-8. g_utf8_substring() would read past the end of a shorter one. */
static inline char *rn_string_start(const char *string, long most) {
    return g_utf8_substring(string, 0, MIN(g_utf8_strlen(string, -1), most));
}
