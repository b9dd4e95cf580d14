#include "ui/widgets/filter.h"

#include <string.h>

static char *fold(const char *text) {
    if (g_str_is_ascii(text))
        return g_ascii_strdown(text, -1);
    g_autofree char *valid = g_utf8_make_valid(text, -1), *lower = g_utf8_casefold(valid, -1);
    g_autofree char *split = g_utf8_normalize(lower, -1, G_NORMALIZE_ALL);
    GString *plain = g_string_new(NULL);
    for (const char *at = split; *at; at = g_utf8_next_char(at))
        if (!g_unichar_ismark(g_utf8_get_char(at)))
            g_string_append_unichar(plain, g_utf8_get_char(at));
    return g_string_free(plain, FALSE);
}

GStrv rn_filter_words(const char *query) {
    g_autofree char *folded = fold(query);
    return g_strsplit(folded, " ", -1);
}

bool rn_filter_passes(GStrv words, const char *text) {
    g_autofree char *folded = fold(text);
    for (; *words; words++)
        if (!strstr(folded, *words))
            return false;
    return true;
}
