#include "ui/widgets/workarounds.h"

#include <gtk/gtk.h>

/* An event that was on its way as a popover closed makes that the pointer's target again, and GTK crashes at the next
 * layout if the target has lost its surface. A change of sensitivity makes it choose the target afresh. */
static void release_pointer(GtkWidget *popover) {
    gtk_widget_set_sensitive(popover, !gtk_widget_get_sensitive(popover));
    gtk_widget_set_sensitive(popover, !gtk_widget_get_sensitive(popover));
}

/* It is too late for the end of a gesture to do anything. */
static void stop_ending(GtkGesture *gesture) {
    g_signal_stop_emission_by_name(gesture, "end");
}

/* A gesture that saw a press and no release keeps a reference to its own widget, which is then never freed. */
static void forget_presses(GtkWidget *widget) {
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(widget);
    for (unsigned i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GtkEventController) controller = g_list_model_get_item(controllers, i);
        if (!GTK_IS_GESTURE(controller) || GTK_IS_DRAG_SOURCE(controller))
            continue;
        gulong stopper = g_signal_connect(controller, "end", G_CALLBACK(stop_ending), NULL);
        gtk_event_controller_reset(controller);
        g_signal_handler_disconnect(controller, stopper);
    }
}

static gboolean on_unrealize(GSignalInvocationHint *hint, unsigned count, const GValue *values, void *unused) {
    GtkWidget *widget = g_value_get_object(values);
    if (GTK_IS_POPOVER(widget))
        release_pointer(widget);
    /* The editor's own widgets are those that hold a project. */
    if (g_str_has_prefix(G_OBJECT_TYPE_NAME(widget), "Rn"))
        forget_presses(widget);
    return TRUE;
}

void rn_work_around_gtk(void) {
    g_type_class_ref(GTK_TYPE_WIDGET);
    g_signal_add_emission_hook(g_signal_lookup("unrealize", GTK_TYPE_WIDGET), 0, on_unrealize, NULL, NULL);
}
