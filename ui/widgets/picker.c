#include "ui/widgets/picker.h"

#include "graph/edit/match.h"
#include "ui/widgets/template.h"
#include "ui/widgets/widgets.h"

enum {
    PAGE = 24, /* Widgets are made for this many more rows each time the end comes into view. */
    ROWS_IN_VIEW = 8,
    ROW_HEIGHT = 29,
};

typedef struct {
    unsigned index;
    int score;
} Match;

struct _RnPicker {
    GtkPopover parent;
    GtkWidget *entry, *help, *nothing;
    GtkScrolledWindow *scroller;
    GtkListBox *list;
    GPtrArray *rows;
    GArray *matchables, *matches;
    unsigned shown;
    RnPickHandler pick;
    void *data;
};

G_DEFINE_FINAL_TYPE(RnPicker, rn_picker, GTK_TYPE_POPOVER)

static RnRow *row_in(GtkListBoxRow *row) {
    return rn_row_view_row(RN_ROW_VIEW(gtk_list_box_row_get_child(row)));
}

static void show_matches(RnPicker *self, unsigned count) {
    self->shown = MIN(count, self->matches->len);
    for (unsigned i = 0; i < self->shown || gtk_list_box_get_row_at_index(self->list, (int)i); i++) {
        GtkListBoxRow *row = gtk_list_box_get_row_at_index(self->list, (int)i);
        if (!row) {
            row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", g_object_new(RN_TYPE_ROW_VIEW, NULL), "can-focus", FALSE,
                               NULL);
            gtk_list_box_append(self->list, GTK_WIDGET(row));
        }
        gtk_widget_set_visible(GTK_WIDGET(row), i < self->shown);
        if (i < self->shown)
            rn_row_view_show(RN_ROW_VIEW(gtk_list_box_row_get_child(row)),
                             self->rows->pdata[g_array_index(self->matches, Match, i).index]);
    }
}

/* The focus stays in the entry, which tells a screen reader what Enter would pick. */
static void select_row(RnPicker *self, int index) {
    GtkListBoxRow *row = self->shown > 0 ? gtk_list_box_get_row_at_index(self->list, index) : NULL;
    gtk_list_box_select_row(self->list, row);
    const RnRowData *data = row ? rn_row_data(row_in(row)) : &(RnRowData){0};
    gtk_label_set_text(GTK_LABEL(self->help), data->help ? data->help : "");
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->entry), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   gtk_label_get_text(GTK_LABEL(self->nothing)), -1);
    if (data->title && g_utf8_validate(data->title, -1, NULL))
        gtk_accessible_update_property(GTK_ACCESSIBLE(self->entry), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, data->title,
                                       -1);
}

static int by_score(const void *a, const void *b) {
    return ((const Match *)b)->score - ((const Match *)a)->score;
}

static void on_search(RnPicker *self) {
    g_auto(GStrv) words = rn_match_words(gtk_editable_get_text(GTK_EDITABLE(self->entry)));
    g_array_set_size(self->matches, 0);
    for (unsigned i = 0; i < self->rows->len; i++) {
        int score = rn_match_score(&g_array_index(self->matchables, RnMatchable, i), words);
        Match match = {i, score + rn_row_data(self->rows->pdata[i])->rank};
        if (score > 0)
            g_array_append_val(self->matches, match);
    }
    g_array_sort(self->matches, by_score);
    show_matches(self, PAGE);
    select_row(self, 0);
    gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
    gtk_widget_set_visible(self->nothing, self->shown == 0);
}

static void on_edge(RnPicker *self, GtkPositionType edge) {
    if (edge == GTK_POS_BOTTOM)
        show_matches(self, self->shown + PAGE);
}

static void on_row_activated(RnPicker *self, GtkListBoxRow *row) {
    g_autoptr(RnPicker) kept = g_object_ref(self);
    gtk_popover_popdown(GTK_POPOVER(kept));
    self->pick(self->data, rn_row_data(row_in(row)));
}

static void move_selection(RnPicker *self, int by) {
    GtkListBoxRow *row = gtk_list_box_get_selected_row(self->list);
    if (!row)
        return;
    int index = gtk_list_box_row_get_index(row) + by;
    if (index + PAGE / 2 >= (int)self->shown)
        show_matches(self, self->shown + PAGE);
    select_row(self, CLAMP(index, 0, (int)self->shown - 1));
    graphene_rect_t bounds;
    if (gtk_widget_compute_bounds(GTK_WIDGET(gtk_list_box_get_selected_row(self->list)), GTK_WIDGET(self->list),
                                  &bounds))
        gtk_adjustment_clamp_page(gtk_scrolled_window_get_vadjustment(self->scroller), bounds.origin.y,
                                  bounds.origin.y + bounds.size.height);
}

