#include "ui/composition/dope-sheet.h"

#include "graph/edit/composition.h"
#include "runtime/library/library.h"
#include "runtime/schema/i18n.h"
#include "ui/view/paint.h"
#include "ui/widgets/widgets.h"

#include <math.h>

enum {
    RULER = 24,
    ROW = 26,
    NAMES = 170,
    MARGIN = 16,
    KEY_RADIUS = 6,
    LEAST_MARK_GAP = 48,
    WIDEST_FRAME = 80,
    CURVE_POINTS = 24,
};

struct _RnDopeSheet {
    GtkWidget parent;
    RnWorkspace *workspace;
    RnDocument *document;
    double zoom;     /* At 1 the whole timeline fits. */
    RnVec2 scrolled; /* In pixels. */
    RnVec2 press, pointer;
    unsigned shown_part;
    enum {
        HOLD_NOTHING,
        HOLD_PLAYHEAD,
        HOLD_KEY,
    } hold;
};

G_DEFINE_FINAL_TYPE(RnDopeSheet, rn_dope_sheet, GTK_TYPE_WIDGET)

/* Geometry */

static const RnSelection *selection_of(RnDopeSheet *self) {
    return rn_workspace_selection(self->workspace);
}

static double length_of(RnDopeSheet *self) {
    return rn_parameter_read(&rn_timeline_parameters[RN_TIMELINE_FRAMES], self->document->json);
}

static double lane_width(RnDopeSheet *self) {
    return fmax(rn_widget_size(self).x - NAMES - 2 * MARGIN, 1);
}

static double frame_width(RnDopeSheet *self) {
    return lane_width(self) * self->zoom / length_of(self);
}

static double x_of(RnDopeSheet *self, double frame) {
    return NAMES + MARGIN + frame * frame_width(self) - self->scrolled.x;
}

static double frame_at(RnDopeSheet *self, double x) {
    return fmin(fmax(round((x - x_of(self, 0)) / frame_width(self)), 0), length_of(self));
}

static double top_of(RnDopeSheet *self, unsigned track) {
    return RULER + (double)track * ROW - self->scrolled.y;
}

static void keep_in_bounds(RnDopeSheet *self) {
    const double hidden = RULER + (double)rn_composition_count(self->document) * ROW - rn_widget_size(self).y;
    self->zoom = fmax(fmin(self->zoom, WIDEST_FRAME * length_of(self) / lane_width(self)), 1);
    self->scrolled.x = fmax(fmin(self->scrolled.x, lane_width(self) * (self->zoom - 1)), 0);
    self->scrolled.y = fmax(fmin(self->scrolled.y, hidden), 0);
}

