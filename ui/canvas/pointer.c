/* Decides what a press of the pointer begins, and feeds the rest of the gesture to that tool. */
#include "ui/canvas/canvas-private.h"

#include "graph/check/analysis.h"
#include "ui/canvas/brain/brain.h"

enum {
    DRAG_THRESHOLD = 4,
    PORT_REACH = 12,
    LINK_REACH = 7,
    RESIZE_REACH = 20,
    SCROLL_EDGE = 16,
};

static void gesture_clear(RnGesture *gesture) {
    g_clear_pointer(&gesture->array, g_array_unref);
    g_clear_pointer(&gesture->table, g_hash_table_unref);
    g_free(gesture->node);
    g_free(gesture->pin);
    g_free(gesture->reason);
}

/* A tool's last act may replace the diagram, which would cancel the gesture under it; so it is taken away first. */
static RnGesture take_gesture(RnCanvas *self) {
    RnGesture gesture = self->gesture;
    self->gesture = (RnGesture){0};
    if (self->scroll_callback)
        gtk_widget_remove_tick_callback(GTK_WIDGET(self), self->scroll_callback);
    self->scroll_callback = 0;
    gtk_widget_queue_draw(GTK_WIDGET(self));
    return gesture;
}

void rn_canvas_cancel_gesture(RnCanvas *self, bool is_intact) {
    RnGesture gesture = take_gesture(self);
    if (is_intact && gesture.tool && gesture.tool->cancel)
        gesture.tool->cancel(self, &gesture);
    gesture_clear(&gesture);
}

/* What is under the pointer */

static RnPort *port_at(RnCanvas *self, RnVec2 at) {
    double zoom = self->navigator.lens.zoom;
    return zoom < RN_READABLE_ZOOM ? NULL
                                   : rn_diagram_port_near(rn_canvas_diagram(self), at, PORT_REACH / MIN(sqrt(zoom), 1));
}

static RnPort *chip_at(RnCanvas *self, RnVec2 at) {
    return self->navigator.lens.zoom < RN_READABLE_ZOOM
               ? NULL
               : rn_box_chip_at(rn_diagram_box_at(rn_canvas_diagram(self), at), at);
}

static RnBox *frame_corner_at(RnCanvas *self, RnVec2 at) {
    const GPtrArray *boxes = rn_canvas_diagram(self)->boxes;
    for (unsigned i = boxes->len; i-- > 0;) {
        RnBox *box = boxes->pdata[i];
        if (box->kind == RN_BOX_FRAME &&
            hypot(box->rect.x + box->rect.width - at.x, box->rect.y + box->rect.height - at.y) < RESIZE_REACH)
            return box;
    }
    return NULL;
}

static const RnTool *choose_box_tool(const RnCanvas *self, const RnBox *box) {
    if (self->page.kind == RN_PAGE_FLOW)
        return box->is_fixed ? &rn_click_tool : &rn_move_tool;
    return self->page.kind == RN_PAGE_TREE ? &rn_branch_tool
           : box->kind == RN_BOX_LABEL     ? &rn_label_tool
                                           : &rn_state_tool;
}

static const RnTool *choose_tool(RnCanvas *self, RnGesture *gesture, unsigned button) {
    static const RnTool *const wire_tools[] = {
        [RN_PAGE_FLOW] = &rn_wire_tool, [RN_PAGE_TREE] = &rn_child_tool, [RN_PAGE_MACHINE] = &rn_transition_tool};
    if (button == GDK_BUTTON_SECONDARY)
        return gesture->state & GDK_CONTROL_MASK && !self->comparison ? &rn_cut_tool : &rn_pan_tool;
    if (rn_rect_contains(rn_canvas_minimap_rect(self), gesture->widget_press))
        return &rn_minimap_tool;
    if (self->comparison)
        return &rn_pan_tool;
    if ((gesture->port = port_at(self, gesture->press)))
        return wire_tools[self->page.kind];
    if ((gesture->port = chip_at(self, gesture->press))) {
        gesture->node = g_strdup(gesture->port->box->id);
        gesture->pin = g_strdup(gesture->port->id);
        return &rn_chip_tool;
    }
    if ((gesture->box = rn_diagram_box_at(rn_canvas_diagram(self), gesture->press)))
        return choose_box_tool(self, gesture->box);
    return (gesture->box = frame_corner_at(self, gesture->press)) ? &rn_resize_tool : &rn_select_tool;
}

