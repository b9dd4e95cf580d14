#include "app/player/game-window.h"

#include "runtime/input/input.h"
#include "runtime/input/window.h"
#include "runtime/schema/i18n.h"
#include "ui/view/picture.h"

#include <math.h>

#define LAYOUT "/player/windows.ui"
/* Leaves room for the title bar and the desktop's own panels. */
#define MOST_OF_SCREEN 0.9

enum {
    LEAST_SIDE = 240,
    ICON_SIDE = 128,
};

/* In the same shape, times `scale` or as large as the screen has room for. */
static RnVec2 fit_to_screen(RnVec2 size, double scale) {
    g_autoptr(GdkMonitor) monitor = g_list_model_get_item(gdk_display_get_monitors(gdk_display_get_default()), 0);
    GdkRectangle screen = {.width = G_MAXINT16, .height = G_MAXINT16};
    if (monitor)
        gdk_monitor_get_geometry(monitor, &screen);
    scale = MIN(scale, MOST_OF_SCREEN * MIN(screen.width / size.x, screen.height / size.y));
    return (RnVec2){MAX(round(size.x * scale), 1), MAX(round(size.y * scale), 1)};
}

/* The stage's own size, or a whole multiple for a tiny one. */
static RnVec2 choose_size(RnVec2 stage) {
    return fit_to_screen(stage, ceil(LEAST_SIDE / MIN(stage.x, stage.y)));
}

/* NULL while the window is being destroyed. */
static RnViewport *viewport_of(GtkWindow *window) {
    GtkWidget *overlay = gtk_window_get_child(window);
    return overlay ? RN_VIEWPORT(gtk_overlay_get_child(GTK_OVERLAY(overlay))) : NULL;
}

static void tell_game(GtkWindow *window, bool is_fullscreen, bool is_chosen) {
    if (viewport_of(window))
        rn_world_feed(rn_viewport_get_world(viewport_of(window)),
                      (RnInputEvent){RN_INPUT_FULLSCREEN, .point = {is_fullscreen, is_chosen}});
}

static void follow_fullscreen(GtkWindow *window) {
    tell_game(window, gtk_window_is_fullscreen(window), false);
}

static gboolean toggle_fullscreen(GtkWidget *widget, GVariant *unused, void *data) {
    GtkWindow *window = GTK_WINDOW(widget);
    tell_game(window, !gtk_window_is_fullscreen(window), true);
    g_object_set(window, "fullscreened", !gtk_window_is_fullscreen(window), NULL);
    return TRUE;
}

static void obey_game(GtkWindow *window, RnViewport *viewport) {
    RnWindowRequest request = rn_world_take_window_request(rn_viewport_get_world(viewport));
    if (request.sets_fullscreen)
        g_object_set(window, "fullscreened", request.is_fullscreen, NULL);
    if (request.size.x == 0)
        return;
    /* A default size takes in the title bar that GTK draws under Wayland. */
    RnVec2 size = fit_to_screen(request.size, 1);
    int bar_height = gtk_widget_get_height(GTK_WIDGET(window)) - gtk_widget_get_height(GTK_WIDGET(viewport));
    gtk_window_set_default_size(window, (int)size.x, (int)size.y + bar_height);
}

/* A game that is hosted from the command line may have no other place to show its code. */
static void show_room(GtkWindow *window, RnViewport *viewport) {
    const char *name = rn_world_name(rn_viewport_get_world(viewport));
    RnNetworkState state = rn_network_state(rn_viewport_get_network(viewport));
    g_autofree char *title =
        state.port ? g_strdup_printf(_("%s – code %s, port %u"), name, state.code, state.port) : NULL;
    if (g_strcmp0(gtk_window_get_title(window), title ? title : name) != 0)
        gtk_window_set_title(window, title ? title : name);
}

