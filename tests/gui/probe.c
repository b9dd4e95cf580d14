/* Preloaded into the editor by monkey.py, to which it tells what shows and how much memory is out. AT-SPI would take a
 * hundred times as long, and knows nothing of memory. Requests are lines on the socket in RN_PROBE. Each answer is
 * lines of fields between tabs, then an empty line, and comes once the editor has handled all input that was sent. */
#include <gdk/x11/gdkx.h>
#include <glib-unix.h>
#include <gtk/gtk.h>
#include <malloc.h>
#include <stdbool.h>

enum {
    LONGEST_WAIT_MS = 25, /* A game that plays may never leave the main loop idle. */
    FONTS_THAT_CAIRO_KEEPS = 256,
};

/* NOLINTBEGIN(bugprone-reserved-identifier): AddressSanitizer's, if it is there. */
size_t __sanitizer_get_current_allocated_bytes(void) __attribute__((weak));
void __sanitizer_print_stack_trace(void) __attribute__((weak));
/* NOLINTEND(bugprone-reserved-identifier) */

typedef struct {
    int socket;
    unsigned idle, timeout;
    GHashTable *living; /* The popovers and the editor's own widgets that have shown and are not yet freed. */
} Probe;

static size_t allocated_bytes(void) {
    if (__sanitizer_get_current_allocated_bytes)
        return __sanitizer_get_current_allocated_bytes();
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

/* Cairo keeps the glyphs of the latest fonts, and each zoom is another font. That is bounded, but takes hours to fill,
 * and would hide a leak meanwhile. */
static void crowd_out_fonts(void) {
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_A8, 1, 1);
    cairo_t *cr = cairo_create(surface);
    for (int size = 1; size <= 2 * FONTS_THAT_CAIRO_KEEPS; size++) {
        cairo_set_font_size(cr, size);
        cairo_get_scaled_font(cr);
    }
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
}

static GtkWindow *newest_window(void) {
    GListModel *windows = gtk_window_get_toplevels();
    for (unsigned i = g_list_model_get_n_items(windows); i-- > 0;) {
        g_autoptr(GtkWidget) window = g_list_model_get_item(windows, i);
        if (gtk_widget_get_mapped(window))
            return GTK_WINDOW(window);
    }
    return NULL;
}

/* Where a window's or popover's own coordinates begin on the screen. */
static graphene_point_t origin_of(GtkNative *native) {
    GdkSurface *surface = gtk_native_get_surface(native);
    Display *display = gdk_x11_display_get_xdisplay(gdk_surface_get_display(surface));
    Window child;
    int x, y;
    double across, down;
    XTranslateCoordinates(display, gdk_x11_surface_get_xid(surface), DefaultRootWindow(display), 0, 0, &x, &y, &child);
    gtk_native_get_surface_transform(native, &across, &down);
    return GRAPHENE_POINT_INIT((float)(x + across), (float)(y + down));
}

/* With no window manager GTK moves a window itself, even off the screen, and ends if that closes meanwhile. */
static void pin_down(GtkWidget *handle) {
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(handle);
    for (unsigned i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GtkEventController) controller = g_list_model_get_item(controllers, i);
        gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_NONE);
    }
}

static void forget(void *probe, GObject *widget) {
    g_hash_table_remove(((Probe *)probe)->living, widget);
}

/* Lists the editor's own widgets, and the innermost of all others, each with the part of the editor that it is in. */
static void list_targets(Probe *probe, GString *answer, GtkWidget *widget, const char *part, graphene_point_t origin,
                         graphene_rect_t clip) {
    graphene_rect_t box;
    if (!gtk_widget_get_mapped(widget) || !gtk_widget_is_sensitive(widget))
        return;
    if (GTK_IS_NATIVE(widget)) {
        origin = origin_of(GTK_NATIVE(widget));
        clip = GRAPHENE_RECT_INIT(0, 0, (float)gtk_widget_get_width(widget), (float)gtk_widget_get_height(widget));
        part = GTK_IS_POPOVER(widget) ? "popover" : part;
    }
    if (!gtk_widget_compute_bounds(widget, GTK_WIDGET(gtk_widget_get_native(widget)), &box))
        return;
    if (GTK_IS_WINDOW_HANDLE(widget))
        pin_down(widget);
    bool is_own = g_str_has_prefix(G_OBJECT_TYPE_NAME(widget), "Rn");
    bool shows = graphene_rect_intersection(&box, &clip, &box);
    if ((is_own || GTK_IS_POPOVER(widget)) && g_hash_table_add(probe->living, widget))
        g_object_weak_ref(G_OBJECT(widget), forget, probe);
    if (is_own && !g_str_equal(part, "popover"))
        part = G_OBJECT_TYPE_NAME(widget);
    if (shows && (is_own || !gtk_widget_get_first_child(widget))) {
        g_autofree char *name =
            g_strescape(GTK_IS_LABEL(widget) ? gtk_label_get_text(GTK_LABEL(widget)) : G_OBJECT_TYPE_NAME(widget), "");
        g_string_append_printf(answer, "target\t%s\t%.40s\t%d\t%d\t%d\t%d\n", part, name,
                               (int)(origin.x + box.origin.x), (int)(origin.y + box.origin.y), (int)box.size.width,
                               (int)box.size.height);
    }
    if (gtk_widget_get_overflow(widget) == GTK_OVERFLOW_HIDDEN)
        clip = box;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child; child = gtk_widget_get_next_sibling(child))
        list_targets(probe, answer, child, part, origin, clip);
}

