/* The panes: which show, how large they are and which has the focus. The first two are remembered between runs. */
#include "ui/window/window-private.h"

static const struct {
    const char *key;
    size_t offset;
} panes[] = {
    {"sidebar", offsetof(RnWindow, sidebar_paned)},
    {"inspector", offsetof(RnWindow, inspector_paned)},
    {"library", offsetof(RnWindow, library_paned)},
    {"stage", offsetof(RnWindow, stage_paned)},
};

static const struct {
    const char *action;
    size_t offset;
} parts[] = {
    {"show-sidebar", offsetof(RnWindow, sidebar)},
    {"show-inspector", offsetof(RnWindow, inspector)},
    {"show-stage", offsetof(RnWindow, stage_area)},
};

/* The drawer */

void rn_window_open_drawer(RnWindow *self, const char *page) {
    bool is_open = gtk_stack_get_child_by_name(self->drawer, page) != NULL;
    if (is_open)
        gtk_stack_set_visible_child_name(self->drawer, page);
    gtk_widget_set_visible(self->drawer_area, is_open);
    rn_action_show_state(self, "drawer", g_variant_new_string(is_open ? page : ""));
}

/* Choosing the page that shows closes the drawer. */
static void toggle_drawer(GSimpleAction *action, GVariant *page, void *self) {
    g_autoptr(GVariant) current = g_action_get_state(G_ACTION(action));
    rn_window_open_drawer(self, g_variant_equal(current, page) ? "" : g_variant_get_string(page, NULL));
}

/* An enlarged stage takes the graph's room until a graph is wanted. */

static int usual_stage_height(RnWindow *self) {
    return self->small_stage_height > 0 ? self->small_stage_height : gtk_paned_get_position(self->stage_paned);
}

static void shrink_stage(RnWindow *self) {
    if (self->small_stage_height > 0)
        gtk_paned_set_position(self->stage_paned, self->small_stage_height);
    self->small_stage_height = 0;
    rn_action_show_state(self, "enlarge-stage", g_variant_new_boolean(FALSE));
}

static void enlarge_stage(GSimpleAction *action, GVariant *state, void *data) {
    RnWindow *self = data;
    if (!g_variant_get_boolean(state)) {
        shrink_stage(self);
        return;
    }
    self->small_stage_height = usual_stage_height(self);
    gtk_paned_set_position(self->stage_paned, G_MAXINT16);
    g_simple_action_set_state(action, state);
}

static void on_settled(RnWindow *self, unsigned news) {
    if (news & RN_NEWS_REVEAL && rn_workspace_selection(self->workspace)->focus >= RN_FOCUS_COMPOSITION)
        shrink_stage(self);
}

/* The focus */

static void focus_inspector(GSimpleAction *action, GVariant *parameter, void *data) {
    gtk_widget_set_visible(GTK_WIDGET(RN_WINDOW(data)->inspector), TRUE);
    rn_inspector_focus(RN_WINDOW(data)->inspector);
}

static void focus_graph(GSimpleAction *action, GVariant *parameter, void *data) {
    rn_graph_tabs_focus(RN_WINDOW(data)->tabs);
}

static void show_file(GSimpleAction *action, GVariant *path, void *data) {
    RnWindow *self = data;
    rn_workspace_reveal(self->workspace, g_variant_get_string(path, NULL), NULL);
    rn_graph_tabs_focus(self->tabs);
}

