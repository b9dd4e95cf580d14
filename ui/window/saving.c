/* Saving, exporting and closing a project. */
#include "ui/window/window-private.h"

#include "runtime/schema/installation.h"
#include "ui/export/export-dialog.h"
#include "ui/settings/settings.h"

/* Saving */

static bool save_project(RnWindow *self) {
    g_autoptr(GError) error = NULL;
    bool is_whole = rn_window_commit_typing(self);
    if (!rn_watcher_clear_to_save(self->watcher))
        return false;
    /* Files are saved one by one, and a crash could come between two. */
    rn_draft_keeper_flush(self->drafts);
    bool is_saved = rn_project_save(rn_workspace_project(self->workspace), &error);
    rn_draft_keeper_flush(self->drafts);
    rn_history_seal(rn_workspace_history(self->workspace));
    rn_workspace_announce(self->workspace, RN_NEWS_FILES);
    if (!is_saved) {
        g_autofree char *body = g_strdup_printf(_("%s\n\nYour changes are still here."), error->message);
        rn_alert(self, _("Cannot Save"), body);
    } else if (!is_whole) {
        rn_window_say(self, _("The text that you typed has an error, and is not saved yet"));
    }
    return is_saved && is_whole;
}

static void save(GSimpleAction *action, GVariant *parameter, void *self) {
    save_project(self);
}

/* Exporting */

static void export(GSimpleAction *action, GVariant *parameter, void *data) {
    RnWindow *self = data;
    /* What a sandbox shows above a project's folder may be no real folder, and an export there would be lost. */
    g_autofree char *folder = rn_is_sandboxed()
                                  ? rn_projects_folder()
                                  : g_path_get_dirname(rn_project_root(rn_workspace_project(self->workspace)));
    if (rn_window_commit_typing(self))
        rn_export_dialog_show(GTK_WINDOW(self), self->workspace, folder);
}

/* Closing */

static gboolean close_window(void *self) {
    RN_WINDOW(self)->is_discarding = true;
    gtk_window_close(self);
    return G_SOURCE_REMOVE;
}

static void on_close_response(RnWindow *self, const char *response) {
    if (g_str_equal(response, "discard") || (g_str_equal(response, "save") && save_project(self)))
        g_idle_add_full(G_PRIORITY_DEFAULT_IDLE, close_window, g_object_ref(self), g_object_unref);
}

bool rn_window_guard_close(RnWindow *self) {
    if (!self->workspace)
        return false;
    if (!self->is_discarding) {
        bool is_whole = rn_window_commit_typing(self);
        /* What was typed may be the first edit of a text graph, whose own question is now showing. */
        if (rn_workspace_awaits_conversion(self->workspace))
            return true;
        if (!is_whole || rn_project_is_modified(rn_workspace_project(self->workspace))) {
            rn_draft_keeper_flush(self->drafts);
            rn_window_ask(self, "unsaved", G_CALLBACK(on_close_response));
            return true;
        }
    }
    rn_draft_keeper_finish(self->drafts);
    return false;
}

static void show_settings(GSimpleAction *action, GVariant *parameter, void *self) {
    rn_window_commit_typing(self);
    rn_settings_show(self, RN_WINDOW(self)->workspace, "game");
}

void rn_window_add_save_actions(RnWindow *self) {
    static const GActionEntry actions[] = {{"save", save}, {"export", export}, {"project-settings", show_settings}};
    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
    rn_action_enable(self, "project-settings", !rn_project_is_lone_graph(rn_workspace_project(self->workspace)));
}
