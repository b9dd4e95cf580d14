#include "ui/widgets/row.h"

#include "runtime/schema/i18n.h"
#include "ui/widgets/drag.h"
#include "ui/widgets/template.h"
#include "ui/widgets/widgets.h"

enum {
    INDENT = 14,
    MAX_DEPTH_SHOWN = 8,
};

struct _RnRow {
    GObject parent;
    RnRowData data;
};

G_DEFINE_FINAL_TYPE(RnRow, rn_row, G_TYPE_OBJECT)

static const size_t string_offsets[] = {
    offsetof(RnRowData, title),        offsetof(RnRowData, detail),     offsetof(RnRowData, icon),
    offsetof(RnRowData, icon_class),   offsetof(RnRowData, help),       offsetof(RnRowData, keywords),
    offsetof(RnRowData, button),       offsetof(RnRowData, owner),      offsetof(RnRowData, item),
    offsetof(RnRowData, drag_subject), offsetof(RnRowData, drag_value), offsetof(RnRowData, button_icon),
};

static char **string_at(RnRow *row, size_t index) {
    return G_STRUCT_MEMBER_P(&row->data, string_offsets[index]);
}

RnRow *rn_row_new(const RnRowData *data) {
    RnRow *row = g_object_new(RN_TYPE_ROW, NULL);
    row->data = *data;
    for (size_t i = 0; i < G_N_ELEMENTS(string_offsets); i++)
        *string_at(row, i) = g_strdup(*string_at(row, i));
    return row;
}

const RnRowData *rn_row_data(RnRow *row) {
    return &row->data;
}

static bool is_reading(size_t index) {
    return string_offsets[index] == offsetof(RnRowData, detail) || string_offsets[index] == offsetof(RnRowData, help);
}

static bool stands_for_same(RnRow *a, RnRow *b) {
    for (size_t i = 0; i < G_N_ELEMENTS(string_offsets); i++)
        if (!is_reading(i) && g_strcmp0(*string_at(a, i), *string_at(b, i)) != 0)
            return false;
    return a->data.number == b->data.number && a->data.depth == b->data.depth &&
           a->data.is_heading == b->data.is_heading;
}

static void take_readings(RnRow *row, RnRow *from) {
    bool has_changed = row->data.share != from->data.share;
    row->data.share = from->data.share;
    for (size_t i = 0; i < G_N_ELEMENTS(string_offsets); i++) {
        if (g_strcmp0(*string_at(row, i), *string_at(from, i)) == 0)
            continue;
        g_free(*string_at(row, i));
        *string_at(row, i) = g_strdup(*string_at(from, i));
        has_changed = true;
    }
    if (has_changed)
        g_signal_emit_by_name(row, "changed");
}

GPtrArray *rn_rows_new(void) {
    return g_ptr_array_new_with_free_func(g_object_unref);
}

void rn_rows_add_rest(GPtrArray *rows, unsigned hidden) {
    g_autofree char *rest =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u more is not shown", "%u more are not shown", hidden), hidden);
    if (hidden > 0)
        rn_rows_add(rows, .title = rest, .is_heading = true);
}

static bool keep_at(GListStore *store, unsigned position, RnRow *row) {
    g_autoptr(RnRow) old = g_list_model_get_item(G_LIST_MODEL(store), position);
    bool stays = stands_for_same(old, row);
    if (stays)
        take_readings(old, row);
    return stays;
}

void rn_rows_store(GListStore *store, GPtrArray *rows) {
    unsigned old_count = g_list_model_get_n_items(G_LIST_MODEL(store));
    unsigned shared = MIN(old_count, rows->len), head = 0, tail = 0;
    while (head < shared && keep_at(store, head, rows->pdata[head]))
        head++;
    while (head + tail < shared && keep_at(store, old_count - 1 - tail, rows->pdata[rows->len - 1 - tail]))
        tail++;
    if (head + tail < MAX(old_count, rows->len))
        g_list_store_splice(store, head, old_count - head - tail, rows->len ? rows->pdata + head : NULL,
                            rows->len - head - tail);
}

static void rn_row_finalize(GObject *object) {
    for (size_t i = 0; i < G_N_ELEMENTS(string_offsets); i++)
        g_free(*string_at(RN_ROW(object), i));
    G_OBJECT_CLASS(rn_row_parent_class)->finalize(object);
}

