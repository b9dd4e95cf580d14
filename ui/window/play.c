/* Playing in the window. All that happens once a game has started is ui/workspace/play's. */
#include "ui/window/window-private.h"

#include "ui/widgets/progress.h"
#include "ui/workspace/building.h"

enum {
    MOST_PLAYERS = 4
};

static RnPlay *play_of(RnWindow *self) {
    return rn_workspace_play(self->workspace);
}

void rn_window_update_play_actions(RnWindow *self) {
    const RnDocument *scene = rn_workspace_selection(self->workspace)->scene;
    rn_action_enable(self, "play", !self->is_building || rn_play_debugger(play_of(self)));
    rn_action_enable(self, "play-together", !self->is_building);
    rn_action_enable(self, "play-scene", !self->is_building && scene && scene->kind == RN_FILE_SCENE);
}

static void show_state(RnWindow *self) {
    bool is_playing = rn_play_debugger(play_of(self)) != NULL;
    adw_button_content_set_label(self->play_content, is_playing ? _("Stop") : C_("game", "Play"));
    adw_button_content_set_icon_name(self->play_content,
                                     is_playing ? "media-playback-stop-symbolic" : "media-playback-start-symbolic");
    GtkWidget *button = gtk_widget_get_parent(GTK_WIDGET(self->play_content));
    rn_widget_set_class(button, "suggested-action", !is_playing);
    rn_widget_set_class(button, "destructive-action", is_playing);
    rn_window_update_play_actions(self);
    gtk_stack_set_visible_child(self->stage_stack, is_playing ? GTK_WIDGET(self->seats) : GTK_WIDGET(self->stage));
    if (rn_play_state(play_of(self)) == RN_PLAY_RUNNING)
        rn_seats_focus(self->seats);
}

/* Starting */

typedef struct {
    RnPackage *package;
    JsonNode *saves;
    char *scene;
    RnSession *session;
    GError *error;
} Loading;

static void load(RnJob *job, void *data) {
    Loading *loading = data;
    loading->session =
        rn_session_load(loading->package, loading->scene, rn_json_as_object(loading->saves), &loading->error);
}

/* The job is NULL if the game was loaded on this thread. */
static void on_loaded(void *window, RnJob *job, void *data) {
    RnWindow *self = window;
    Loading *loading = data;
    self->is_building = false;
    if (loading->error) {
        rn_alert(self, _("Cannot Play"), loading->error->message);
    } else if (!job || !rn_job_is_cancelled(job)) {
        gtk_widget_set_visible(self->stage_area, TRUE);
        rn_graph_tabs_forgo_focus(self->tabs);
        rn_play_start(play_of(self), g_steal_pointer(&loading->session), self->company);
    }
    show_state(self);
}

static void free_loading(void *data) {
    Loading *loading = data;
    rn_package_unref(loading->package);
    g_clear_pointer(&loading->saves, json_node_unref);
    g_clear_pointer(&loading->session, rn_session_free);
    g_free(loading->scene);
    g_clear_error(&loading->error);
    g_free(loading);
}

static void start(RnWindow *self, RnPackage *package, const char *scene) {
    static const RnJobKind kind = {load, on_loaded, free_loading};
    Loading *loading = g_new(Loading, 1);
    *loading = (Loading){rn_package_ref(package), rn_json_new_object(rn_window_read_saves(self)), g_strdup(scene)};
    rn_draft_keeper_flush(self->drafts);
    if (rn_workspace_is_quick_to_build(self->workspace)) {
        load(NULL, loading);
        on_loaded(self, NULL, loading);
        free_loading(loading);
    } else {
        self->is_building = true;
        rn_window_update_play_actions(self);
        rn_progress_start(_("Loading the game…"), &kind, self, loading);
    }
}

static void build_and_start(RnWindow *self, const char *scene, unsigned players) {
    GSettings *settings = rn_application_settings(rn_window_application(self));
    self->company = (RnCompany){players - 1, g_settings_get_uint(settings, "network-delay"),
                                g_settings_get_uint(settings, "network-loss") / 100.0};
    rn_window_build(self, scene, start);
}

static void toggle_play(GSimpleAction *action, GVariant *parameter, void *data) {
    RnWindow *self = data;
    if (!rn_play_debugger(play_of(self))) {
        build_and_start(self, NULL, 1);
        return;
    }
    rn_play_stop(play_of(self));
    show_state(self);
    rn_graph_tabs_focus(self->tabs);
}

static void play_scene(GSimpleAction *action, GVariant *parameter, void *self) {
    const RnDocument *scene = rn_workspace_selection(RN_WINDOW(self)->workspace)->scene;
    if (scene && scene->kind == RN_FILE_SCENE)
        build_and_start(self, scene->path, 1);
}

static void play_together(GSimpleAction *action, GVariant *players, void *self) {
    build_and_start(self, NULL, CLAMP(g_variant_get_uint32(players), 2, MOST_PLAYERS));
}

/* A page that the designer has opened stays, unless it has nothing to do with play. */
static void on_halted(RnWindow *self) {
    if (!gtk_widget_get_visible(self->drawer_area) ||
        gtk_stack_get_visible_child(self->drawer) == GTK_WIDGET(self->problems))
        rn_window_open_drawer(self, "debugger");
}

void rn_window_add_play_actions(RnWindow *self) {
    static const GActionEntry actions[] = {
        {"play", toggle_play}, {"play-scene", play_scene}, {"play-together", play_together, "u"}};
    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
    rn_play_set_seats(play_of(self), self->seats);
    rn_play_add_actions(play_of(self), GTK_APPLICATION_WINDOW(self));
    g_signal_connect_object(play_of(self), "halted", G_CALLBACK(on_halted), self, G_CONNECT_SWAPPED);
    show_state(self);
}
