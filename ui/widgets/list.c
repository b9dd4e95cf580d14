#include "ui/widgets/list.h"

#include "ui/widgets/template.h"
#include "ui/widgets/widgets.h"

struct _RnRowList {
    AdwBin parent;
    GListStore *store;
    GtkSingleSelection *selection; /* NULL unless it selects. */
    GtkListView *view;
    GtkWidget *placeholder;
    bool is_updating;
};

G_DEFINE_FINAL_TYPE(RnRowList, rn_row_list, ADW_TYPE_BIN)

enum {
    PROP_PLACEHOLDER = 1,
    PROP_SELECTS,
};

static unsigned count_rows(RnRowList *self) {
    return g_list_model_get_n_items(G_LIST_MODEL(self->store));
}

void rn_row_list_set(RnRowList *self, GPtrArray *rows) {
    g_autoptr(RnRow) old_first = g_list_model_get_item(G_LIST_MODEL(self->store), 0);
    self->is_updating = true;
    rn_rows_store(self->store, rows);
    self->is_updating = false;
    gtk_widget_set_visible(self->placeholder, rows->len == 0);
    /* GTK would keep the old first row in its place, and so hide those that come before it. */
    g_autoptr(RnRow) first = g_list_model_get_item(G_LIST_MODEL(self->store), 0);
    if (old_first && first != old_first && !self->selection &&
        gtk_adjustment_get_value(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->view))) <= 0)
        rn_list_scroll_to(self->view, 0);
}

void rn_row_list_select(RnRowList *self, const char *item) {
    unsigned found = GTK_INVALID_LIST_POSITION;
    for (unsigned i = 0; item && i < count_rows(self) && found == GTK_INVALID_LIST_POSITION; i++) {
        g_autoptr(RnRow) row = g_list_model_get_item(G_LIST_MODEL(self->store), i);
        if (g_strcmp0(rn_row_data(row)->item, item) == 0)
            found = i;
    }
    if (found == gtk_single_selection_get_selected(self->selection))
        return;
    self->is_updating = true;
    gtk_single_selection_set_selected(self->selection, found);
    self->is_updating = false;
    rn_list_scroll_to(self->view, found);
}

void rn_row_list_scroll_to_end(RnRowList *self) {
    rn_list_scroll_to(self->view, count_rows(self) - 1);
}

/* Choosing */

static void emit(RnRowList *self, const char *signal, RnRow *row) {
    g_autoptr(RnRow) kept = row ? g_object_ref(row) : NULL;
    if (kept && !rn_row_data(kept)->is_heading && !self->is_updating)
        g_signal_emit_by_name(self, signal, rn_row_data(kept));
}

static void on_activate(RnRowList *self, unsigned position) {
    g_autoptr(RnRow) row = g_list_model_get_item(G_LIST_MODEL(self->store), position);
    emit(self, "chosen", row);
}

static void on_selected(RnRowList *self) {
    emit(self, "chosen", gtk_single_selection_get_selected_item(self->selection));
}

static void on_click(RnRowList *self, int count, double x, double y, GtkEventController *click) {
    emit(self, "chosen", rn_row_view_row(RN_ROW_VIEW(gtk_event_controller_get_widget(click))));
}

static void on_pressed(RnRowList *self, RnRowView *view) {
    emit(self, "pressed", rn_row_view_row(view));
}

static gboolean show_help(RnRowView *view, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip) {
    const char *help = rn_row_view_row(view) ? rn_row_data(rn_row_view_row(view))->help : NULL;
    g_autofree char *valid = g_utf8_make_valid(help ? help : "", -1);
    gtk_tooltip_set_text(tooltip, valid);
    return *valid != '\0';
}

static void on_setup(RnRowList *self, GtkListItem *item) {
    GtkWidget *view = g_object_new(RN_TYPE_ROW_VIEW, "has-tooltip", TRUE, NULL);
    g_signal_connect(view, "query-tooltip", G_CALLBACK(show_help), NULL);
    rn_widget_listen(view, gtk_gesture_click_new(), "released", G_CALLBACK(on_click), self);
    g_signal_connect_swapped(view, "pressed", G_CALLBACK(on_pressed), self);
    gtk_list_item_set_child(item, view);
}

static void on_bind(RnRowList *self, GtkListItem *item) {
    RnRow *row = gtk_list_item_get_item(item);
    rn_row_view_show(RN_ROW_VIEW(gtk_list_item_get_child(item)), row);
    gtk_list_item_set_selectable(item, !rn_row_data(row)->is_heading);
    gtk_list_item_set_activatable(item, !rn_row_data(row)->is_heading);
}

/* The widget */

static void start_selecting(RnRowList *self) {
    g_autoptr(GtkSingleSelection) selection = gtk_single_selection_new(g_object_ref(G_LIST_MODEL(self->store)));
    g_object_set(selection, "autoselect", FALSE, "can-unselect", TRUE, NULL);
    g_signal_connect_object(selection, "notify::selected-item", G_CALLBACK(on_selected), self, G_CONNECT_SWAPPED);
    gtk_list_view_set_model(self->view, GTK_SELECTION_MODEL(selection));
    self->selection = selection;
}

static void rn_row_list_set_property(GObject *object, unsigned id, const GValue *value, GParamSpec *spec) {
    RnRowList *self = RN_ROW_LIST(object);
    if (id == PROP_PLACEHOLDER)
        gtk_label_set_text(GTK_LABEL(self->placeholder), g_value_get_string(value));
    else if (g_value_get_boolean(value))
        start_selecting(self);
}

static void rn_row_list_finalize(GObject *object) {
    g_object_unref(RN_ROW_LIST(object)->store);
    G_OBJECT_CLASS(rn_row_list_parent_class)->finalize(object);
}

static void rn_row_list_class_init(RnRowListClass *class) {
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    object_class->set_property = rn_row_list_set_property;
    object_class->finalize = rn_row_list_finalize;
    g_object_class_install_property(object_class, PROP_PLACEHOLDER,
                                    g_param_spec_string("placeholder", NULL, NULL, "", G_PARAM_WRITABLE));
    g_object_class_install_property(object_class, PROP_SELECTS,
                                    g_param_spec_boolean("selects", NULL, NULL, FALSE, G_PARAM_WRITABLE));
    g_signal_new("chosen", RN_TYPE_ROW_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
    g_signal_new("pressed", RN_TYPE_ROW_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_GROUP);
    gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class), RN_TEMPLATE("widgets/list"));
    RN_BIND(class, RnRowList, view);
    RN_BIND(class, RnRowList, placeholder);
    RN_BIND_CALLBACK(class, on_activate);
    RN_BIND_CALLBACK(class, on_setup);
    RN_BIND_CALLBACK(class, on_bind);
}

static void rn_row_list_init(RnRowList *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    self->store = g_list_store_new(RN_TYPE_ROW);
    g_autoptr(GtkNoSelection) model = gtk_no_selection_new(g_object_ref(G_LIST_MODEL(self->store)));
    gtk_list_view_set_model(self->view, GTK_SELECTION_MODEL(model));
}
