/* A replay: a world of its own that plays a recording. */
#pragma once

#include "runtime/debug/recording.h"

typedef struct {
    RnRecording *recording;
    RnWorld *world;
    unsigned steps; /* That are done. */
    unsigned next_input, next_edit;
} RnReplay;

/* Takes `print`, `report` and `context` from `listeners`, which may be NULL. */
RnReplay *rn_replay_new(RnRecording *recording, const RnCatalog *catalog, const RnWorldOptions *listeners,
                        GError **error);
/* Frees the world too, unless that has been set to NULL. */
void rn_replay_free(RnReplay *replay);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnReplay, rn_replay_free)

/* Makes the edits that come before the next step. rn_replay_step() does this itself. */
RnStepStatus rn_replay_edit(RnReplay *replay);
/* Plays the next step; past the recording's end, with no input. A replay that a probe has stopped cannot go on. */
RnStepStatus rn_replay_step(RnReplay *replay);
