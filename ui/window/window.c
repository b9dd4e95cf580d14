#include "ui/window/window-private.h"

#include "graph/edit/scene/objects.h"
#include "ui/values/value-editor.h"
#include "ui/widgets/drag.h"
#include "ui/widgets/list.h"
#include "ui/widgets/progress.h"
#include "ui/window/welcome.h"

/* Knowing whether there is unsaved work costs as much as saving, so the title waits for a lull. */
enum {
    TITLE_DELAY_MS = 150
};

G_DEFINE_FINAL_TYPE(RnWindow, rn_window, ADW_TYPE_APPLICATION_WINDOW)

RnApplication *rn_window_application(RnWindow *self) {
    return RN_APPLICATION(gtk_window_get_application(GTK_WINDOW(self)));
}

static bool is_or_lies_over(GtkWindow *window, RnWindow *self) {
    while (window && window != GTK_WINDOW(self))
        window = gtk_window_get_transient_for(window);
    return window != NULL;
}

void rn_window_commit_values(RnWindow *self) {
    GListModel *windows = gtk_window_get_toplevels();
    for (unsigned i = 0; i < g_list_model_get_n_items(windows); i++) {
        g_autoptr(GtkWindow) window = g_list_model_get_item(windows, i);
        if (is_or_lies_over(window, self))
            rn_value_editor_flush_focused(window);
    }
}

bool rn_window_commit_typing(RnWindow *self) {
    rn_window_commit_values(self);
    return rn_graph_tabs_apply_text(self->tabs);
}

/* Messages */

static void on_said(RnWindow *self, const RnRemark *remark) {
    AdwToast *toast = rn_toast_new(remark->message);
    if (remark->button) {
        adw_toast_set_button_label(toast, remark->button);
        adw_toast_set_action_target(toast, "s", remark->parameter);
        adw_toast_set_action_name(toast, remark->action);
        adw_toast_set_timeout(toast, 0);
    }
    if (self->toast)
        adw_toast_dismiss(self->toast);
    g_set_weak_pointer(&self->toast, toast);
    adw_toast_overlay_add_toast(self->toasts, toast);
}

void rn_window_say(RnWindow *self, const char *message) {
    on_said(self, &(RnRemark){message});
}

AdwMessageDialog *rn_window_ask(RnWindow *self, const char *dialog, GCallback on_response) {
    return rn_dialog_show(self, RN_TEMPLATE("window/dialogs"), dialog, on_response);
}

/* Following the workspace */

static void update_title(void *data) {
    RnWindow *self = data;
    RnProject *project = rn_workspace_project(self->workspace);
    g_autofree char *name = g_utf8_make_valid(rn_project_name(project), -1);
    g_autoptr(GHashTable) unsaved = rn_project_unsaved_texts(project);
    g_autofree char *title = g_strconcat(g_hash_table_size(unsaved) > 0 ? "• " : "", name, NULL);
    gtk_window_set_title(GTK_WINDOW(self), title);
}

static void update_problem_count(RnWindow *self) {
    const RnDiagnostics *problems = rn_workspace_problems(self->workspace);
    bool has_errors = rn_diagnostics_count(problems, RN_SEVERITY_ERROR) > 0;
    g_autofree char *count =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u Problem", "%u Problems", problems->len), problems->len);
    adw_button_content_set_label(self->problems_content, problems->len > 0 ? count : _("No Problems"));
    adw_button_content_set_icon_name(self->problems_content, has_errors          ? "dialog-error-symbolic"
                                                             : problems->len > 0 ? "dialog-warning-symbolic"
                                                                                 : "emblem-ok-symbolic");
    rn_widget_set_class(self->problems_content, "error", has_errors);
    rn_widget_set_class(self->problems_content, "warning", !has_errors && problems->len > 0);
}

static void on_settled(RnWindow *self, unsigned news) {
    rn_window_update_edit_actions(self);
    rn_window_update_play_actions(self);
    if (news & RN_NEWS_PROBLEMS)
        update_problem_count(self);
    if (news & (RN_NEWS_SCENE | RN_NEWS_GRAPH | RN_NEWS_FILES))
        rn_lull_await(&self->title_lull);
}

typedef struct {
    GHashTable *graphs; /* Documents, by name. */
    RnDocument *graph;
    const char *object;
} Highlight;

