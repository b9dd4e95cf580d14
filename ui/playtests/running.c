/* Running playtests on another thread, from a snapshot of the project. Each is a job of its own that hands the batch
 * on to the next, so that results show as they come and nothing needs a lock. */
#include "ui/playtests/playtests-private.h"

#include "graph/build/playtest.h"
#include "graph/project/playtests.h"
#include "graph/project/snapshot.h"
#include "graph/project/unreached.h"
#include "runtime/catalog.h"

typedef struct {
    RnSnapshot *snapshot;
    RnProject *project; /* NULL until the first job has opened it. */
    GPtrArray *paths;
    unsigned done;
    RnCoverage *coverage; /* NULL unless all of them are being run. */
    RnPlaytestResult *result;
    RnReached reach;
} Batch;

static void clear_batch(void *data) {
    Batch *batch = data;
    rn_snapshot_free(batch->snapshot);
    g_clear_pointer(&batch->project, rn_project_free);
    g_ptr_array_unref(batch->paths);
    g_clear_pointer(&batch->coverage, rn_coverage_free);
    g_clear_pointer(&batch->result, rn_playtest_result_free);
    g_clear_pointer(&batch->reach.unreached, g_hash_table_unref);
}

static void release_batch(void *batch) {
    g_rc_box_release_full(batch, clear_batch);
}

static RnReached measure_reach(const Batch *batch) {
    RnReached reach = {g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_hash_table_unref)};
    const GPtrArray *documents = rn_project_documents(batch->project);
    for (unsigned i = 0; i < documents->len; i++) {
        const RnDocument *document = documents->pdata[i];
        if (!document->graph)
            continue;
        GHashTable *unreached = rn_graph_unreached(document->graph, rn_coverage_of(batch->coverage, document->path));
        g_hash_table_insert(reach.unreached, g_strdup(document->path), unreached);
        if (rn_path_is_for_tests(document->path))
            continue;
        unsigned count = rn_graph_count_reachable(document->graph);
        reach.node_count += count;
        reach.reached_count += count - g_hash_table_size(unreached);
    }
    return reach;
}

static void work(RnJob *job, void *data) {
    Batch *batch = data;
    const RnCatalog *catalog = rn_builtin_catalog();
    if (!batch->project) {
        batch->project = rn_snapshot_open(batch->snapshot);
        rn_project_set_start_scene(batch->project, NULL);
        g_ptr_array_unref(rn_find_playtests(batch->project, catalog));
    }
    const RnDocument *playtest = rn_project_find(batch->project, batch->paths->pdata[batch->done]);
    const RnCompileOptions options = {.watchable = batch->coverage != NULL};
    g_autoptr(RnDiagnostics) problems = rn_diagnostics_new();
    g_autoptr(RnPackage) package = rn_build_playtest(batch->project, catalog, playtest, &options, problems);
    batch->result = package ? rn_playtest_run(package, catalog, batch->coverage, (RnHeadway){rn_job_advance, job})
                            : rn_playtest_result_unbuilt(problems);
    if (batch->coverage && batch->done + 1 == batch->paths->len)
        batch->reach = measure_reach(batch);
}

static void go_on(RnPlaytests *self, Batch *batch);

static void on_done(void *owner, RnJob *job, void *data) {
    RnPlaytests *self = owner;
    Batch *batch = data;
    if (rn_job_is_cancelled(job))
        return;
    g_hash_table_insert(self->results, g_steal_pointer(&self->running), g_steal_pointer(&batch->result));
    g_clear_pointer(&self->job, rn_job_unref);
    if (batch->reach.unreached) {
        g_clear_pointer(&self->reach.unreached, g_hash_table_unref);
        self->reach = batch->reach;
        batch->reach.unreached = NULL;
        g_signal_emit_by_name(self, "coverage-changed");
    }
    if (++batch->done < batch->paths->len)
        go_on(self, g_rc_box_acquire(batch));
    rn_playtests_show(self);
}

/* Takes a reference to the batch. */
static void go_on(RnPlaytests *self, Batch *batch) {
    static const RnJobKind kind = {work, on_done, release_batch};
    self->running = g_strdup(batch->paths->pdata[batch->done]);
    self->job = rn_job_ref(rn_job_start(&kind, self, batch));
}

void rn_playtests_stop(RnPlaytests *self) {
    if (self->job)
        rn_job_cancel(self->job);
    g_clear_pointer(&self->job, rn_job_unref);
    g_clear_pointer(&self->running, g_free);
    rn_playtests_show(self);
}

void rn_playtests_run(RnPlaytests *self, const char *path) {
    RnProject *project = rn_workspace_project(rn_panel_workspace(self));
    g_autoptr(GPtrArray) playtests = rn_project_playtests(project), paths = g_ptr_array_new_with_free_func(g_free);
    for (unsigned i = 0; i < playtests->len; i++)
        if (!path || g_str_equal(path, ((RnDocument *)playtests->pdata[i])->path))
            g_ptr_array_add(paths, g_strdup(((RnDocument *)playtests->pdata[i])->path));
    if (paths->len == 0)
        return;
    Batch *batch = g_rc_box_new(Batch);
    *batch =
        (Batch){rn_snapshot_new(project), .paths = g_ptr_array_ref(paths), .coverage = path ? NULL : rn_coverage_new()};
    rn_playtests_stop(self);
    /* What is known of an earlier state of the project must not pass for news. */
    self->is_outdated |= self->may_be_outdated;
    if (self->is_outdated || batch->coverage)
        g_hash_table_remove_all(self->results);
    if (self->is_outdated && !batch->coverage) {
        g_clear_pointer(&self->reach.unreached, g_hash_table_unref);
        g_signal_emit_by_name(self, "coverage-changed");
    }
    g_hash_table_remove(self->results, paths->pdata[0]);
    self->is_outdated = self->may_be_outdated = false;
    go_on(self, batch);
    rn_playtests_show(self);
    g_signal_emit_by_name(self, "wanted");
}
