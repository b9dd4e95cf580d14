/* Work that is done on another thread, so that the window stays alive. */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

typedef struct RnJob RnJob;

typedef struct {
    /* On the other thread. It must touch nothing but `data`. */
    void (*work)(RnJob *job, void *data);
    /* Afterwards on the main thread, even if it was cancelled; but not if the owner's window has closed. */
    void (*done)(void *owner, RnJob *job, void *data);
    GDestroyNotify free;
} RnJobKind;

/* `owner` is a widget in a window. The job is lent until it ends. */
RnJob *rn_job_start(const RnJobKind *kind, void *owner, void *data);
RnJob *rn_job_ref(RnJob *job);
void rn_job_unref(RnJob *job);

/* Any thread may call these. A fraction goes from 0 to 1, and is below 0 until one has been reported. */
void rn_job_report(RnJob *job, double fraction);
/* Reports, and returns whether to go on. It has the shape of the progress callbacks of the lower layers. */
bool rn_job_advance(void *job, double fraction);
double rn_job_fraction(const RnJob *job);
void rn_job_cancel(RnJob *job);
bool rn_job_is_cancelled(const RnJob *job);
bool rn_job_has_ended(const RnJob *job);