static gboolean on_key(RnPicker *self, unsigned key) {
    if (key == GDK_KEY_Down || key == GDK_KEY_Up)
        move_selection(self, key == GDK_KEY_Down ? 1 : -1);
    else if (key == GDK_KEY_Page_Down || key == GDK_KEY_Page_Up)
        move_selection(self, key == GDK_KEY_Page_Down ? ROWS_IN_VIEW : -ROWS_IN_VIEW);
    else if (key == GDK_KEY_F1)
        gtk_widget_activate_action(GTK_WIDGET(self), "win.help", NULL);
    else if (key == GDK_KEY_Escape)
        gtk_popover_popdown(GTK_POPOVER(self));
    else if ((key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) && gtk_list_box_get_selected_row(self->list))
        on_row_activated(self, gtk_list_box_get_selected_row(self->list));
    else
        return FALSE;
    return TRUE;
}

static void on_hover(RnPicker *self, double x, double y) {
    GtkListBoxRow *row = gtk_list_box_get_row_at_y(self->list, (int)y);
    const char *help = row ? rn_row_data(row_in(row))->help : NULL;
    if (help)
        gtk_label_set_text(GTK_LABEL(self->help), help);
}

RnPicker *rn_picker_show(void *parent, const RnRect *at, const char *prompt, GPtrArray *rows, RnPickHandler pick,
                         void *data) {
    RnPicker *self = g_object_new(RN_TYPE_PICKER, "has-arrow", !at, NULL);
    self->rows = g_ptr_array_ref(rows);
    self->pick = pick;
    self->data = data;
    for (unsigned i = 0; i < rows->len; i++) {
        const RnRowData *row = rn_row_data(rows->pdata[i]);
        RnMatchable matchable = rn_matchable_new(row->title, row->keywords, row->detail);
        g_array_append_val(self->matchables, matchable);
        if (row->help && *row->help)
            gtk_widget_set_visible(self->help, TRUE);
    }
    gtk_widget_set_size_request(GTK_WIDGET(self->scroller), -1,
                                ROW_HEIGHT * (int)CLAMP(rows->len, 2, ROWS_IN_VIEW) + 6);
    g_object_set(self->entry, "placeholder-text", prompt, NULL);
    rn_widget_set_label(self->entry, prompt);
    on_search(self);
    rn_popover_show(self, parent, at);
    gtk_widget_grab_focus(self->entry);
    return self;
}

const RnRowData *rn_picker_row(RnPicker *self) {
    GtkListBoxRow *row = gtk_list_box_get_selected_row(self->list);
    return row ? rn_row_data(row_in(row)) : NULL;
}

static void rn_picker_finalize(GObject *object) {
    RnPicker *self = RN_PICKER(object);
    g_ptr_array_unref(self->rows);
    g_array_unref(self->matchables);
    g_array_unref(self->matches);
    G_OBJECT_CLASS(rn_picker_parent_class)->finalize(object);
}

static void rn_picker_class_init(RnPickerClass *class) {
    G_OBJECT_CLASS(class)->finalize = rn_picker_finalize;
    gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class), RN_TEMPLATE("widgets/picker"));
    RN_BIND(class, RnPicker, entry);
    RN_BIND(class, RnPicker, help);
    RN_BIND(class, RnPicker, nothing);
    RN_BIND(class, RnPicker, scroller);
    RN_BIND(class, RnPicker, list);
    RN_BIND_CALLBACK(class, on_search);
    RN_BIND_CALLBACK(class, on_edge);
    RN_BIND_CALLBACK(class, on_row_activated);
    RN_BIND_CALLBACK(class, on_key);
    RN_BIND_CALLBACK(class, on_hover);
}

static void rn_picker_init(RnPicker *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    self->matches = g_array_new(FALSE, FALSE, sizeof(Match));
    self->matchables = g_array_new(FALSE, FALSE, sizeof(RnMatchable));
    g_array_set_clear_func(self->matchables, (GDestroyNotify)rn_matchable_clear);
}
