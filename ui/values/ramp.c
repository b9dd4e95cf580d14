/* Curves and gradients: points along a line from 0 to 1. A drag moves one, a double click adds one and a right click
 * removes one. From the keyboard, Page Up and Down choose, arrows move, Insert adds and Delete removes. */
#include "ui/values/kind.h"

enum {
    INSET = 8,
    GRAB_REACH = 12,
};

typedef struct {
    double at, value; /* A gradient's value is its RnColor. */
} Point;

static bool is_gradient(RnValueEditor *editor) {
    return editor->kind == &rn_gradient_kind;
}

static GArray *read_points(RnValueEditor *editor) {
    JsonArray *items = json_node_get_array(editor->literal);
    GArray *points = g_array_new(FALSE, FALSE, sizeof(Point));
    for (unsigned i = 0; i < json_array_get_length(items); i++) {
        JsonNode *item = json_array_get_element(items, i);
        JsonArray *pair = rn_json_as_array(item);
        RnColor color = 0;
        if (!pair)
            rn_color_parse(rn_settings_get_string(json_node_get_object(item), "color", ""), &color);
        Point point = pair ? (Point){json_array_get_double_element(pair, 0), json_array_get_double_element(pair, 1)}
                           : (Point){rn_settings_get_number(json_node_get_object(item), "at", 0), color};
        g_array_append_val(points, point);
    }
    return points;
}

static void write_points(RnValueEditor *editor, const GArray *points, bool is_live) {
    JsonArray *items = json_array_new();
    for (unsigned i = 0; i < points->len; i++) {
        Point point = g_array_index(points, Point, i);
        if (is_gradient(editor)) {
            g_autofree char *color = rn_color_to_string(rn_color_from_number(point.value));
            JsonObject *stop = json_object_new();
            json_object_set_double_member(stop, "at", point.at);
            json_object_set_string_member(stop, "color", color);
            json_array_add_object_element(items, stop);
        } else {
            json_array_add_element(items, rn_vec2_to_literal((RnVec2){point.at, point.value}));
        }
    }
    rn_value_editor_change(editor, rn_json_new_array(items), is_live);
}

/* Coordinates. `grip` is the range of values that shows. It holds still during a drag. */

static void fit_range(RnValueEditor *editor) {
    g_autoptr(GArray) points = read_points(editor);
    editor->grip = (RnVec2){0, 1};
    for (unsigned i = 0; !is_gradient(editor) && i < points->len; i++) {
        double value = g_array_index(points, Point, i).value;
        editor->grip = (RnVec2){fmin(editor->grip.x, fmax(value, -1e9)), fmax(editor->grip.y, fmin(value, 1e9))};
    }
    gtk_widget_queue_draw(editor->content);
}

static RnRect plot_of(RnValueEditor *editor) {
    RnVec2 size = rn_widget_size(editor->content);
    return (RnRect){INSET, INSET, MAX(size.x - 2 * INSET, 1), MAX(size.y - 2 * INSET, 1)};
}

static RnVec2 to_widget(RnValueEditor *editor, Point point) {
    RnRect plot = plot_of(editor);
    double height = is_gradient(editor) ? 0.5 : (point.value - editor->grip.x) / (editor->grip.y - editor->grip.x);
    return (RnVec2){plot.x + CLAMP(point.at, 0, 1) * plot.width, plot.y + (1 - CLAMP(height, -1, 2)) * plot.height};
}

static Point from_widget(RnValueEditor *editor, RnVec2 at) {
    RnRect plot = plot_of(editor);
    double value = editor->grip.y - (at.y - plot.y) / plot.height * (editor->grip.y - editor->grip.x);
    return (Point){round(CLAMP((at.x - plot.x) / plot.width, 0, 1) * 100) / 100, round(value * 100) / 100};
}

static int point_near(RnValueEditor *editor, RnVec2 at) {
    g_autoptr(GArray) points = read_points(editor);
    int nearest = -1;
    double reach = GRAB_REACH;
    for (unsigned i = 0; i < points->len; i++) {
        RnVec2 center = to_widget(editor, g_array_index(points, Point, i));
        if (hypot(center.x - at.x, center.y - at.y) < reach) {
            reach = hypot(center.x - at.x, center.y - at.y);
            nearest = (int)i;
        }
    }
    return nearest;
}

/* Changes */

static Point *active_point(RnValueEditor *editor, GArray *points) {
    return editor->active >= 0 && editor->active < (int)points->len ? &g_array_index(points, Point, editor->active)
                                                                    : NULL;
}

