#include "ui/widgets/drag.h"

#define SOURCE_KEY "rn-drag-source"

static RnDragged *rn_dragged_copy(const RnDragged *dragged) {
    return g_memdup2(&(RnDragged){g_strdup(dragged->subject), g_strdup(dragged->value)}, sizeof *dragged);
}

static void rn_dragged_free(RnDragged *dragged) {
    g_free(dragged->subject);
    g_free(dragged->value);
    g_free(dragged);
}

G_DEFINE_BOXED_TYPE(RnDragged, rn_dragged, rn_dragged_copy, rn_dragged_free)

static void on_drag_begin(GtkDragSource *source, GdkDrag *drag, GtkWidget *widget) {
    g_autoptr(GdkPaintable) live = gtk_widget_paintable_new(widget);
    g_autoptr(GdkPaintable) still = gdk_paintable_get_current_image(live);
    gtk_drag_source_set_icon(source, still, 0, 0);
}

void rn_drag_offer(GtkWidget *widget, const char *subject, const char *value) {
    GtkDragSource *source = g_object_get_data(G_OBJECT(widget), SOURCE_KEY);
    if (!source && !subject)
        return;
    if (!source) {
        source = gtk_drag_source_new();
        g_signal_connect(source, "drag-begin", G_CALLBACK(on_drag_begin), widget);
        gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(source));
        g_object_set_data(G_OBJECT(widget), SOURCE_KEY, source);
    }
    g_autoptr(GdkContentProvider) content =
        subject ? gdk_content_provider_new_typed(RN_TYPE_DRAGGED, &(RnDragged){(char *)subject, (char *)value}) : NULL;
    gtk_drag_source_set_content(source, content);
}
