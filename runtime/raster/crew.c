#include "runtime/raster/crew.h"

#include <glib.h>

struct RnCrew {
    int size;
    GThreadPool *pool;
    GMutex mutex;
    GCond idle;
    /* A worker that wakes too late finds no job, so the caller waits only for those that have one. */
    int next, count, busy;
    int asked;      /* Calls to wake that no worker has answered yet. */
    unsigned awake; /* A bit for each worker. */
    RnCrewJob job;
    void *context;
};

/* The mutex is held, except during a job. */
static void take_jobs(RnCrew *crew, int worker) {
    while (crew->next < crew->count) {
        int job = crew->next++;
        crew->busy++;
        g_mutex_unlock(&crew->mutex);
        crew->job(crew->context, job, worker);
        g_mutex_lock(&crew->mutex);
        crew->busy--;
    }
}

static void work(void *unused, void *data) {
    RnCrew *crew = data;
    g_mutex_lock(&crew->mutex);
    crew->asked--;
    int worker = g_bit_nth_lsf(~crew->awake, 0);
    crew->awake |= 1u << worker;
    take_jobs(crew, worker);
    crew->awake &= ~(1u << worker);
    g_cond_signal(&crew->idle);
    g_mutex_unlock(&crew->mutex);
}

RnCrew *rn_crew_new(int worker_count) {
    RnCrew *crew = g_new0(RnCrew, 1);
    crew->size = MIN(worker_count > 0 ? worker_count : (int)g_get_num_processors(), RN_MAX_WORKERS);
    g_mutex_init(&crew->mutex);
    g_cond_init(&crew->idle);
    return crew;
}

void rn_crew_free(RnCrew *crew) {
    if (crew->pool)
        g_thread_pool_free(crew->pool, TRUE, TRUE);
    g_cond_clear(&crew->idle);
    g_mutex_clear(&crew->mutex);
    g_free(crew);
}

void rn_crew_run(RnCrew *crew, int job_count, bool is_small, RnCrewJob job, void *context) {
    int helpers = is_small ? 0 : MIN(crew->size, job_count) - 1;
    if (helpers > 0 && !crew->pool)
        crew->pool = g_thread_pool_new(work, crew, crew->size - 1, TRUE, NULL);
    g_mutex_lock(&crew->mutex);
    crew->next = 0;
    crew->count = job_count;
    crew->job = job;
    crew->context = context;
    for (; crew->pool && crew->asked < helpers; crew->asked++)
        g_thread_pool_push(crew->pool, crew, NULL);
    take_jobs(crew, 0);
    while (crew->busy > 0)
        g_cond_wait(&crew->idle, &crew->mutex);
    g_mutex_unlock(&crew->mutex);
}