/* A point cannot pass its neighbours, so the list stays in order. */
static void move_point(RnValueEditor *editor, Point to) {
    g_autoptr(GArray) points = read_points(editor);
    Point *point = active_point(editor, points);
    if (!point)
        return;
    point->at = fmin(fmax(to.at, editor->active > 0 ? point[-1].at : 0),
                     editor->active + 1 < (int)points->len ? point[1].at : 1);
    point->value = is_gradient(editor) ? point->value : to.value;
    write_points(editor, points, true);
}

static void add_point(RnValueEditor *editor, Point point) {
    g_autoptr(GArray) points = read_points(editor);
    unsigned index = 0;
    while (index < points->len && g_array_index(points, Point, index).at <= point.at)
        index++;
    if (is_gradient(editor))
        point.value = points->len > 0 ? g_array_index(points, Point, index > 0 ? index - 1 : 0).value : 0xffffffff;
    editor->active = (int)index;
    write_points(editor, g_array_insert_val(points, index, point), false);
}

static void remove_point(RnValueEditor *editor) {
    g_autoptr(GArray) points = read_points(editor);
    if (active_point(editor, points))
        write_points(editor, g_array_remove_index(points, editor->active), false);
}

static void on_color_chosen(RnValueEditor *editor, GParamSpec *property, GtkWidget *chooser) {
    g_autoptr(GArray) points = read_points(editor);
    if (!active_point(editor, points))
        return;
    active_point(editor, points)->value = rn_color_chooser_get(chooser);
    write_points(editor, points, true);
}

static void choose_color(RnValueEditor *editor) {
    g_autoptr(GArray) points = read_points(editor);
    if (!is_gradient(editor) || !active_point(editor, points))
        return;
    GtkWidget *chooser = rn_color_chooser_new(rn_color_from_number(active_point(editor, points)->value));
    g_signal_connect_object(chooser, "notify::rgba", G_CALLBACK(on_color_chosen), editor, G_CONNECT_SWAPPED);
    rn_popover_show(g_object_new(GTK_TYPE_POPOVER, "child", chooser, NULL), editor->line, NULL);
}

/* Input */

static void on_press(RnValueEditor *editor, int count, double x, double y, GtkGestureSingle *click) {
    gtk_widget_grab_focus(editor->content);
    rn_history_seal(rn_workspace_history(editor->workspace));
    editor->active = point_near(editor, (RnVec2){x, y});
    if (gtk_gesture_single_get_current_button(click) == GDK_BUTTON_SECONDARY)
        remove_point(editor);
    else if (count == 2 && editor->active < 0)
        add_point(editor, from_widget(editor, (RnVec2){x, y}));
    gtk_widget_queue_draw(editor->content);
}

static void on_drag(RnValueEditor *editor, double x, double y, GtkGestureDrag *drag) {
    RnVec2 start, range = editor->grip;
    gtk_gesture_drag_get_start_point(drag, &start.x, &start.y);
    if (hypot(x, y) > 2)
        move_point(editor, from_widget(editor, (RnVec2){start.x + x, start.y + y}));
    editor->grip = range;
}

static void on_drag_end(RnValueEditor *editor, double x, double y) {
    fit_range(editor);
    if (hypot(x, y) <= 2)
        choose_color(editor);
}

static gboolean on_key(RnValueEditor *editor, unsigned key) {
    g_autoptr(GArray) points = read_points(editor);
    Point point = active_point(editor, points) ? *active_point(editor, points) : (Point){0};
    double across = (key == GDK_KEY_Right) - (key == GDK_KEY_Left), up = (key == GDK_KEY_Up) - (key == GDK_KEY_Down);
    if (across != 0 || up != 0)
        move_point(editor, (Point){round(point.at * 100 + 2 * across) / 100, round(point.value * 100 + 5 * up) / 100});
    else if (key == GDK_KEY_Page_Up || key == GDK_KEY_Page_Down)
        editor->active = CLAMP(editor->active + (key == GDK_KEY_Page_Up ? -1 : 1), 0, MAX((int)points->len - 1, 0));
    else if (key == GDK_KEY_Insert)
        add_point(editor, (Point){points->len > 0 ? fmin(round(point.at * 100 + 20) / 100, 1) : 0, point.value});
    else if (key == GDK_KEY_Delete)
        remove_point(editor);
    else if (key == GDK_KEY_Return)
        choose_color(editor);
    else
        return FALSE;
    gtk_widget_queue_draw(editor->content);
    return TRUE;
}

