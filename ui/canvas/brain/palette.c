/* The lists to pick from on a tree or machine. */
#include "ui/canvas/brain/brain.h"

#include "graph/check/offers.h"
#include "graph/edit/ranking.h"
#include "graph/pages/page-diagram.h"

/* Held by name, since the graph may change while a list is open. */
typedef struct {
    RnCanvas *canvas;
    RnVec2 at;
    char *parent, *before;
} Request;

/* The `number` of a machine's rows. */
enum {
    PICK_STATE = 1,
    PICK_INNER_STATE,
    PICK_TREE,
    PICK_TRANSITION,
};

static void request_free(void *data) {
    Request *request = data;
    g_free(request->parent);
    g_free(request->before);
    g_free(request);
}

static void show(RnCanvas *self, RnVec2 at, RnPartSeat seat, const char *prompt, GPtrArray *rows, RnPickHandler pick) {
    Request *request = g_memdup2(&(Request){self, at, g_strdup(seat.parent), g_strdup(seat.before)}, sizeof *request);
    rn_canvas_pick(self, at, prompt, rows, pick, request, request_free);
}

static const RnNode *find(const Request *request, const char *id) {
    return id ? rn_graph_find_node(request->canvas->document->graph, id) : NULL;
}

static const char *title_of(RnCanvas *self, const RnNode *part) {
    return rn_part_title(rn_workspace_analysis(self->workspace, self->document), part);
}

static RnVec2 under_selection(RnCanvas *self) {
    RnRect bounds = rn_diagram_bounds(rn_canvas_diagram(self), rn_canvas_selected(self));
    return (RnVec2){rn_rect_center(bounds).x, bounds.y + bounds.height};
}

/* Trees */

static GArray *list_offers(RnCanvas *self) {
    return rn_scope_list_tree_offers(rn_workspace_scope(self->workspace), self->document->graph);
}

static void on_node_picked(void *data, const RnRowData *row) {
    const Request *request = data;
    RnCanvas *self = request->canvas;
    g_autoptr(GArray) offers = list_offers(self);
    const RnOffer *offer = rn_canvas_take_offer(self, offers, row);
    if (!offer || !find(request, request->parent))
        return;
    g_autofree char *component = g_strdup(offer->component);
    RnEdit edit = rn_canvas_begin(self, _("Add Node"));
    rn_brain_finish_adding(
        self, rn_edit_add_part(edit, offer->type, offer->subject, (RnPartSeat){request->parent, request->before}),
        false);
    if (component)
        rn_canvas_offer_component(self, component);
}

static GPtrArray *list_rows(RnCanvas *self, const char *subject, bool only_parents) {
    g_autoptr(GArray) offers = list_offers(self);
    g_autoptr(GHashTable) own = rn_list_own_components(rn_workspace_scope(self->workspace), self->document->graph);
    GPtrArray *rows = rn_rows_new();
    for (unsigned i = 0; i < offers->len; i++) {
        const RnOffer *offer = &g_array_index(offers, RnOffer, i);
        if ((!subject || g_strcmp0(offer->subject, subject) == 0) &&
            (!only_parents || rn_node_kind_can_hold(rn_node_kind_from_type(offer->type), RN_NODE_TASK)))
            rn_canvas_add_offer_row(self, rows, offer, own, 0);
    }
    return rows;
}

void rn_brain_show_tree_palette(RnCanvas *self, RnVec2 at, RnPartSeat seat, const char *subject) {
    g_autoptr(GPtrArray) rows = list_rows(self, subject, false);
    if (rows->len == 0)
        rn_workspace_say(self->workspace, _("That is no leaf by itself. Use it in a Check or a Task."));
    else if (subject && rows->len == 1)
        on_node_picked(&(Request){self, at, (char *)seat.parent, (char *)seat.before}, rn_row_data(rows->pdata[0]));
    else
        show(self, at, seat, _("Search Nodes"), rows, on_node_picked);
}

static void on_wrapper_picked(void *data, const RnRowData *row) {
    RnCanvas *self = ((Request *)data)->canvas;
    g_autoptr(GError) error = NULL;
    const char *wrapper =
        rn_edit_wrap_parts(rn_canvas_begin(self, _("Put Under a Node")), rn_canvas_selected(self), row->owner, &error);
    if (wrapper)
        rn_brain_finish_adding(self, wrapper, false);
    else
        rn_canvas_end(self, error);
}

void rn_brain_choose_wrapper(RnCanvas *self) {
    g_autoptr(GPtrArray) rows = list_rows(self, NULL, true);
    show(self, under_selection(self), (RnPartSeat){0}, _("Put Under"), rows, on_wrapper_picked);
}

/* Machines */

static void add_transition(const Request *request, const char *to) {
    RnCanvas *self = request->canvas;
    RnEdit edit = rn_canvas_begin(self, _("Add Transition"));
    rn_brain_finish_adding(self, rn_edit_add_transition(edit, request->parent, to), true);
}

