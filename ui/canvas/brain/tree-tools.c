/* Reshaping a tree with the pointer and the arrow keys. */
#include "ui/canvas/brain/brain.h"

#include "graph/draw/box.h"

enum {
    MARKER_GAP = 8,
};

/* Seats */

static double distance_to(RnRect rect, RnVec2 point) {
    return hypot(fmax(fmax(rect.x - point.x, point.x - rect.x - rect.width), 0),
                 fmax(fmax(rect.y - point.y, point.y - rect.y - rect.height), 0));
}

/* Before the first child that lies to the right. */
static RnPartSeat seat_under(RnCanvas *self, const RnBox *parent, double x, const RnBox *moved) {
    const GPtrArray *boxes = rn_canvas_diagram(self)->boxes;
    for (unsigned i = parent->index; i < boxes->len; i++) {
        const RnBox *box = boxes->pdata[i];
        if (box->parent == parent && box != moved && rn_rect_center(box->rect).x > x)
            return (RnPartSeat){parent->id, box->id};
    }
    return (RnPartSeat){parent->id};
}

RnPartSeat rn_brain_seat_at(RnCanvas *self, RnVec2 at, const RnBox *moved) {
    const GPtrArray *boxes = rn_canvas_diagram(self)->boxes;
    const RnBox *nearest = boxes->pdata[0];
    for (unsigned i = 0; i < boxes->len; i++) {
        const RnBox *box = boxes->pdata[i];
        if (rn_box_holds(boxes->pdata[0], box) && !(moved && rn_box_holds(moved, box)) &&
            distance_to(box->rect, at) < distance_to(nearest->rect, at))
            nearest = box;
    }
    RnRect rect = nearest->rect;
    bool is_on_middle = fabs(at.x - rn_rect_center(rect).x) < rect.width * 0.35 && at.y >= rect.y;
    if (!rn_node_kind_can_hold(rn_node_kind(rn_brain_part_of(self, nearest)), RN_NODE_TASK))
        return seat_under(self, nearest->parent, at.x, moved);
    if (at.y > rect.y + rect.height)
        return seat_under(self, nearest, at.x, moved);
    return is_on_middle || !nearest->parent ? (RnPartSeat){nearest->id}
                                            : seat_under(self, nearest->parent, at.x, moved);
}

/* Rings the parent, and draws a bar in the gap that would open. */
static void paint_seat(RnCanvas *self, cairo_t *cr, RnPartSeat seat, const RnBox *moved) {
    const RnDiagram *diagram = rn_canvas_diagram(self);
    const RnBox *parent = rn_diagram_find(diagram, seat.parent), *next = rn_diagram_find(diagram, seat.before),
                *last = NULL;
    for (unsigned i = 0; i < diagram->boxes->len; i++)
        if (((RnBox *)diagram->boxes->pdata[i])->parent == parent && diagram->boxes->pdata[i] != moved)
            last = diagram->boxes->pdata[i];
    RnRect bar = {rn_rect_center(parent->rect).x, parent->rect.y + parent->rect.height + 2 * MARKER_GAP, 0, 32};
    if (next)
        bar = (RnRect){next->rect.x - MARKER_GAP, next->rect.y, 0, next->rect.height};
    else if (last)
        bar = (RnRect){last->rect.x + last->rect.width + MARKER_GAP, last->rect.y, 0, last->rect.height};
    rn_set_source(cr, rn_current_theme()->accent);
    rn_rect_trace(cr, rn_rect_grow(bar, 2.5), 2.5);
    cairo_fill(cr);
    rn_canvas_paint_target(cr, parent);
}

/* Dragging a branch. It stays where it is, and an outline follows the pointer, so that no seat moves under it. */

static void move_branch(RnCanvas *canvas, RnGesture *gesture) {
    if (!rn_canvas_is_selected(canvas, gesture->box->id))
        rn_workspace_select_node(canvas->workspace, canvas->document, gesture->box->id);
}

static bool can_move(const RnGesture *gesture) {
    return gesture->box->index > 0 && !rn_rect_contains(gesture->box->rect, gesture->at);
}

static void drop_branch(RnCanvas *canvas, RnGesture *gesture) {
    if (!can_move(gesture))
        return;
    RnPartSeat seat = rn_brain_seat_at(canvas, gesture->at, gesture->box);
    g_autoptr(GPtrArray) tops = rn_list_tops(rn_canvas_anatomy(canvas), rn_canvas_selected(canvas));
    g_autoptr(GError) error = NULL;
    RnEdit edit = rn_canvas_begin(canvas, _("Move Nodes"));
    for (unsigned i = 0; i < tops->len && !error; i++)
        rn_edit_move_part(edit, ((RnNode *)tops->pdata[i])->id, seat, &error);
    rn_canvas_end(canvas, error);
    rn_canvas_reveal(canvas);
}

