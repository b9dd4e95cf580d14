/* What F1 is about: the chosen row of a palette, the card that has the focus, or else the selected node. */
#include "ui/window/window-private.h"

#include "graph/check/node-types.h"
#include "graph/help/help.h"
#include "runtime/catalog.h"
#include "ui/help/help-window.h"
#include "ui/widgets/picker.h"

/* A node's row has its type and subject, and a component's its label and id. */
static char *topic_of_row(const RnRowData *row) {
    if (row->owner && rn_node_kind_from_type(row->owner) != RN_NODE_UNKNOWN)
        return g_strjoin(" ", row->owner, row->item, NULL);
    const RnDescriptor *component = row->item ? rn_catalog_find(rn_builtin_catalog(), row->item) : NULL;
    if (component && g_strcmp0(row->title, rn_translate(component->label)) == 0)
        return g_strjoin(" ", RN_TOPIC_COMPONENT, row->item, NULL);
    return NULL;
}

static const char *topic_of_heading(GtkWidget *heading) {
    for (GtkWidget *part = gtk_widget_get_first_child(heading); part; part = gtk_widget_get_next_sibling(part))
        if (GTK_IS_BUTTON(part) && g_strcmp0(gtk_actionable_get_action_name(GTK_ACTIONABLE(part)), "win.help-on") == 0)
            return g_variant_get_string(gtk_actionable_get_action_target_value(GTK_ACTIONABLE(part)), NULL);
    return NULL;
}

/* A sheet is one column, so a card is the rows that follow a heading. */
static const char *topic_of_card(GtkWidget *focus) {
    for (GtkWidget *inside = focus; !RN_IS_INSPECTOR(inside); inside = gtk_widget_get_parent(inside))
        for (GtkWidget *row = inside; row; row = gtk_widget_get_prev_sibling(row))
            if (topic_of_heading(row))
                return topic_of_heading(row);
    return NULL;
}

static char *find_topic(RnWindow *self, GtkWidget *focus, RnPicker *picker) {
    if (picker)
        return rn_picker_row(picker) ? topic_of_row(rn_picker_row(picker)) : NULL;
    if (focus && gtk_widget_is_ancestor(focus, GTK_WIDGET(self->inspector)) && topic_of_card(focus))
        return g_strdup(topic_of_card(focus));
    bool is_at_nodes = self->workspace && (rn_workspace_selection(self->workspace)->focus == RN_FOCUS_NODES ||
                                           (focus && gtk_widget_is_ancestor(focus, GTK_WIDGET(self->tabs))));
    const RnNode *node = is_at_nodes ? rn_workspace_selected_node(self->workspace) : NULL;
    return node ? g_strjoin(" ", node->type, node->subject, NULL) : NULL;
}

static void help(GSimpleAction *action, GVariant *parameter, void *self) {
    GtkWidget *focus = gtk_window_get_focus(self);
    GtkWidget *picker = focus ? gtk_widget_get_ancestor(focus, RN_TYPE_PICKER) : NULL;
    g_autofree char *topic = find_topic(self, focus, RN_PICKER(picker));
    /* It would keep the keys and the pointer from the help. */
    GtkWidget *popover = focus ? gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER) : NULL;
    if (popover)
        gtk_popover_popdown(GTK_POPOVER(popover));
    rn_help_window_open(self, topic);
}

static void help_on(GSimpleAction *action, GVariant *topic, void *self) {
    rn_help_window_open(self, g_variant_get_string(topic, NULL));
}

void rn_window_add_help_actions(RnWindow *self) {
    static const GActionEntry actions[] = {{"help", help}, {"help-on", help_on, "s"}};
    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
}
