/* Building the game for Play, with the marks that the debugger needs. */
#include "ui/window/window-private.h"

#include "graph/build/build.h"
#include "graph/project/snapshot.h"
#include "runtime/catalog.h"
#include "ui/widgets/progress.h"
#include "ui/workspace/files.h"

static const RnCompileOptions watchable = {.watchable = true};

typedef struct {
    RnSnapshot *snapshot;
    char *scene;
    RnBuildHandler done;
    RnPackage *package;
    RnDiagnostics *problems;
} Build;

static void show_first_error(RnWindow *self, const RnDiagnostics *problems) {
    const RnDiagnostic *first = NULL;
    for (unsigned i = 0; i < problems->len && !first; i++)
        first = ((RnDiagnostic *)problems->pdata[i])->severity == RN_SEVERITY_ERROR ? problems->pdata[i] : NULL;
    if (first) {
        rn_workspace_add_problem(self->workspace, first);
        rn_workspace_reveal(self->workspace, first->place.file,
                            first->place.node ? first->place.node : first->place.object);
    }
    rn_window_open_drawer(self, "problems");
    rn_window_say(self, _("The game has errors to mend first"));
}

static void hand_over(RnWindow *self, const Build *build) {
    rn_workspace_forget_faults(self->workspace);
    if (build->package)
        build->done(self, build->package, build->scene);
    else
        show_first_error(self, build->problems);
}

static void build_snapshot(RnJob *job, void *data) {
    Build *build = data;
    g_autoptr(RnProject) project = rn_snapshot_open(build->snapshot);
    if (!rn_job_is_cancelled(job))
        build->package = rn_build(project, rn_builtin_catalog(), &watchable, build->problems);
}

static void on_built(void *self, RnJob *job, void *build) {
    RN_WINDOW(self)->is_building = false;
    rn_window_update_play_actions(self);
    if (!rn_job_is_cancelled(job))
        hand_over(self, build);
}

static void free_build(void *data) {
    Build *build = data;
    g_clear_pointer(&build->snapshot, rn_snapshot_free);
    g_clear_pointer(&build->package, rn_package_unref);
    g_ptr_array_unref(build->problems);
    g_free(build->scene);
    g_free(build);
}

void rn_window_build(RnWindow *self, const char *scene, RnBuildHandler done) {
    static const RnJobKind kind = {build_snapshot, on_built, free_build};
    if (self->is_building || !rn_window_commit_typing(self))
        return;
    rn_play_prepare(rn_workspace_play(self->workspace));
    RnProject *project = rn_workspace_project(self->workspace);
    Build *build =
        g_memdup2(&(Build){.scene = g_strdup(scene), .done = done, .problems = rn_diagnostics_new()}, sizeof *build);
    g_autofree char *usual_scene = g_strdup(rn_project_chosen_scene(project));
    rn_project_set_start_scene(project, scene ? scene : usual_scene);
    if (rn_workspace_is_quick_to_build(self->workspace))
        build->package = rn_build(project, rn_builtin_catalog(), &watchable, build->problems);
    else
        build->snapshot = rn_snapshot_new(project);
    rn_project_set_start_scene(project, usual_scene);
    if (build->snapshot) {
        self->is_building = true;
        rn_window_update_play_actions(self);
        rn_progress_start(_("Building the game…"), &kind, self, build);
    } else {
        hand_over(self, build);
        free_build(build);
    }
}
