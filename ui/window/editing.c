/* The editing commands that several panels share: undo, new graphs and fixes. */
#include "ui/window/window-private.h"

#include "graph/edit/files/files.h"
#include "graph/edit/fixes.h"
#include "graph/edit/nodes.h"
#include "graph/edit/scene/fields.h"
#include "ui/values/value-editor.h"
#include "ui/workspace/files.h"

#define ATTACH_KEY "rn-attach"
#define SMALL_POSITION_KEY "rn-small-position"

static const RnSelection *selection_of(RnWindow *self) {
    return rn_workspace_selection(self->workspace);
}

/* Undo. The Text view keeps its own history until its text is applied. */

static GtkTextBuffer *focused_text(RnWindow *self) {
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self));
    return GTK_IS_TEXT_VIEW(focus) ? gtk_text_view_get_buffer(GTK_TEXT_VIEW(focus)) : NULL;
}

static void undo(GSimpleAction *action, GVariant *parameter, void *data) {
    RnWindow *self = data;
    rn_value_editor_flush_focused(self);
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

/* Graphs */

static void show_file(GSimpleAction *action, GVariant *path, void *data) {
    RnWindow *self = data;
    rn_workspace_reveal(self->workspace, g_variant_get_string(path, NULL), NULL);
    rn_graph_tabs_focus(self->tabs);
}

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
    RnDocument *graph = selection_of(self)->graph;
    if (!graph)
        return;
    rn_supply_component(rn_workspace_begin(self->workspace, graph, _("Add Component"), NULL).history,
                        rn_workspace_project(self->workspace), rn_workspace_scope(self->workspace), graph->graph->name,
                        g_variant_get_string(component, NULL));
    rn_workspace_end(self->workspace);
}

/* The focus */

static void focus_inspector(GSimpleAction *action, GVariant *parameter, void *data) {
    gtk_widget_set_visible(GTK_WIDGET(RN_WINDOW(data)->inspector), TRUE);
    rn_inspector_focus(RN_WINDOW(data)->inspector);
}

static void focus_graph(GSimpleAction *action, GVariant *parameter, void *data) {
    rn_graph_tabs_focus(RN_WINDOW(data)->tabs);
}

/* The stage takes the graph's room until a graph is wanted. */

int rn_window_usual_stage_height(RnWindow *self) {
    int position = GPOINTER_TO_INT(g_object_get_data(G_OBJECT(self->stage_paned), SMALL_POSITION_KEY));
    return position > 0 ? position : gtk_paned_get_position(self->stage_paned);
}

static void shrink_stage(RnWindow *self) {
    int position = GPOINTER_TO_INT(g_object_steal_data(G_OBJECT(self->stage_paned), SMALL_POSITION_KEY));
    if (position > 0)
        gtk_paned_set_position(self->stage_paned, position);
    g_simple_action_set_state(G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), "enlarge-stage")),
                              g_variant_new_boolean(FALSE));
}

static void enlarge_stage(GSimpleAction *action, GVariant *state, void *data) {
    RnWindow *self = data;
    if (!g_variant_get_boolean(state)) {
        shrink_stage(self);
        return;
    }
    g_object_set_data(G_OBJECT(self->stage_paned), SMALL_POSITION_KEY,
                      GINT_TO_POINTER(rn_window_usual_stage_height(self)));
    gtk_paned_set_position(self->stage_paned, G_MAXINT16);
    g_simple_action_set_state(action, state);
}

static void on_settled(RnWindow *self, unsigned news) {
    if (news & RN_NEWS_REVEAL && selection_of(self)->focus >= RN_FOCUS_COMPOSITION)
        shrink_stage(self);
}

static void describe_button(GtkWidget *button, const char *verb, const RnStep *step) {
    g_autofree char *tooltip = g_strjoin(": ", verb, step ? step->label : NULL, NULL);
    gtk_widget_set_tooltip_text(button, tooltip);
}

void rn_window_update_edit_actions(RnWindow *self) {
    const RnHistory *history = rn_workspace_history(self->workspace);
    bool is_real = !rn_project_is_lone_graph(rn_workspace_project(self->workspace));
    /* Typing that is not committed yet can be undone too. */
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self));
    bool is_typing = focused_text(self) || (GTK_IS_TEXT(focus) && gtk_widget_get_ancestor(focus, RN_TYPE_VALUE_EDITOR));
    rn_window_enable(self, "undo", rn_history_peek_undo(history) || is_typing);
    rn_window_enable(self, "redo", rn_history_peek_redo(history) || focused_text(self));
    describe_button(self->undo_button, _("Undo"), rn_history_peek_undo(history));
    describe_button(self->redo_button, _("Redo"), rn_history_peek_redo(history));
    rn_window_enable(self, "new-graph", is_real);
}

static void on_focus_moved(RnWindow *self) {
    if (gtk_widget_get_mapped(GTK_WIDGET(self)))
        rn_window_update_edit_actions(self);
}

void rn_window_add_edit_actions(RnWindow *self) {
    static const GActionEntry actions[] = {
        {"undo", undo},
        {"redo", redo},
        {"show-file", show_file, "s"},
        {"new-graph", new_graph, "b"},
        {"fix", fix, "s"},
        {"supply-component", supply_component, "s"},
        {"focus-inspector", focus_inspector},
        {"focus-graph", focus_graph},
        {"enlarge-stage", .state = "false", .change_state = enlarge_stage},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
    g_signal_connect_object(self->workspace, "settled", G_CALLBACK(on_settled), self, G_CONNECT_SWAPPED);
    g_signal_connect(self, "notify::focus-widget", G_CALLBACK(on_focus_moved), NULL);
}