static void add_shortcuts(GtkWindow *window) {
    GtkEventController *shortcuts = gtk_shortcut_controller_new();
    gtk_event_controller_set_propagation_phase(shortcuts, GTK_PHASE_CAPTURE);
    gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(shortcuts),
                                         gtk_shortcut_new(gtk_shortcut_trigger_parse_string("F11|<Alt>Return"),
                                                          gtk_callback_action_new(toggle_fullscreen, NULL, NULL)));
    gtk_widget_add_controller(GTK_WIDGET(window), shortcuts);
}

static void follow_focus(GtkWindow *window, GParamSpec *unused, GtkWidget *notice) {
    RnViewport *viewport = RN_VIEWPORT(gtk_overlay_get_child(GTK_OVERLAY(gtk_widget_get_parent(notice))));
    /* Other players cannot wait. */
    bool is_paused = !gtk_window_is_active(window) && !rn_network_state(rn_viewport_get_network(viewport)).is_open;
    gtk_widget_set_visible(notice, is_paused);
    rn_viewport_set_paused(viewport, is_paused);
}

/* GTK sets the icons of its own accord as the window is realized, so this comes after. */
static void show_icon(GtkWindow *window, GBytes *file) {
    g_autoptr(GdkTexture) icon = rn_picture_of_image(file, ICON_SIDE);
    if (icon)
        gdk_toplevel_set_icon_list(GDK_TOPLEVEL(gtk_native_get_surface(GTK_NATIVE(window))), &(GList){icon});
}

GtkWindow *rn_game_window_show(RnViewport *viewport, const RnWindowOptions *options) {
    g_autoptr(GtkBuilder) layout = gtk_builder_new();
    gtk_builder_add_objects_from_resource(layout, LAYOUT, (const char *[]){"game", NULL}, NULL);
    GtkWindow *window = GTK_WINDOW(gtk_builder_get_object(layout, "game"));
    RnWorld *world = rn_viewport_get_world(viewport);
    RnWindowRequest settings = rn_world_take_window_request(world);
    RnVec2 size = settings.size.x > 0 ? fit_to_screen(settings.size, 1) : choose_size(rn_world_stage_size(world));
    bool is_fullscreen = !options->is_windowed && (options->is_fullscreen || settings.is_fullscreen);
    gtk_overlay_set_child(GTK_OVERLAY(gtk_window_get_child(window)), GTK_WIDGET(viewport));
    gtk_window_set_title(window, rn_world_name(world));
    gtk_window_set_focus(window, GTK_WIDGET(viewport));
    add_shortcuts(window);
    if (options->pauses_unfocused)
        g_signal_connect_object(window, "notify::is-active", G_CALLBACK(follow_focus),
                                gtk_builder_get_object(layout, "paused"), 0);

    /* A default size would take in the title bar that GTK draws under Wayland, and so spoil the stage's shape. */
    rn_viewport_set_natural_size(viewport, size);
    if (is_fullscreen)
        gtk_window_fullscreen(window);
    tell_game(window, is_fullscreen, false);
    g_signal_connect(window, "notify::fullscreened", G_CALLBACK(follow_fullscreen), NULL);
    g_signal_connect_object(viewport, "advanced", G_CALLBACK(obey_game), window, G_CONNECT_SWAPPED);
    g_signal_connect_object(viewport, "advanced", G_CALLBACK(show_room), window, G_CONNECT_SWAPPED);
    gtk_window_present(window);
    if (options->icon)
        show_icon(window, options->icon);
    return window;
}

GtkWindow *rn_failure_window_show(const char *message) {
    g_autoptr(GtkBuilder) layout = gtk_builder_new();
    gtk_builder_add_objects_from_resource(layout, LAYOUT, (const char *[]){"failure", NULL}, NULL);
    GtkWindow *window = GTK_WINDOW(gtk_builder_get_object(layout, "failure"));
    gtk_label_set_text(GTK_LABEL(gtk_builder_get_object(layout, "cause")), message);
    gtk_window_present(window);
    return window;
}
