/* The timeline's lanes. A mark stands for what happened in the ticks under its column of pixels. */
#include "ui/debugger/panels.h"

#include "runtime/schema/i18n.h"
#include "runtime/schema/maxima.h"
#include "ui/widgets/widgets.h"
#include "ui/workspace/play/words.h"

enum {
    GUTTER = 68,
    RIGHT_MARGIN = 12,
    RULER = 16,
    SNAP_REACH = 4,
    LEAST_SPAN = RN_TICKS_PER_SECOND / 2,
    FIRST_SPAN = 10 * RN_TICKS_PER_SECOND,
    LEAST_STEP_WIDTH = 56,
};

struct _RnTrack {
    RnPanel parent;
    double first, span; /* The ticks in view. */
    bool is_zoomed;     /* Otherwise all of the game is in view. */
};

G_DEFINE_FINAL_TYPE(RnTrack, rn_track, RN_TYPE_PANEL)

static RnRect lanes_of(RnTrack *self) {
    RnVec2 size = rn_widget_size(self);
    return (RnRect){GUTTER, RULER, MAX(size.x - GUTTER - RIGHT_MARGIN, 1), MAX(size.y - RULER - 4, 1)};
}

static double x_of(RnTrack *self, double tick) {
    return GUTTER + (tick - self->first) / self->span * lanes_of(self).width;
}

static double tick_at(RnTrack *self, double x) {
    return self->first + (x - GUTTER) / lanes_of(self).width * self->span;
}

static void visit(RnTrack *self, double from_x, double to_x, void (*visitor)(void *, const RnIncident *),
                  void *context) {
    RnDebugger *debugger = rn_play_debugger(rn_panel_play(self));
    if (debugger && tick_at(self, to_x) >= 0)
        rn_chronicle_visit(rn_debugger_chronicle(debugger), (unsigned)ceil(MAX(tick_at(self, from_x), 0)),
                           (unsigned)tick_at(self, to_x), visitor, context);
}

/* The view always holds the shown tick. */
static void fit_view(RnTrack *self) {
    double whole = MAX(rn_play_last_tick(rn_panel_play(self)), FIRST_SPAN);
    double shown = rn_play_shown_tick(rn_panel_play(self));
    self->is_zoomed &= self->span < whole;
    self->span = self->is_zoomed ? self->span : whole;
    self->first = CLAMP(CLAMP(self->first, shown - self->span, shown), 0, whole - self->span);
}

/* Painting */

typedef struct {
    RnTrack *track;
    cairo_t *cr;
    RnNoticeKind kind;
    double last_x;
} Marking;

static RnRect lane_of(RnTrack *self, RnNoticeKind kind) {
    RnRect lanes = lanes_of(self);
    double height = floor(lanes.height / RN_NOTICE_KINDS);
    return (RnRect){lanes.x, lanes.y + kind * height + 1, lanes.width, MAX(height - 2, 1)};
}

static void paint_notice(void *context, const RnIncident *notice) {
    Marking *marking = context;
    double x = round(x_of(marking->track, notice->tick));
    if (notice->kind == marking->kind && x == marking->last_x)
        return;
    *marking = (Marking){marking->track, marking->cr, notice->kind, x};
    RnRect lane = lane_of(marking->track, notice->kind);
    rn_set_source(marking->cr, rn_current_theme()->hues[rn_notice_looks[notice->kind].hue]);
    cairo_rectangle(marking->cr, x - 1, lane.y + 1, 3, lane.height - 2);
    cairo_fill(marking->cr);
}

static void paint_lanes(RnTrack *self, cairo_t *cr, const RnTheme *theme, RnLettering *lettering) {
    double end = x_of(self, rn_play_last_tick(rn_panel_play(self)));
    for (RnNoticeKind kind = 0; kind < RN_NOTICE_KINDS; kind++) {
        RnRect lane = lane_of(self, kind);
        rn_set_source(cr, rn_color_fade(theme->text, 0.04));
        rn_rect_trace(cr, lane, 3);
        cairo_fill(cr);
        rn_set_source(cr, rn_color_fade(theme->text, 0.06));
        rn_rect_trace(cr, (RnRect){lane.x, lane.y, CLAMP(end - lane.x, 6, lane.width), lane.height}, 3);
        cairo_fill(cr);
        rn_set_source(cr, theme->dim_text);
        rn_lettering_draw(lettering, cr, RN_FONT_SUBTITLE, _(rn_notice_looks[kind].title), 12,
                          lane.y + lane.height / 2);
    }
    visit(self, GUTTER, GUTTER + lanes_of(self).width, paint_notice, &(Marking){self, cr, .last_x = -1});
}

