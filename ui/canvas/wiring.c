/* Making, moving and bending wires. */
#include "ui/canvas/canvas-private.h"

#include "graph/draw/box.h"
#include "graph/edit/assist.h"
#include "graph/layout/layout.h"

enum {
    SNAP_REACH = 18,
    SPLICE_REACH = 22,
    MAX_PINS_LISTED = 500,
};

RnWire rn_wire_between(const RnPort *a, const RnPort *b) {
    const RnPort *from = a->is_output ? a : b, *to = a->is_output ? b : a;
    return rn_wire_of(from->box->id, from->id, to->box->id, to->id);
}

static RnFit fit_ports(RnCanvas *self, const RnPort *a, const RnPort *b, char **reason) {
    if (a->is_output == b->is_output) {
        if (reason)
            *reason = g_strdup(_("A wire goes from a node’s right side to another’s left."));
        return RN_FIT_NONE;
    }
    RnWire wire = rn_wire_between(a, b);
    return rn_wire_fit(rn_workspace_scope(self->workspace), rn_workspace_analysis(self->workspace, self->document),
                       &wire, reason);
}

static void connect_ports(RnCanvas *self, const RnPort *a, const RnPort *b, const RnPortLink *replaced) {
    g_autofree char *reason = NULL;
    if (fit_ports(self, a, b, &reason) == RN_FIT_NONE) {
        rn_workspace_say(self->workspace, reason);
        return;
    }
    RnVec2 start = rn_port_position(a), end = rn_port_position(b);
    RnWire wire = rn_wire_between(a, b), old = replaced ? rn_wire_between(replaced->from, replaced->to) : wire;
    RnEdit edit = rn_canvas_begin_placing(self, _("Connect"));
    g_autofree char *converter = g_strdup(rn_edit_connect_fitting(
        edit, rn_workspace_scope(self->workspace), rn_workspace_analysis(self->workspace, self->document), &wire,
        (RnVec2){rn_snap((start.x + end.x) / 2 - 56), rn_snap(MAX(start.y, end.y) + 24)}));
    if (!rn_wire_equal(&old, &wire))
        rn_edit_disconnect(edit, &old);
    rn_canvas_end(self, NULL);
    RnBox *box = rn_diagram_find(rn_canvas_diagram(self), converter);
    if (box)
        rn_layout_find_room(rn_canvas_diagram(self), box);
    rn_canvas_finish_placing(self);
}

void rn_canvas_add_reroute(RnCanvas *self, const RnPortLink *link, RnVec2 at) {
    bool is_run = rn_port_is_run(link->from);
    RnWire wire = rn_wire_between(link->from, link->to);
    RnEdit edit = rn_canvas_begin(self, _("Add Reroute"));
    const char *node =
        rn_edit_add_node(edit, is_run ? "rerouteRun" : "reroute", NULL, (RnVec2){round(at.x) - 8, round(at.y) - 8});
    rn_edit_splice(edit, &wire, node, is_run ? RN_PIN_RUN : "value", is_run ? RN_PIN_THEN : "value");
    rn_canvas_end(self, NULL);
}

/* The port of a box that best takes a wire from `other`, or NULL. */
static RnPort *find_partner(RnCanvas *self, RnBox *box, const RnPort *other, RnFit least) {
    RnPort *best = NULL;
    int best_score = 0;
    for (unsigned i = 0; box != other->box && i < box->port_count; i++) {
        RnPort *port = &box->ports[i];
        RnFit fit = fit_ports(self, other, port, NULL);
        int score = 2 * (int)fit + !port->is_linked;
        if (fit >= least && score > best_score) {
            best = port;
            best_score = score;
        }
    }
    return best;
}

