/* Keeping the game that plays in step with the project, and trying the console's lines on it. */
#include "ui/workspace/play/play-private.h"

#include "ui/workspace/building.h"

/* Dragging a number makes an edit at each frame. The first is built at once, and the others after this long. */
enum {
    BREATHER_MS = 40
};

bool rn_play_is_stale(RnPlay *self) {
    return self->is_stale;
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
    RnPlayBuild game;
} Build;

static void finish_build(RnJob *job, void *build) {
    rn_play_build_finish(&((Build *)build)->game);
}

/* The job is NULL if the game was built on this thread. */
static void on_built(void *viewport, RnJob *job, void *data) {
    const Build *build = data;
    if (job && rn_job_is_cancelled(job))
        return;
    g_clear_pointer(&build->play->build_job, rn_job_unref);
    take_build(build->play, build->game.package);
    build->play->build_source = g_timeout_add(BREATHER_MS, after_breather, build->play);
}

static void free_build(void *build) {
    rn_play_build_clear(&((Build *)build)->game);
    g_free(build);
}

void rn_play_rebuild(RnPlay *self) {
    static const RnJobKind kind = {finish_build, on_built, free_build};
    self->needs_build = self->build_source || self->build_job;
    if (self->needs_build)
        return;
    Build *build = g_memdup2(&(Build){self}, sizeof *build);
    if (rn_play_build_begin(&build->game, self->workspace, self->session->scene)) {
        on_built(self->viewport, NULL, build);
        free_build(build);
    } else {
        self->build_job = rn_job_ref(rn_job_start(&kind, self->viewport, build));
    }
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
    const RnSession *self = session;
    return rn_workspace_build_for_console(self->play->workspace, self->scene, request, error);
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