static void on_machine_picked(void *data, const RnRowData *row) {
    const Request *request = data;
    RnCanvas *self = request->canvas;
    if (row->number == PICK_STATE)
        rn_brain_finish_adding(self, rn_brain_add_state(self, rn_canvas_begin(self, _("Add State")), request->at),
                               true);
    else if (row->number != PICK_TRANSITION)
        rn_canvas_run(self, row->number == PICK_TREE ? "open-tree" : "add-inner-state");
    else if (find(request, request->parent) && find(request, row->item))
        add_transition(request, row->item);
}

static void add_targets(RnCanvas *self, GPtrArray *rows, const RnNode *from, bool is_only_kind) {
    const RnAnatomy *anatomy = rn_canvas_anatomy(self);
    for (unsigned i = 0; i < anatomy->parts->len; i++) {
        const RnNode *state = anatomy->parts->pdata[i];
        if (rn_node_kind(state) != RN_NODE_STATE)
            continue;
        g_autofree char *title = g_strdup_printf(_("Transition to %s"), title_of(self, state));
        rn_rows_add(rows, .title = is_only_kind ? title_of(self, state) : title, .icon = "go-next-symbolic",
                    .detail = state == from ? _("Itself") : NULL, .item = state->id, .number = PICK_TRANSITION,
                    .owner = rn_node_kind_type(RN_NODE_TRANSITION), .rank = -(state == from));
    }
}

static void show_machine_palette(RnCanvas *self, RnVec2 at) {
    const RnNode *part = rn_brain_selected_part(self);
    g_autoptr(GPtrArray) rows = rn_rows_new();
    rn_rows_add(rows, .title = _("State"), .icon = "rn-machine-symbolic", .number = PICK_STATE,
                .help = _(rn_node_types[RN_NODE_STATE].help), .owner = rn_node_kind_type(RN_NODE_STATE));
    if (rn_node_kind(part) == RN_NODE_STATE) {
        rn_rows_add(rows, .title = _("Inner State"), .detail = title_of(self, part), .icon = "rn-machine-symbolic",
                    .owner = rn_node_kind_type(RN_NODE_STATE), .number = PICK_INNER_STATE,
                    .keywords = _("nested child"), .help = _("A state that can be active only while this one is."));
        rn_rows_add(rows, .title = _("Tree"), .detail = title_of(self, part), .icon = "rn-tree-symbolic",
                    .owner = rn_node_kind_type(RN_NODE_TREE), .number = PICK_TREE,
                    .help = _("A behavior tree that runs while this state is active."));
    }
    if (rn_node_kind_can_hold(rn_node_kind(part), RN_NODE_TRANSITION))
        add_targets(self, rows, part, false);
    show(self, at, (RnPartSeat){part ? part->id : NULL}, _("Search Nodes"), rows, on_machine_picked);
}

/* Both */

void rn_brain_show_palette(RnCanvas *self, RnVec2 at, const char *subject) {
    if (self->page.kind == RN_PAGE_TREE)
        rn_brain_show_tree_palette(self, at, rn_brain_seat_at(self, at, NULL), subject);
    else if (subject)
        rn_workspace_say(self->workspace, _("Open a state, and drop it on its Flow."));
    else
        show_machine_palette(self, at);
}

void rn_brain_use_handle(RnCanvas *self, const RnPort *port) {
    RnPartSeat seat = {port->box->id};
    if (port->glyph == RN_GLYPH_PLUS) {
        rn_brain_show_tree_palette(self, rn_port_position(port), seat, NULL);
        return;
    }
    g_autoptr(GPtrArray) rows = rn_rows_new();
    add_targets(self, rows, rn_brain_part_of(self, port->box), true);
    show(self, rn_port_position(port), seat, _("Transition To"), rows, on_machine_picked);
}

static void on_parent_picked(void *data, const RnRowData *row) {
    RnCanvas *self = ((Request *)data)->canvas;
    const RnNode *part = rn_brain_selected_part(self);
    if (!part || !find(data, row->item))
        return;
    g_autoptr(GError) error = NULL;
    RnEdit edit = rn_canvas_begin(self, _("Move Nodes"));
    rn_edit_move_part(edit, part->id, (RnPartSeat){row->item}, &error);
    rn_edit_unplace(edit, part->id);
    rn_canvas_end(self, error);
    rn_canvas_reveal(self);
}

void rn_brain_choose_parent(RnCanvas *self) {
    const RnAnatomy *anatomy = rn_canvas_anatomy(self);
    const RnNode *part = rn_brain_selected_part(self);
    g_autoptr(GPtrArray) rows = rn_rows_new();
    for (unsigned i = 0; i < anatomy->parts->len; i++) {
        const RnNode *parent = anatomy->parts->pdata[i], *above = rn_anatomy_parent(anatomy, parent);
        bool is_top = rn_node_kind(parent) == RN_NODE_MACHINE && rn_node_kind(part) == RN_NODE_STATE;
        if (parent != rn_anatomy_parent(anatomy, part) && rn_part_fits(anatomy, part, parent, NULL))
            rn_rows_add(rows, .title = is_top ? _("Machine") : title_of(self, parent), .item = parent->id,
                        .detail = above && rn_node_kind(above) != RN_NODE_MACHINE ? title_of(self, above) : NULL);
    }
    show(self, under_selection(self), (RnPartSeat){0}, _("Move Into"), rows, on_parent_picked);
}
