/* The play's life: starting, stopping and telling the panels. */
#include "ui/workspace/play/play-private.h"

#include "runtime/catalog.h"
#include "runtime/world/inspect.h"

enum {
    FRAME_MICROSECONDS = 30000,
    GLANCE_MICROSECONDS = 150000,
    /* Looking at a large world is slow, and is then done so seldom that it takes only this part of the time. */
    LOOKING_SHARE = 8,
};

G_DEFINE_FINAL_TYPE(RnPlay, rn_play, G_TYPE_OBJECT)

RnDebugger *rn_play_debugger(RnPlay *self) {
    return self->debugger;
}

RnTraps *rn_play_traps(RnPlay *self) {
    return self->traps;
}

RnPlayState rn_play_state(RnPlay *self) {
    if (!self->debugger)
        return RN_PLAY_STOPPED;
    if (self->past_tick != RN_NEVER)
        return self->is_rewinding ? RN_PLAY_REWINDING : RN_PLAY_PAST;
    if (!rn_viewport_get_paused(self->viewport))
        return RN_PLAY_RUNNING;
    if (rn_debugger_is_stopped(self->debugger))
        return RN_PLAY_HALTED;
    return rn_world_is_over(rn_debugger_world(self->debugger)) ? RN_PLAY_OVER : RN_PLAY_PAUSED;
}

/* News */

static gboolean tell_news(void *data) {
    RnPlay *self = data;
    gint64 start = g_get_monotonic_time();
    RnPlayNews news = self->news;
    self->news = 0;
    self->news_source = 0;
    if (news & RN_PLAY_NEWS_STATE || (news & RN_PLAY_NEWS_FRAME && start >= self->next_glance))
        news |= RN_PLAY_NEWS_FRAME | RN_PLAY_NEWS_GLANCE;
    if (news & RN_PLAY_NEWS_GLANCE)
        rn_play_look(self);
    else if (news & RN_PLAY_NEWS_FRAME)
        rn_play_take_moment(self);
    g_signal_emit_by_name(self, "changed", news);
    gint64 rest = (g_get_monotonic_time() - start) * LOOKING_SHARE;
    self->next_frame = start + MAX(rest, FRAME_MICROSECONDS);
    if (news & RN_PLAY_NEWS_GLANCE)
        self->next_glance = start + MAX(2 * rest, GLANCE_MICROSECONDS);
    return G_SOURCE_REMOVE;
}

void rn_play_announce(RnPlay *self, RnPlayNews news) {
    self->news |= news;
    if (!self->news_source && self->workspace)
        self->news_source = g_idle_add_full(G_PRIORITY_HIGH_IDLE, tell_news, self, NULL);
}

static void on_advanced(RnPlay *self) {
    rn_play_tend_guests(self);
    if (g_get_monotonic_time() >= self->next_frame)
        rn_play_announce(self, RN_PLAY_NEWS_FRAME);
}

static void on_ended(RnPlay *self) {
    rn_play_tend_guests(self);
    rn_play_announce(self, RN_PLAY_NEWS_STATE);
}

static void on_picked(RnPlay *self, const RnHandle *object) {
    rn_play_select(self, *object);
}

void rn_play_note(RnPlay *self, const char *text, RnPlace place) {
    g_signal_emit_by_name(self, "written", &(RnPlayLine){text, place, .is_note = true});
}

static void on_print(void *context, const char *text) {
    const RnSession *session = context;
    g_signal_emit_by_name(session->play, "written",
                          &(RnPlayLine){text, rn_world_running_place(rn_debugger_world(session->debugger))});
}

static void on_report(void *context, const RnDiagnostic *problem) {
    const RnSession *session = context;
    if (!session->play) {
        rn_report(session->early_problems, problem->problem, problem->place, "%s", problem->message);
    } else if (problem->problem == RN_PROBLEM_LIVE_EDIT) {
        rn_play_note(session->play, problem->message, problem->place);
    } else {
        g_signal_emit_by_name(session->play, "written",
                              &(RnPlayLine){problem->message, problem->place, .problem = problem});
        rn_workspace_add_problem(session->play->workspace, problem);
    }
}

/* What the canvas marks */

static void set_breakpoints(RnPlay *self) {
    if (!self->debugger)
        return;
    rn_debugger_clear_breakpoints(self->debugger);
    g_autoptr(GPtrArray) breakpoints = rn_traps_breakpoints(self->traps);
    for (unsigned i = 0; i < breakpoints->len; i++) {
        const RnBreakpoint *each = breakpoints->pdata[i];
        if (each->is_on)
            rn_debugger_add_breakpoint(self->debugger, each->graph->path, each->node, each->condition);
    }
}

static void on_traps_changed(void *self) {
    set_breakpoints(self);
    rn_play_announce(self, RN_PLAY_NEWS_TRAPS);
}

void rn_play_set_dimmed(RnPlay *self, GHashTable *by_file) {
    GHashTable *kept = by_file ? g_hash_table_ref(by_file) : NULL;
    g_clear_pointer(&self->dimmed, g_hash_table_unref);
    self->dimmed = kept;
    rn_play_announce(self, RN_PLAY_NEWS_STATE);
}

GHashTable *rn_play_dimmed(RnPlay *self, const char *file) {
    return self->dimmed ? g_hash_table_lookup(self->dimmed, file) : NULL;
}

