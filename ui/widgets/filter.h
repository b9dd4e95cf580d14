/* Narrowing a list, in its own order, to what has each word that was typed, whatever the letter case or accents. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Both take any bytes. */
GStrv rn_filter_words(const char *query);
bool rn_filter_passes(GStrv words, const char *text);
