/* The dialog that asks for a new graph's name. */
#include "ui/window/window-private.h"

#include "graph/edit/files/files.h"
#include "graph/edit/scene/fields.h"
#include "ui/workspace/files.h"

#define ATTACH_KEY "rn-attach"

static void on_name_typed(RnWindow *self, GtkEditable *entry) {
    const char *name = gtk_editable_get_text(entry);
    bool is_free = rn_is_identifier(name) && !rn_project_find_graph(rn_workspace_project(self->workspace), name);
    adw_message_dialog_set_response_enabled(ADW_MESSAGE_DIALOG(gtk_widget_get_root(GTK_WIDGET(entry))), "create",
                                            is_free);
    rn_widget_set_class(entry, "error", *name && !is_free);
}

static void on_new_graph_response(RnWindow *self, const char *response, AdwMessageDialog *dialog) {
    if (!g_str_equal(response, "create"))
        return;
    g_autofree char *path = g_strconcat(gtk_editable_get_text(GTK_EDITABLE(adw_message_dialog_get_extra_child(dialog))),
                                        ".flow.json", NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) objects = rn_workspace_selected_objects(self->workspace);
    RnEdit edit = rn_workspace_begin(self->workspace, NULL, _("New Graph"), NULL);
    RnDocument *graph = rn_edit_add_document(edit.history, rn_workspace_project(self->workspace), path, &error);
    for (unsigned i = 0; graph && g_object_get_data(G_OBJECT(dialog), ATTACH_KEY) && i < objects->len; i++)
        rn_edit_put_component(edit, objects->pdata[i], graph->graph->name);
    if (!rn_workspace_end_files(self->workspace, error))
        return;
    rn_workspace_select_nodes(self->workspace, graph, NULL);
    rn_graph_tabs_focus(self->tabs);
}

/* The parameter says whether the selected objects are to have the new graph. */
static void new_graph(GSimpleAction *action, GVariant *attach, void *self) {
    AdwMessageDialog *dialog = rn_window_ask(self, "new_graph", G_CALLBACK(on_new_graph_response));
    GtkWidget *entry = adw_message_dialog_get_extra_child(dialog);
    g_object_set_data(G_OBJECT(dialog), ATTACH_KEY, g_variant_get_boolean(attach) ? self : NULL);
    adw_message_dialog_set_response_enabled(dialog, "create", FALSE);
    g_signal_connect_object(entry, "changed", G_CALLBACK(on_name_typed), self, G_CONNECT_SWAPPED);
    gtk_widget_grab_focus(entry);
}

void rn_window_add_new_graph_action(RnWindow *self) {
    g_action_map_add_action_entries(G_ACTION_MAP(self), &(GActionEntry){"new-graph", new_graph, "b"}, 1, self);
    rn_action_enable(self, "new-graph", !rn_project_is_lone_graph(rn_workspace_project(self->workspace)));
}
