/* Building the game for Play, with progress if it takes long, and the first error if it fails. */
#include "ui/window/window-private.h"

#include "ui/widgets/progress.h"
#include "ui/workspace/building.h"
#include "ui/workspace/files.h"

typedef struct {
    RnPlayBuild game;
    char *scene;
    RnBuildHandler done;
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
    if (build->game.package)
        build->done(self, build->game.package, build->scene);
    else
        show_first_error(self, build->game.problems);
}

static void finish_build(RnJob *job, void *build) {
    rn_play_build_finish(&((Build *)build)->game);
}

static void on_built(void *self, RnJob *job, void *build) {
    RN_WINDOW(self)->is_building = false;
    rn_window_update_play_actions(self);
    if (!rn_job_is_cancelled(job))
        hand_over(self, build);
}

static void free_build(void *data) {
    Build *build = data;
    rn_play_build_clear(&build->game);
    g_free(build->scene);
    g_free(build);
}

void rn_window_build(RnWindow *self, const char *scene, RnBuildHandler done) {
    static const RnJobKind kind = {finish_build, on_built, free_build};
    if (self->is_building || !rn_window_commit_typing(self))
        return;
    rn_play_prepare(rn_workspace_play(self->workspace));
    Build *build = g_memdup2(&(Build){.scene = g_strdup(scene), .done = done}, sizeof *build);
    if (!rn_play_build_begin(&build->game, self->workspace, scene)) {
        self->is_building = true;
        rn_window_update_play_actions(self);
        rn_progress_start(_("Building the game…"), &kind, self, build);
    } else {
        hand_over(self, build);
        free_build(build);
    }
}