static void paint_ruler(RnTrack *self, cairo_t *cr, const RnTheme *theme, RnLettering *lettering) {
    static const unsigned steps[] = {6, 15, 30, 60, 120, 300, 600, 900, 1800, 3600};
    unsigned step = steps[0];
    for (size_t i = 1; x_of(self, self->first + step) - GUTTER < LEAST_STEP_WIDTH && step < G_MAXUINT / 4; i++)
        step = i < G_N_ELEMENTS(steps) ? steps[i] : 2 * step;
    rn_set_source(cr, theme->dim_text);
    for (unsigned tick = (unsigned)ceil(self->first / step) * step; tick <= self->first + self->span; tick += step) {
        unsigned seconds = tick / RN_TICKS_PER_SECOND;
        g_autofree char *text = self->span > 3600 ? g_strdup_printf("%u:%02u", seconds / 60, seconds % 60)
                                                  : g_strdup_printf(_("%g s"), (double)tick / RN_TICKS_PER_SECOND);
        double x = round(x_of(self, tick));
        cairo_rectangle(cr, x, RULER - 5, 1, 5);
        cairo_fill(cr);
        if (x + 4 + rn_lettering_measure(lettering, RN_FONT_SUBTITLE, text).x < rn_widget_size(self).x)
            rn_lettering_draw(lettering, cr, RN_FONT_SUBTITLE, text, x + 4, RULER / 2.0);
    }
}

static void rn_track_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
    RnTrack *self = RN_TRACK(widget);
    RnVec2 size = rn_widget_size(self);
    const RnTheme *theme = rn_current_theme();
    RnLettering *lettering = rn_workspace_lettering(rn_panel_workspace(self));
    fit_view(self);
    cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(0, 0, size.x, size.y));
    paint_lanes(self, cr, theme, lettering);
    paint_ruler(self, cr, theme, lettering);
    double x = round(x_of(self, rn_play_shown_tick(rn_panel_play(self)))) + 0.5;
    rn_set_source(cr, theme->accent);
    cairo_rectangle(cr, x - 0.5, RULER - 6, 1, size.y - RULER + 3);
    cairo_fill(cr);
    cairo_arc(cr, x, RULER - 7, 6, 0, 2 * G_PI);
    cairo_fill(cr);
    cairo_destroy(cr);
}

/* Input */

typedef struct {
    RnTrack *track;
    RnVec2 point;
    double distance;
    unsigned tick;
    char *text;
} Search;

static void find_nearest(void *context, const RnIncident *notice) {
    Search *search = context;
    RnRect lane = rn_rect_grow(lane_of(search->track, notice->kind), 1);
    double distance = fabs(x_of(search->track, notice->tick) - search->point.x);
    if (search->point.y < lane.y || search->point.y > lane.y + lane.height ||
        (search->text && distance >= search->distance))
        return;
    g_free(search->text);
    *search = (Search){search->track, search->point, distance, notice->tick, g_strdup(notice->text)};
}

/* In a lane the pointer snaps to that lane's marks, which are too thin to aim at. Gives the mark's text, or NULL. */
static char *aim(RnTrack *self, RnVec2 point, unsigned *tick) {
    Search search = {self, point, .tick = (unsigned)CLAMP(round(tick_at(self, point.x)), 0, G_MAXINT)};
    visit(self, point.x - SNAP_REACH, point.x + SNAP_REACH, find_nearest, &search);
    *tick = search.tick;
    return search.text;
}

