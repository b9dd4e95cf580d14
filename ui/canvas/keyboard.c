/* Getting about without a pointer. Arrows go from node to node, and Enter goes onto a node's pins. There, arrows go
 * from pin to pin and along wires, Enter edits a value or chooses what to connect to, and Escape goes back. */
#include "graph/layout/brain-layout.h"
#include "ui/canvas/brain/brain.h"

RnPort *rn_canvas_cursor_port(RnCanvas *self) {
    RnBox *box = self->cursor_pin ? rn_canvas_selected_box(self) : NULL;
    return box && g_str_equal(box->id, self->cursor_node)
               ? rn_box_find_port(box, self->cursor_pin, self->cursor_is_output)
               : NULL;
}

void rn_canvas_set_cursor(RnCanvas *self, const RnPort *port) {
    g_free(self->cursor_node);
    g_free(self->cursor_pin);
    self->cursor_node = g_strdup(port ? port->box->id : NULL);
    self->cursor_pin = g_strdup(port ? port->id : NULL);
    self->cursor_is_output = port && port->is_output;
}

void rn_canvas_go_to(RnCanvas *self, const RnBox *box, const RnPort *port, bool extends) {
    g_autoptr(GHashTable) nodes = rn_canvas_copy_selection(self, extends);
    g_hash_table_add(nodes, g_strdup(box->id));
    rn_workspace_select_nodes(self->workspace, self->document, nodes);
    rn_canvas_set_cursor(self, port);
    /* New nodes now go where the keyboard is, rather than under a pointer that was left somewhere. */
    self->navigator.has_pointer = false;
    rn_canvas_reveal(self);
    rn_canvas_focus_proxy(self);
}

/* How far one point lies from another in a direction, with straying counted double; infinite if it lies behind. */
static double cost_towards(RnVec2 from, RnVec2 to, RnVec2 direction) {
    RnVec2 change = {to.x - from.x, to.y - from.y};
    double along = change.x * direction.x + change.y * direction.y;
    return along > 0 ? along + 2 * fabs(change.x * direction.y - change.y * direction.x) : INFINITY;
}

static RnVec2 header_of(RnRect rect) {
    return (RnVec2){rect.x + rect.width / 2, rect.y};
}

static void step_between_boxes(RnCanvas *self, RnVec2 direction, bool extends) {
    const RnDiagram *diagram = rn_canvas_diagram(self);
    RnRect selected = rn_canvas_selected(self) ? rn_diagram_bounds(diagram, rn_canvas_selected(self)) : (RnRect){0};
    RnVec2 corner = self->navigator.lens.origin;
    const RnBox *best = NULL;
    double least = INFINITY;
    for (unsigned i = 0; i < diagram->boxes->len; i++) {
        const RnBox *box = diagram->boxes->pdata[i];
        double cost = selected.width > 0 ? cost_towards(header_of(selected), header_of(box->rect), direction)
                                         : hypot(box->rect.x - corner.x, box->rect.y - corner.y);
        if (cost < least && !rn_canvas_is_selected(self, box->id)) {
            least = cost;
            best = box;
        }
    }
    if (best)
        rn_canvas_go_to(self, best, NULL, extends);
}

static void step_between_ports(RnCanvas *self, const RnPort *port, RnVec2 direction) {
    const RnPortLink *link =
        direction.x == (port->is_output ? 1 : -1) ? rn_diagram_link_of(rn_canvas_diagram(self), port) : NULL;
    const RnPort *best = !link ? NULL : port->is_output ? link->to : link->from;
    double least = INFINITY;
    for (const RnPort *other = port->box->ports; !link && other < port->box->ports + port->box->port_count; other++) {
        double cost = cost_towards(port->offset, other->offset, direction);
        if (cost < least &&
            (direction.x != 0 || other->is_output == port->is_output || self->page.kind != RN_PAGE_FLOW)) {
            least = cost;
            best = other;
        }
    }
    if (best)
        rn_canvas_go_to(self, best->box, best, false);
}

static void nudge(RnCanvas *self, RnVec2 direction) {
    RnEdit edit = rn_canvas_begin_merging(self, _("Move Nodes"), "nudge");
    const RnDiagram *diagram = rn_canvas_diagram(self);
    for (unsigned i = 0; i < diagram->boxes->len; i++) {
        const RnBox *box = diagram->boxes->pdata[i];
        if (!rn_canvas_is_selected(self, box->id) || box->is_fixed ||
            (box->parent && rn_canvas_is_selected(self, box->parent->id)))
            continue;
        RnVec2 corner = rn_nest_corner(box->parent), from = {box->rect.x - corner.x, box->rect.y - corner.y};
        if (box->kind == RN_BOX_LABEL)
            from = rn_diagram_arrow_of(diagram, box)->bend;
        rn_edit_move_node(edit, box->id, (RnVec2){from.x + direction.x * RN_GRID, from.y + direction.y * RN_GRID});
    }
    rn_canvas_end(self, NULL);
    rn_canvas_reveal(self);
}

static void enter(RnCanvas *self) {
    RnPort *port = rn_canvas_cursor_port(self);
    RnBox *box = rn_canvas_selected_box(self);
    if (port && port->chip.kind != RN_CHIP_NONE)
        rn_canvas_edit_pin(self, port);
    else if (port && self->page.kind != RN_PAGE_FLOW)
        rn_brain_use_handle(self, port);
    else if (port)
        rn_canvas_choose_connection(self, port);
    else if (box && box->port_count > 0)
        rn_canvas_go_to(self, box, box->ports, false);
    else if (box && self->page.kind != RN_PAGE_FLOW)
        gtk_widget_activate_action(GTK_WIDGET(self), "win.focus-inspector", NULL);
}

static void escape(RnCanvas *self) {
    if (self->gesture.tool)
        rn_canvas_cancel_gesture(self, true);
    else if (self->comparison)
        rn_canvas_toggle_comparison(self);
    else if (rn_canvas_cursor_port(self))
        rn_canvas_go_to(self, rn_canvas_selected_box(self), NULL, false);
    else if (rn_canvas_anatomy(self) && !rn_page_equal(self->page, rn_page_first(self->anatomy)))
        rn_canvas_go_back(self);
    else
        rn_workspace_select_nodes(self->workspace, self->document, NULL);
}

static gboolean on_key(RnCanvas *self, unsigned key, unsigned code, GdkModifierType state) {
    RnVec2 direction = {(key == GDK_KEY_Right) - (key == GDK_KEY_Left), (key == GDK_KEY_Down) - (key == GDK_KEY_Up)};
    bool is_arrow = direction.x != 0 || direction.y != 0;
    if (key == GDK_KEY_Escape)
        escape(self);
    else if (is_arrow && (self->comparison || state & GDK_ALT_MASK))
        rn_navigator_pan(&self->navigator, (RnVec2){direction.x * 80, direction.y * 80});
    else if (self->comparison || self->gesture.tool)
        return FALSE;
    else if (is_arrow && rn_canvas_page(self).kind == RN_PAGE_TREE && rn_canvas_selected(self) &&
             rn_brain_tree_key(self, direction, state))
        return TRUE;
    else if (is_arrow && state & GDK_CONTROL_MASK)
        nudge(self, direction);
    else if (is_arrow && rn_canvas_cursor_port(self))
        step_between_ports(self, rn_canvas_cursor_port(self), direction);
    else if (is_arrow)
        step_between_boxes(self, direction, state & GDK_SHIFT_MASK);
    else if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
        enter(self);
    else
        return FALSE;
    return TRUE;
}

void rn_canvas_listen_to_keys(RnCanvas *self) {
    rn_widget_listen(self, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key), self);
}
