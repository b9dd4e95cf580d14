/* How long work says where it is, and learns that it should stop. */
#pragma once

#include <errno.h>
#include <gio/gio.h>
#include <stdbool.h>

typedef struct {
    /* Is given a fraction from 0 to 1, and returns false to cancel. It may be NULL. */
    bool (*report)(void *context, double fraction);
    void *context;
} RnHeadway;

/* Fails with G_IO_ERROR_CANCELLED if the work should stop. */
static inline bool rn_headway_report(RnHeadway headway, double fraction, GError **error) {
    if (!headway.report || headway.report(headway.context, fraction))
        return true;
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_CANCELLED, g_strerror(ECANCELED));
    return false;
}
