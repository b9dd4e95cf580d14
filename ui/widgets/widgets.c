#include "ui/widgets/widgets.h"

#define POSITION_KEY "rn-wanted-position"

void rn_widget_set_label(void *widget, const char *label) {
    gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
}

void rn_widget_set_class(void *widget, const char *css_class, bool is_set) {
    if (is_set)
        gtk_widget_add_css_class(widget, css_class);
    else
        gtk_widget_remove_css_class(widget, css_class);
}

void rn_label_show(GtkLabel *label, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    if (!g_str_equal(gtk_label_get_text(label), valid))
        gtk_label_set_text(label, valid);
}

GtkWidget *rn_icon_button_new(const char *icon, const char *label) {
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "icon-name", icon, "tooltip-text", label, "has-frame", FALSE,
                                     "valign", GTK_ALIGN_CENTER, NULL);
    rn_widget_set_label(button, label);
    return button;
}

void *rn_widget_listen(void *widget, void *controller, const char *signal, GCallback handler, void *data) {
    g_signal_connect_swapped(controller, signal, handler, data);
    gtk_widget_add_controller(widget, controller);
    return controller;
}

RnVec2 rn_widget_size(void *widget) {
    return (RnVec2){gtk_widget_get_width(widget), gtk_widget_get_height(widget)};
}

static gboolean scroll_once_laid_out(GtkWidget *view, GdkFrameClock *clock, void *unused) {
    if (gtk_widget_get_height(view) == 0 && gtk_widget_get_mapped(view))
        return G_SOURCE_CONTINUE;
    const unsigned position = GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(view), POSITION_KEY));
    if (position < g_list_model_get_n_items(G_LIST_MODEL(gtk_list_view_get_model(GTK_LIST_VIEW(view)))))
        gtk_widget_activate_action(view, "list.scroll-to-item", "u", position);
    return G_SOURCE_REMOVE;
}

void rn_list_scroll_to(GtkListView *view, unsigned position) {
    g_object_set_data(G_OBJECT(view), POSITION_KEY, GUINT_TO_POINTER(position));
    gtk_widget_add_tick_callback(GTK_WIDGET(view), scroll_once_laid_out, NULL, NULL);
}

AdwToast *rn_toast_new(const char *message) {
    g_autofree char *valid = g_utf8_make_valid(message, -1), *markup = g_markup_escape_text(valid, -1);
    return adw_toast_new(markup);
}

/* Actions */

void rn_action_enable(void *map, const char *name, bool is_enabled) {
    g_simple_action_set_enabled(G_SIMPLE_ACTION(g_action_map_lookup_action(map, name)), is_enabled);
}

void rn_action_show_state(void *map, const char *name, GVariant *state) {
    g_simple_action_set_state(G_SIMPLE_ACTION(g_action_map_lookup_action(map, name)), state);
}

/* Popovers */

/* GTK 4.8 never frees a widget that holds the focus while it is hidden and then removed within one frame. */
void rn_widget_give_up_focus(GtkWidget *widget) {
    GtkRoot *root = gtk_widget_get_root(widget);
    GtkWidget *focus = root ? gtk_root_get_focus(root) : NULL;
    if (!focus || (focus != widget && !gtk_widget_is_ancestor(focus, widget)))
        return;
    gtk_root_set_focus(root, NULL);
    for (GtkWidget *above = gtk_widget_get_parent(widget); above; above = gtk_widget_get_parent(above))
        if ((gtk_widget_get_focusable(above) || GTK_IS_MENU_BUTTON(above)) && gtk_widget_get_mapped(above) &&
            gtk_widget_grab_focus(above))
            return;
}

static gboolean unparent(void *popover) {
    rn_widget_give_up_focus(popover);
    gtk_widget_unparent(popover);
    return G_SOURCE_REMOVE;
}

/* A menu closes before its item's action runs, and the action is found through the parent. */
static void on_popover_closed(GtkWidget *popover) {
    g_idle_add_full(G_PRIORITY_DEFAULT, unparent, g_object_ref(popover), g_object_unref);
}

void rn_popover_show(void *popover, void *parent, const RnRect *at) {
    gtk_widget_set_parent(popover, parent);
    if (!gdk_display_is_composited(gtk_widget_get_display(parent)))
        gtk_popover_set_has_arrow(popover, FALSE);
    if (at) {
        /* A popover cannot point outside its parent. */
        RnVec2 size = rn_widget_size(parent);
        GdkRectangle area = {(int)CLAMP(at->x, 0, size.x - 1), (int)CLAMP(at->y, 0, size.y - 1),
                             (int)CLAMP(at->width, 1, size.x), (int)CLAMP(at->height, 1, size.y)};
        gtk_popover_set_pointing_to(popover, &area);
    }
    g_signal_connect(popover, "closed", G_CALLBACK(on_popover_closed), NULL);
    g_signal_connect_object(parent, "unmap", G_CALLBACK(unparent), popover, G_CONNECT_SWAPPED);
    gtk_popover_popup(popover);
}

/* Themes */

static RnTheme with_high_contrast(RnTheme theme) {
    theme.dim_text = theme.text;
    theme.border = rn_color_fade(theme.text, 0.6);
    theme.chip = rn_color_fade(theme.text, 0.14);
    /* The shadow becomes an outline. */
    theme.shadow = rn_color_fade(theme.text, 0.2);
    for (RnHue hue = 0; hue < RN_HUE_COUNT; hue++)
        theme.hues[hue] = rn_color_blend(theme.hues[hue], theme.text, 0.25);
    return theme;
}

const RnTheme *rn_current_theme(void) {
    /* Painters tell themes apart by their addresses. */
    static RnTheme high_contrast[2];
    AdwStyleManager *style = adw_style_manager_get_default();
    bool is_dark = adw_style_manager_get_dark(style);
    if (!adw_style_manager_get_high_contrast(style))
        return rn_theme_get(is_dark);
    high_contrast[is_dark] = with_high_contrast(*rn_theme_get(is_dark));
    return &high_contrast[is_dark];
}

void rn_widget_follow_theme(void *widget) {
    g_signal_connect_object(adw_style_manager_get_default(), "notify", G_CALLBACK(gtk_widget_queue_draw), widget,
                            G_CONNECT_SWAPPED);
}
