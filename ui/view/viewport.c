#include "ui/view/viewport-private.h"

#include "runtime/catalog.h"
#include "runtime/render/images.h"
#include "runtime/saves/saves.h"
#include "runtime/schema/i18n.h"
#include "runtime/services/preloads.h"
#include "ui/view/paint.h"

#include <math.h>

/* Once a frame's ticks have taken this many microseconds, the rest are dropped so that the window stays alive. */
enum {
    FRAME_ALLOWANCE = 50000,
    /* How often a game in a room is looked after if no frames come. */
    NETWORK_INTERVAL_MS = 40,
};

struct RnGame {
    RnPackage *package;
    RnWorld *world;
    RnViewport *viewport;          /* NULL until it starts. */
    RnDiagnostics *early_problems; /* Those reported before then. */
};

G_DEFINE_FINAL_TYPE(RnViewport, rn_viewport, GTK_TYPE_WIDGET)

/* Playing */

static void on_print(void *game, const char *text) {
    g_signal_emit_by_name(((RnGame *)game)->viewport, "printed", text);
}

static void on_report(void *context, const RnDiagnostic *problem) {
    const RnGame *game = context;
    if (game->viewport)
        g_signal_emit_by_name(game->viewport, "reported", problem);
    else
        rn_report(game->early_problems, problem->problem, problem->place, "%s", problem->message);
}

static void free_game(RnGame *game) {
    g_clear_pointer(&game->world, rn_world_free);
    rn_package_unref(game->package);
    g_ptr_array_unref(game->early_problems);
    g_free(game);
}

static RnGame *load_game(RnPackage *package, JsonObject *saves, GError **error) {
    RnGame *game = g_new(RnGame, 1);
    *game = (RnGame){rn_package_ref(package), .early_problems = rn_diagnostics_new()};
    RnWorldOptions options = {.seed = (guint64)g_random_int() << 32 | g_random_int(),
                              .saves = saves,
                              .print = on_print,
                              .report = on_report,
                              .context = game};
    game->world = rn_world_new(package, rn_builtin_catalog(), &options, error);
    if (!game->world)
        g_clear_pointer(&game, free_game);
    return game;
}

static bool step_world(void *world) {
    rn_world_step(world);
    return true;
}

static gboolean on_network_timeout(void *viewport);

static void serve_network(RnViewport *self) {
    rn_network_serve(self->network);
    if (!self->network_timeout && rn_network_state(self->network).is_open)
        self->network_timeout = g_timeout_add(NETWORK_INTERVAL_MS, on_network_timeout, self);
}

static void run_ticks(RnViewport *self, unsigned count) {
    gint64 deadline = g_get_monotonic_time() + FRAME_ALLOWANCE;
    bool goes_on = true;
    for (unsigned i = 0; goes_on && i < count && (i == 0 || g_get_monotonic_time() < deadline); i++) {
        goes_on = self->step(self->step_context);
        serve_network(self);
    }
    gtk_widget_queue_draw(GTK_WIDGET(self));
    rn_viewport_serve_gamepads(self);
    for (const char *image; (image = rn_world_take_preloaded_image(self->world));)
        rn_images_get(rn_renderer_images(self->renderer), image, (RnVec2){INFINITY});
    if (count > 0)
        g_signal_emit_by_name(self, "advanced");

    /* Each signal's handler may take the world away. */
    g_autoptr(JsonObject) saves = self->world ? rn_world_take_saves(self->world) : NULL;
    if (saves)
        g_signal_emit_by_name(self, "saved", saves);
    if (self->world && rn_world_take_flush(self->world))
        g_signal_emit_by_name(self, "flushed");
    if (self->world && rn_world_is_over(self->world)) {
        rn_viewport_set_paused(self, true);
        g_signal_emit_by_name(self, "ended");
    }
}

static gboolean on_frame(GtkWidget *widget, GdkFrameClock *clock, void *unused) {
    RnViewport *self = RN_VIEWPORT(widget);
    bool is_first = self->pacer.last_time == 0;
    run_ticks(self, rn_pacer_advance(&self->pacer, gdk_frame_clock_get_frame_time(clock), self->speed) + is_first);
    return G_SOURCE_CONTINUE;
}

/* A window that is hidden gets no frames, but the other players go on. A paused game only keeps its connections. */
static gboolean on_network_timeout(void *viewport) {
    RnViewport *self = viewport;
    gint64 now = g_get_monotonic_time();
    self->network_timeout = 0;
    serve_network(self);
    if (!self->paused && now - self->pacer.last_time > NETWORK_INTERVAL_MS * G_TIME_SPAN_MILLISECOND)
        run_ticks(self, rn_pacer_advance(&self->pacer, now, self->speed));
    return G_SOURCE_REMOVE;
}

