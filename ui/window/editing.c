/* The editing commands that several panels share: undo and fixes. */
#include "ui/window/window-private.h"

#include "graph/edit/fixes.h"
#include "ui/values/value-editor.h"

/* Undo. The Text view keeps its own history until its text is applied. */

static GtkTextBuffer *focused_text(RnWindow *self) {
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self));
    return GTK_IS_TEXT_VIEW(focus) ? gtk_text_view_get_buffer(GTK_TEXT_VIEW(focus)) : NULL;
}

static void undo(GSimpleAction *action, GVariant *parameter, void *data) {
    RnWindow *self = data;
    rn_window_commit_values(self);
    if (focused_text(self) && gtk_text_buffer_get_modified(focused_text(self)) &&
        gtk_text_buffer_get_can_undo(focused_text(self)))
        gtk_text_buffer_undo(focused_text(self));
    else
        rn_workspace_undo(self->workspace);
}

static void redo(GSimpleAction *action, GVariant *parameter, void *data) {
    RnWindow *self = data;
    if (focused_text(self) && gtk_text_buffer_get_can_redo(focused_text(self)))
        gtk_text_buffer_redo(focused_text(self));
    else
        rn_workspace_redo(self->workspace);
}

static void on_convert_response(RnWindow *self, const char *response) {
    rn_workspace_finish_conversion(self->workspace, g_str_equal(response, "convert"));
}

void rn_window_ask_to_convert(RnWindow *self) {
    const GPtrArray *documents = rn_history_peek_redo(rn_workspace_history(self->workspace))->documents;
    g_autoptr(GString) files = g_string_new(NULL);
    for (unsigned i = 0; i < documents->len; i++)
        if (((RnDocument *)documents->pdata[i])->kind == RN_FILE_TEXT_GRAPH)
            g_string_append_printf(files, "%s%s", files->len ? ", " : "", ((RnDocument *)documents->pdata[i])->path);
    adw_message_dialog_format_body(
        rn_window_ask(self, "convert", G_CALLBACK(on_convert_response)),
        _("%s is written as text. To be edited here it must become a graph file. The text is kept "
          "beside it, with ~ after its name."),
        files->str);
}

/* Fixes */

static void fix(GSimpleAction *action, GVariant *parameter, void *data) {
    RnWindow *self = data;
    RnProject *project = rn_workspace_project(self->workspace);
    const RnDiagnostics *problems = rn_workspace_problems(self->workspace);
    guint64 index = g_ascii_strtoull(g_variant_get_string(parameter, NULL), NULL, 10);
    const RnDiagnostic *problem = index < problems->len ? problems->pdata[index] : NULL;
    g_autofree char *label = problem ? rn_fix_label(project, rn_workspace_scope(self->workspace), problem) : NULL;
    if (!label)
        return;
    rn_edit_fix(rn_workspace_begin(self->workspace, rn_project_find(project, problem->place.file), label, NULL),
                project, rn_workspace_scope(self->workspace), problem);
    rn_workspace_end(self->workspace);
}

static void supply_component(GSimpleAction *action, GVariant *component, void *data) {
    RnWindow *self = data;
    RnDocument *graph = rn_workspace_selection(self->workspace)->graph;
    if (!graph)
        return;
    rn_supply_component(rn_workspace_begin(self->workspace, graph, _("Add Component"), NULL).history,
                        rn_workspace_project(self->workspace), rn_workspace_scope(self->workspace), graph->graph->name,
                        g_variant_get_string(component, NULL));
    rn_workspace_end(self->workspace);
}

/* The actions */

static void describe_button(GtkWidget *button, const char *verb, const RnStep *step) {
    g_autofree char *tooltip = g_strjoin(": ", verb, step ? step->label : NULL, NULL);
    gtk_widget_set_tooltip_text(button, tooltip);
}

void rn_window_update_edit_actions(RnWindow *self) {
    const RnHistory *history = rn_workspace_history(self->workspace);
    /* Typing that is not committed yet can be undone too. */
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self));
    bool is_typing = focused_text(self) || (GTK_IS_TEXT(focus) && gtk_widget_get_ancestor(focus, RN_TYPE_VALUE_EDITOR));
    rn_action_enable(self, "undo", rn_history_peek_undo(history) || is_typing);
    rn_action_enable(self, "redo", rn_history_peek_redo(history) || focused_text(self));
    describe_button(self->undo_button, _("Undo"), rn_history_peek_undo(history));
    describe_button(self->redo_button, _("Redo"), rn_history_peek_redo(history));
}

static void on_focus_moved(RnWindow *self) {
    if (gtk_widget_get_mapped(GTK_WIDGET(self)))
        rn_window_update_edit_actions(self);
}

void rn_window_add_edit_actions(RnWindow *self) {
    static const GActionEntry actions[] = {
        {"undo", undo},
        {"redo", redo},
        {"fix", fix, "s"},
        {"supply-component", supply_component, "s"},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
    g_signal_connect(self, "notify::focus-widget", G_CALLBACK(on_focus_moved), NULL);
}