const RnPortLink *rn_canvas_find_splice(RnCanvas *self, RnBox *box, RnPort **input, RnPort **output) {
    RnVec2 header = {box->rect.x + box->rect.width / 2, box->rect.y + box->header_height / 2};
    const RnPortLink *link =
        box->kind == RN_BOX_CARD ? rn_diagram_link_near(rn_canvas_diagram(self), header, SPLICE_REACH) : NULL;
    if (!link)
        return NULL;
    /* A node that is already part of something is only being moved. */
    for (unsigned i = 0; i < box->port_count; i++)
        if (box->ports[i].is_linked && (rn_port_is_run(&box->ports[i]) || !rn_port_is_run(link->from)))
            return NULL;
    *input = find_partner(self, box, link->from, RN_FIT_EXACT);
    *output = find_partner(self, box, link->to, RN_FIT_EXACT);
    return *input && *output ? link : NULL;
}

/* The tool. `port` is the end that stays, `link` the wire that was picked up, and `table` holds each port's RnFit. */

static void begin_wire(RnCanvas *canvas, RnGesture *gesture) {
    gesture->table = g_hash_table_new(NULL, NULL);
    gesture->link = gesture->port->is_output ? NULL : rn_diagram_link_of(rn_canvas_diagram(canvas), gesture->port);
    if (gesture->link)
        gesture->port = gesture->link->from;
}

static void move_wire(RnCanvas *canvas, RnGesture *gesture) {
    if (!gesture->table)
        begin_wire(canvas, gesture);
    RnDiagram *diagram = rn_canvas_diagram(canvas);
    g_clear_pointer(&gesture->reason, g_free);
    gesture->box = rn_diagram_box_at(diagram, gesture->at);
    gesture->box = gesture->box && gesture->box->kind != RN_BOX_FRAME ? gesture->box : NULL;
    gesture->target = rn_diagram_port_near(diagram, gesture->at, SNAP_REACH);
    if (!gesture->target)
        gesture->target = rn_box_chip_at(gesture->box, gesture->at);
    /* Anywhere on a node will do, if one of its pins suits. */
    if (!gesture->target && gesture->box && gesture->box != gesture->port->box &&
        !(gesture->target = find_partner(canvas, gesture->box, gesture->port, RN_FIT_LOOSE)))
        gesture->reason = g_strdup_printf(_("“%s” has no pin that this wire fits."), gesture->box->title);
    if (gesture->target == gesture->port)
        gesture->target = NULL;
    if (gesture->target)
        fit_ports(canvas, gesture->port, gesture->target, &gesture->reason);
}

static void drop_wire(RnCanvas *canvas, RnGesture *gesture) {
    if (gesture->reason) {
        rn_workspace_say(canvas->workspace, gesture->reason);
    } else if (gesture->target) {
        connect_ports(canvas, gesture->port, gesture->target, gesture->link);
    } else if (gesture->link) {
        RnWire wire = rn_wire_between(gesture->link->from, gesture->link->to);
        rn_edit_disconnect(rn_canvas_begin(canvas, _("Disconnect")), &wire);
        rn_canvas_end(canvas, NULL);
    } else if (!gesture->box) {
        rn_canvas_show_palette(canvas, gesture->at, gesture->port, NULL);
    }
}

static void click_port(RnCanvas *canvas, RnGesture *gesture) {
    const RnPort *port = gesture->port;
    rn_workspace_select_node(canvas->workspace, canvas->document, port->box->id);
    rn_canvas_set_cursor(canvas, port);
    if (gesture->state & GDK_ALT_MASK) {
        rn_edit_clear_pin(rn_canvas_begin(canvas, _("Clear Pin")), port->box->id, port->id, port->is_output);
        rn_canvas_end(canvas, NULL);
    }
}

static void paint_halo(RnCanvas *canvas, RnGesture *gesture, cairo_t *cr, RnPort *port) {
    void *fit;
    if (!g_hash_table_lookup_extended(gesture->table, port, NULL, &fit)) {
        fit = GINT_TO_POINTER(fit_ports(canvas, gesture->port, port, NULL));
        g_hash_table_insert(gesture->table, port, fit);
    }
    if (GPOINTER_TO_INT(fit) == RN_FIT_NONE)
        return;
    RnVec2 at = rn_port_position(port);
    cairo_arc(cr, at.x, at.y, port == gesture->target ? 13 : 11, 0, 2 * G_PI);
    rn_set_source(cr, rn_color_fade(rn_current_theme()->accent, GPOINTER_TO_INT(fit) == RN_FIT_EXACT ? 0.4 : 0.15));
    cairo_fill(cr);
}

