/* The driver preloads this into programs that use GTK 4.10 or later. GTK then finds a widget's place in its window by
 * adding up its ancestors' bounds, which leaves out their padding, so a click aimed by AT-SPI would miss. Bounds that
 * go from content to content add up exactly, and are what 4.8 reports. */
#include <gtk/gtk.h>

static gboolean get_content_bounds(GtkAccessible *accessible, int *x, int *y, int *width, int *height) {
    GtkWidget *widget = GTK_WIDGET(accessible), *parent = gtk_widget_get_parent(widget);
    graphene_point_t corner = {0};
    gboolean is_placed = !parent || gtk_widget_compute_point(widget, parent, &(graphene_point_t){0}, &corner);
    *x = (int)corner.x;
    *y = (int)corner.y;
    *width = gtk_widget_get_width(widget);
    *height = gtk_widget_get_height(widget);
    return is_placed;
}

/* A stack's page repeats its child's bounds, which would count the child's place twice. */
static gboolean get_page_bounds(GtkAccessible *page, int *x, int *y, int *width, int *height) {
    get_content_bounds(GTK_ACCESSIBLE(gtk_stack_page_get_child(GTK_STACK_PAGE(page))), x, y, width, height);
    *x = *y = 0;
    return TRUE;
}

static GtkAccessibleInterface *interface_of(GType type) {
    return g_type_interface_peek(g_type_class_ref(type), GTK_TYPE_ACCESSIBLE);
}

/* Each subclass copies the interface as it is first used, so this must come before any. */
__attribute__((constructor)) static void replace_bounds(void) {
    interface_of(GTK_TYPE_WIDGET)->get_bounds = get_content_bounds;
    interface_of(GTK_TYPE_STACK_PAGE)->get_bounds = get_page_bounds;
    g_unsetenv("LD_PRELOAD");
}
