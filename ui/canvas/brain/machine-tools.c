/* Moving and nesting states, and drawing and bending transitions. */
#include "ui/canvas/brain/brain.h"

#include "graph/draw/arrow.h"
#include "graph/layout/brain-layout.h"

enum {
    NEW_STATE_WIDTH = 72,
    NEW_STATE_HEIGHT = 40,
};

RnBox *rn_brain_state_at(RnCanvas *self, RnVec2 at, const RnBox *moved) {
    const GPtrArray *boxes = rn_canvas_diagram(self)->boxes;
    for (unsigned i = boxes->len; i-- > 0;) {
        RnBox *box = boxes->pdata[i];
        if (rn_rect_contains(box->rect, at) && !(moved && rn_box_holds(moved, box)) &&
            rn_node_kind(rn_brain_part_of(self, box)) == RN_NODE_STATE)
            return box;
    }
    return NULL;
}

const char *rn_brain_add_state(RnCanvas *self, RnEdit edit, RnVec2 at) {
    const RnBox *under = rn_brain_state_at(self, at, NULL);
    const RnBox *nest = under && under->kind != RN_BOX_NEST ? under->parent : under;
    RnVec2 corner = rn_nest_corner(nest);
    const char *state =
        rn_edit_add_part(edit, rn_node_kind_type(RN_NODE_STATE), NULL, (RnPartSeat){nest ? nest->id : self->page.node});
    /* Where there is no room it stays without a place, and so is given some. */
    if (nest == under)
        rn_edit_move_node(edit, state,
                          (RnVec2){rn_snap(at.x - NEW_STATE_WIDTH / 2.0 - corner.x),
                                   rn_snap(at.y - NEW_STATE_HEIGHT / 2.0 - corner.y)});
    return state;
}

/* States. `table` holds the boxes that are carried, and `array` where the held one began. */

static void pick_up(RnCanvas *canvas, RnGesture *gesture) {
    if (!rn_canvas_is_selected(canvas, gesture->box->id))
        rn_workspace_select_node(canvas->workspace, canvas->document, gesture->box->id);
    const GPtrArray *boxes = rn_canvas_diagram(canvas)->boxes;
    gesture->array = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(RnRect)), &gesture->box->rect, 1);
    gesture->table = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < boxes->len; i++) {
        RnBox *box = boxes->pdata[i];
        if (box->kind != RN_BOX_LABEL &&
            (rn_canvas_is_selected(canvas, box->id) || g_hash_table_contains(gesture->table, box->parent)))
            g_hash_table_add(gesture->table, box);
    }
}

static void shift_box(void *box, void *unused, void *by) {
    ((RnBox *)box)->rect = rn_rect_moved(((RnBox *)box)->rect, *(RnVec2 *)by);
}

static void carry_to(RnGesture *gesture, RnVec2 to) {
    RnVec2 by = {to.x - gesture->box->rect.x, to.y - gesture->box->rect.y};
    g_hash_table_foreach(gesture->table, shift_box, &by);
}

static void move_states(RnCanvas *canvas, RnGesture *gesture) {
    if (!gesture->table)
        pick_up(canvas, gesture);
    RnRect start = g_array_index(gesture->array, RnRect, 0);
    RnVec2 to = {start.x + gesture->at.x - gesture->press.x, start.y + gesture->at.y - gesture->press.y};
    /* It snaps from its own nest's corner, which is what its place in the file counts from. */
    RnVec2 corner = rn_nest_corner(gesture->box->parent);
    if (!(gesture->state & GDK_ALT_MASK))
        to = (RnVec2){corner.x + rn_snap(to.x - corner.x), corner.y + rn_snap(to.y - corner.y)};
    carry_to(gesture, (RnVec2){round(to.x), round(to.y)});
    rn_layout_arrows(rn_canvas_diagram(canvas));
}

/* The nest that the held state would be in, which is NULL for the machine. With others selected too it stays put. */
static RnBox *find_home(RnCanvas *canvas, const RnGesture *gesture) {
    const RnBox *box = gesture->box;
    if (g_hash_table_size(rn_canvas_selected(canvas)) > 1 ||
        rn_node_kind(rn_brain_part_of(canvas, box)) != RN_NODE_STATE)
        return box->parent;
    RnBox *under = rn_brain_state_at(canvas, gesture->at, box);
    /* A state that still touches its nest is making that larger. */
    bool is_stretching =
        box->parent && rn_rect_overlaps(box->rect, box->parent->rect) && (!under || rn_box_holds(under, box->parent));
    return is_stretching ? box->parent : under;
}

