/* A game's own languages, as its manifest holds them:
 *
 *   "language": "en", "translations": { "en": { "greeting": "Hello, {name}!" }, "pt-BR": { … } }
 *
 * `language` is the one that it starts in, and falls back on. A game with no translations has neither key. */
#pragma once

#define RN_MANIFEST_LANGUAGE "language"
#define RN_MANIFEST_TRANSLATIONS "translations"

/* Spells a code such as "PT_br" or "pt_BR.UTF-8" as "pt-BR". Gives NULL if it is no language code. */
char *rn_language_clean(const char *code);
