#include "ui/widgets/job.h"

enum {
    PARTS = 1000
};

struct RnJob {
    const RnJobKind *kind;
    GtkWidget *owner; /* A weak pointer. */
    void *data;
    int parts_done, is_cancelled, has_ended; /* Atomic. */
};

static void work(GTask *task, void *source, void *data, GCancellable *cancellable) {
    RnJob *job = data;
    job->kind->work(job, job->data);
    g_task_return_boolean(task, TRUE);
}

static void finish(GObject *source, GAsyncResult *result, void *data) {
    RnJob *job = data;
    GtkRoot *root = job->owner ? gtk_widget_get_root(job->owner) : NULL;
    g_atomic_int_set(&job->has_ended, true);
    if (root && gtk_widget_get_realized(GTK_WIDGET(root)))
        job->kind->done(job->owner, job, job->data);
    job->kind->free(job->data);
    g_clear_weak_pointer(&job->owner);
    rn_job_unref(job);
    if (g_application_get_default())
        g_application_release(g_application_get_default());
}

RnJob *rn_job_start(const RnJobKind *kind, void *owner, void *data) {
    RnJob *job = g_rc_box_new(RnJob);
    *job = (RnJob){kind, .data = data, .parts_done = -1};
    g_set_weak_pointer(&job->owner, owner);
    /* The program must not end in the middle of writing a file. */
    if (g_application_get_default())
        g_application_hold(g_application_get_default());
    g_autoptr(GTask) task = g_task_new(NULL, NULL, finish, job);
    g_task_set_task_data(task, job, NULL);
    g_task_run_in_thread(task, work);
    return job;
}

RnJob *rn_job_ref(RnJob *job) {
    return g_rc_box_acquire(job);
}

void rn_job_unref(RnJob *job) {
    g_rc_box_release(job);
}

void rn_job_report(RnJob *job, double fraction) {
    g_atomic_int_set(&job->parts_done, (int)(CLAMP(fraction, 0, 1) * PARTS));
}

bool rn_job_advance(void *job, double fraction) {
    rn_job_report(job, fraction);
    return !rn_job_is_cancelled(job);
}

double rn_job_fraction(const RnJob *job) {
    return (double)g_atomic_int_get(&job->parts_done) / PARTS;
}

void rn_job_cancel(RnJob *job) {
    g_atomic_int_set(&job->is_cancelled, true);
}

bool rn_job_is_cancelled(const RnJob *job) {
    return g_atomic_int_get(&job->is_cancelled);
}

bool rn_job_has_ended(const RnJob *job) {
    return g_atomic_int_get(&job->has_ended);
}
