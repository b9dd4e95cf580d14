#include "ui/help/example-view.h"

#include "graph/build/build.h"
#include "graph/json/graph-json.h"
#include "graph/pages/picture.h"
#include "runtime/catalog.h"
#include "runtime/schema/i18n.h"
#include "ui/view/viewport.h"
#include "ui/widgets/template.h"
#include "ui/widgets/widgets.h"

#include <math.h>

enum {
    MAX_LINES = 12,
    WHEEL_STEP = 70,
};

/* A wide graph shrinks this far to fit, and then scrolls. */
#define LEAST_ZOOM 0.7

struct _RnExampleView {
    GtkBox parent;
    GtkLabel *advice, *output;
    GtkDrawingArea *drawing;
    GtkWidget *game;
    AdwButtonContent *run_content;
    RnViewport *viewport;
    RnExample *example;
    RnScope *scope;
    RnGraphPicture *picture;
    GPtrArray *lines;
    unsigned fit_source;
};

G_DEFINE_FINAL_TYPE(RnExampleView, rn_example_view, GTK_TYPE_BOX)

/* The graph */

static double zoom_for(RnExampleView *self, int width) {
    return CLAMP(width / rn_graph_picture_size(self->picture).x, LEAST_ZOOM, 1);
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, void *data) {
    RnExampleView *self = data;
    rn_set_source(cr, rn_current_theme()->canvas);
    cairo_paint(cr);
    if (!self->picture)
        return;
    double zoom = zoom_for(self, width);
    cairo_translate(cr, round((width - rn_graph_picture_size(self->picture).x * zoom) / 2), 0);
    cairo_scale(cr, zoom, zoom);
    rn_graph_picture_paint(self->picture, cr, rn_current_theme());
}

static gboolean fit(void *data) {
    RnExampleView *self = data;
    RnVec2 size = rn_graph_picture_size(self->picture);
    gtk_drawing_area_set_content_width(self->drawing, (int)(size.x * LEAST_ZOOM));
    gtk_drawing_area_set_content_height(self->drawing,
                                        (int)ceil(size.y * zoom_for(self, gtk_widget_get_width(GTK_WIDGET(self)))));
    self->fit_source = 0;
    return G_SOURCE_REMOVE;
}

/* A widget must not ask for a size while it is being given one. */
static void on_resize(RnExampleView *self) {
    if (self->picture && !self->fit_source)
        self->fit_source = g_idle_add(fit, self);
}

/* The graph's and the output's scrollers go only sideways, yet would keep the wheel from the page. */
static gboolean on_scroll(RnExampleView *self, double dx, double dy, GtkEventController *controller) {
    GtkWidget *page = gtk_widget_get_ancestor(GTK_WIDGET(self), GTK_TYPE_SCROLLED_WINDOW);
    bool is_for_game = gtk_widget_get_state_flags(GTK_WIDGET(self->viewport)) & GTK_STATE_FLAG_PRELIGHT;
    if (!page || is_for_game || fabs(dx) >= fabs(dy) ||
        gtk_event_controller_get_current_event_state(controller) & GDK_SHIFT_MASK)
        return FALSE;
    GtkAdjustment *place = gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(page));
    bool is_wheel =
        gtk_event_controller_scroll_get_unit(GTK_EVENT_CONTROLLER_SCROLL(controller)) == GDK_SCROLL_UNIT_WHEEL;
    gtk_adjustment_set_value(place, gtk_adjustment_get_value(place) + dy * (is_wheel ? WHEEL_STEP : 1));
    return TRUE;
}

static void on_copy(RnExampleView *self) {
    g_autofree char *text = rn_graph_to_json(self->example->document->graph);
    gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(self)), text);
    g_signal_emit_by_name(self, "copied");
}

/* The game */

static void on_printed(RnExampleView *self, const char *text) {
    if (self->lines->len == MAX_LINES)
        g_ptr_array_remove_index(self->lines, 0);
    g_ptr_array_add(self->lines, g_strdup(text));
    g_autoptr(GString) all = g_string_new(NULL);
    for (unsigned i = 0; i < self->lines->len; i++)
        g_string_append_printf(all, "%s%s", i > 0 ? "\n" : "", (char *)self->lines->pdata[i]);
    rn_label_show(self->output, all->str);
    rn_widget_set_class(self->output, "dim-label", false);
}

static void on_reported(RnExampleView *self, const RnDiagnostic *problem) {
    on_printed(self, problem->message);
}

