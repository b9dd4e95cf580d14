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

void rn_drag_show_widget(GtkDragSource *source) {
    GtkWidget *widget = gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(source));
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
        g_signal_connect(source, "drag-begin", G_CALLBACK(rn_drag_show_widget), NULL);
        gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(source));
        g_object_set_data(G_OBJECT(widget), SOURCE_KEY, source);
    }
    g_autoptr(GdkContentProvider) content =
        subject ? gdk_content_provider_new_typed(RN_TYPE_DRAGGED, &(RnDragged){(char *)subject, (char *)value}) : NULL;
    gtk_drag_source_set_content(source, content);
}

static gboolean forget_drop(void *target) {
    if (gtk_event_controller_get_widget(target) && gtk_drop_target_get_current_drop(target))
        gtk_drop_target_reject(target);
    return G_SOURCE_REMOVE;
}

/* The target that takes the drop is still at work. The priority puts this before any new drag. */
static void on_drag_ended(GtkDropTarget *target) {
    g_idle_add_full(G_PRIORITY_HIGH, forget_drop, g_object_ref(target), g_object_unref);
}

/* GTK does not tell a target that the drag has left if the widgets changed under it, and then fails at the next. */
static void on_drop_changed(GtkDropTarget *target) {
    GdkDrop *drop = gtk_drop_target_get_current_drop(target);
    GdkDrag *drag = drop ? gdk_drop_get_drag(drop) : NULL;
    if (!drag)
        return;
    g_signal_connect_object(drag, "dnd-finished", G_CALLBACK(on_drag_ended), target, G_CONNECT_SWAPPED);
    g_signal_connect_object(drag, "cancel", G_CALLBACK(on_drag_ended), target, G_CONNECT_SWAPPED);
}

GtkDropTarget *rn_drop_target_new(GType type) {
    GtkDropTarget *target = gtk_drop_target_new(type, GDK_ACTION_COPY);
    g_signal_connect(target, "notify::current-drop", G_CALLBACK(on_drop_changed), NULL);
    return target;
}
