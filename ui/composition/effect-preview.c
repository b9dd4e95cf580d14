#include "ui/composition/effect-preview.h"

#include "graph/build/build.h"
#include "runtime/catalog.h"
#include "runtime/library/library.h"
#include "runtime/particles/swarm.h"
#include "runtime/render/renderer.h"
#include "runtime/schema/maxima.h"
#include "ui/view/paint.h"
#include "ui/widgets/widgets.h"

#define DARK 0x1e2230ff
#define LIGHT 0xdfe6eeff
#define MARK 0x8a8f9cc0

enum {
    TICK_MICROSECONDS = G_USEC_PER_SEC / RN_TICKS_PER_SECOND,
    MOST_TICKS_A_FRAME = 6,
    REST_TICKS = 30, /* Between single plays. */
};

struct _RnEffectPreview {
    GtkWidget parent;
    RnPackage *package;
    RnWorld *world; /* It has no objects, and gives each picture its start. */
    RnRenderer *renderer;
    RnDisplayList *list;
    GBytes *file;
    RnVfx effect;
    RnParticleRoom room;
    RnSwarm swarm;
    gint64 stepped_at;
    unsigned tick, rested;
    double zoom;
    double down; /* The share of its height that the origin is at. */
    RnVec2 press;
    gboolean loops, paused, light;
};

enum {
    PROP_LOOPS = 1,
    PROP_PAUSED,
    PROP_LIGHT,
    PROP_COUNT,
};

G_DEFINE_FINAL_TYPE(RnEffectPreview, rn_effect_preview, GTK_TYPE_WIDGET)

