/* Turns the uneven times of frames into a steady 60 ticks a second. */
#pragma once

#include <glib.h>

enum {
    /* A slow machine plays in slow motion, rather than falling ever further behind. */
    RN_MAX_TICKS_PER_FRAME = 5,
};

/* All zeros starts it afresh. */
typedef struct {
    gint64 last_time; /* Microseconds. */
    double owed;      /* The fraction of a tick that has passed since the last, which is how far to interpolate. */
} RnPacer;

/* How many ticks are due in the frame at `time`. A speed of 1 is real time. */
unsigned rn_pacer_advance(RnPacer *pacer, gint64 time, double speed);