static void show_running(RnExampleView *self, bool is_running) {
    adw_button_content_set_label(self->run_content, is_running ? _("Stop") : _("Run Example"));
    adw_button_content_set_icon_name(self->run_content,
                                     is_running ? "media-playback-stop-symbolic" : "media-playback-start-symbolic");
    gtk_widget_set_visible(self->game, is_running);
}

static void stop(RnExampleView *self) {
    rn_viewport_stop(self->viewport);
    show_running(self, false);
}

/* It is given no save data, and nothing listens for what it saves. */
static void on_run(RnExampleView *self) {
    if (gtk_widget_get_visible(self->game)) {
        stop(self);
        return;
    }
    g_ptr_array_set_size(self->lines, 0);
    rn_label_show(self->output, _("What it prints shows here"));
    rn_widget_set_class(self->output, "dim-label", true);
    show_running(self, true);
    g_autoptr(RnDiagnostics) problems = rn_diagnostics_new();
    g_autoptr(RnPackage) package = rn_build(self->example->project, rn_builtin_catalog(), NULL, problems);
    for (unsigned i = 0; i < problems->len; i++)
        on_reported(self, problems->pdata[i]);
    g_autoptr(GError) error = NULL;
    if (package && !rn_viewport_start(self->viewport, package, NULL, &error))
        on_printed(self, error->message);
    gtk_widget_grab_focus(GTK_WIDGET(self->viewport));
}

static void forget(RnExampleView *self) {
    g_clear_pointer(&self->picture, rn_graph_picture_free);
    g_clear_pointer(&self->scope, rn_scope_free);
    g_clear_pointer(&self->example, rn_example_free);
}

void rn_example_view_show(RnExampleView *self, RnExample *example, RnScope *scope) {
    stop(self);
    forget(self);
    self->example = example;
    self->scope = scope;
    const RnGraph *graph = example->document->graph;
    self->picture = rn_graph_picture_new(scope, graph, true);
    rn_label_show(self->advice, graph->help);
    gtk_widget_set_visible(GTK_WIDGET(self->advice), graph->help != NULL);
    g_clear_handle_id(&self->fit_source, g_source_remove);
    fit(self);
    gtk_widget_queue_draw(GTK_WIDGET(self->drawing));
}

static void rn_example_view_dispose(GObject *object) {
    g_clear_handle_id(&RN_EXAMPLE_VIEW(object)->fit_source, g_source_remove);
    G_OBJECT_CLASS(rn_example_view_parent_class)->dispose(object);
}

static void rn_example_view_finalize(GObject *object) {
    RnExampleView *self = RN_EXAMPLE_VIEW(object);
    forget(self);
    g_ptr_array_unref(self->lines);
    G_OBJECT_CLASS(rn_example_view_parent_class)->finalize(object);
}

static void rn_example_view_class_init(RnExampleViewClass *class) {
    G_OBJECT_CLASS(class)->dispose = rn_example_view_dispose;
    G_OBJECT_CLASS(class)->finalize = rn_example_view_finalize;
    g_signal_new("copied", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_type_ensure(RN_TYPE_VIEWPORT);
    gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class), RN_TEMPLATE("help/example-view"));
    RN_BIND(class, RnExampleView, advice);
    RN_BIND(class, RnExampleView, output);
    RN_BIND(class, RnExampleView, drawing);
    RN_BIND(class, RnExampleView, game);
    RN_BIND(class, RnExampleView, run_content);
    RN_BIND(class, RnExampleView, viewport);
    RN_BIND_CALLBACK(class, on_resize);
    RN_BIND_CALLBACK(class, on_copy);
    RN_BIND_CALLBACK(class, on_run);
    RN_BIND_CALLBACK(class, on_printed);
    RN_BIND_CALLBACK(class, on_reported);
    RN_BIND_CALLBACK(class, stop);
}

static void rn_example_view_init(RnExampleView *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    self->lines = g_ptr_array_new_with_free_func(g_free);
    gtk_drawing_area_set_draw_func(self->drawing, draw, self, NULL);
    rn_widget_follow_theme(self->drawing);
    gtk_event_controller_set_propagation_phase(
        rn_widget_listen(self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES), "scroll",
                         G_CALLBACK(on_scroll), self),
        GTK_PHASE_CAPTURE);
    rn_viewport_set_natural_size(self->viewport, (RnVec2){400, 250});
    rn_viewport_set_network_options(self->viewport, (RnNetworkOptions){.is_loopback = true});
}
