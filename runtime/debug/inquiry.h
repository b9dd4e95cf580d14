/* "Why?": questions about a play, answered by playing its recording again with an eye on one thing. So the play itself
 * has to note nothing in advance. */
#pragma once

#include "runtime/debug/recording.h"

typedef struct RnInquiry RnInquiry;

/* A point in a recording: after some steps, or where a run was stopped in what follows them. */
typedef struct {
    unsigned steps;
    bool is_stopped;
    unsigned edit_count; /* That had been made. */
    uint32_t instruction;
    RnHandle object;
    gint64 budget; /* That was left, which tells the passes of a loop apart. */
} RnSpot;

/* What last changed a field or variable? `key` is an RnSeenComponent's. */
RnInquiry *rn_inquire_change(RnRecording *recording, const RnCatalog *catalog, RnSpot until, RnHandle object,
                             const char *key, const char *field);
/* Why has an event node not fired? With `object` none, it is for any object. */
RnInquiry *rn_inquire_silence(RnRecording *recording, const RnCatalog *catalog, RnSpot until, RnHandle object,
                              const char *file, const char *node);
void rn_inquiry_free(RnInquiry *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnInquiry, rn_inquiry_free)

typedef struct {
    char *text; /* Whole sentences, translated. */
    /* Where to look next. Each may be missing. */
    bool has_tick;
    unsigned tick;
    char *file, *node;
    RnHandle object;
} RnAnswer;

/* Works for about that long. Lends the answer, or else gives NULL and sets `progress`, which goes from 0 to 1. */
const RnAnswer *rn_inquiry_work(RnInquiry *self, gint64 microseconds, double *progress);