void rn_window_add_pane_actions(RnWindow *self) {
    static const GActionEntry actions[] = {
        {"show-file", show_file, "s"},
        {"focus-inspector", focus_inspector},
        {"focus-graph", focus_graph},
        {"enlarge-stage", .state = "false", .change_state = enlarge_stage},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
    g_signal_connect_object(self->workspace, "settled", G_CALLBACK(on_settled), self, G_CONNECT_SWAPPED);
}

/* Between runs */

/* GTK 4.8's paned goes on taking presses where its handle was, after one of its sides has been hidden. */
static void on_part_shown(GtkWidget *part) {
    g_autoptr(GListModel) controllers =
        gtk_widget_observe_controllers(gtk_widget_get_ancestor(gtk_widget_get_parent(part), GTK_TYPE_PANED));
    for (unsigned i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GtkEventController) controller = g_list_model_get_item(controllers, i);
        if (GTK_IS_GESTURE_DRAG(controller))
            gtk_event_controller_set_propagation_phase(controller, gtk_widget_get_visible(part) ? GTK_PHASE_CAPTURE
                                                                                                : GTK_PHASE_NONE);
    }
}

void rn_window_restore_layout(RnWindow *self) {
    GSettings *settings = rn_application_settings(rn_window_application(self));
    guint16 width, height;
    g_settings_get(settings, "window-size", "(qq)", &width, &height);
    if (width > 0 && height > 0)
        gtk_window_set_default_size(GTK_WINDOW(self), MIN(width, G_MAXINT16), MIN(height, G_MAXINT16));
    g_object_set(self, "maximized", g_settings_get_boolean(settings, "maximized"), NULL);
    g_autoptr(GVariant) positions = g_settings_get_value(settings, "pane-positions");
    for (size_t i = 0; i < G_N_ELEMENTS(panes); i++) {
        int position;
        if (g_variant_lookup(positions, panes[i].key, "i", &position) && position > 0)
            gtk_paned_set_position(G_STRUCT_MEMBER(GtkPaned *, self, panes[i].offset), position);
    }
    g_autoptr(GVariant) shown = g_settings_get_value(settings, "parts-shown");
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        GtkWidget *part = G_STRUCT_MEMBER(GtkWidget *, self, parts[i].offset);
        g_autoptr(GPropertyAction) action = g_property_action_new(parts[i].action, part, "visible");
        g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(action));
        g_signal_connect(part, "notify::visible", G_CALLBACK(on_part_shown), NULL);
        gboolean is_shown;
        if (g_variant_lookup(shown, parts[i].action, "b", &is_shown))
            gtk_widget_set_visible(part, is_shown);
    }
    g_action_map_add_action_entries(G_ACTION_MAP(self), &(GActionEntry){"drawer", toggle_drawer, "s", "''"}, 1, self);
    g_signal_connect(self->drawer_area, "notify::visible", G_CALLBACK(on_part_shown), NULL);
    g_autofree char *page = g_settings_get_string(settings, "drawer");
    rn_window_open_drawer(self, page);
}

void rn_window_store_layout(RnWindow *self) {
    GSettings *settings = rn_application_settings(rn_window_application(self));
    if (!self->workspace)
        return;
    int width, height;
    gtk_window_get_default_size(GTK_WINDOW(self), &width, &height);
    g_settings_set(settings, "window-size", "(qq)", MAX(width, 0), MAX(height, 0));
    g_settings_set_boolean(settings, "maximized", gtk_window_is_maximized(GTK_WINDOW(self)));
    GVariantBuilder positions = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a{si}"));
    for (size_t i = 0; i < G_N_ELEMENTS(panes); i++) {
        GtkPaned *paned = G_STRUCT_MEMBER(GtkPaned *, self, panes[i].offset);
        g_variant_builder_add(&positions, "{si}", panes[i].key,
                              paned == self->stage_paned ? usual_stage_height(self) : gtk_paned_get_position(paned));
    }
    g_settings_set(settings, "pane-positions", "a{si}", &positions);
    GVariantBuilder shown = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a{sb}"));
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        g_variant_builder_add(&shown, "{sb}", parts[i].action,
                              gtk_widget_get_visible(G_STRUCT_MEMBER(GtkWidget *, self, parts[i].offset)));
    g_settings_set(settings, "parts-shown", "a{sb}", &shown);
    g_autoptr(GVariant) page = g_action_group_get_action_state(G_ACTION_GROUP(self), "drawer");
    g_settings_set_value(settings, "drawer", page);
}
