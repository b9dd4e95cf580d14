/* Save data: the game's values by slot and key, and the player's own settings. It lives in memory; whoever runs the
 * world reads and writes the file, which is
 *
 *   { "best": 9, "bag": [{ "name": "key" }],          the first slot; a key that starts with a colon gets another
 *     ":slots": { "slot 2": { "best": 3 } },
 *     ":settings": { "Locale.language": "fr" } }
 *
 * A host may add RN_SAVES_SYSTEM_LANGUAGES, so that it is recorded with the rest. That is never written back. */
#pragma once

#include "runtime/world/world.h"

#define RN_FIRST_SLOT "save"
#define RN_SAVES_SYSTEM_LANGUAGES ":systemLanguages"

typedef struct RnSaves RnSaves;

/* Copies `saved`, which may be NULL. It keeps all of that, even over the limit, so that the next save loses nothing. */
RnSaves *rn_saves_new(JsonObject *saved);
void rn_saves_free(RnSaves *saves);
guint64 rn_saves_hash(const RnWorld *world, guint64 hash);
/* The languages that the player's desktop prefers, best first; or NULL. */
JsonArray *rn_saves_system_languages(const RnSaves *saves);

/* The player's settings, which belong to no slot. One that there is no room for is not kept. The first borrows one, or
 * gives NULL. */
JsonNode *rn_saves_get_setting(const RnSaves *saves, const char *key);
/* Takes `value`. NULL removes the setting. */
void rn_saves_set_setting(RnSaves *saves, const char *key, JsonNode *value);
/* A missing one is 0. */
double rn_saves_get_number(const RnSaves *saves, const char *key);
void rn_saves_set_number(RnSaves *saves, const char *key, double number);

/* The game's values. A slot exists while it has any. Those that give a bool fail at the limit, and change nothing. */

JsonNode *rn_saves_get(const RnSaves *saves, const char *slot, const char *key);
/* Takes `value`. NULL removes the key. */
bool rn_saves_put(RnSaves *saves, const char *slot, const char *key, JsonNode *value);
/* It allocates nothing if the key holds a number already. */
bool rn_saves_put_number(RnSaves *saves, const char *slot, const char *key, double number);
void rn_saves_clear_slot(RnSaves *saves, const char *slot);
/* A slot's keys, or with NULL the slots' names; sorted and borrowed. */
GPtrArray *rn_saves_list(const RnSaves *saves, const char *slot);
/* What a value counts towards the limit. */
size_t rn_saves_weigh(JsonNode *value);

/* The game asks for the file to be written without the usual delay, and the host takes that request. */
void rn_saves_ask_for_flush(RnSaves *saves);
bool rn_world_take_flush(RnWorld *world);