void rn_dope_sheet_show(RnDopeSheet *self, RnWorkspace *workspace, RnDocument *timeline) {
    self->workspace = workspace;
    self->document = timeline;
    const unsigned part = selection_of(self)->part;
    if (part != self->shown_part)
        self->scrolled.y =
            fmin(fmax(self->scrolled.y, RULER + (part + 1.0) * ROW - rn_widget_size(self).y), (double)part * ROW);
    self->shown_part = part;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

/* Painting */

static void write_at(RnDopeSheet *self, cairo_t *cr, RnColor color, const char *text, double left, double middle) {
    rn_set_source(cr, color);
    rn_lettering_draw(rn_workspace_lettering(self->workspace), cr, RN_FONT_LABEL, text, left, middle);
}

static double width_of(RnDopeSheet *self, const char *text) {
    return rn_lettering_measure(rn_workspace_lettering(self->workspace), RN_FONT_LABEL, text).x;
}

static void fill(cairo_t *cr, RnColor color, RnRect rect) {
    cairo_rectangle(cr, rect.x, rect.y, rect.width, rect.height);
    rn_set_source(cr, color);
    cairo_fill(cr);
}

static void clip_to(cairo_t *cr, RnRect rect) {
    cairo_reset_clip(cr);
    cairo_rectangle(cr, rect.x, rect.y, rect.width, rect.height);
    cairo_clip(cr);
}

static void paint_ruler(RnDopeSheet *self, cairo_t *cr, const RnTheme *theme, RnVec2 size) {
    int step = 1;
    for (int i = 0; step * frame_width(self) < LEAST_MARK_GAP; i++)
        step *= i % 2 ? 2 : 5;
    for (int frame = (int)frame_at(self, NAMES) / step * step; frame <= (int)frame_at(self, size.x); frame += step) {
        g_autofree char *number = g_strdup_printf("%d", frame);
        const double x = floor(x_of(self, frame));
        fill(cr, rn_color_fade(theme->text, 0.1), (RnRect){x, RULER - 5, 1, size.y});
        write_at(self, cr, theme->dim_text, number, x - width_of(self, number) / 2, RULER / 2.0);
    }
}

/* The line between two keys has the shape of its easing. */
static void trace_easing(cairo_t *cr, JsonObject *key, double left, double right, double middle) {
    const unsigned easing = (unsigned)rn_parameter_read(&rn_keyframe_parameters[RN_KEYFRAME_EASING], key);
    cairo_move_to(cr, left, middle);
    for (int i = 1; i <= CURVE_POINTS; i++) {
        const double share = (double)i / CURVE_POINTS;
        cairo_line_to(cr, left + (right - left) * share, middle - (rn_ease(easing, share) - share) * (ROW / 2.0 - 2));
    }
}

static void paint_keys(RnDopeSheet *self, cairo_t *cr, const RnTheme *theme, unsigned index) {
    static const RnHue hues[] = {
        [RN_TRACK_FIELD] = RN_HUE_TEAL, [RN_TRACK_EVENTS] = RN_HUE_RED, [RN_TRACK_SOUNDS] = RN_HUE_PURPLE};
    JsonObject *track = rn_composition_part(self->document, index);
    JsonArray *keys = rn_track_keys(track);
    const RnTrackKind kind = rn_track_kind(track);
    const RnColor color = theme->hues[hues[kind]];
    const double middle = top_of(self, index) + ROW / 2.0;
    const unsigned count = keys ? json_array_get_length(keys) : 0;
    for (unsigned i = 0; i < count; i++) {
        JsonObject *key = json_array_get_object_element(keys, i);
        const double x = x_of(self, rn_keyframe_frame(key));
        const double next = i + 1 < count ? x_of(self, rn_keyframe_frame(json_array_get_object_element(keys, i + 1)))
                                          : (double)G_MAXINT;
        if (x > rn_widget_size(self).x + KEY_RADIUS || next < 0)
            continue;
        const char *text = rn_parameter_read_text(&rn_event_key_parameter, key);
        if (kind == RN_TRACK_FIELD && i + 1 < count) {
            trace_easing(cr, key, x, next, middle);
            cairo_set_line_width(cr, 1.5);
            rn_set_source(cr, rn_color_fade(color, 0.6));
            cairo_stroke(cr);
        } else if (kind != RN_TRACK_FIELD && x + 3 * KEY_RADIUS + width_of(self, text) < next) {
            write_at(self, cr, theme->dim_text, text, x + KEY_RADIUS + 4, middle);
        }
        const bool is_selected =
            index == selection_of(self)->part && rn_keyframe_frame(key) == selection_of(self)->frame;
        const double radius = KEY_RADIUS + 2 * is_selected;
        cairo_move_to(cr, x - radius, middle);
        cairo_line_to(cr, x, middle - radius);
        cairo_line_to(cr, x + radius, middle);
        cairo_line_to(cr, x, middle + radius);
        rn_set_source(cr, is_selected ? theme->accent : color);
        cairo_fill(cr);
    }
}

static void paint(RnDopeSheet *self, cairo_t *cr, const RnTheme *theme, RnVec2 size) {
    const unsigned count = rn_composition_count(self->document);
    fill(cr, theme->card, (RnRect){0, 0, NAMES, size.y});
    fill(cr, theme->card, (RnRect){0, 0, size.x, RULER});
    fill(cr, theme->border, (RnRect){0, RULER - 1, size.x, 1});
    fill(cr, theme->border, (RnRect){NAMES - 1, 0, 1, size.y});
    clip_to(cr, (RnRect){NAMES, 0, size.x, size.y});
    paint_ruler(self, cr, theme, size);
    for (unsigned i = 0; i < count && top_of(self, i) < size.y; i++) {
        if (top_of(self, i + 1) <= RULER)
            continue;
        g_autofree char *title = rn_composition_part_title(self->document, i);
        clip_to(cr, (RnRect){0, RULER, size.x, size.y});
        if (i == selection_of(self)->part)
            fill(cr, rn_color_fade(theme->accent, gtk_widget_has_focus(GTK_WIDGET(self)) ? 0.2 : 0.1),
                 (RnRect){0, top_of(self, i), size.x, ROW});
        clip_to(cr, (RnRect){0, RULER, NAMES - 6, size.y});
        write_at(self, cr, theme->text, title, 10, top_of(self, i) + ROW / 2.0);
        clip_to(cr, (RnRect){NAMES, RULER, size.x, size.y});
        paint_keys(self, cr, theme, i);
    }
    clip_to(cr, (RnRect){NAMES, 0, size.x, size.y});
    if (count == 0) {
        /* A label would be cut short. */
        rn_set_source(cr, theme->dim_text);
        rn_lettering_draw(rn_workspace_lettering(self->workspace), cr, RN_FONT_NOTE,
                          _("Choose Add Track to animate a field"), NAMES + 2 * MARGIN, RULER + ROW);
    }
    const double playhead = floor(x_of(self, selection_of(self)->frame));
    fill(cr, theme->accent, (RnRect){playhead, RULER, 1, size.y});
    fill(cr, theme->accent, (RnRect){playhead - 4, RULER - 6, 9, 6});
}

static void rn_dope_sheet_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
    RnDopeSheet *self = RN_DOPE_SHEET(widget);
    cairo_surface_t *image = rn_widget_image_new(widget);
    cairo_t *cr = cairo_create(image);
    rn_set_source(cr, rn_current_theme()->canvas);
    cairo_paint(cr);
    if (self->document) {
        keep_in_bounds(self);
        paint(self, cr, rn_current_theme(), rn_widget_size(self));
    }
    cairo_destroy(cr);
    rn_widget_image_show(widget, snapshot, image);
}

