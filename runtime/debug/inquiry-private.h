/* What the kinds of inquiry share. Each is a struct that starts with an RnInquiry. */
#pragma once

#include "runtime/debug/inquiry.h"
#include "runtime/debug/legend.h"
#include "runtime/debug/replay.h"

typedef struct {
    size_t size;
    /* The world has new code: set the probes that are wanted. */
    void (*watch)(RnInquiry *self);
    /* `mark` is NULL where the probed instruction is none. */
    void (*pass)(RnInquiry *self, const RnMark *mark, const RnCallFrame *frame);
    void (*turn)(RnInquiry *self, const char *title); /* Optional. */
    void (*conclude)(RnInquiry *self);
    void (*clear)(RnInquiry *self);
} RnInquiryKind;

struct RnInquiry {
    const RnInquiryKind *kind;
    RnSpot until;
    RnHandle object;
    RnReplay *replay; /* NULL if the game cannot be loaded. */
    RnLegend *legend;
    bool is_done;
    RnAnswer answer;
};

void *rn_inquiry_new(const RnInquiryKind *kind, RnRecording *recording, const RnCatalog *catalog, RnSpot until,
                     RnHandle object);
void rn_inquiry_say(RnInquiry *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Makes the answer lead to a node, or with NULL to none. */
void rn_inquiry_point_at(RnInquiry *self, const RnOrigin *origin, RnHandle object);
/* The same for the tick that is being replayed. */
void rn_inquiry_note_tick(RnInquiry *self);
