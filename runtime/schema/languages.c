#include "runtime/schema/languages.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

enum {
    LONGEST_CODE = 35,
    SCRIPT_LENGTH = 4,
    LONGEST_PART = 8,
};

static bool clean_part(char *part, bool is_first) {
    size_t length = strlen(part);
    for (size_t i = 0; i < length; i++) {
        if (is_first ? !g_ascii_isalpha(part[i]) : !g_ascii_isalnum(part[i]))
            return false;
        bool is_upper = !is_first && (length == 2 || (length == SCRIPT_LENGTH && i == 0));
        part[i] = is_upper ? g_ascii_toupper(part[i]) : g_ascii_tolower(part[i]);
    }
    return length >= 2 && length <= (is_first ? 3 : LONGEST_PART);
}

char *rn_language_clean(const char *code) {
    size_t length = strcspn(code, ".@");
    if (length == 0 || length > LONGEST_CODE)
        return NULL;
    g_autofree char *bare = g_strndup(code, length);
    g_auto(GStrv) parts = g_strsplit_set(g_strstrip(bare), "-_", -1);
    for (char **part = parts; *part; part++)
        if (!clean_part(*part, part == parts))
            return NULL;
    return *parts ? g_strjoinv("-", parts) : NULL;
}