static void paint_wire(RnCanvas *canvas, RnGesture *gesture, cairo_t *cr) {
    const RnTheme *theme = rn_current_theme();
    const GPtrArray *boxes = rn_canvas_diagram(canvas)->boxes;
    RnRect visible = rn_navigator_visible(&canvas->navigator);
    if (gesture->link) {
        RnSpline old = rn_link_spline(gesture->link);
        rn_paint_wire(cr, &old, gesture->port, rn_color_fade(theme->canvas, 0.8), 1);
    }
    for (unsigned i = 0; canvas->navigator.lens.zoom >= RN_READABLE_ZOOM && i < boxes->len; i++) {
        RnBox *box = boxes->pdata[i];
        for (unsigned p = 0; p < box->port_count && rn_rect_overlaps(box->rect, visible); p++)
            paint_halo(canvas, gesture, cr, &box->ports[p]);
    }
    RnVec2 held = rn_port_position(gesture->port);
    RnVec2 loose = gesture->target && !gesture->reason ? rn_port_position(gesture->target) : gesture->at;
    RnSpline spline = gesture->port->is_output ? rn_spline_between(held, loose) : rn_spline_between(loose, held);
    rn_paint_wire(cr, &spline, gesture->port, gesture->reason ? theme->error : theme->hues[gesture->port->hue], 0.5);
    if (!gesture->reason)
        return;
    RnVec2 size = rn_widget_size(canvas);
    cairo_identity_matrix(cr);
    rn_paint_note(cr, gesture->reason,
                  (RnVec2){round(MIN(gesture->widget_at.x + 14, size.x - 280)),
                           round(MIN(gesture->widget_at.y + 16, size.y - 60))},
                  theme->error, theme, rn_workspace_lettering(canvas->workspace));
}

const RnTool rn_wire_tool = {move_wire, drop_wire, click_port, .paint = paint_wire, .scrolls = true};

/* Wiring from the keyboard */

static void on_pin_picked(void *data, const RnRowData *row) {
    RnCanvas *self = data;
    const RnPort *port = rn_canvas_cursor_port(self);
    const RnPort *other =
        port ? rn_box_find_port(rn_diagram_find(rn_canvas_diagram(self), row->owner), row->item, !port->is_output)
             : NULL;
    if (other)
        connect_ports(self, port, other, NULL);
}

static double distance_to(const RnBox *box, RnVec2 point) {
    RnVec2 center = rn_rect_center(box->rect);
    return hypot(center.x - point.x, center.y - point.y);
}

static int by_distance(const void *a, const void *b, void *point) {
    double first = distance_to(*(RnBox *const *)a, *(RnVec2 *)point),
           second = distance_to(*(RnBox *const *)b, *(RnVec2 *)point);
    return (first > second) - (first < second);
}

void rn_canvas_choose_connection(RnCanvas *self, RnPort *port) {
    RnVec2 at = rn_port_position(port);
    g_autoptr(GPtrArray) boxes = g_ptr_array_new();
    g_ptr_array_extend(boxes, rn_canvas_diagram(self)->boxes, NULL, NULL);
    g_ptr_array_sort_with_data(boxes, by_distance, &at);
    g_autoptr(GPtrArray) rows = rn_rows_new();
    for (unsigned i = 0; i < boxes->len && rows->len < MAX_PINS_LISTED; i++) {
        const RnBox *box = boxes->pdata[i];
        for (const RnPort *other = box->ports; box != port->box && other < box->ports + box->port_count; other++)
            if (fit_ports(self, port, other, NULL) != RN_FIT_NONE)
                rn_rows_add(rows, .title = box->title, .detail = other->label, .keywords = box->subtitle,
                            .owner = box->id, .item = other->id);
    }
    rn_canvas_pick(self, at, _("Connect To"), rows, on_pin_picked, self, NULL);
}
