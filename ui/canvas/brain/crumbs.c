#include "ui/canvas/brain/crumbs.h"

#include "graph/pages/page-diagram.h"
#include "ui/canvas/canvas-private.h"

#define TRAIL_KEY "rn-trail"
#define STEPS_KEY "rn-steps"

static void on_clicked(RnCanvas *canvas, GObject *button) {
    RnPage page = rn_canvas_page(canvas);
    for (int steps = GPOINTER_TO_INT(g_object_get_data(button, STEPS_KEY)); steps > 0; steps--)
        page = rn_page_above(rn_canvas_anatomy(canvas), page);
    rn_canvas_turn_to(canvas, page);
}

static GtkWidget *label_new(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return g_object_new(GTK_TYPE_LABEL, "label", valid, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 20, NULL);
}

static void add_crumb(GtkBox *box, RnCanvas *canvas, const char *title, int steps) {
    GtkWidget *label = label_new(title);
    if (steps == 0) {
        gtk_widget_add_css_class(label, "here");
        gtk_box_append(box, label);
        return;
    }
    g_autofree char *name = g_strdup_printf(_("Back to %s"), gtk_label_get_text(GTK_LABEL(label)));
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", label, "has-frame", FALSE, "tooltip-text", name, NULL);
    rn_widget_set_label(button, name);
    g_object_set_data(G_OBJECT(button), STEPS_KEY, GINT_TO_POINTER(steps));
    g_signal_connect_object(button, "clicked", G_CALLBACK(on_clicked), canvas, G_CONNECT_SWAPPED);
    gtk_box_append(box, button);
    gtk_box_append(box, g_object_new(GTK_TYPE_IMAGE, "icon-name", "go-next-symbolic", "pixel-size", 10,
                                     "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
}

void rn_crumbs_show(GtkBox *box, RnCanvas *canvas) {
    const RnAnatomy *anatomy = rn_canvas_anatomy(canvas);
    gtk_widget_set_visible(GTK_WIDGET(box), anatomy && anatomy->root);
    if (!anatomy || !anatomy->root)
        return;
    const RnAnalysis *analysis = rn_workspace_analysis(canvas->workspace, canvas->document);
    g_autoptr(GPtrArray) titles = g_ptr_array_new_with_free_func(g_free);
    for (RnPage page = canvas->page;; page = rn_page_above(anatomy, page)) {
        g_ptr_array_add(titles, rn_page_title(anatomy, analysis, page));
        if (rn_page_equal(page, rn_page_first(anatomy)))
            break;
    }
    unsigned count = titles->len;
    g_ptr_array_add(titles, NULL);
    g_autofree char *trail = g_strjoinv("\n", (char **)titles->pdata);
    if (g_strcmp0(trail, g_object_get_data(G_OBJECT(box), TRAIL_KEY)) == 0)
        return;
    g_object_set_data_full(G_OBJECT(box), TRAIL_KEY, g_steal_pointer(&trail), g_free);
    for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(box)));)
        gtk_box_remove(box, child);
    for (unsigned i = count; i-- > 0;)
        add_crumb(box, canvas, titles->pdata[i], (int)i);
    if (count == 1)
        gtk_box_append(box, g_object_new(GTK_TYPE_BUTTON, "child", label_new(_("Functions and Events")), "has-frame",
                                         FALSE, "action-name", "graph.show-functions", NULL));
}
