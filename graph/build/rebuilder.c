#include "graph/build/rebuilder.h"

struct RnRebuilder {
    const RnCatalog *catalog;
    GMutex lock;        /* Of the rest. */
    RnProject *project; /* As it was last built, or NULL. */
    RnBuildCache *cache;
};

RnRebuilder *rn_rebuilder_new(const RnCatalog *catalog) {
    RnRebuilder *self = g_atomic_rc_box_new(RnRebuilder);
    *self = (RnRebuilder){catalog, .cache = rn_build_cache_new()};
    g_mutex_init(&self->lock);
    return self;
}

RnRebuilder *rn_rebuilder_ref(RnRebuilder *self) {
    return g_atomic_rc_box_acquire(self);
}

static void clear(void *data) {
    RnRebuilder *self = data;
    g_mutex_clear(&self->lock);
    g_clear_pointer(&self->project, rn_project_free);
    rn_build_cache_free(self->cache);
}

void rn_rebuilder_unref(RnRebuilder *self) {
    g_atomic_rc_box_release_full(self, clear);
}

RnPackage *rn_rebuilder_build(RnRebuilder *self, RnSnapshot *snapshot, RnDiagnostics *diagnostics) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    self->project = rn_snapshot_reopen(snapshot, self->project);
    return rn_build_cached(self->project, self->catalog, &(RnCompileOptions){.watchable = true}, self->cache,
                           diagnostics);
}

RnPackage *rn_rebuilder_build_for_console(RnRebuilder *self, RnSnapshot *snapshot, const RnConsoleRequest *request,
                                          GError **error) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    self->project = rn_snapshot_reopen(snapshot, self->project);
    return rn_build_for_console(self->project, self->catalog, self->cache, request, error);
}