static void rn_row_class_init(RnRowClass *class) {
    G_OBJECT_CLASS(class)->finalize = rn_row_finalize;
    g_signal_new("changed", RN_TYPE_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void rn_row_init(RnRow *self) {
}

/* The view */

struct _RnRowView {
    GtkBox parent;
    RnRow *row;
    GtkWidget *icon, *title, *detail, *button;
    GtkWidget *bar; /* Few rows have one, so it is made when needed. */
};

G_DEFINE_FINAL_TYPE(RnRowView, rn_row_view, GTK_TYPE_BOX)

RnRow *rn_row_view_row(RnRowView *self) {
    return self->row;
}

/* File names need not be UTF-8, and labels must. */
static void show_text(GtkWidget *widget, const char *property, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    g_object_set(widget, property, valid, "visible", *valid != '\0', NULL);
}

static void show_readings(RnRowView *self) {
    const RnRowData *data = &self->row->data;
    show_text(self->detail, "label", data->detail);
    if (data->share > 0 && !self->bar) {
        self->bar = g_object_new(GTK_TYPE_LEVEL_BAR, "valign", GTK_ALIGN_CENTER, "accessible-role",
                                 GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
        for (const char *const *offset = (const char *[]){"low", "high", "full", NULL}; *offset; offset++)
            gtk_level_bar_remove_offset_value(GTK_LEVEL_BAR(self->bar), *offset);
        gtk_box_insert_child_after(GTK_BOX(self), self->bar, self->detail);
    }
    if (self->bar)
        g_object_set(self->bar, "value", CLAMP(data->share, 0, 1), "visible", data->share > 0, NULL);
    /* It is the list's own item around this that a screen reader reads. */
    if (gtk_widget_get_parent(GTK_WIDGET(self)))
        gtk_accessible_update_property(GTK_ACCESSIBLE(gtk_widget_get_parent(GTK_WIDGET(self))),
                                       GTK_ACCESSIBLE_PROPERTY_LABEL, gtk_label_get_text(GTK_LABEL(self->title)),
                                       GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, gtk_label_get_text(GTK_LABEL(self->detail)),
                                       -1);
}

static void show_button(GtkWidget *button, const RnRowData *data) {
    show_text(button, "label", data->button);
    if (data->button_icon) {
        gtk_button_set_icon_name(GTK_BUTTON(button), data->button_icon);
        gtk_accessible_reset_relation(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
        rn_widget_set_label(button, data->button);
    }
    gtk_button_set_has_frame(GTK_BUTTON(button), !data->button_icon);
    gtk_widget_set_tooltip_text(button, data->button_icon ? data->button : NULL);
}

void rn_row_view_show(RnRowView *self, RnRow *row) {
    if (self->row)
        g_signal_handlers_disconnect_by_data(self->row, self);
    g_set_object(&self->row, row);
    g_signal_connect_object(row, "changed", G_CALLBACK(show_readings), self, G_CONNECT_SWAPPED);
    const RnRowData *data = &row->data;
    show_text(self->icon, "icon-name", data->icon);
    show_text(self->title, "label", data->title);
    show_button(self->button, data);
    gtk_widget_set_css_classes(self->icon, (const char *[]){data->icon_class, NULL});
    gtk_widget_set_margin_start(GTK_WIDGET(self), INDENT * (int)MIN(data->depth, MAX_DEPTH_SHOWN));
    rn_widget_set_class(self, "heading-row", data->is_heading);
    show_readings(self);
    rn_drag_offer(GTK_WIDGET(self), data->drag_subject, data->drag_value);
}

static void on_button(RnRowView *self) {
    g_signal_emit_by_name(self, "pressed");
}

static void rn_row_view_finalize(GObject *object) {
    g_clear_object(&RN_ROW_VIEW(object)->row);
    G_OBJECT_CLASS(rn_row_view_parent_class)->finalize(object);
}

static void rn_row_view_class_init(RnRowViewClass *class) {
    G_OBJECT_CLASS(class)->finalize = rn_row_view_finalize;
    g_signal_new("pressed", RN_TYPE_ROW_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class), RN_TEMPLATE("widgets/row"));
    RN_BIND(class, RnRowView, icon);
    RN_BIND(class, RnRowView, title);
    RN_BIND(class, RnRowView, detail);
    RN_BIND(class, RnRowView, button);
    RN_BIND_CALLBACK(class, on_button);
}

static void rn_row_view_init(RnRowView *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}