static void on_drag(RnTrack *self, double x, double y, GtkGestureDrag *drag) {
    RnVec2 start;
    unsigned tick;
    gtk_gesture_drag_get_start_point(drag, &start.x, &start.y);
    g_free(aim(self, (RnVec2){start.x + x, start.y + y}, &tick));
    if (tick != rn_play_shown_tick(rn_panel_play(self)) || rn_play_state(rn_panel_play(self)) == RN_PLAY_RUNNING)
        rn_play_show_tick(rn_panel_play(self), tick);
}

static void on_press(RnTrack *self, double x, double y, GtkGestureDrag *drag) {
    gtk_widget_grab_focus(GTK_WIDGET(self));
    on_drag(self, 0, 0, drag);
}

static gboolean on_scroll(RnTrack *self, double x, double y) {
    double shown = rn_play_shown_tick(rn_panel_play(self)), share = (shown - self->first) / self->span;
    self->span = MAX(self->span * pow(1.4, CLAMP(y, -4, 4)), LEAST_SPAN);
    self->first = shown - share * self->span;
    self->is_zoomed = true;
    fit_view(self);
    gtk_widget_queue_draw(GTK_WIDGET(self));
    return TRUE;
}

static gboolean on_key(RnTrack *self, unsigned key, unsigned code, GdkModifierType state) {
    unsigned shown = rn_play_shown_tick(rn_panel_play(self)), step = state & GDK_SHIFT_MASK ? RN_TICKS_PER_SECOND : 1;
    if (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_minus)
        return on_scroll(self, 0, key == GDK_KEY_minus ? 1 : -1);
    if (key == GDK_KEY_Left || key == GDK_KEY_Right)
        rn_play_show_tick(rn_panel_play(self), key == GDK_KEY_Right ? shown + step : shown - MIN(shown, step));
    else if (key == GDK_KEY_Home || key == GDK_KEY_End)
        rn_play_show_tick(rn_panel_play(self), key == GDK_KEY_Home ? 0 : RN_NEVER);
    else
        return FALSE;
    return TRUE;
}

static gboolean rn_track_query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip) {
    unsigned tick;
    g_autofree char *text = aim(RN_TRACK(widget), (RnVec2){x, y}, &tick), *when = rn_describe_tick(tick);
    g_autofree char *both = g_strjoin("\n", when, text, NULL), *valid = g_utf8_make_valid(both, -1);
    gtk_tooltip_set_text(tooltip, valid);
    return text != NULL;
}

/* The widget */

static void rn_track_watch(RnPanel *panel, RnPlayNews news) {
    if (!(news & RN_PLAY_NEWS_GLANCE) || !gtk_widget_get_mapped(GTK_WIDGET(panel)))
        return;
    fit_view(RN_TRACK(panel));
    gtk_widget_queue_draw(GTK_WIDGET(panel));
    gtk_accessible_update_property(GTK_ACCESSIBLE(panel), GTK_ACCESSIBLE_PROPERTY_VALUE_MIN, 0.0,
                                   GTK_ACCESSIBLE_PROPERTY_VALUE_MAX, (double)rn_play_last_tick(rn_panel_play(panel)),
                                   GTK_ACCESSIBLE_PROPERTY_VALUE_NOW, (double)rn_play_shown_tick(rn_panel_play(panel)),
                                   -1);
}

static void rn_track_class_init(RnTrackClass *class) {
    RN_PANEL_CLASS(class)->watch = rn_track_watch;
    GTK_WIDGET_CLASS(class)->snapshot = rn_track_snapshot;
    GTK_WIDGET_CLASS(class)->query_tooltip = rn_track_query_tooltip;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_SLIDER);
}

static void rn_track_init(RnTrack *self) {
    self->span = FIRST_SPAN;
    g_object_set(self, "focusable", TRUE, "has-tooltip", TRUE, NULL);
    rn_widget_follow_theme(self);
    g_signal_connect_swapped(rn_widget_listen(self, gtk_gesture_drag_new(), "drag-begin", G_CALLBACK(on_press), self),
                             "drag-update", G_CALLBACK(on_drag), self);
    rn_widget_listen(self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL), "scroll",
                     G_CALLBACK(on_scroll), self);
    rn_widget_listen(self, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key), self);
}
