#include "ui/widgets/navigator.h"

#include "ui/widgets/widgets.h"

#define LEAST_ZOOM 0.01
#define MOST_ZOOM 4.0
#define NOTCH_ZOOM 1.189207115002721 /* Four notches double it. */

static double bound_zoom(double zoom) {
    /* Steps in and out must come back to exactly 1, at which text is sharpest. */
    return fabs(zoom - 1) < 1e-6 ? 1 : fmin(fmax(zoom, LEAST_ZOOM), MOST_ZOOM);
}

static double bound_origin(double coordinate) {
    return fmin(fmax(coordinate, -2.0 * RN_DIAGRAM_REACH), 2.0 * RN_DIAGRAM_REACH);
}

static RnLens bound_lens(RnLens lens) {
    return (RnLens){{bound_origin(lens.origin.x), bound_origin(lens.origin.y)}, bound_zoom(lens.zoom)};
}

RnLens rn_navigator_lens_fitting(RnRect rect, RnVec2 size, double most) {
    RnVec2 center = rn_rect_center(rect);
    double zoom = bound_zoom(rn_lens_fitting(rect, size, most).zoom);
    return bound_lens((RnLens){{center.x - size.x / 2 / zoom, center.y - size.y / 2 / zoom}, zoom});
}

void rn_navigator_set(RnNavigator *navigator, RnLens lens) {
    navigator->lens = bound_lens(lens);
    gtk_widget_queue_draw(navigator->widget);
}

void rn_navigator_zoom(RnNavigator *navigator, double factor, RnVec2 about) {
    RnVec2 fixed = rn_lens_to_diagram(navigator->lens, about);
    double zoom = bound_zoom(navigator->lens.zoom * factor);
    navigator->was_moved = true;
    rn_navigator_set(navigator, (RnLens){{fixed.x - about.x / zoom, fixed.y - about.y / zoom}, zoom});
}

void rn_navigator_pan(RnNavigator *navigator, RnVec2 by) {
    navigator->was_moved = true;
    rn_navigator_set(navigator, (RnLens){rn_lens_to_diagram(navigator->lens, by), navigator->lens.zoom});
}

RnRect rn_navigator_visible(const RnNavigator *navigator) {
    return rn_rect_between(navigator->lens.origin,
                           rn_lens_to_diagram(navigator->lens, rn_widget_size(navigator->widget)));
}

RnLens rn_navigator_lens_showing(const RnNavigator *navigator, RnRect rect) {
    RnRect visible = rn_navigator_visible(navigator);
    if (rn_rect_encloses(visible, rect))
        return navigator->lens;
    rect = rn_rect_grow(rect, 24);
    RnLens lens = navigator->lens;
    if (rect.width > visible.width || rect.height > visible.height || !rn_rect_overlaps(rect, visible)) {
        lens = rn_navigator_lens_fitting(rect, rn_widget_size(navigator->widget), lens.zoom);
    } else {
        lens.origin.x = CLAMP(visible.x, rect.x + rect.width - visible.width, rect.x);
        lens.origin.y = CLAMP(visible.y, rect.y + rect.height - visible.height, rect.y);
    }
    return lens;
}

static void on_motion(RnNavigator *navigator, double x, double y) {
    navigator->pointer = (RnVec2){x, y};
    navigator->has_pointer = true;
}

static void on_leave(RnNavigator *navigator) {
    navigator->has_pointer = false;
}

static gboolean on_scroll(RnNavigator *navigator, double x, double y, GtkEventControllerScroll *scroll) {
    GdkModifierType state = gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(scroll));
    bool is_wheel = gtk_event_controller_scroll_get_unit(scroll) == GDK_SCROLL_UNIT_WHEEL;
    if (!is_wheel && !(state & GDK_CONTROL_MASK))
        rn_navigator_pan(navigator, (RnVec2){x, y});
    else if (state & GDK_SHIFT_MASK || y == 0)
        rn_navigator_pan(navigator, (RnVec2){(x + y) * 60, 0});
    else
        rn_navigator_zoom(navigator, pow(NOTCH_ZOOM, is_wheel ? -y : -y / 30), navigator->pointer);
    return TRUE;
}

static void on_begin(RnNavigator *navigator) {
    navigator->start = navigator->lens;
}

static void on_drag(RnNavigator *navigator, double x, double y) {
    navigator->lens = navigator->start;
    rn_navigator_pan(navigator, (RnVec2){-x, -y});
}

static void on_pinch(RnNavigator *navigator, double scale, GtkGesture *gesture) {
    RnVec2 about = navigator->pointer;
    gtk_gesture_get_bounding_box_center(gesture, &about.x, &about.y);
    rn_navigator_zoom(navigator, navigator->start.zoom * scale / navigator->lens.zoom, about);
}

void rn_navigator_init(RnNavigator *navigator, GtkWidget *widget) {
    *navigator = (RnNavigator){widget, {.zoom = 1}};
    void *motion =
        rn_widget_listen(widget, gtk_event_controller_motion_new(), "motion", G_CALLBACK(on_motion), navigator);
    g_signal_connect_swapped(motion, "enter", G_CALLBACK(on_motion), navigator);
    g_signal_connect_swapped(motion, "leave", G_CALLBACK(on_leave), navigator);
    rn_widget_listen(widget, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES), "scroll",
                     G_CALLBACK(on_scroll), navigator);
    void *drag = rn_widget_listen(widget, gtk_gesture_drag_new(), "drag-begin", G_CALLBACK(on_begin), navigator);
    gtk_gesture_single_set_button(drag, GDK_BUTTON_MIDDLE);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag), navigator);
    void *pinch = rn_widget_listen(widget, gtk_gesture_zoom_new(), "begin", G_CALLBACK(on_begin), navigator);
    g_signal_connect_swapped(pinch, "scale-changed", G_CALLBACK(on_pinch), navigator);
}
