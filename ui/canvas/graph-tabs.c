#include "ui/canvas/graph-tabs.h"

#include "ui/canvas/graph-page.h"
#include "ui/composition/pages.h"
#include "ui/values/icons.h"

#define DOCUMENT_KEY "rn-document"

struct _RnGraphTabs {
    RnPanel parent;
    GtkStack *stack;
    AdwTabView *view;
    GtkWidget *tools;
    GActionGroup *actions;
    bool is_following; /* The tabs are being made to match the workspace, and must not tell it so. */
    bool wants_focus;
    AdwTabPage *closing; /* Until `closing_source` fires. */
    unsigned closing_source;
};

G_DEFINE_FINAL_TYPE(RnGraphTabs, rn_graph_tabs, RN_TYPE_PANEL)

/* NULL for the tab of an effect or a timeline. */
static RnGraphPage *page_in(AdwTabPage *tab) {
    GtkWidget *page = tab ? adw_bin_get_child(ADW_BIN(adw_tab_page_get_child(tab))) : NULL;
    return RN_IS_GRAPH_PAGE(page) ? RN_GRAPH_PAGE(page) : NULL;
}

static RnDocument *document_in(AdwTabPage *tab) {
    return tab ? g_object_get_data(G_OBJECT(tab), DOCUMENT_KEY) : NULL;
}

static bool apply_text(AdwTabPage *tab) {
    return !page_in(tab) || rn_graph_page_apply_text(page_in(tab));
}

static void select_tab(RnGraphTabs *self, AdwTabPage *tab) {
    if (tab && !page_in(tab))
        rn_workspace_select_part(rn_panel_workspace(self), document_in(tab), 0);
    else
        rn_workspace_select_nodes(rn_panel_workspace(self), document_in(tab), NULL);
}

static RnGraphPage *current_page(RnGraphTabs *self) {
    return page_in(adw_tab_view_get_selected_page(self->view));
}

static void aim_actions(RnGraphTabs *self) {
    RnGraphPage *page = current_page(self);
    rn_canvas_actions_aim(self->actions, page ? rn_graph_page_canvas(page) : NULL);
    GSimpleAction *text = G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self->actions), "text"));
    g_simple_action_set_enabled(text, page != NULL);
    g_simple_action_set_state(text, g_variant_new_boolean(page && !rn_graph_page_canvas(page)));
    gtk_widget_set_visible(self->tools, page != NULL);
    gtk_stack_set_visible_child_name(self->stack, adw_tab_view_get_selected_page(self->view) ? "tabs" : "empty");
}

static void name_tab(AdwTabPage *tab) {
    const RnDocument *document = document_in(tab);
    g_autoptr(GIcon) icon =
        g_themed_icon_new(document->graph ? rn_icon_of_graph(document->graph) : rn_icon_of_file(document->path));
    g_autofree char *stem = rn_file_stem(document->path), *title = g_utf8_make_valid(stem, -1);
    adw_tab_page_set_title(tab, title);
    adw_tab_page_set_icon(tab, icon);
}

static AdwTabPage *find_tab(RnGraphTabs *self, const RnDocument *document) {
    for (int i = 0; i < adw_tab_view_get_n_pages(self->view); i++)
        if (document_in(adw_tab_view_get_nth_page(self->view, i)) == document)
            return adw_tab_view_get_nth_page(self->view, i);
    return NULL;
}

static AdwTabPage *open_tab(RnGraphTabs *self, RnDocument *document) {
    if (find_tab(self, document))
        return find_tab(self, document);
    RnWorkspace *workspace = rn_panel_workspace(self);
    GtkWidget *page = document->graph                    ? GTK_WIDGET(rn_graph_page_new(workspace, document))
                      : document->kind == RN_FILE_EFFECT ? rn_effect_page_new(workspace, document)
                                                         : rn_timeline_page_new(workspace, document);
    AdwTabPage *tab = adw_tab_view_append(self->view, g_object_new(ADW_TYPE_BIN, "child", page, NULL));
    g_object_set_data(G_OBJECT(tab), DOCUMENT_KEY, document);
    name_tab(tab);
    return tab;
}

/* A tab that was dragged here may be another project's, or its file may have been opened again meanwhile. */
static bool is_gone(RnGraphTabs *self, AdwTabPage *tab) {
    const RnDocument *document = document_in(tab);
    return !rn_project_has_document(rn_workspace_project(rn_panel_workspace(self)), document) ||
           rn_document_is_broken(document) || find_tab(self, document) != tab;
}

static gboolean finish_closing(void *data) {
    RnGraphTabs *self = data;
    AdwTabPage *tab = g_steal_pointer(&self->closing);
    g_clear_handle_id(&self->closing_source, g_source_remove);
    if (tab)
        adw_tab_view_close_page_finish(self->view, tab, is_gone(self, tab) || apply_text(tab));
    return G_SOURCE_REMOVE;
}

static void follow_files(RnGraphTabs *self) {
    finish_closing(self);
    for (int i = adw_tab_view_get_n_pages(self->view); i-- > 0;) {
        AdwTabPage *tab = adw_tab_view_get_nth_page(self->view, i);
        if (is_gone(self, tab))
            adw_tab_view_close_page(self->view, tab);
        else
            name_tab(tab);
    }
}