/* Editing */

static JsonObject *selected_track(RnDopeSheet *self) {
    return rn_composition_part(self->document, selection_of(self)->part);
}

/* A frame that has a key is passed over. */
static void move_key(RnDopeSheet *self, double to) {
    const double from = selection_of(self)->frame;
    if (!rn_track_find_key(selected_track(self), from) || rn_track_find_key(selected_track(self), to))
        return;
    RnEdit edit = rn_workspace_begin(self->workspace, self->document, _("Move Key"), "move key");
    rn_edit_move_key(edit, selected_track(self), from, to, NULL);
    rn_workspace_end(self->workspace);
    rn_workspace_set_playhead(self->workspace, to);
}

/* The frame of the selected track's key that is under the pointer, or −1. */
static double key_near(RnDopeSheet *self, double x) {
    JsonArray *keys = rn_track_keys(selected_track(self));
    double nearest = -1, reach = KEY_RADIUS + 2;
    for (unsigned i = 0; keys && i < json_array_get_length(keys); i++) {
        const double frame = rn_keyframe_frame(json_array_get_object_element(keys, i));
        if (fabs(x_of(self, frame) - x) <= reach) {
            reach = fabs(x_of(self, frame) - x);
            nearest = frame;
        }
    }
    return nearest;
}

static bool is_on_track(RnDopeSheet *self, double y) {
    return y >= RULER && y < top_of(self, rn_composition_count(self->document));
}

static void on_pressed(RnDopeSheet *self, double x, double y) {
    gtk_widget_grab_focus(GTK_WIDGET(self));
    gtk_widget_activate_action(GTK_WIDGET(self), "timeline.pause", NULL);
    self->press = (RnVec2){x, y};
    rn_workspace_select_part(self->workspace, self->document,
                             is_on_track(self, y) ? (unsigned)((y - top_of(self, 0)) / ROW) : selection_of(self)->part);
    const double key = is_on_track(self, y) ? key_near(self, x) : -1;
    self->hold = x < NAMES ? HOLD_NOTHING : key >= 0 ? HOLD_KEY : HOLD_PLAYHEAD;
    if (self->hold != HOLD_NOTHING)
        rn_workspace_set_playhead(self->workspace, key >= 0 ? key : frame_at(self, x));
    if (self->hold == HOLD_KEY)
        self->press.x = x_of(self, key);
}