void rn_viewport_set_paused(RnViewport *self, bool paused) {
    if (self->tick_callback)
        gtk_widget_remove_tick_callback(GTK_WIDGET(self), self->tick_callback);
    self->paused = paused;
    self->pacer = (RnPacer){0};
    self->tick_callback =
        self->world && !paused ? gtk_widget_add_tick_callback(GTK_WIDGET(self), on_frame, NULL, NULL) : 0;
    if (paused || !self->world)
        rn_viewport_stop_rumble(self);
    if (self->audio)
        rn_audio_set_paused(self->audio, paused);
}

bool rn_viewport_get_paused(RnViewport *self) {
    return self->paused;
}

void rn_viewport_step(RnViewport *self) {
    if (self->world)
        run_ticks(self, 1);
}

static void take_world(RnViewport *self, RnWorld *world) {
    self->world = world;
    g_clear_pointer(&self->network, rn_network_free);
    self->network = rn_network_new(world, &self->network_options);
    rn_world_set_audio(world, self->audio);
    if (size_of(self).x > 0)
        feed(self, (RnInputEvent){RN_INPUT_WINDOW, .point = size_of(self)});
}

void rn_viewport_drive(RnViewport *self, RnWorld *world, RnPackage *package, RnStepper step, void *context) {
    rn_viewport_stop(self);
    self->step = step;
    self->step_context = context;
    self->package = rn_package_ref(package);
    self->renderer = rn_renderer_new(package);
    self->audio = rn_audio_new_device();
    rn_audio_set_silent(self->audio, self->is_aside);
    take_world(self, world);
    rn_viewport_repeat_gamepads(self);
    rn_viewport_set_paused(self, false);
}

static void play(RnViewport *self, RnGame *game) {
    rn_viewport_drive(self, game->world, game->package, step_world, game->world);
    self->game = game;
    game->viewport = self;
    for (unsigned i = 0; i < game->early_problems->len; i++)
        on_report(game, game->early_problems->pdata[i]);
}

bool rn_viewport_start(RnViewport *self, RnPackage *package, JsonObject *saves, GError **error) {
    RnGame *game = load_game(package, saves, error);
    if (game)
        play(self, game);
    return game != NULL;
}

