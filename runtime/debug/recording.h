/* A recording: all that a play took from outside, which is enough to play it again to the bit.
 *
 * It counts steps. Step 0 is the start, and step N is real tick N. It only grows, and one thread may add to it while
 * others read. */
#pragma once

#include "runtime/input/input.h"

typedef struct RnRecording RnRecording;

/* Keeps the options' seed, budget, scene and saves. */
RnRecording *rn_recording_new(RnPackage *package, const RnWorldOptions *options);
/* A new one of the first `steps` steps. */
RnRecording *rn_recording_copy(RnRecording *recording, unsigned steps);
RnRecording *rn_recording_ref(RnRecording *recording);
void rn_recording_unref(RnRecording *recording);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnRecording, rn_recording_unref)

/* How the play began. */
typedef struct {
    RnPackage *package;
    guint64 seed;
    gint64 budget;
    char *scene; /* May be NULL. */
    char *saves; /* A JSON object. */
} RnOutset;

const RnOutset *rn_recording_outset(const RnRecording *recording);
/* The steps that are complete. */
unsigned rn_recording_length(const RnRecording *recording);

typedef struct {
    unsigned step;
    RnInputEvent event;
} RnRecordedInput;

/* It comes before its step. */
typedef struct {
    unsigned step;
    RnPackage *package;
    RnHandle runner; /* See rn_world_edit(). */
} RnRecordedEdit;

/* These go in order, and return false past the last. An event's bytes and an edit's package are borrowed. */
bool rn_recording_get_input(RnRecording *recording, unsigned index, RnRecordedInput *input);
bool rn_recording_get_edit(RnRecording *recording, unsigned index, RnRecordedEdit *edit);

/* These add to the first step that is not complete. */
void rn_recording_add_input(RnRecording *recording, const RnInputEvent *events, unsigned count);
void rn_recording_add_edit(RnRecording *recording, RnPackage *package, RnHandle runner);
void rn_recording_end_step(RnRecording *recording);