/* The gesture */

static void follow_pointer(RnCanvas *self) {
    RnGesture *gesture = &self->gesture;
    gesture->at = rn_lens_to_diagram(self->navigator.lens, gesture->widget_at);
    if (gesture->tool->move)
        gesture->tool->move(self, gesture);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static double overshoot(double at, double length) {
    double beyond = at < SCROLL_EDGE ? at - SCROLL_EDGE : MAX(at - (length - SCROLL_EDGE), 0);
    return CLAMP(beyond / 3, -24, 24);
}

static gboolean scroll_at_edge(GtkWidget *widget, GdkFrameClock *clock, void *unused) {
    RnCanvas *self = RN_CANVAS(widget);
    RnVec2 size = rn_widget_size(self), at = self->gesture.widget_at;
    RnVec2 by = {overshoot(at.x, size.x), overshoot(at.y, size.y)};
    if (by.x != 0 || by.y != 0) {
        rn_navigator_pan(&self->navigator, by);
        follow_pointer(self);
    }
    return G_SOURCE_CONTINUE;
}

static void on_begin(RnCanvas *self, double x, double y, GtkGestureSingle *drag) {
    gtk_widget_grab_focus(GTK_WIDGET(self));
    rn_canvas_cancel_gesture(self, true);
    rn_canvas_set_cursor(self, NULL);
    self->navigator.was_moved = true;
    RnVec2 at = rn_lens_to_diagram(self->navigator.lens, (RnVec2){x, y});
    self->gesture = (RnGesture){.press = at,
                                .at = at,
                                .widget_press = {x, y},
                                .widget_at = {x, y},
                                .state = gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(drag))};
    self->gesture.tool = choose_tool(self, &self->gesture, gtk_gesture_single_get_button(drag));
}

static void on_update(RnCanvas *self, double x, double y, GtkEventController *drag) {
    RnGesture *gesture = &self->gesture;
    if (!gesture->tool || (!gesture->has_moved && hypot(x, y) < DRAG_THRESHOLD))
        return;
    gesture->has_moved = true;
    gesture->state = gtk_event_controller_get_current_event_state(drag);
    gesture->widget_at = (RnVec2){gesture->widget_press.x + x, gesture->widget_press.y + y};
    if (gesture->tool->scrolls && !self->scroll_callback)
        self->scroll_callback = gtk_widget_add_tick_callback(GTK_WIDGET(self), scroll_at_edge, NULL, NULL);
    follow_pointer(self);
}

static void on_end(RnCanvas *self, double x, double y, GtkEventController *drag) {
    on_update(self, x, y, drag);
    RnGesture gesture = take_gesture(self);
    void (*finish)(RnCanvas *, RnGesture *) = !gesture.tool       ? NULL
                                              : gesture.has_moved ? gesture.tool->drop
                                                                  : gesture.tool->click;
    if (finish)
        finish(self, &gesture);
    gesture_clear(&gesture);
}

static void open_box(RnCanvas *self, const RnBox *box) {
    rn_workspace_select_node(self->workspace, self->document, box->id);
    rn_canvas_run(self, "go-to-definition");
}