static const char *state_of(GtkWindow *window) {
    if (!G_IS_ACTION_GROUP(window) || !g_action_group_has_action(G_ACTION_GROUP(window), "pause"))
        return "other";
    if (!g_action_group_get_action_enabled(G_ACTION_GROUP(window), "play"))
        return "building";
    g_autoptr(GVariant) is_paused = g_action_group_get_action_state(G_ACTION_GROUP(window), "pause");
    bool can_pause = g_action_group_get_action_enabled(G_ACTION_GROUP(window), "pause");
    return can_pause || g_variant_get_boolean(is_paused) ? "playing" : "stopped";
}

static gboolean send_answer(void *data) {
    Probe *probe = data;
    g_clear_handle_id(&probe->idle, g_source_remove);
    g_clear_handle_id(&probe->timeout, g_source_remove);
    GtkWindow *window = newest_window();
    if (!window)
        crowd_out_fonts();
    size_t bytes = allocated_bytes();
    g_autoptr(GString) answer = g_string_new(NULL);
    g_string_append_printf(answer, "bytes\t%zu\n", bytes);
    if (window) {
        g_string_append_printf(answer, "window\t%s\t%s\t%lu\n", G_OBJECT_TYPE_NAME(window), state_of(window),
                               gdk_x11_surface_get_xid(gtk_native_get_surface(GTK_NATIVE(window))));
        list_targets(probe, answer, GTK_WIDGET(window), "window", GRAPHENE_POINT_INIT(0, 0),
                     GRAPHENE_RECT_INIT(0, 0, 0, 0));
    } else {
        g_autoptr(GList) living = g_hash_table_get_keys(probe->living);
        for (GList *each = living; each; each = each->next)
            g_string_append_printf(answer, "left\t%s\n", G_OBJECT_TYPE_NAME(each->data));
    }
    g_string_append_c(answer, '\n');
    if (write(probe->socket, answer->str, answer->len) != (ssize_t)answer->len)
        g_error("the monkey has gone");
    return G_SOURCE_REMOVE;
}

/* `hold` keeps the program alive with no window, so that what a closed project leaves behind can be measured. */
static gboolean take_request(int socket, GIOCondition condition, void *data) {
    Probe *probe = data;
    char request[PATH_MAX] = "";
    if (read(socket, request, sizeof request - 1) <= 0)
        return G_SOURCE_REMOVE;
    g_strchomp(request);
    if (g_str_equal(request, "hold")) {
        g_application_hold(g_application_get_default());
    } else if (g_str_equal(request, "release")) {
        g_application_release(g_application_get_default());
        return G_SOURCE_REMOVE;
    } else if (g_str_equal(request, "close") && newest_window()) {
        gtk_window_close(newest_window());
    } else if (g_str_has_prefix(request, "open ")) {
        g_autoptr(GFile) folder = g_file_new_for_path(request + strlen("open "));
        g_application_open(g_application_get_default(), &folder, 1, "");
    }
    gdk_display_sync(gdk_display_get_default());
    probe->idle = g_idle_add_full(G_PRIORITY_LOW, send_answer, probe, NULL);
    probe->timeout = g_timeout_add_full(G_PRIORITY_DEFAULT + 1, LONGEST_WAIT_MS, send_answer, probe, NULL);
    return G_SOURCE_CONTINUE;
}

/* A critical is not fatal, so that one run can find several, but it comes with its stack. */
static GLogWriterOutput write_log(GLogLevelFlags level, const GLogField *fields, gsize count, void *data) {
    GLogWriterOutput output = g_log_writer_default(level, fields, count, data);
    if (level & G_LOG_LEVEL_CRITICAL && __sanitizer_print_stack_trace)
        __sanitizer_print_stack_trace();
    return output;
}

__attribute__((constructor)) static void start(void) {
    const char *socket = g_getenv("RN_PROBE");
    if (!socket)
        return;
    static Probe only;
    Probe *probe = &only;
    probe->socket = (int)g_ascii_strtoll(socket, NULL, 10);
    probe->living = g_hash_table_new(NULL, NULL);
    g_unix_fd_add(probe->socket, G_IO_IN, take_request, probe);
    g_log_set_writer_func(write_log, NULL, NULL);
    g_unsetenv("RN_PROBE");
    g_unsetenv("LD_PRELOAD");
}
