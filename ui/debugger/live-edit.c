/* Keeping the game that plays in step with the project, and trying the console's lines on it. */
#include "ui/debugger/play-private.h"

#include "graph/build/console.h"
#include "graph/project/snapshot.h"
#include "runtime/catalog.h"

/* Dragging a number makes an edit at each frame. The first is built at once, and the others after this long. */
enum {
    BREATHER_MS = 40
};

static const RnCompileOptions watchable = {.watchable = true};

bool rn_play_is_stale(RnPlay *self) {
    return self->is_stale;
}

/* Has builds start where the game did. Gives the scene to go back to. */
static char *aim_at_scene(RnProject *project, const RnSession *session) {
    char *usual = g_strdup(rn_project_chosen_scene(project));
    rn_project_set_start_scene(project, session->scene ? session->scene : usual);
    return usual;
}

static void settle(RnPlay *self) {
    if (!self->is_rewinding)
        rn_play_take_halt(self, rn_debugger_settle(self->debugger));
    rn_play_announce(self, RN_PLAY_NEWS_STATE);
}

static void take_build(RnPlay *self, RnPackage *package) {
    if (!package && !self->is_stale)
        rn_play_note(self, _("The project has errors, so the game goes on as it was until they are mended."),
                     (RnPlace){0});
    self->is_stale = !package;
    if (package)
        rn_debugger_edit(self->debugger, package);
    settle(self);
}

static gboolean after_breather(void *data) {
    RnPlay *self = data;
    self->build_source = 0;
    if (self->needs_build)
        rn_play_rebuild(self);
    return G_SOURCE_REMOVE;
}

typedef struct {
    RnPlay *play;
    RnSnapshot *snapshot;
    RnPackage *package;
} Build;

static void build_snapshot(RnJob *job, void *data) {
    Build *build = data;
    g_autoptr(RnProject) project = rn_snapshot_open(build->snapshot);
    g_autoptr(RnDiagnostics) problems = rn_diagnostics_new();
    if (!rn_job_is_cancelled(job))
        build->package = rn_build(project, rn_builtin_catalog(), &watchable, problems);
}

static void on_built(void *viewport, RnJob *job, void *data) {
    const Build *build = data;
    if (rn_job_is_cancelled(job))
        return;
    g_clear_pointer(&build->play->build_job, rn_job_unref);
    take_build(build->play, build->package);
    build->play->build_source = g_timeout_add(BREATHER_MS, after_breather, build->play);
}

static void free_build(void *data) {
    Build *build = data;
    rn_snapshot_free(build->snapshot);
    g_clear_pointer(&build->package, rn_package_unref);
    g_free(build);
}

void rn_play_rebuild(RnPlay *self) {
    static const RnJobKind kind = {build_snapshot, on_built, free_build};
    self->needs_build = self->build_source || self->build_job;
    if (self->needs_build)
        return;
    RnProject *project = rn_workspace_project(self->workspace);
    g_autofree char *usual_scene = aim_at_scene(project, self->session);
    if (!rn_workspace_is_quick_to_build(self->workspace)) {
        Build *build = g_memdup2(&(Build){self, rn_snapshot_new(project)}, sizeof *build);
        rn_project_set_start_scene(project, usual_scene);
        self->build_job = rn_job_ref(rn_job_start(&kind, self->viewport, build));
        return;
    }
    g_autoptr(RnDiagnostics) problems = rn_diagnostics_new();
    g_autoptr(RnPackage) package = rn_build(project, rn_builtin_catalog(), &watchable, problems);
    rn_project_set_start_scene(project, usual_scene);
    take_build(self, package);
    self->build_source = g_timeout_add(BREATHER_MS, after_breather, self);
}

void rn_play_stop_rebuilding(RnPlay *self) {
    g_clear_handle_id(&self->build_source, g_source_remove);
    if (self->build_job)
        rn_job_cancel(self->build_job);
    g_clear_pointer(&self->build_job, rn_job_unref);
    self->needs_build = self->is_stale = false;
}

/* The console */

RnPackage *rn_session_build(void *session, const RnConsoleRequest *request, GError **error) {
    RnProject *project = rn_workspace_project(((RnSession *)session)->play->workspace);
    g_autofree char *usual_scene = aim_at_scene(project, session);
    RnPackage *package = rn_build_for_console(project, rn_builtin_catalog(), request, error);
    rn_project_set_start_scene(project, usual_scene);
    return package;
}

/* Of a line that is neither, this decides whose complaint is the helpful one. */
static bool looks_like_action(const char *line) {
    return g_regex_match_simple("^[\\w.#]+\\(.*\\)$|^[^\"]*([^=!<>\"]=[^=]|[{;])|^(send|broadcast|await|wait) ", line,
                                0, 0);
}

char *rn_play_try(RnPlay *self, const char *line, GError **error) {
    rn_play_leave_past(self);
    g_autoptr(GError) as_formula = NULL, as_action = NULL;
    char *value = rn_debugger_evaluate(self->debugger, line, rn_play_entry(self), &as_formula);
    if (value)
        return value;
    if (!rn_debugger_act(self->debugger, line, rn_play_entry(self), &as_action))
        g_propagate_error(error, g_error_copy(looks_like_action(line) ? as_action : as_formula));
    else if (rn_debugger_is_stopped(self->debugger))
        rn_play_note(self, _("That will run once this tick has ended."), (RnPlace){0});
    else
        settle(self);
    return NULL;
}
