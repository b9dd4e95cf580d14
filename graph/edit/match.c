#include "graph/edit/match.h"

#include <stdbool.h>
#include <string.h>

/* Lower case without accents, and with one space before, between and after the words. A hyphen parts words. */
static char *fold(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    g_autofree char *plain = g_utf8_normalize(valid, -1, G_NORMALIZE_ALL);
    GString *folded = g_string_new(" ");
    for (const char *at = plain; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        bool is_gap = g_unichar_isspace(c) || (c == '-' && g_ascii_isalpha(folded->str[folded->len - 1]));
        if (!is_gap && !g_unichar_ismark(c))
            g_string_append_unichar(folded, g_unichar_tolower(c));
        else if (is_gap && folded->str[folded->len - 1] != ' ')
            g_string_append_c(folded, ' ');
    }
    if (folded->str[folded->len - 1] != ' ')
        g_string_append_c(folded, ' ');
    return g_string_free(folded, FALSE);
}

RnMatchable rn_matchable_new(const char *title, const char *aliases, const char *context) {
    return (RnMatchable){fold(title), fold(aliases), fold(context)};
}

void rn_matchable_clear(RnMatchable *matchable) {
    g_free(matchable->title);
    g_free(matchable->aliases);
    g_free(matchable->context);
}

GStrv rn_match_words(const char *query) {
    g_autofree char *folded = fold(query);
    return g_strsplit(g_strstrip(folded), " ", -1);
}

typedef enum {
    FOUND_NOWHERE,
    FOUND_INSIDE,
    FOUND_AT_START,
    FOUND_WHOLE,
} Found;

static Found find_word(const char *text, const char *word) {
    Found best = FOUND_NOWHERE;
    for (const char *at = strstr(text, word); at; at = strstr(at + 1, word)) {
        Found found = at[-1] != ' ' ? FOUND_INSIDE : at[strlen(word)] == ' ' ? FOUND_WHOLE : FOUND_AT_START;
        best = MAX(best, found);
    }
    return best;
}

/* Whether the word abbreviates the text from the start of one of its words: "dmg", "wfe". */
static bool abbreviates(const char *text, const char *word) {
    const char *at = strstr(text, (const char[]){' ', word[0], '\0'});
    for (const char *letter = word; at && *letter; letter++)
        at = strchr(at + 1, *letter);
    return at != NULL;
}

static int score_word(const RnMatchable *matchable, const char *word) {
    static const int in_title[] = {0, 30, 80, 100}, in_aliases[] = {0, 0, 50, 95}, in_context[] = {0, 0, 40, 45};
    int score = in_title[find_word(matchable->title, word)];
    score = MAX(score, in_aliases[find_word(matchable->aliases, word)]);
    score = MAX(score, in_context[find_word(matchable->context, word)]);
    return score == 0 && abbreviates(matchable->title, word) ? 15 : score;
}

int rn_match_score(const RnMatchable *matchable, GStrv words) {
    if (!words[0])
        return 1;
    int score = 0, unmatched = (int)strlen(matchable->title) - 1;
    for (char **word = words; *word; word++) {
        int part = score_word(matchable, *word);
        if (part == 0)
            return 0;
        score += 10 * part;
        unmatched -= strstr(matchable->title, *word) ? (int)strlen(*word) + 1 : 0;
    }
    /* Of two titles that match alike, the one with less left over is the likelier, and a whole title is certain. */
    return score - CLAMP(unmatched, 0, 40) * 3 + (unmatched == 0 ? 200 : 0);
}