static void find_highlight(JsonObject *object, JsonObject *parent, void *context) {
    Highlight *best = context;
    for (RnJsonMember each = rn_json_members(rn_object_components(object)); rn_json_next(&each);) {
        RnDocument *document = g_hash_table_lookup(best->graphs, each.key);
        if (document && (!best->graph || document->graph->nodes->len > best->graph->graph->nodes->len))
            *best = (Highlight){best->graphs, document, rn_object_id(object)};
    }
}

/* A project opens on the object with the most rules, so that there is something to read. */
static void select_something(RnWindow *self) {
    RnDocument *scene = rn_workspace_selection(self->workspace)->scene;
    const GPtrArray *documents = rn_project_documents(rn_workspace_project(self->workspace));
    g_autoptr(GHashTable) graphs = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < documents->len; i++)
        if (((RnDocument *)documents->pdata[i])->graph)
            g_hash_table_insert(graphs, ((RnDocument *)documents->pdata[i])->graph->name, documents->pdata[i]);
    Highlight best = {graphs};
    if (scene)
        rn_document_visit_objects(scene, find_highlight, &best);
    rn_workspace_select_nodes(self->workspace, best.graph, NULL);
    rn_workspace_select_object(self->workspace, scene, best.object);
    /* A game that has nothing in it yet is begun on the stage. */
    const RnSceneTree *tree = rn_workspace_tree(self->workspace);
    if (tree && tree->objects->len == 0 && g_hash_table_size(graphs) == 0)
        g_action_group_change_action_state(G_ACTION_GROUP(self), "enlarge-stage", g_variant_new_boolean(TRUE));
    if (rn_diagnostics_count(rn_workspace_problems(self->workspace), RN_SEVERITY_ERROR) > 0)
        rn_window_open_drawer(self, "problems");
}

void rn_window_show_project(RnWindow *self, RnProject *project) {
    self->workspace = rn_workspace_new(project);
    rn_window_add_play_actions(self);
    rn_window_add_edit_actions(self);
    rn_window_add_new_graph_action(self);
    rn_window_add_pane_actions(self);
    rn_window_add_search_actions(self);
    rn_window_add_save_actions(self);
    rn_window_add_save_data_actions(self);
    rn_playtests_add_actions(self->playtests, G_ACTION_MAP(self));
    select_something(self);

    void *const panels[] = {self->outline,   self->library, self->problems,  self->variables, self->console,
                            self->inspector, self->tabs,    self->run_panel, self->timeline,  self->profiler,
                            self->playtests, self->mixer,   self->banner,    self->answer};
    for (size_t i = 0; i < G_N_ELEMENTS(panels); i++)
        rn_panel_attach(panels[i], self->workspace);
    rn_window_link_playtests(self);
    rn_library_add_actions(RN_LIBRARY(self->library));
    rn_stage_open(self->stage, self->workspace);
    g_signal_connect_object(self->workspace, "settled", G_CALLBACK(on_settled), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->workspace, "changed", G_CALLBACK(rn_window_update_edit_actions), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->workspace, "said", G_CALLBACK(on_said), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->workspace, "conversion-needed", G_CALLBACK(rn_window_ask_to_convert), self,
                            G_CONNECT_SWAPPED);
    update_title(self);
    gtk_stack_set_visible_child_name(self->pages, "editor");
    rn_graph_tabs_focus(self->tabs);
    self->watcher = rn_watcher_new(GTK_WINDOW(self), self->workspace);
    self->drafts = rn_draft_keeper_new(GTK_WINDOW(self), self->workspace);
}

/* The window */

RnWindow *rn_window_new(RnApplication *application) {
    RnWindow *self = g_object_new(RN_TYPE_WINDOW, "application", application, NULL);
    rn_window_restore_layout(self);
    return self;
}

void rn_window_welcome(RnWindow *self) {
    rn_welcome_fill(RN_WELCOME(gtk_stack_get_child_by_name(self->pages, "welcome")), rn_window_application(self));
    gtk_stack_set_visible_child_name(self->pages, "welcome");
}

static gboolean on_files_dropped(RnWindow *self, const GValue *value) {
    GSList *files = g_value_get_boxed(value);
    if (self->workspace)
        rn_library_import(RN_LIBRARY(self->library), files, NULL);
    else if (files && g_file_peek_path(files->data))
        rn_window_open(self, g_file_peek_path(files->data));
    return TRUE;
}