void rn_viewport_stop(RnViewport *self) {
    self->world = NULL;
    g_clear_handle_id(&self->network_timeout, g_source_remove);
    g_clear_pointer(&self->network, rn_network_free);
    g_clear_pointer(&self->game, free_game);
    g_clear_pointer(&self->audio, rn_audio_free);
    g_clear_pointer(&self->renderer, rn_renderer_free);
    g_clear_pointer(&self->package, rn_package_unref);
    self->picture = NULL;
    self->highlight = RN_NONE;
    rn_viewport_set_paused(self, false);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

RnWorld *rn_viewport_get_world(RnViewport *self) {
    return self->world;
}

void rn_viewport_set_network_options(RnViewport *self, RnNetworkOptions options) {
    self->network_options = options;
}

RnNetwork *rn_viewport_get_network(RnViewport *self) {
    return self->network;
}

void rn_viewport_set_natural_size(RnViewport *self, RnVec2 size) {
    self->natural_size = size;
    gtk_widget_queue_resize(GTK_WIDGET(self));
}

/* Driving */

void rn_viewport_replace_world(RnViewport *self, RnWorld *world) {
    take_world(self, world);
    feed(self, (RnInputEvent){RN_INPUT_RELEASE_ALL});
    rn_viewport_repeat_gamepads(self);
    /* Its rumbles are in the past. */
    while (rn_world_take_rumble(world, &(RnRumble){0}))
        continue;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void rn_viewport_set_package(RnViewport *self, RnPackage *package) {
    G_GNUC_UNUSED g_autoptr(RnPackage) before = self->package;
    self->package = rn_package_ref(package);
    if (!self->picture)
        rn_viewport_show_picture(self, NULL, NULL);
}

void rn_viewport_set_aside(RnViewport *self, bool is_aside) {
    self->is_aside = is_aside;
    if (self->audio)
        rn_audio_set_silent(self->audio, is_aside);
}

void rn_viewport_set_speed(RnViewport *self, double speed) {
    self->speed = speed;
}

void rn_viewport_set_quality(RnViewport *self, RnQuality quality) {
    self->quality = quality;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void rn_viewport_show_physics(RnViewport *self, bool shows) {
    rn_display_list_show_physics(self->list, shows);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void rn_viewport_show_picture(RnViewport *self, const RnDisplayList *picture, RnPackage *package) {
    self->picture = picture;
    rn_renderer_set_package(self->renderer, picture ? package : self->package);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void rn_viewport_set_highlight(RnViewport *self, RnHandle object) {
    self->highlight = object;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static const RnDisplayList *shown_list(RnViewport *self) {
    return self->picture ? self->picture : self->list;
}

void rn_viewport_pick(RnViewport *self, RnVec2 point) {
    const RnPlacement *placement = rn_display_list_pick_in_window(shown_list(self), size_of(self), point);
    RnHandle object = placement ? placement->object : RN_NONE;
    g_signal_emit_by_name(self, "picked", &object);
}

/* Light on dark, so that it shows on any game. */
static void paint_box(cairo_t *cr, cairo_rectangle_t box) {
    cairo_rectangle(cr, round(box.x) - 2.5, round(box.y) - 2.5, round(box.width) + 5, round(box.height) + 5);
    cairo_set_source_rgba(cr, 0, 0, 0, 0.5);
    cairo_set_line_width(cr, 3);
    cairo_stroke_preserve(cr);
    cairo_set_source_rgb(cr, 1, 1, 1);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
}

/* In each view that shows the object. */
static void paint_highlight(RnViewport *self, cairo_t *cr) {
    unsigned count, i = 0;
    const RnPlacement *placements = rn_display_list_placements(shown_list(self), &count);
    while (i < count && placements[i].object.bits != self->highlight.bits)
        i++;
    const RnView *view = rn_display_list_view(shown_list(self));
    cairo_matrix_t to_window = rn_window_from_stage(view->stage_size, size_of(self));
    for (unsigned shot = 0; i < count && shot < view->shot_count; shot++) {
        RnPlacement shown = placements[i];
        if (!rn_placement_on_screen(&placements[i], view, shot, size_of(self), &shown.transform))
            continue;
        RnBounds area = rn_shot_project(&view->shots[shot], view->stage_size, size_of(self)).area;
        cairo_matrix_multiply(&shown.transform, &shown.transform, &to_window);
        cairo_save(cr);
        cairo_rectangle(cr, round(to_window.x0 + area.low.x * to_window.xx),
                        round(to_window.y0 + area.low.y * to_window.yy), round(rn_bounds_size(area).x * to_window.xx),
                        round(rn_bounds_size(area).y * to_window.yy));
        cairo_clip(cr);
        paint_box(cr, rn_placement_bounds(&shown));
        cairo_restore(cr);
    }
}

static bool wants_less_motion(GtkWidget *widget) {
    gboolean animates;
    g_object_get(gtk_widget_get_settings(widget), "gtk-enable-animations", &animates, NULL);
    return !animates;
}

/* The widget */

static void rn_viewport_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
    RnViewport *self = RN_VIEWPORT(widget);
    if (!self->world)
        return;
    if (!self->picture)
        rn_world_draw(self->world, self->paused ? 1 : self->pacer.owed, self->list);
    cairo_surface_t *image = rn_widget_image_new(widget);
    cairo_t *cr = cairo_create(image);
    rn_renderer_set_calm(self->renderer, wants_less_motion(widget));
    rn_renderer_want_quality(self->renderer, self->quality);
    rn_renderer_present(self->renderer, shown_list(self), cr, size_of(self));
    if (self->highlight.bits != 0)
        paint_highlight(self, cr);
    cairo_destroy(cr);
    rn_widget_image_show(widget, snapshot, image);
}

static void rn_viewport_measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
                                int *minimum_baseline, int *natural_baseline) {
    RnVec2 size = RN_VIEWPORT(widget)->natural_size;
    *natural = (int)(orientation == GTK_ORIENTATION_HORIZONTAL ? size.x : size.y);
}

static void rn_viewport_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
    feed(RN_VIEWPORT(widget), (RnInputEvent){RN_INPUT_WINDOW, .point = {width, height}});
}

static void rn_viewport_dispose(GObject *object) {
    rn_viewport_stop(RN_VIEWPORT(object));
    g_clear_pointer(&RN_VIEWPORT(object)->list, rn_display_list_free);
    g_clear_pointer(&RN_VIEWPORT(object)->gamepads, rn_gamepads_free);
    G_OBJECT_CLASS(rn_viewport_parent_class)->dispose(object);
}

static void rn_viewport_class_init(RnViewportClass *class) {
    G_OBJECT_CLASS(class)->dispose = rn_viewport_dispose;
    GTK_WIDGET_CLASS(class)->snapshot = rn_viewport_snapshot;
    GTK_WIDGET_CLASS(class)->measure = rn_viewport_measure;
    GTK_WIDGET_CLASS(class)->size_allocate = rn_viewport_size_allocate;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_GROUP);
    for (const char *const *name = RN_CHOICES("printed", "reported", "saved", "picked"); *name; name++)
        g_signal_new(*name, RN_TYPE_VIEWPORT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
    for (const char *const *name = RN_CHOICES("ended", "advanced", "flushed"); *name; name++)
        g_signal_new(*name, RN_TYPE_VIEWPORT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void rn_viewport_init(RnViewport *self) {
    self->list = rn_display_list_new();
    self->speed = 1;
    gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, _("Game"), -1);
    rn_viewport_listen(self);
}