/* Drawing */

static void draw_gradient(cairo_t *cr, RnRect plot, const GArray *points) {
    cairo_pattern_t *ramp = cairo_pattern_create_linear(plot.x, 0, plot.x + plot.width, 0);
    for (unsigned i = 0; i < points->len; i++) {
        RnColor color = rn_color_from_number(g_array_index(points, Point, i).value);
        cairo_pattern_add_color_stop_rgba(ramp, g_array_index(points, Point, i).at, (color >> 24) / 255.0,
                                          (color >> 16 & 0xff) / 255.0, (color >> 8 & 0xff) / 255.0,
                                          (color & 0xff) / 255.0);
    }
    cairo_set_source(cr, ramp);
    rn_rect_trace(cr, rn_rect_grow(plot, INSET), 6);
    cairo_fill(cr);
    cairo_pattern_destroy(ramp);
}

static void draw_curve(RnValueEditor *editor, cairo_t *cr, RnRect plot, const GArray *points) {
    for (int value = 0; value <= 1; value++)
        cairo_rectangle(cr, plot.x, round(to_widget(editor, (Point){0, value}).y), plot.width, 1);
    rn_set_source(cr, rn_current_theme()->border);
    cairo_fill(cr);
    for (unsigned i = 0; i < points->len; i++) {
        RnVec2 at = to_widget(editor, g_array_index(points, Point, i));
        if (i == 0)
            cairo_move_to(cr, plot.x, at.y);
        cairo_line_to(cr, at.x, at.y);
        if (i + 1 == points->len)
            cairo_line_to(cr, plot.x + plot.width, at.y);
    }
    rn_set_source(cr, rn_current_theme()->accent);
    cairo_stroke(cr);
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, void *data) {
    RnValueEditor *editor = data;
    const RnTheme *theme = rn_current_theme();
    g_autoptr(GArray) points = read_points(editor);
    if (is_gradient(editor))
        draw_gradient(cr, plot_of(editor), points);
    else
        draw_curve(editor, cr, plot_of(editor), points);
    for (unsigned i = 0; i < points->len; i++) {
        Point point = g_array_index(points, Point, i);
        RnVec2 at = to_widget(editor, point);
        cairo_new_sub_path(cr);
        cairo_arc(cr, at.x, at.y, is_gradient(editor) ? 6 : 4, 0, 2 * G_PI);
        rn_set_source(cr, is_gradient(editor) ? rn_color_from_number(point.value) | 0xff : theme->card);
        cairo_fill_preserve(cr);
        rn_set_source(cr,
                      (int)i == editor->active && gtk_widget_has_focus(editor->content) ? theme->accent : theme->text);
        cairo_stroke(cr);
    }
    if (points->len == 0) {
        rn_set_source(cr, theme->dim_text);
        rn_lettering_draw(rn_workspace_lettering(editor->workspace), cr, RN_FONT_NOTE, _("Double-click to add a point"),
                          INSET, height / 2.0);
    }
}

static GtkWidget *build_ramp(RnValueEditor *editor) {
    GtkWidget *area = g_object_new(GTK_TYPE_DRAWING_AREA, "content-height", is_gradient(editor) ? 32 : 96, "focusable",
                                   TRUE, "accessible-role", GTK_ACCESSIBLE_ROLE_GROUP, "tooltip-text",
                                   _("Drag a point, double-click to add one, or right-click to remove one"), NULL);
    gtk_widget_add_css_class(area, "paragraph");
    rn_widget_set_label(area, rn_value_editor_label(editor));
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw, editor, NULL);
    gtk_gesture_single_set_button(
        rn_widget_listen(area, gtk_gesture_click_new(), "pressed", G_CALLBACK(on_press), editor), 0);
    void *drag = rn_widget_listen(area, gtk_gesture_drag_new(), "drag-update", G_CALLBACK(on_drag), editor);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), editor);
    rn_widget_listen(area, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key), editor);
    return area;
}

static bool fits_curve(const RnValueSpec *spec) {
    return spec->about->type->item && g_strcmp0(spec->about->type->name, rn_type_curve.name) == 0;
}

static bool fits_gradient(const RnValueSpec *spec) {
    return spec->about->type->item && g_strcmp0(spec->about->type->name, rn_type_gradient.name) == 0;
}

const RnValueKind rn_curve_kind = {fits_curve, build_ramp, fit_range, .is_wide = true};
const RnValueKind rn_gradient_kind = {fits_gradient, build_ramp, fit_range, .is_wide = true};