static void show_change(RnEffectPreview *self) {
    g_object_notify(G_OBJECT(self), "count");
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void play(RnEffectPreview *self) {
    self->rested = 0;
    self->swarm.settings.loops = self->loops;
    rn_swarm_start(&self->swarm, &self->effect, 1);
}

static void place_emitter(RnEffectPreview *self, RnVec2 at) {
    cairo_matrix_init_translate(&self->swarm.settings.to_world, at.x, at.y);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void rn_effect_preview_restart(RnEffectPreview *self) {
    /* It leaves room the way that the particles go. */
    const RnVfxOptions *first = self->effect.count > 0 ? &self->effect.emitters[0].options : NULL;
    self->down = 0.5 - (first ? 0.3 * rn_sin_degrees(first->direction) * (1 - first->spread / 180) : 0);
    place_emitter(self, (RnVec2){0});
    rn_swarm_empty(&self->swarm);
    play(self);
    show_change(self);
}

void rn_effect_preview_show(RnEffectPreview *self, RnWorkspace *workspace, const RnDocument *effect) {
    const RnProject *project = rn_workspace_project(workspace);
    if (!self->package) {
        self->package = rn_build_scenery(project, rn_builtin_catalog(), "none");
        self->world = rn_world_new(self->package, rn_builtin_catalog(), &(RnWorldOptions){0}, NULL);
        self->renderer = rn_renderer_new(self->package);
    }
    /* A package of its own lets the renderer see which images have changed. */
    g_autoptr(RnPackage) files = rn_package_new();
    rn_build_add_composition(files, project, rn_workspace_scope(workspace), effect);
    rn_renderer_set_package(self->renderer, files);
    GBytes *file = rn_package_get(files, effect->path);
    if (self->file && g_bytes_equal(file, self->file))
        return;
    g_bytes_unref(self->file);
    self->file = g_bytes_ref(file);
    rn_vfx_read(&self->effect, file);
    if (!self->swarm.effect)
        rn_effect_preview_restart(self);
    show_change(self);
}

static gboolean on_frame(GtkWidget *widget, GdkFrameClock *clock, void *unused) {
    RnEffectPreview *self = RN_EFFECT_PREVIEW(widget);
    const gint64 now = gdk_frame_clock_get_frame_time(clock);
    if (self->paused || !self->swarm.effect)
        return G_SOURCE_CONTINUE;
    self->stepped_at = MAX(self->stepped_at, now - (gint64)MOST_TICKS_A_FRAME * TICK_MICROSECONDS);
    for (; self->stepped_at < now; self->stepped_at += TICK_MICROSECONDS) {
        rn_swarm_step(&self->swarm);
        /* A loop with nothing more to come starts again too, or a lone burst would be seen only once. */
        self->rested = rn_swarm_count(&self->swarm) > 0 ? 0 : self->rested + 1;
        if (self->rested > REST_TICKS && rn_swarm_is_spent(&self->swarm))
            play(self);
    }
    show_change(self);
    return G_SOURCE_CONTINUE;
}

/* It ticks only while it can be seen. */
static void on_mapped(GtkWidget *widget) {
    RN_EFFECT_PREVIEW(widget)->tick = gtk_widget_add_tick_callback(widget, on_frame, NULL, NULL);
}

static void on_unmapped(GtkWidget *widget) {
    gtk_widget_remove_tick_callback(widget, RN_EFFECT_PREVIEW(widget)->tick);
}

/* Painting */

static RnVec2 origin_of(RnEffectPreview *self) {
    return (RnVec2){rn_widget_size(self).x / 2, rn_widget_size(self).y * self->down};
}

static void paint_mark(RnEffectPreview *self, cairo_t *cr) {
    const cairo_matrix_t *at = &self->swarm.settings.to_world;
    const double arm = 6 / self->zoom;
    cairo_move_to(cr, at->x0 - arm, at->y0);
    cairo_rel_line_to(cr, 2 * arm, 0);
    cairo_move_to(cr, at->x0, at->y0 - arm);
    cairo_rel_line_to(cr, 0, 2 * arm);
    cairo_set_line_width(cr, 1 / self->zoom);
    rn_set_source(cr, MARK);
    cairo_stroke(cr);
}

static void rn_effect_preview_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
    RnEffectPreview *self = RN_EFFECT_PREVIEW(widget);
    cairo_surface_t *image = rn_widget_image_new(widget);
    cairo_t *cr = cairo_create(image);
    rn_set_source(cr, self->light ? LIGHT : DARK);
    cairo_paint(cr);
    cairo_translate(cr, origin_of(self).x, origin_of(self).y);
    cairo_scale(cr, self->zoom, self->zoom);
    paint_mark(self, cr);
    if (self->world) {
        rn_world_draw(self->world, 1, self->list);
        rn_display_list_begin_layer(self->list, false);
        rn_display_list_placement(self->list)->transform = self->swarm.settings.to_world;
        rn_swarm_draw(&self->swarm, self->list, 1);
        rn_renderer_paint(self->renderer, self->list, cr);
    }
    cairo_destroy(cr);
    rn_widget_image_show(widget, snapshot, image);
}

/* The pointer */

static void on_dragged(RnEffectPreview *self, double x, double y) {
    RnVec2 pointer = rn_vec2_add(self->press, (RnVec2){x, y});
    place_emitter(self, rn_vec2_scale(rn_vec2_subtract(pointer, origin_of(self)), 1 / self->zoom));
}

static void on_pressed(RnEffectPreview *self, double x, double y) {
    self->press = (RnVec2){x, y};
    on_dragged(self, 0, 0);
}

static gboolean on_scrolled(RnEffectPreview *self, double dx, double dy) {
    self->zoom = fmin(fmax(self->zoom * pow(1.2, -dy), 0.1), 8);
    gtk_widget_queue_draw(GTK_WIDGET(self));
    return TRUE;
}

/* The object */

static gboolean *flag_of(RnEffectPreview *self, unsigned id) {
    return id == PROP_LOOPS ? &self->loops : id == PROP_PAUSED ? &self->paused : &self->light;
}

static void rn_effect_preview_get_property(GObject *object, unsigned id, GValue *value, GParamSpec *spec) {
    RnEffectPreview *self = RN_EFFECT_PREVIEW(object);
    if (id == PROP_COUNT)
        g_value_set_uint(value, rn_swarm_count(&self->swarm));
    else
        g_value_set_boolean(value, *flag_of(self, id));
}

static void rn_effect_preview_set_property(GObject *object, unsigned id, const GValue *value, GParamSpec *spec) {
    RnEffectPreview *self = RN_EFFECT_PREVIEW(object);
    *flag_of(self, id) = g_value_get_boolean(value);
    if (id == PROP_LOOPS && self->swarm.effect)
        rn_effect_preview_restart(self);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void rn_effect_preview_finalize(GObject *object) {
    RnEffectPreview *self = RN_EFFECT_PREVIEW(object);
    rn_swarm_clear(&self->swarm);
    rn_vfx_clear(&self->effect);
    rn_display_list_free(self->list);
    g_bytes_unref(self->file);
    g_clear_pointer(&self->renderer, rn_renderer_free);
    g_clear_pointer(&self->world, rn_world_free);
    g_clear_pointer(&self->package, rn_package_unref);
    G_OBJECT_CLASS(rn_effect_preview_parent_class)->finalize(object);
}

static void rn_effect_preview_class_init(RnEffectPreviewClass *class) {
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    object_class->get_property = rn_effect_preview_get_property;
    object_class->set_property = rn_effect_preview_set_property;
    object_class->finalize = rn_effect_preview_finalize;
    GTK_WIDGET_CLASS(class)->snapshot = rn_effect_preview_snapshot;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_IMG);
    const char *const flags[] = {[PROP_LOOPS] = "loops", [PROP_PAUSED] = "paused", [PROP_LIGHT] = "light"};
    for (unsigned id = PROP_LOOPS; id < PROP_COUNT; id++)
        g_object_class_install_property(object_class, id,
                                        g_param_spec_boolean(flags[id], NULL, NULL, FALSE, G_PARAM_READWRITE));
    g_object_class_install_property(object_class, PROP_COUNT,
                                    g_param_spec_uint("count", NULL, NULL, 0, G_MAXUINT, 0, G_PARAM_READABLE));
}

static void rn_effect_preview_init(RnEffectPreview *self) {
    self->list = rn_display_list_new();
    self->swarm = (RnSwarm){&self->room, .settings = RN_SWARM_SETTINGS};
    self->zoom = 1;
    void *drag = rn_widget_listen(self, gtk_gesture_drag_new(), "drag-begin", G_CALLBACK(on_pressed), self);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_dragged), self);
    rn_widget_listen(self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL), "scroll",
                     G_CALLBACK(on_scrolled), self);
    g_signal_connect(self, "map", G_CALLBACK(on_mapped), NULL);
    g_signal_connect(self, "unmap", G_CALLBACK(on_unmapped), NULL);
}
