#include "runtime/schema/choices.h"

#include "runtime/schema/descriptor.h"
#include "runtime/schema/i18n.h"

/* The ids that do not read as English once they are split into words. */
static const char *const spelled_out[][2] = {
    {"aces", "ACES"},
    {"ai", "AI"},
    {"atk", "Attack"},
    {"crt", "CRT"},
    {"def", "Defence"},
    {"spd", "Speed"},
    {"speedDesc", "Fastest First"},
    {"xOrY", "X or Y"},
};

static char *english_label(const char *id) {
    for (size_t i = 0; i < G_N_ELEMENTS(spelled_out); i++)
        if (g_str_equal(id, spelled_out[i][0]))
            return g_strdup(spelled_out[i][1]);
    g_autofree char *words = g_strdelimit(g_strdup(id), "-", '_');
    return rn_label_from_id(words);
}

/* po/choices.def lists the ids for translators. */
char *rn_choice_label(const char *id) {
    const char *translated = g_dpgettext2(GETTEXT_PACKAGE, "choice", id);
    return translated == id ? english_label(id) : g_strdup(translated);
}
