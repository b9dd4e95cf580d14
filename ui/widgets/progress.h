/* Shows the jobs that a designer is waiting for in a window, once they have taken a moment, and lets them cancel. */
#pragma once

#include "ui/widgets/job.h"

#include <adwaita.h>

#define RN_TYPE_PROGRESS (rn_progress_get_type())
G_DECLARE_FINAL_TYPE(RnProgress, rn_progress, RN, PROGRESS, AdwBin)

/* As rn_job_start(). The owner's window must have an RnProgress in it. */
RnJob *rn_progress_start(const char *label, const RnJobKind *kind, void *owner, void *data);