static void drop_states(RnCanvas *canvas, RnGesture *gesture) {
    RnDiagram *diagram = rn_canvas_diagram(canvas);
    RnBox *box = gesture->box, *old_home = box->parent, *home = find_home(canvas, gesture);
    RnEdit edit = rn_canvas_begin(canvas, home == old_home ? _("Move Nodes") : _("Nest State"));
    if (home && home->kind != RN_BOX_NEST) {
        home->kind = RN_BOX_NEST;
        home->header_height = home->rect.height;
        carry_to(gesture, rn_nest_corner(home));
    }
    box->parent = home;
    rn_nest_fit(diagram, old_home);
    rn_nest_fit(diagram, home);
    if (home != old_home)
        rn_edit_move_part(edit, box->id, (RnPartSeat){home ? home->id : canvas->page.node}, NULL);
    rn_canvas_commit_positions(canvas, edit);
    rn_canvas_end(canvas, NULL);
}

static void start_afresh(RnCanvas *canvas, RnGesture *gesture) {
    rn_canvas_forget_diagram(canvas);
}

static void paint_home(RnCanvas *canvas, RnGesture *gesture, cairo_t *cr) {
    const RnBox *home = find_home(canvas, gesture);
    if (home && home != gesture->box->parent)
        rn_canvas_paint_target(cr, home);
}

const RnTool rn_state_tool = {move_states, drop_states, rn_canvas_click_box, start_afresh, paint_home, .scrolls = true};

/* The state under the pointer. A nest counts only by its header, since its floor is for new states. */
static RnBox *find_target(RnCanvas *canvas, const RnGesture *gesture) {
    RnBox *state = rn_brain_state_at(canvas, gesture->at, NULL);
    return state && (state->kind != RN_BOX_NEST || gesture->at.y < state->rect.y + state->header_height) ? state : NULL;
}

/* Labels. A drag bends the arrow, and a drop on a third state leads it there. */

static RnBox *find_new_target(RnCanvas *canvas, const RnGesture *gesture) {
    const RnArrow *arrow = rn_diagram_arrow_of(rn_canvas_diagram(canvas), gesture->box);
    RnBox *state = find_target(canvas, gesture);
    return state != arrow->from && state != arrow->to ? state : NULL;
}

static void move_label(RnCanvas *canvas, RnGesture *gesture) {
    RnArrow *arrow = rn_diagram_arrow_of(rn_canvas_diagram(canvas), gesture->box);
    if (!gesture->array) {
        gesture->array = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(RnVec2)), &arrow->bend, 1);
        rn_workspace_select_node(canvas->workspace, canvas->document, gesture->box->id);
    }
    RnVec2 start = g_array_index(gesture->array, RnVec2, 0);
    arrow->bend =
        (RnVec2){round(start.x + gesture->at.x - gesture->press.x), round(start.y + gesture->at.y - gesture->press.y)};
    gesture->box->placed = true;
    rn_layout_arrows(rn_canvas_diagram(canvas));
}

static void drop_label(RnCanvas *canvas, RnGesture *gesture) {
    const RnBox *target = find_new_target(canvas, gesture);
    RnEdit edit = rn_canvas_begin(canvas, target ? _("Change Transition") : _("Bend Transition"));
    if (target) {
        rn_edit_aim_transition(edit, gesture->box->id, target->id);
        rn_edit_unplace(edit, gesture->box->id);
    } else {
        rn_edit_move_node(edit, gesture->box->id, rn_diagram_arrow_of(rn_canvas_diagram(canvas), gesture->box)->bend);
    }
    rn_canvas_end(canvas, NULL);
}

static void paint_new_target(RnCanvas *canvas, RnGesture *gesture, cairo_t *cr) {
    if (find_new_target(canvas, gesture))
        rn_canvas_paint_target(cr, find_new_target(canvas, gesture));
}

const RnTool rn_label_tool = {move_label,   drop_label,       rn_canvas_click_box,
                              start_afresh, paint_new_target, .scrolls = true};

/* Transitions. One that is dropped on nothing, or on the floor of a nest, gets a new state to lead to. */

static void drop_transition(RnCanvas *canvas, RnGesture *gesture) {
    const RnBox *target = find_target(canvas, gesture);
    if (!target && rn_diagram_box_at(rn_canvas_diagram(canvas), gesture->at)) {
        rn_workspace_say(canvas->workspace, _("A transition leads to a state."));
        return;
    }
    RnEdit edit = rn_canvas_begin(canvas, _("Add Transition"));
    const char *state = target ? target->id : rn_brain_add_state(canvas, edit, gesture->at);
    const char *transition = rn_edit_add_transition(edit, gesture->port->box->id, state);
    rn_brain_finish_adding(canvas, target ? transition : state, true);
}

static void paint_transition(RnCanvas *canvas, RnGesture *gesture, cairo_t *cr) {
    if (find_target(canvas, gesture))
        rn_canvas_paint_target(cr, find_target(canvas, gesture));
    rn_set_source(cr, rn_current_theme()->accent);
    rn_paint_straight_arrow(cr, rn_port_position(gesture->port), gesture->at);
}

const RnTool rn_transition_tool = {
    .drop = drop_transition, rn_brain_click_handle, .paint = paint_transition, .scrolls = true};
