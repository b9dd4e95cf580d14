/* Keeping the latest play: as a playtest, a replay or a video. */
#include "ui/playtests/playtests-private.h"

#include "runtime/catalog.h"
#include "runtime/playtest/video.h"
#include "runtime/schema/disk.h"
#include "ui/widgets/progress.h"
#include "ui/widgets/widgets.h"

/* A file chooser answers to a window, which has its page under this key. */
#define PAGE_KEY "rn-playtests"

typedef struct {
    RnRecording *recording; /* A copy, since the play may go on. */
    unsigned tick;
    RnHandle selected;
    char *path;
    RnTranscript *transcript;
    GError *error;
} Keeping;

static void free_keeping(void *data) {
    Keeping *keeping = data;
    rn_recording_unref(keeping->recording);
    g_free(keeping->path);
    g_clear_pointer(&keeping->transcript, rn_transcript_free);
    g_clear_error(&keeping->error);
    g_free(keeping);
}

/* Takes the path. */
static void start(RnPlaytests *self, const char *label, const RnJobKind *kind, char *path) {
    RnRecording *recording = self->debugger ? rn_debugger_recording(self->debugger) : self->recording;
    Keeping *keeping = g_new(Keeping, 1);
    *keeping = (Keeping){rn_recording_copy(recording, G_MAXUINT), self->shown_tick, self->selected, path};
    /* A play that was stopped inside its start has no whole step. */
    if (rn_recording_length(keeping->recording) == 0)
        rn_recording_end_step(keeping->recording);
    rn_progress_start(label, kind, self, keeping);
}

/* Returns whether it went well. */
static bool report(RnPlaytests *self, const Keeping *keeping, const char *heading) {
    if (keeping->error && !g_error_matches(keeping->error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        rn_alert(self, heading, keeping->error->message);
    return !keeping->error;
}

/* As a playtest */

static void transcribe(RnJob *job, void *data) {
    Keeping *keeping = data;
    keeping->transcript = rn_transcript_new(keeping->recording, keeping->tick, keeping->selected, rn_builtin_catalog(),
                                            (RnHeadway){rn_job_advance, job}, &keeping->error);
}

static void on_transcribed(void *self, RnJob *job, void *data) {
    Keeping *keeping = data;
    if (report(self, keeping, _("Cannot Make a Playtest")))
        rn_playtests_ask_for_expectations(self, g_steal_pointer(&keeping->transcript));
}

static void record_playtest(GSimpleAction *action, GVariant *parameter, void *self) {
    static const RnJobKind kind = {transcribe, on_transcribed, free_keeping};
    start(self, _("Going through the play…"), &kind, NULL);
    g_signal_emit_by_name(self, "pause-wanted");
}

/* As a file */

static void write_replay(RnJob *job, void *data) {
    Keeping *keeping = data;
    g_autoptr(RnTape) tape =
        rn_tape_new(keeping->recording, rn_builtin_catalog(), (RnHeadway){rn_job_advance, job}, &keeping->error);
    g_autoptr(GBytes) bytes = tape ? rn_tape_write(tape) : NULL;
    if (bytes)
        rn_write_bytes(keeping->path, bytes, &keeping->error);
}

static bool is_still_wanted(void *job, double fraction) {
    return !rn_job_is_cancelled(job);
}

static void write_video(RnJob *job, void *data) {
    Keeping *keeping = data;
    g_autoptr(RnTape) tape =
        rn_tape_new(keeping->recording, rn_builtin_catalog(), (RnHeadway){is_still_wanted, job}, &keeping->error);
    if (tape)
        rn_tape_render(tape, rn_builtin_catalog(), keeping->path, (RnHeadway){rn_job_advance, job}, &keeping->error);
}

static void on_written(void *self, RnJob *job, void *data) {
    const Keeping *keeping = data;
    g_autofree char *name = g_filename_display_basename(keeping->path);
    g_autofree char *message = g_strdup_printf(_("Saved “%s”"), name);
    if (report(self, keeping, _("Cannot Save")))
        rn_workspace_say(rn_panel_workspace(self), message);
}

/* The chooser has asked only about replacing the name that was typed, so one that gains its ending must be new. */
static char *with_suffix(const char *path, const char *suffix) {
    if (g_str_has_suffix(path, suffix))
        return g_strdup(path);
    char *whole = g_strconcat(path, suffix, NULL);
    for (unsigned number = 2; g_file_test(whole, G_FILE_TEST_EXISTS); number++) {
        g_free(whole);
        whole = g_strdup_printf("%s %u%s", path, number, suffix);
    }
    return whole;
}

static void on_replay_chosen(GtkWindow *window, const char *path) {
    static const RnJobKind kind = {write_replay, on_written, free_keeping};
    start(g_object_get_data(G_OBJECT(window), PAGE_KEY), _("Saving the replay…"), &kind,
          with_suffix(path, RN_TAPE_SUFFIX));
}

static void on_video_chosen(GtkWindow *window, const char *path) {
    static const RnJobKind kind = {write_video, on_written, free_keeping};
    start(g_object_get_data(G_OBJECT(window), PAGE_KEY), _("Rendering the video…"), &kind,
          with_suffix(path, RN_VIDEO_SUFFIX));
}

/* It suggests a place beside the project, since neither file is a part of the game. */
static void choose(RnPlaytests *self, const char *title, const char *suffix, RnPathHandler done) {
    GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self)));
    g_autofree char *path = with_suffix(rn_project_root(rn_workspace_project(rn_panel_workspace(self))), suffix);
    g_signal_emit_by_name(self, "pause-wanted");
    g_object_set_data(G_OBJECT(window), PAGE_KEY, self);
    rn_choose_path(window, GTK_FILE_CHOOSER_ACTION_SAVE, title, path, done);
}

static void save_replay(GSimpleAction *action, GVariant *parameter, void *self) {
    choose(self, _("Save Replay"), RN_TAPE_SUFFIX, on_replay_chosen);
}

static void render_video(GSimpleAction *action, GVariant *parameter, void *self) {
    choose(self, _("Render Video"), RN_VIDEO_SUFFIX, on_video_chosen);
}

/* Following the play */

static void update_actions(RnPlaytests *self) {
    bool has_play = self->debugger || self->recording;
    rn_playtests_enable(self, "record-playtest",
                        has_play && !rn_project_is_lone_graph(rn_workspace_project(rn_panel_workspace(self))));
    rn_playtests_enable(self, "save-replay", has_play);
    rn_playtests_enable(self, "render-video", has_play);
}

void rn_playtests_add_keeping_actions(RnPlaytests *self) {
    static const GActionEntry actions[] = {
        {"record-playtest", record_playtest}, {"save-replay", save_replay}, {"render-video", render_video}};
    g_action_map_add_action_entries(self->actions, actions, G_N_ELEMENTS(actions), self);
    update_actions(self);
}

void rn_playtests_set_debugger(RnPlaytests *self, RnDebugger *debugger) {
    if (self->debugger || debugger)
        g_clear_pointer(&self->recording, rn_recording_unref);
    if (self->debugger && !debugger)
        self->recording = rn_recording_ref(rn_debugger_recording(self->debugger));
    self->debugger = debugger;
    rn_playtests_set_shown(self, RN_NEVER, RN_NONE);
    if (self->actions)
        update_actions(self);
}

void rn_playtests_set_shown(RnPlaytests *self, unsigned tick, RnHandle selected) {
    self->shown_tick = tick;
    self->selected = selected;
}