static void rn_graph_tabs_refresh(RnPanel *panel, RnNews news) {
    RnGraphTabs *self = RN_GRAPH_TABS(panel);
    const RnSelection *selection = rn_panel_selection(self);
    self->is_following = true;
    if (news & RN_NEWS_FILES)
        follow_files(self);
    RnDocument *current = selection->graph ? selection->graph : selection->composition;
    if (current)
        adw_tab_view_set_selected_page(self->view, open_tab(self, current));
    self->is_following = false;
    if (!current && adw_tab_view_get_selected_page(self->view))
        select_tab(self, adw_tab_view_get_selected_page(self->view));
    RnCanvas *canvas = current_page(self) ? rn_graph_page_canvas(current_page(self)) : NULL;
    if (canvas)
        rn_canvas_follow_selection(canvas);
    aim_actions(self);
    if (canvas && news & RN_NEWS_REVEAL && selection->focus >= RN_FOCUS_GRAPH)
        rn_canvas_reveal(canvas);
    /* A list that has been opened since the focus was asked for keeps it. */
    GtkRoot *root = gtk_widget_get_root(GTK_WIDGET(self));
    GtkWidget *focus = root ? gtk_root_get_focus(root) : NULL;
    GtkWidget *popover = focus ? gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER) : NULL;
    if (canvas && self->wants_focus && !(popover && gtk_widget_get_visible(popover)))
        gtk_widget_grab_focus(GTK_WIDGET(canvas));
    self->wants_focus = false;
}

static void rn_graph_tabs_watch(RnPanel *panel, RnPlayNews news) {
    if (news & RN_PLAY_NEWS_STATE)
        aim_actions(RN_GRAPH_TABS(panel));
}

void rn_graph_tabs_focus(RnGraphTabs *self) {
    self->wants_focus = true;
    rn_workspace_announce(rn_panel_workspace(self), 0);
}

void rn_graph_tabs_forgo_focus(RnGraphTabs *self) {
    self->wants_focus = false;
}

static void on_tab_selected(RnGraphTabs *self) {
    if (self->is_following || !gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    AdwTabPage *tab = adw_tab_view_get_selected_page(self->view);
    if (!tab || !is_gone(self, tab))
        select_tab(self, tab);
    aim_actions(self);
}

/* A project has one window, so a tab that is dropped outside the bar comes back. */
static AdwTabView *on_tab_torn_off(RnGraphTabs *self) {
    return self->view;
}

static void on_tab_attached(RnGraphTabs *self, AdwTabPage *tab) {
    if (document_in(tab))
        rn_workspace_announce(rn_panel_workspace(self), RN_NEWS_FILES);
}

/* Libadwaita 1.2 never frees a tab that was once torn off, so its page, which holds the project, is taken out. */
static void on_tab_detached(AdwTabView *view, AdwTabPage *tab) {
    if (!adw_tab_view_get_is_transferring_page(view))
        adw_bin_set_child(ADW_BIN(adw_tab_page_get_child(tab)), NULL);
}

/* A double click on the button queues two requests, and libadwaita 1.2 fails at the second if the tab has gone. */
static gboolean on_close_tab(RnGraphTabs *self, AdwTabPage *tab) {
    finish_closing(self);
    self->closing = tab;
    if (is_gone(self, tab))
        finish_closing(self);
    else
        self->closing_source = g_idle_add(finish_closing, self);
    return TRUE;
}

bool rn_graph_tabs_apply_text(RnGraphTabs *self) {
    for (int i = 0; i < adw_tab_view_get_n_pages(self->view); i++) {
        if (!apply_text(adw_tab_view_get_nth_page(self->view, i))) {
            adw_tab_view_set_selected_page(self->view, adw_tab_view_get_nth_page(self->view, i));
            return false;
        }
    }
    return true;
}

GActionGroup *rn_graph_tabs_actions(RnGraphTabs *self) {
    return self->actions;
}

static void toggle_text(GSimpleAction *action, GVariant *parameter, void *self) {
    rn_graph_page_toggle_text(current_page(self));
    aim_actions(self);
}

static void rn_graph_tabs_dispose(GObject *object) {
    g_clear_handle_id(&RN_GRAPH_TABS(object)->closing_source, g_source_remove);
    G_OBJECT_CLASS(rn_graph_tabs_parent_class)->dispose(object);
}

static void rn_graph_tabs_finalize(GObject *object) {
    g_object_unref(RN_GRAPH_TABS(object)->actions);
    G_OBJECT_CLASS(rn_graph_tabs_parent_class)->finalize(object);
}

static void rn_graph_tabs_class_init(RnGraphTabsClass *class) {
    G_OBJECT_CLASS(class)->dispose = rn_graph_tabs_dispose;
    G_OBJECT_CLASS(class)->finalize = rn_graph_tabs_finalize;
    RN_PANEL_CLASS(class)->refresh = rn_graph_tabs_refresh;
    RN_PANEL_CLASS(class)->watch = rn_graph_tabs_watch;
    gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class), RN_TEMPLATE("canvas/graph-tabs"));
    RN_BIND(class, RnGraphTabs, stack);
    RN_BIND(class, RnGraphTabs, view);
    RN_BIND(class, RnGraphTabs, tools);
    RN_BIND_CALLBACK(class, on_tab_selected);
    RN_BIND_CALLBACK(class, on_close_tab);
    RN_BIND_CALLBACK(class, on_tab_torn_off);
    RN_BIND_CALLBACK(class, on_tab_attached);
}

static void rn_graph_tabs_init(RnGraphTabs *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    g_signal_connect(self->view, "page-detached", G_CALLBACK(on_tab_detached), NULL);
    self->actions = rn_canvas_actions_new();
    g_action_map_add_action_entries(G_ACTION_MAP(self->actions), &(GActionEntry){"text", toggle_text, .state = "false"},
                                    1, self);
    aim_actions(self);
}
