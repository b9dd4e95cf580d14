/* Puts work off until a burst of events has ended. */
#pragma once

#include <glib.h>

/* Lives inside its owner, which sets the first four and must cancel it before going. */
typedef struct {
    void (*act)(void *data);
    void *data;
    unsigned quiet_ms;
    unsigned longest_ms; /* How long a burst can put it off, or 0 for as long as it lasts. */
    /* Private. */
    unsigned source;
    gint64 deadline;
} RnLull;

/* Call it at each event, or from `act` to try again later. */
void rn_lull_await(RnLull *lull);
void rn_lull_cancel(RnLull *lull);