static void on_released(RnCanvas *self, int count, double x, double y) {
    RnVec2 at = rn_lens_to_diagram(self->navigator.lens, (RnVec2){x, y});
    if (count != 2 || self->comparison || port_at(self, at) || chip_at(self, at) ||
        rn_rect_contains(rn_canvas_minimap_rect(self), (RnVec2){x, y}))
        return;
    rn_canvas_cancel_gesture(self, true);
    const RnPortLink *link = rn_diagram_link_near(rn_canvas_diagram(self), at, LINK_REACH / self->navigator.lens.zoom);
    if (rn_diagram_box_at(rn_canvas_diagram(self), at))
        open_box(self, rn_diagram_box_at(rn_canvas_diagram(self), at));
    else if (self->page.kind == RN_PAGE_MACHINE)
        rn_brain_finish_adding(self, rn_brain_add_state(self, rn_canvas_begin(self, _("Add State")), at), true);
    else if (link)
        rn_canvas_add_reroute(self, link, at);
    else
        rn_canvas_show_palette(self, at, NULL, NULL);
}

/* Hovering */

static void on_motion(RnCanvas *self, double x, double y) {
    RnVec2 at = rn_lens_to_diagram(self->navigator.lens, (RnVec2){x, y});
    if (self->gesture.tool)
        return;
    const char *name = port_at(self, at)           ? "crosshair"
                       : chip_at(self, at)         ? "pointer"
                       : frame_corner_at(self, at) ? "se-resize"
                                                   : NULL;
    GdkCursor *cursor = gtk_widget_get_cursor(GTK_WIDGET(self));
    if (g_strcmp0(cursor ? gdk_cursor_get_name(cursor) : NULL, name) != 0)
        gtk_widget_set_cursor_from_name(GTK_WIDGET(self), name);
}

static char *describe_pin(const RnSignature *signature, const RnPort *port) {
    const RnPin *pin =
        port->is_output ? rn_signature_find_output(signature, port->id) : rn_signature_find_input(signature, port->id);
    if (!pin || !pin->type)
        return port->is_label_hidden && port->is_output ? g_strdup(port->label) : NULL;
    const char *help = pin->about ? rn_translate(pin->about->help) : "";
    return g_strconcat(pin->type->kind == RN_TYPE_ANY ? _("any type") : RN_TYPE_NAME(pin->type), *help ? "\n" : "",
                       help, NULL);
}

static gboolean on_tooltip(RnCanvas *self, int x, int y, gboolean is_keyboard, GtkTooltip *tooltip) {
    RnVec2 at = rn_lens_to_diagram(self->navigator.lens, (RnVec2){x, y});
    const RnPort *port = port_at(self, at) ? port_at(self, at) : chip_at(self, at);
    const RnBox *box = port ? port->box : rn_diagram_box_at(rn_canvas_diagram(self), at);
    const RnSignature *signature =
        box ? rn_analysis_signature(rn_workspace_analysis(self->workspace, self->document), box->id) : NULL;
    if (!signature || is_keyboard || self->gesture.tool || self->has_popover)
        return FALSE;
    g_autofree char *text = port ? describe_pin(signature, port)
                                 : g_strdup(box->status_note            ? box->status_note
                                            : box->note                 ? box->note
                                            : box->kind == RN_BOX_LABEL ? (box->footnote ? box->footnote : box->title)
                                                                        : NULL);
    gtk_tooltip_set_text(tooltip, text);
    return text && *text;
}

void rn_canvas_listen_to_pointer(RnCanvas *self) {
    for (unsigned button = GDK_BUTTON_PRIMARY; button <= GDK_BUTTON_SECONDARY; button += 2) {
        void *drag = rn_widget_listen(self, gtk_gesture_drag_new(), "drag-begin", G_CALLBACK(on_begin), self);
        gtk_gesture_single_set_button(drag, button);
        g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_update), self);
        g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_end), self);
    }
    rn_widget_listen(self, gtk_gesture_click_new(), "released", G_CALLBACK(on_released), self);
    rn_widget_listen(self, gtk_event_controller_motion_new(), "motion", G_CALLBACK(on_motion), self);
    g_signal_connect(self, "query-tooltip", G_CALLBACK(on_tooltip), NULL);
}
