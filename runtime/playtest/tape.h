/* A tape: a recording as a .replay file keeps it, with the hashes that show whether it still plays out the same. */
#pragma once

#include "runtime/debug/replay.h"
#include "runtime/playtest/headway.h"

#define RN_TAPE_SUFFIX ".replay"

#define RN_TAPE_ERROR rn_tape_error_quark()
GQuark rn_tape_error_quark(void);

typedef enum {
    RN_TAPE_ERROR_DAMAGED,
    RN_TAPE_ERROR_NEWER,
    RN_TAPE_ERROR_OTHER_BUILD,
    RN_TAPE_ERROR_DIVERGED,
} RnTapeError;

typedef struct {
    RnRecording *recording; /* It no longer grows. */
    char *scene;            /* That it starts at. */
    GArray *hashes;         /* Of guint64: the state after each second, and then at the end. */
} RnTape;

/* Plays the recording as it stands, which must have a step, to take its hashes. */
RnTape *rn_tape_new(RnRecording *recording, const RnCatalog *catalog, RnHeadway headway, GError **error);
void rn_tape_free(RnTape *tape);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnTape, rn_tape_free)

/* How many hashes a tape of that many steps has. */
unsigned rn_tape_hash_count(unsigned steps);

/* Plays the next step of a replay of the tape's recording. Fails if that does not play out as it did. */
bool rn_tape_step(const RnTape *tape, RnReplay *replay, GError **error);

/* The stored form. It names the build without holding it, but for what live edits changed. */
GBytes *rn_tape_write(const RnTape *tape);
/* Fails unless `game` is the build that was recorded, or one that a live edit made of it. */
RnTape *rn_tape_read(GBytes *bytes, RnPackage *game, GError **error);
/* The same from a file, which errors name. */
RnTape *rn_tape_open(const char *path, RnPackage *game, GError **error);
