/* What playtests and replays add to a package's manifest. docs/playtests.md describes them for designers. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define RN_TESTS_FOLDER "tests"

/* Whether a path, which may be NULL, is in that folder. */
static inline bool rn_path_is_for_tests(const char *path) {
    return path && g_str_has_prefix(path, RN_TESTS_FOLDER "/");
}

/* Whether one file can use another. The game is built without its tests. */
static inline bool rn_path_can_use(const char *user, const char *used) {
    return rn_path_is_for_tests(user) || !rn_path_is_for_tests(used);
}

/* Only in a playtest's build, whose last global is the playtest and whose start scene is the one that it chose:
 *
 *   { "file": "tests/win.flow", "seed": "7", "timeLimit": 60, "saves": { "best": 120 } }
 *
 * The seed is text, because a number cannot hold all of its 64 bits. */
#define RN_MANIFEST_PLAYTEST "playtest"

/* From each graph's name to a digest of what it means, which is the same however it was compiled. */
#define RN_MANIFEST_SOURCE "source"

/* The properties through which a playtest chooses how it starts. */
#define RN_PLAYTEST_SCENE "scene"
#define RN_PLAYTEST_SEED "seed"
#define RN_PLAYTEST_TIME_LIMIT "timeLimit"
#define RN_PLAYTEST_SAVED_NUMBERS "savedNumbers"
#define RN_PLAYTEST_SAVED_TEXTS "savedTexts"
#define RN_PLAYTEST_SAVED_BOOLS "savedBools"
#define RN_PLAYTEST_SAVED_DATA "savedData" /* The rest, as the JSON of a save file. */

/* Of play, which goes far faster than that. */
enum {
    RN_PLAYTEST_DEFAULT_SECONDS = 60,
    RN_PLAYTEST_MOST_SECONDS = 24 * 60 * 60,
};
