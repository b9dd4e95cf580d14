/* A transcript: a recorded play on its way to being a playtest. */
#pragma once

#include "runtime/debug/recording.h"
#include "runtime/playtest/facts.h"
#include "runtime/playtest/headway.h"

typedef struct {
    RnRecording *recording;
    char *scene;      /* That it starts at. */
    unsigned tick;    /* At whose end the facts hold. */
    GArray *inputs;   /* Of RnRecordedInput: as little as brings the facts about. */
    GPtrArray *facts; /* Of RnFact. The caller may change which are chosen. */
    bool was_edited;  /* In play, which a playtest cannot repeat. */
} RnTranscript;

/* Replays the recording a few times up to `tick`, or to its end if that is sooner. The position of `favourite`, which
 * may be none, is among the facts that it chooses. */
RnTranscript *rn_transcript_new(RnRecording *recording, unsigned tick, RnHandle favourite, const RnCatalog *catalog,
                                RnHeadway headway, GError **error);
void rn_transcript_free(RnTranscript *transcript);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnTranscript, rn_transcript_free)

/* A playtest, as Flow text, that gives the input and then expects the chosen facts. Fails if it would be vast. Text
 * would make many nodes of each expectation, so it leaves those blank: see the next. */
char *rn_transcript_to_flow(const RnTranscript *transcript, GError **error);
/* The formulas for the condition and the message of each Expect in turn. */
GStrv rn_transcript_formulas(const RnTranscript *transcript);
