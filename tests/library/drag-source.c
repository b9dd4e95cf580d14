/* Usage: drag-source FILE...
 * A small window that the files can be dragged from, as from a file manager. */
#include <gtk/gtk.h>

int main(int argc, char **argv) {
    gtk_init();
    GSList *files = NULL;
    for (int i = argc - 1; i > 0; i--)
        files = g_slist_prepend(files, g_file_new_for_path(argv[i]));
    GtkDragSource *source = gtk_drag_source_new();
    gtk_drag_source_set_content(source, gdk_content_provider_new_typed(GDK_TYPE_FILE_LIST, files));
    GtkWidget *label = gtk_label_new("Files");
    gtk_widget_add_controller(label, GTK_EVENT_CONTROLLER(source));
    gtk_window_present(g_object_new(GTK_TYPE_WINDOW, "title", "Drag Source", "decorated", FALSE, "default-width", 60,
                                    "default-height", 40, "child", label, NULL));
    for (;;)
        g_main_context_iteration(NULL, TRUE);
}