static void paint_branch(RnCanvas *canvas, RnGesture *gesture, cairo_t *cr) {
    const RnTheme *theme = rn_current_theme();
    const GPtrArray *boxes = rn_canvas_diagram(canvas)->boxes;
    if (!can_move(gesture))
        return;
    for (unsigned i = 0; i < boxes->len; i++)
        if (rn_box_holds(gesture->box, boxes->pdata[i]))
            rn_rect_trace(cr, rn_rect_grow(((RnBox *)boxes->pdata[i])->rect, 5), RN_BOX_RADIUS);
    rn_set_source(cr, rn_color_fade(theme->canvas, 0.7));
    cairo_fill(cr);
    cairo_push_group(cr);
    cairo_translate(cr, gesture->box->rect.x + gesture->at.x - gesture->press.x,
                    gesture->box->rect.y + gesture->at.y - gesture->press.y);
    rn_box_paint(cr, gesture->box, theme, rn_workspace_lettering(canvas->workspace));
    cairo_pop_group_to_source(cr);
    cairo_paint_with_alpha(cr, 0.75);
    paint_seat(canvas, cr, rn_brain_seat_at(canvas, gesture->at, gesture->box), gesture->box);
}

const RnTool rn_branch_tool = {move_branch, drop_branch, rn_canvas_click_box, .paint = paint_branch, .scrolls = true};

/* The plus under a parent: a click adds a last child, and a drag one where it ends. */

static RnPartSeat seat_of_child(RnCanvas *canvas, const RnGesture *gesture) {
    return seat_under(canvas, gesture->port->box, gesture->at.x, NULL);
}

static void drop_child(RnCanvas *canvas, RnGesture *gesture) {
    rn_brain_show_tree_palette(canvas, gesture->at, seat_of_child(canvas, gesture), NULL);
}

static void paint_child(RnCanvas *canvas, RnGesture *gesture, cairo_t *cr) {
    paint_seat(canvas, cr, seat_of_child(canvas, gesture), NULL);
}

const RnTool rn_child_tool = {.drop = drop_child, rn_brain_click_handle, .paint = paint_child, .scrolls = true};

void rn_brain_click_handle(RnCanvas *canvas, RnGesture *gesture) {
    rn_brain_use_handle(canvas, gesture->port);
}

/* Keys */

/* Up moves a part out to beside its parent, and Down into the sibling before it or else the one after. */
static void change_level(RnCanvas *self, const RnNode *part, bool is_down) {
    const RnAnatomy *anatomy = rn_canvas_anatomy(self);
    const RnNode *parent = rn_anatomy_parent(anatomy, part);
    RnPartSeat seat =
        !is_down && parent && rn_node_kind(parent) != RN_NODE_TREE ? rn_seat_after(anatomy, parent) : (RnPartSeat){0};
    for (int by = -1; is_down && !seat.parent && by <= 1; by += 2) {
        const RnNode *other = rn_part_neighbour(anatomy, part, by);
        const GPtrArray *children = rn_anatomy_children(anatomy, other);
        if (other && rn_part_fits(anatomy, part, other, NULL))
            seat = (RnPartSeat){other->id, by > 0 && children->len > 0 ? ((RnNode *)children->pdata[0])->id : NULL};
    }
    if (!seat.parent)
        return;
    g_autoptr(GError) error = NULL;
    rn_edit_move_part(rn_canvas_begin(self, _("Move Nodes")), part->id, seat, &error);
    rn_canvas_end(self, error);
    rn_canvas_reveal(self);
}

/* The next box that way on the same level, be it a sibling or a cousin. */
static const RnBox *find_beside(const RnDiagram *diagram, const RnBox *box, int by) {
    for (unsigned i = box->index + by; i < diagram->boxes->len; i += by)
        if (((RnBox *)diagram->boxes->pdata[i])->rect.y == box->rect.y)
            return diagram->boxes->pdata[i];
    return NULL;
}

bool rn_brain_tree_key(RnCanvas *self, RnVec2 direction, GdkModifierType state) {
    const RnDiagram *diagram = rn_canvas_diagram(self);
    const RnBox *box = rn_canvas_selected_box(self);
    if (state & GDK_CONTROL_MASK) {
        if (direction.x != 0)
            rn_canvas_run(self, direction.x < 0 ? "move-earlier" : "move-later");
        else if (box)
            change_level(self, rn_brain_selected_part(self), direction.y > 0);
        return true;
    }
    if (rn_canvas_cursor_port(self) || (!box && g_hash_table_size(rn_canvas_selected(self)) > 0))
        return false;
    const RnBox *next = box && box->index + 1 < diagram->boxes->len ? diagram->boxes->pdata[box->index + 1] : NULL;
    if (!box)
        next = diagram->boxes->pdata[0];
    else if (direction.x != 0)
        next = find_beside(diagram, box, (int)direction.x);
    else if (direction.y < 0)
        next = box->parent;
    else if (next && next->parent != box)
        next = NULL;
    if (next)
        rn_canvas_go_to(self, next, NULL, state & GDK_SHIFT_MASK);
    return true;
}
