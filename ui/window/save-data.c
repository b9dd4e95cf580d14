/* The game's save data, which Play keeps in the same file as the player would. */
#include "ui/window/window-private.h"

#include "graph/project/settings.h"

static const char *user_data_of(RnWindow *self) {
    return rn_application_user_data(rn_window_application(self));
}

static void complain(void *self, const char *message) {
    if (((RnWindow *)self)->is_disposed)
        g_printerr("%s\n", message);
    else
        rn_window_say(self, message);
}

/* The game's id and name can change at any time. */
static RnSaveFile *reopen(RnWindow *self) {
    const RnProject *project = rn_workspace_project(self->workspace);
    g_clear_pointer(&self->save_file, rn_save_file_free);
    self->save_file = rn_save_file_new(user_data_of(self), rn_json_as_string(rn_project_setting(project, "id")),
                                       rn_project_name(project), complain, self);
    return self->save_file;
}

JsonObject *rn_window_read_saves(RnWindow *self) {
    return rn_save_file_read(reopen(self));
}

static void on_saved(RnWindow *self, JsonObject *saves) {
    if (self->save_file)
        rn_save_file_put(self->save_file, saves);
}

static void on_flushed(RnWindow *self) {
    if (self->save_file)
        rn_save_file_flush(self->save_file);
}

static void open_folder(GSimpleAction *action, GVariant *parameter, void *self) {
    g_autofree char *path = rn_save_folder(user_data_of(self));
    on_flushed(self);
    g_mkdir_with_parents(path, 0777);
    rn_show_outside(self, path);
}

static void on_clear_response(RnWindow *self, const char *response) {
    if (!g_str_equal(response, "clear"))
        return;
    /* A game that went on would write it all again. */
    if (rn_play_debugger(rn_workspace_play(self->workspace)))
        g_action_group_activate_action(G_ACTION_GROUP(self), "play", NULL);
    if (rn_save_file_delete(reopen(self)))
        rn_window_say(self, _("Save data cleared"));
}

static void ask_to_clear(GSimpleAction *action, GVariant *parameter, void *self) {
    rn_window_ask(self, "clear-saves", G_CALLBACK(on_clear_response));
}

void rn_window_add_save_data_actions(RnWindow *self) {
    static const GActionEntry actions[] = {{"open-save-folder", open_folder}, {"clear-save-data", ask_to_clear}};
    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
    g_signal_connect_swapped(self->viewport, "saved", G_CALLBACK(on_saved), self);
    g_signal_connect_swapped(self->viewport, "flushed", G_CALLBACK(on_flushed), self);
}
