#include "ui/widgets/workarounds.h"

#include "ui/widgets/widgets.h"

#define PLAIN_ACTION_KEY "rn-plain-action"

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

static gboolean empty_menu(void *menu) {
    g_menu_remove_all(menu);
    return G_SOURCE_REMOVE;
}

/* Not at once, since the popover that showed them is half taken apart, and still listens. */
static void empty_parts_soon(void *unused, GObject *menu) {
    for (int i = 0; i < g_menu_model_get_n_items(G_MENU_MODEL(menu)); i++) {
        g_autoptr(GMenuLinkIter) links = g_menu_model_iterate_item_links(G_MENU_MODEL(menu), i);
        for (GMenuModel *part; g_menu_link_iter_get_next(links, NULL, &part); g_object_unref(part)) {
            empty_parts_soon(NULL, G_OBJECT(part));
            if (G_IS_MENU(part))
                g_idle_add_full(G_PRIORITY_DEFAULT_IDLE, empty_menu, g_object_ref(part), g_object_unref);
        }
    }
}

/* A popover never lets go of its menu's sections, so they are at least emptied once the menu itself goes. */
static void guard_menus(GtkWidget *widget) {
    GObject *menu =
        GTK_IS_POPOVER_MENU(widget) ? G_OBJECT(gtk_popover_menu_get_menu_model(GTK_POPOVER_MENU(widget))) : NULL;
    if (menu && !g_object_get_data(menu, "is-guarded")) {
        g_object_set_data(menu, "is-guarded", menu);
        g_object_weak_ref(menu, empty_parts_soon, NULL);
    }
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child; child = gtk_widget_get_next_sibling(child))
        guard_menus(child);
}

static gboolean on_unrealize(GSignalInvocationHint *hint, unsigned count, const GValue *values, void *unused) {
    GtkWidget *widget = g_value_get_object(values);
    if (GTK_IS_POPOVER(widget))
        release_pointer(widget);
    if (GTK_IS_NATIVE(widget))
        guard_menus(widget);
    /* Those that hold much: a project, a menu's widgets, or an emoji chooser. */
    if (g_str_has_prefix(G_OBJECT_TYPE_NAME(widget), "Rn") || gtk_widget_get_ancestor(widget, GTK_TYPE_POPOVER_MENU) ||
        GTK_IS_TEXT(widget) || GTK_IS_TEXT_VIEW(widget))
        forget_presses(widget);
    return TRUE;
}

/* When the focus is hidden, a window holds on to the hidden widget until the next frame, and for ever if that happens
 * again meanwhile: as a menu turns back from a submenu, or a popover's parent goes. So it is moved out at once. */
static gboolean on_unmap(GSignalInvocationHint *hint, unsigned count, const GValue *values, void *unused) {
    GtkWidget *widget = g_value_get_object(values);
    GtkWidget *popover = gtk_widget_is_focus(widget) ? gtk_widget_get_ancestor(widget, GTK_TYPE_POPOVER) : NULL;
    if (popover && !gtk_widget_get_visible(popover))
        rn_widget_give_up_focus(popover);
    return TRUE;
}

void rn_work_around_gtk(void) {
    g_type_class_ref(GTK_TYPE_WIDGET);
    g_signal_add_emission_hook(g_signal_lookup("unrealize", GTK_TYPE_WIDGET), 0, on_unrealize, NULL, NULL);
    g_signal_add_emission_hook(g_signal_lookup("unmap", GTK_TYPE_WIDGET), 0, on_unmap, NULL, NULL);
}

static void activate_plain_action(GtkWidget *button) {
    /* The action may change the button, or take it away. */
    g_auto(GStrv) call = g_strdupv(g_object_get_data(G_OBJECT(button), PLAIN_ACTION_KEY));
    gtk_widget_activate_action(button, call[0], "s", call[1]);
}

void rn_button_set_plain_action(GtkButton *button, const char *action, const char *parameter) {
    if (!g_object_get_data(G_OBJECT(button), PLAIN_ACTION_KEY))
        g_signal_connect(button, "clicked", G_CALLBACK(activate_plain_action), NULL);
    g_object_set_data_full(G_OBJECT(button), PLAIN_ACTION_KEY,
                           g_strdupv((char *[]){(char *)action, (char *)parameter, NULL}), (GDestroyNotify)g_strfreev);
}
