/* A chronicle: the past of a play, for scrubbing.
 *
 * Taking a moment costs more than most ticks do, so the play itself takes none. Since play is deterministic, a thread
 * of the chronicle's own replays the recording as it grows, and takes them there. It keeps as many as fit, and replays
 * from the start for one that it no longer has. */
#pragma once

#include "runtime/debug/moment.h"
#include "runtime/debug/recording.h"

typedef struct RnChronicle RnChronicle;

enum {
    RN_DEFAULT_HISTORY_BYTES = 64 << 20
};

RnChronicle *rn_chronicle_new(RnRecording *recording, const RnCatalog *catalog, size_t most_bytes);
void rn_chronicle_free(RnChronicle *self);

/* The recording has grown. This also ends any looking back. */
void rn_chronicle_follow(RnChronicle *self);
/* Goes on with a recording that has the same start as the one before, but is shorter. */
void rn_chronicle_branch(RnChronicle *self, RnRecording *recording);

/* A new moment of the end of a recorded tick. Gives NULL if that is not at hand; then it is on its way, and `progress`,
 * which is optional, goes from 0 to 1. */
RnMoment *rn_chronicle_get(RnChronicle *self, unsigned tick, double *progress);
/* How many steps it has seen, which can be fewer than have been recorded. */
unsigned rn_chronicle_length(RnChronicle *self);
/* The bytes that it takes. */
size_t rn_chronicle_size(RnChronicle *self);

typedef enum {
    RN_NOTICE_EVENT,   /* An event node fired, other than On Tick. */
    RN_NOTICE_STATE,   /* A machine entered a state. */
    RN_NOTICE_PROBLEM, /* A warning or an error. */
    RN_NOTICE_EDIT,
    RN_NOTICE_KINDS,
} RnNoticeKind;

/* Something for the timeline. The oldest of a kind go once there are too many. */
typedef struct {
    RnNoticeKind kind;
    unsigned tick;
    unsigned count;  /* Of times in that tick. */
    RnHandle object; /* The first that it happened to, or none. */
    const char *text;
    const char *file, *node; /* Either may be empty. */
} RnIncident;

/* Lends the notices from tick `first` to tick `last`, by kind and then in order. `visit` must not use the chronicle. */
void rn_chronicle_visit(RnChronicle *self, unsigned first, unsigned last,
                        void (*visit)(void *context, const RnIncident *notice), void *context);
