/* Fuzzy search, for the palette and every other list that is narrowed by typing. */
#pragma once

#include <glib.h>

/* What one entry can be found by, made ready once so that each search is quick. */
typedef struct {
    char *title;
    char *aliases; /* Other names for the same thing, such as "if" for Branch. */
    char *context; /* Where it belongs. */
} RnMatchable;

/* `aliases` and `context` may be NULL. */
RnMatchable rn_matchable_new(const char *title, const char *aliases, const char *context);
void rn_matchable_clear(RnMatchable *matchable);

/* Splits what was typed into words, ignoring case and accents. */
GStrv rn_match_words(const char *query);
/* 0 unless every word is found, and greater for a better match. No words match everything equally. */
int rn_match_score(const RnMatchable *matchable, GStrv words);
