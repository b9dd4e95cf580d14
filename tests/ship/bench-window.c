/* The baseline for the player's first frame: an empty window of the same size, timed in the same way. */
#include <gtk/gtk.h>

static void note_time(GdkFrameClock *clock, gint64 *time) {
    *time = g_get_monotonic_time();
}

int main(void) {
    gtk_init();
    gint64 start = g_get_monotonic_time(), painted = 0;
    GtkWidget *window = g_object_new(GTK_TYPE_WINDOW, "default-width", 1024, "default-height", 720, NULL);
    gtk_window_present(GTK_WINDOW(window));
    g_signal_connect(gtk_widget_get_frame_clock(window), "after-paint", G_CALLBACK(note_time), &painted);
    while (!painted)
        g_main_context_iteration(NULL, TRUE);
    printf("First frame after %d ms\n", (int)((painted - start) / 1000));
    return 0;
}
