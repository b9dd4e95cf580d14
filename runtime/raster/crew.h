/* Shares a number of like jobs out among the processor's cores. */
#pragma once

#include <stdbool.h>

enum {
    RN_MAX_WORKERS = 8
};

typedef struct RnCrew RnCrew;

/* `worker` is below RN_MAX_WORKERS, and no two jobs have the same one at once. */
typedef void (*RnCrewJob)(void *context, int job, int worker);

/* With 0 workers it has one for each core. The caller's thread is the first, and the others start on first use. */
RnCrew *rn_crew_new(int worker_count);
void rn_crew_free(RnCrew *crew);

/* Returns when all are done. What `is_small` is not worth waking a thread for. */
void rn_crew_run(RnCrew *crew, int job_count, bool is_small, RnCrewJob job, void *context);