/* Starting and stopping */

RnSession *rn_session_load(RnPackage *package, const char *scene, JsonObject *saves, GError **error) {
    RnSession *session = g_new(RnSession, 1);
    *session = (RnSession){.scene = g_strdup(scene), .early_problems = rn_diagnostics_new()};
    RnDebuggerOptions options = {{.seed = (guint64)g_random_int() << 32 | g_random_int(),
                                  .saves = saves,
                                  .print = on_print,
                                  .report = on_report,
                                  .context = session},
                                 .build = rn_session_build};
    session->debugger = rn_debugger_new(package, rn_builtin_catalog(), &options, error);
    if (!session->debugger)
        g_clear_pointer(&session, rn_session_free);
    return session;
}

void rn_session_free(RnSession *session) {
    g_clear_pointer(&session->debugger, rn_debugger_free);
    g_ptr_array_unref(session->early_problems);
    g_free(session->scene);
    g_free(session);
}

void rn_play_prepare(RnPlay *self) {
    self->was_edited = false;
}

void rn_play_start(RnPlay *self, RnSession *session, RnCompany company) {
    rn_play_stop(self);
    self->session = session;
    self->debugger = session->debugger;
    session->play = self;
    self->package = rn_debugger_package(self->debugger);
    rn_play_seat_guests(self, company);
    rn_viewport_drive(self->viewport, rn_debugger_world(self->debugger), self->package, rn_play_take_step, self);
    g_signal_emit_by_name(self, "started");
    for (unsigned i = 0; i < session->early_problems->len; i++)
        on_report(session, session->early_problems->pdata[i]);
    rn_play_open_room(self);
    set_breakpoints(self);
    rn_play_set_profiling(self, self->is_profiling);
    rn_play_time_frames(self);
    /* The graph is watched from the first tick, so that On Start shows too. */
    rn_play_look(self);
    if (self->was_edited)
        rn_play_rebuild(self);
}

void rn_play_stop(RnPlay *self) {
    if (!self->session)
        return;
    g_signal_emit_by_name(self, "stopping");
    rn_play_leave_past(self);
    rn_play_stop_rebuilding(self);
    rn_play_dismiss_guests(self);
    g_clear_pointer(&self->moment, rn_moment_free);
    self->debugger = NULL;
    g_clear_pointer(&self->session, rn_session_free);
    rn_viewport_stop(self->viewport);
    self->watched = self->selected = RN_NONE;
    self->is_marked = self->pauses_after_tick = false;
    rn_play_announce(self, RN_PLAY_NEWS_STATE);
}

/* The object */

static void on_settled(RnPlay *self, unsigned news) {
    if (news & RN_NEWS_FILES)
        rn_traps_follow_files(self->traps);
    self->was_edited |= (news & RN_NEWS_EDIT) != 0;
    if (news & RN_NEWS_EDIT)
        on_traps_changed(self);
    if (self->debugger && news & RN_NEWS_EDIT)
        rn_play_rebuild(self);
    if (self->debugger && news & RN_NEWS_SELECTION)
        rn_play_follow_selection(self);
}

RnPlay *rn_play_new(RnWorkspace *workspace) {
    RnPlay *self = g_object_new(RN_TYPE_PLAY, NULL);
    self->workspace = workspace;
    self->traps = rn_traps_new(rn_workspace_project(workspace), on_traps_changed, self);
    g_signal_connect_object(workspace, "settled", G_CALLBACK(on_settled), self, G_CONNECT_SWAPPED);
    return self;
}

void rn_play_set_seats(RnPlay *self, RnSeats *seats) {
    RnViewport *viewport = rn_seats_get(seats, 0);
    self->seats = seats;
    self->viewport = viewport;
    g_signal_connect_object(viewport, "advanced", G_CALLBACK(on_advanced), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(viewport, "ended", G_CALLBACK(on_ended), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(viewport, "picked", G_CALLBACK(on_picked), self, G_CONNECT_SWAPPED);
}

void rn_play_close(RnPlay *self) {
    rn_play_stop(self);
    self->workspace = NULL;
    g_clear_handle_id(&self->news_source, g_source_remove);
}

static void rn_play_finalize(GObject *object) {
    RnPlay *self = RN_PLAY(object);
    rn_traps_free(self->traps);
    rn_display_list_free(self->picture);
    g_array_unref(self->frame_times);
    g_clear_pointer(&self->dimmed, g_hash_table_unref);
    G_OBJECT_CLASS(rn_play_parent_class)->finalize(object);
}

static void rn_play_class_init(RnPlayClass *class) {
    G_OBJECT_CLASS(class)->finalize = rn_play_finalize;
    for (const char *const *name = RN_CHOICES("started", "stopping", "halted"); *name; name++)
        g_signal_new(*name, RN_TYPE_PLAY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    for (const char *const *name = RN_CHOICES("written", "asked"); *name; name++)
        g_signal_new(*name, RN_TYPE_PLAY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
    g_signal_new("changed", RN_TYPE_PLAY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void rn_play_init(RnPlay *self) {
    self->speed = 1;
    self->past_tick = RN_NEVER;
    self->progress = -1;
    self->picture = rn_display_list_new();
    self->frame_times = g_array_new(FALSE, FALSE, sizeof(RnFrameTime));
}