static void on_dragged(RnDopeSheet *self, double dx, double dy) {
    const double frame = frame_at(self, self->press.x + dx);
    if (self->hold == HOLD_KEY)
        move_key(self, frame);
    else if (self->hold == HOLD_PLAYHEAD)
        rn_workspace_set_playhead(self->workspace, frame);
}

static void on_clicked(RnDopeSheet *self, int count, double x, double y) {
    if (count == 2 && x >= NAMES && is_on_track(self, y))
        gtk_widget_activate_action(GTK_WIDGET(self), "timeline.add-key", NULL);
}

static void on_moved(RnDopeSheet *self, double x, double y) {
    self->pointer = (RnVec2){x, y};
}

static gboolean on_scrolled(RnDopeSheet *self, double dx, double dy, GtkEventController *scroll) {
    const GdkModifierType held = gtk_event_controller_get_current_event_state(scroll);
    if (held & GDK_CONTROL_MASK) {
        const double frame = (self->pointer.x - x_of(self, 0)) / frame_width(self);
        self->zoom *= pow(1.25, -dy);
        keep_in_bounds(self);
        self->scrolled.x += x_of(self, frame) - self->pointer.x;
    } else {
        self->scrolled.x += (held & GDK_SHIFT_MASK ? dy : dx) * LEAST_MARK_GAP;
        self->scrolled.y += held & GDK_SHIFT_MASK ? 0 : dy * ROW;
    }
    gtk_widget_queue_draw(GTK_WIDGET(self));
    return TRUE;
}

/* The frame of the selected track's next key in a direction, or else the playhead's. */
static double next_key(RnDopeSheet *self, double way) {
    JsonArray *keys = rn_track_keys(selected_track(self));
    const double now = selection_of(self)->frame;
    double gap = INFINITY;
    for (unsigned i = 0; keys && i < json_array_get_length(keys); i++) {
        const double ahead = (rn_keyframe_frame(json_array_get_object_element(keys, i)) - now) * way;
        gap = ahead > 0 ? fmin(gap, ahead) : gap;
    }
    return isinf(gap) ? now : now + gap * way;
}

static gboolean on_key(RnDopeSheet *self, unsigned keyval, unsigned keycode, GdkModifierType held) {
    const RnSelection *selection = selection_of(self);
    const double way = (keyval == GDK_KEY_Right) - (keyval == GDK_KEY_Left);
    const double beside = fmin(fmax(round(selection->frame) + way, 0), length_of(self));
    const int down = (keyval == GDK_KEY_Down) - (keyval == GDK_KEY_Up && selection->part > 0);
    if (way == 0 && keyval != GDK_KEY_Up && keyval != GDK_KEY_Down && keyval != GDK_KEY_Home && keyval != GDK_KEY_End)
        return FALSE;
    if (way != 0 && held & GDK_SHIFT_MASK) {
        move_key(self, beside);
        return TRUE;
    }
    rn_workspace_select_part(self->workspace, self->document, selection->part + down);
    rn_workspace_set_playhead(self->workspace, keyval == GDK_KEY_Home    ? 0
                                               : keyval == GDK_KEY_End   ? length_of(self)
                                               : held & GDK_CONTROL_MASK ? next_key(self, way)
                                                                         : beside);
    return TRUE;
}

static void rn_dope_sheet_class_init(RnDopeSheetClass *class) {
    GTK_WIDGET_CLASS(class)->snapshot = rn_dope_sheet_snapshot;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_GROUP);
}

static void rn_dope_sheet_init(RnDopeSheet *self) {
    self->zoom = 1;
    gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
    rn_widget_follow_theme(self);
    void *drag = rn_widget_listen(self, gtk_gesture_drag_new(), "drag-begin", G_CALLBACK(on_pressed), self);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_dragged), self);
    rn_widget_listen(self, gtk_gesture_click_new(), "released", G_CALLBACK(on_clicked), self);
    rn_widget_listen(self, gtk_event_controller_motion_new(), "motion", G_CALLBACK(on_moved), self);
    rn_widget_listen(self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES), "scroll",
                     G_CALLBACK(on_scrolled), self);
    rn_widget_listen(self, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key), self);
    g_signal_connect(self, "notify::has-focus", G_CALLBACK(gtk_widget_queue_draw), NULL);
}
