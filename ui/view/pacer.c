#include "ui/view/pacer.h"

#include "runtime/schema/maxima.h"

#include <math.h>

unsigned rn_pacer_advance(RnPacer *pacer, gint64 time, double speed) {
    gint64 elapsed = pacer->last_time ? MAX(time - pacer->last_time, 0) : 0;
    pacer->last_time = time;
    pacer->owed += (double)elapsed * speed * RN_TICKS_PER_SECOND / G_USEC_PER_SEC;
    double due = floor(pacer->owed);
    pacer->owed -= due;
    return (unsigned)MIN(due, RN_MAX_TICKS_PER_FRAME);
}
