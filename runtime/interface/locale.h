/* The game's own translations. They stay in the manifest, so a live edit brings new ones. What these functions give is
 * borrowed until then, or until the language changes. */
#pragma once

#include "runtime/world/world.h"

/* The state of rn_locale_service. */
typedef struct {
    char *language; /* NULL while it is the game's starting one. */
} RnLocale;

extern const RnDescriptor rn_locale_service;

/* Each language's texts, by its code; or NULL if the game has none. The next two then give "". */
JsonObject *rn_locale_languages(const RnWorld *world);
const char *rn_locale_starting(const RnWorld *world);
const char *rn_locale_current(const RnWorld *world);
/* The game's language that is nearest to a code, which may be NULL: itself, the one with no region, or one of another
 * region. NULL if there is none. */
const char *rn_locale_match(const RnWorld *world, const char *code);

/* The text of a key in a language, or else in one that it falls back on; or NULL. It allocates nothing. */
const char *rn_locale_find(const RnWorld *world, const char *language, const char *key);
/* The same in the current language, and with `key` itself in place of NULL. */
const char *rn_locale_lookup(const RnWorld *world, const char *key);