static gboolean rn_window_close_request(GtkWindow *window) {
    rn_window_store_layout(RN_WINDOW(window));
    return rn_window_guard_close(RN_WINDOW(window)) || GTK_WINDOW_CLASS(rn_window_parent_class)->close_request(window);
}

static void rn_window_dispose(GObject *object) {
    RnWindow *self = RN_WINDOW(object);
    rn_lull_cancel(&self->title_lull);
    g_clear_weak_pointer(&self->toast);
    self->is_disposed = true;
    g_clear_pointer(&self->save_file, rn_save_file_free);
    g_clear_object(&self->drafts);
    g_clear_object(&self->watcher);
    if (self->workspace)
        rn_workspace_close(self->workspace);
    G_OBJECT_CLASS(rn_window_parent_class)->dispose(object);
    g_clear_object(&self->workspace);
}

static void rn_window_class_init(RnWindowClass *class) {
    G_OBJECT_CLASS(class)->dispose = rn_window_dispose;
    GTK_WINDOW_CLASS(class)->close_request = rn_window_close_request;
    const GType types[] = {RN_TYPE_WELCOME,    RN_TYPE_ROW_LIST, RN_TYPE_OUTLINE_PANEL, RN_TYPE_LIBRARY,
                           RN_TYPE_PROBLEMS,   RN_TYPE_CONSOLE,  RN_TYPE_VARIABLES,     RN_TYPE_INSPECTOR,
                           RN_TYPE_GRAPH_TABS, RN_TYPE_STAGE,    RN_TYPE_VIEWPORT,      RN_TYPE_PROGRESS,
                           RN_TYPE_RUN_PANEL,  RN_TYPE_TIMELINE, RN_TYPE_PROFILER,      RN_TYPE_PLAYTESTS,
                           RN_TYPE_MIXER,      RN_TYPE_BANNER,   RN_TYPE_ANSWER_CARD,   RN_TYPE_SEATS};
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
        g_type_ensure(types[i]);
    gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class), RN_TEMPLATE("window/window"));
    RN_BIND(class, RnWindow, toasts);
    RN_BIND(class, RnWindow, pages);
    RN_BIND(class, RnWindow, stage_stack);
    RN_BIND(class, RnWindow, drawer);
    RN_BIND(class, RnWindow, undo_button);
    RN_BIND(class, RnWindow, redo_button);
    RN_BIND(class, RnWindow, search_button);
    RN_BIND(class, RnWindow, sidebar);
    RN_BIND(class, RnWindow, stage_area);
    RN_BIND(class, RnWindow, drawer_area);
    RN_BIND(class, RnWindow, play_content);
    RN_BIND(class, RnWindow, problems_content);
    RN_BIND(class, RnWindow, sidebar_paned);
    RN_BIND(class, RnWindow, inspector_paned);
    RN_BIND(class, RnWindow, library_paned);
    RN_BIND(class, RnWindow, stage_paned);
    RN_BIND(class, RnWindow, outline);
    RN_BIND(class, RnWindow, library);
    RN_BIND(class, RnWindow, problems);
    RN_BIND(class, RnWindow, variables);
    RN_BIND(class, RnWindow, console);
    RN_BIND(class, RnWindow, run_panel);
    RN_BIND(class, RnWindow, timeline);
    RN_BIND(class, RnWindow, profiler);
    RN_BIND(class, RnWindow, mixer);
    RN_BIND(class, RnWindow, playtests);
    RN_BIND(class, RnWindow, banner);
    RN_BIND(class, RnWindow, answer);
    RN_BIND(class, RnWindow, inspector);
    RN_BIND(class, RnWindow, tabs);
    RN_BIND(class, RnWindow, stage);
    RN_BIND(class, RnWindow, seats);
    RN_BIND(class, RnWindow, viewport);
}

static void rn_window_init(RnWindow *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    self->title_lull = (RnLull){update_title, self, TITLE_DELAY_MS};
    gtk_widget_insert_action_group(GTK_WIDGET(self), "graph", rn_graph_tabs_actions(self->tabs));
    rn_window_add_open_actions(self);
    rn_window_add_help_actions(self);
    rn_widget_listen(self, rn_drop_target_new(GDK_TYPE_FILE_LIST), "drop", G_CALLBACK(on_files_dropped), self);
}
