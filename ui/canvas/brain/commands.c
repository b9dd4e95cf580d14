/* The "graph" actions on a tree or machine, and those that turn a brain's pages. */
#include "ui/canvas/brain/brain.h"

#include "graph/edit/branches.h"
#include "graph/edit/fragment.h"
#include "graph/layout/brain-layout.h"
#include "graph/model/brain.h"
#include "graph/pages/page-diagram.h"

const RnNode *rn_brain_part_of(RnCanvas *self, const RnBox *box) {
    return box ? rn_graph_find_node(self->document->graph, box->id) : NULL;
}

const RnNode *rn_brain_selected_part(RnCanvas *self) {
    return rn_brain_part_of(self, rn_canvas_selected_box(self));
}

void rn_brain_finish_adding(RnCanvas *self, const char *part, bool is_named_next) {
    g_autofree char *id = g_strdup(part);
    rn_canvas_end(self, NULL);
    if (!rn_graph_find_node(self->document->graph, id))
        return;
    rn_workspace_select_node(self->workspace, self->document, id);
    rn_canvas_set_cursor(self, NULL);
    rn_canvas_reveal(self);
    if (is_named_next)
        gtk_widget_activate_action(GTK_WIDGET(self), "win.focus-inspector", NULL);
}

/* Pages */

static void open_flow(RnCanvas *self) {
    rn_canvas_turn_to(self, (RnPage){RN_PAGE_FLOW, rn_brain_selected_part(self)->id});
}

static void open_tree(RnCanvas *self) {
    const RnNode *state = rn_brain_selected_part(self);
    const RnNode *tree = rn_anatomy_first_child(rn_canvas_anatomy(self), state, RN_NODE_TREE);
    g_autofree char *id = g_strdup(tree ? tree->id : NULL);
    if (!tree) {
        id = g_strdup(rn_edit_add_part(rn_canvas_begin(self, _("Add Tree")), rn_node_kind_type(RN_NODE_TREE), NULL,
                                       (RnPartSeat){state->id}));
        rn_canvas_end(self, NULL);
    }
    rn_canvas_turn_to(self, (RnPage){RN_PAGE_TREE, id});
}

static RnDocument *find_subtree(RnCanvas *self, const RnNode *part) {
    if (rn_node_kind(part) != RN_NODE_SUBTREE || !part->subject)
        return NULL;
    g_autofree char *name = rn_graph_name_of(part->subject);
    return rn_project_find_graph(rn_workspace_project(self->workspace), name);
}

/* Goes to what a part is mostly made of. */
static void open_part(RnCanvas *self) {
    const RnNode *part = rn_brain_selected_part(self);
    RnDocument *subtree = find_subtree(self, part);
    if (subtree)
        rn_workspace_reveal(self->workspace, subtree->path, NULL);
    else if (rn_node_kind(part) == RN_NODE_TASK || rn_node_kind(part) == RN_NODE_STATE)
        open_flow(self);
    else
        rn_canvas_go_to_definition(self);
}

void rn_brain_follow_link(RnCanvas *self, const RnPort *port) {
    rn_workspace_select_node(self->workspace, self->document, port->box->id);
    (g_str_equal(port->id, RN_PORT_TREE) ? open_tree : open_flow)(self);
}

static void show_functions(RnCanvas *self) {
    rn_canvas_turn_to(self, (RnPage){RN_PAGE_FLOW});
}

/* Adding */

static void add_node(RnCanvas *self) {
    const RnPort *port = rn_canvas_cursor_port(self);
    const RnBox *box = rn_canvas_selected_box(self);
    RnVec2 at =
        box ? (RnVec2){rn_rect_center(box->rect).x, box->rect.y + box->rect.height} : rn_canvas_insertion_point(self);
    if (port && port->is_output)
        rn_brain_use_handle(self, port);
    else if (self->page.kind == RN_PAGE_MACHINE)
        rn_brain_show_palette(self, rn_canvas_insertion_point(self), NULL);
    else
        rn_brain_show_tree_palette(self, at,
                                   box ? rn_seat_near(rn_canvas_anatomy(self), rn_brain_selected_part(self))
                                       : (RnPartSeat){self->page.node},
                                   NULL);
}

static void add_transition(RnCanvas *self) {
    rn_brain_use_handle(self, rn_box_find_port(rn_canvas_selected_box(self), RN_PORT_ADD, true));
}

static void add_inner_state(RnCanvas *self) {
    RnPartSeat seat = {rn_brain_selected_part(self)->id};
    RnEdit edit = rn_canvas_begin(self, _("Add State"));
    rn_brain_finish_adding(self, rn_edit_add_part(edit, rn_node_kind_type(RN_NODE_STATE), NULL, seat), true);
}

/* Removing */

/* The selection moves to a neighbour, so that the keyboard keeps its place. */
static void remove_selection(RnCanvas *self, const char *label, bool keeps_children) {
    const RnAnatomy *anatomy = rn_canvas_anatomy(self);
    const RnNode *part = rn_brain_selected_part(self), *before = part ? rn_part_neighbour(anatomy, part, -1) : NULL;
    const RnNode *near = before ? before : rn_anatomy_parent(anatomy, part);
    g_autofree char *next = g_strdup(near && self->page.kind == RN_PAGE_TREE ? near->id : NULL);
    bool is_root = part && part == anatomy->root;
    if (is_root) {
        rn_workspace_say(self->workspace, _("The top of a tree or machine stays where it is."));
        return;
    }
    rn_edit_remove_parts(rn_canvas_begin(self, label), rn_canvas_selected(self), keeps_children);
    rn_canvas_end(self, NULL);
    if (next && g_hash_table_size(rn_canvas_selected(self)) == 0)
        rn_workspace_select_node(self->workspace, self->document, next);
}

static void delete_parts(RnCanvas *self) {
    const RnPort *port = rn_canvas_cursor_port(self);
    if (!port) {
        remove_selection(self, _("Delete"), false);
        return;
    }
    rn_edit_clear_pin(rn_canvas_begin(self, _("Clear Pin")), port->box->id, port->id, rn_pin_is_run(port->id));
    rn_canvas_end(self, NULL);
}

static void delete_keeping_children(RnCanvas *self) {
    remove_selection(self, _("Delete"), true);
}

/* The clipboard */

/* The states at the top take the places that they are seen at, from the selection's corner. */
static RnGraph *copy_selection(RnCanvas *self) {
    const RnAnatomy *anatomy = rn_canvas_anatomy(self);
    g_autoptr(GHashTable) branches = rn_list_branches(anatomy, rn_canvas_selected(self));
    RnGraph *fragment = rn_fragment_new(self->document->graph, branches);
    g_autoptr(GPtrArray) tops = rn_list_tops(anatomy, rn_canvas_selected(self));
    RnRect bounds = rn_diagram_bounds(rn_canvas_diagram(self), rn_canvas_selected(self));
    for (unsigned i = 0; i < tops->len; i++) {
        RnNode *top = rn_graph_find_node(fragment, ((RnNode *)tops->pdata[i])->id);
        const RnBox *box = rn_diagram_find(rn_canvas_diagram(self), top->id);
        rn_settings_set(&top->settings, RN_SETTING_ORDER, rn_json_new_number(i + 1));
        if (box && rn_node_kind(top) == RN_NODE_STATE) {
            top->x = box->rect.x - bounds.x;
            top->y = box->rect.y - bounds.y;
            top->placed = true;
        }
    }
    return fragment;
}

static void insert(RnCanvas *self, const RnGraph *fragment, RnPartSeat seat, RnVec2 at, const char *label) {
    const RnBox *parent = rn_diagram_find(rn_canvas_diagram(self), seat.parent);
    RnVec2 corner = rn_nest_corner(parent && parent->kind == RN_BOX_NEST ? parent : NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(GHashTable) tops =
        rn_edit_insert_branches(rn_canvas_begin(self, label), rn_workspace_scope(self->workspace), fragment, seat,
                                (RnVec2){rn_snap(at.x - corner.x), rn_snap(at.y - corner.y)}, &error);
    rn_canvas_end(self, error);
    if (tops)
        rn_workspace_select_nodes(self->workspace, self->document, tops);
    rn_canvas_reveal(self);
}

static void copy(RnCanvas *self) {
    g_autoptr(RnGraph) fragment = copy_selection(self);
    rn_canvas_copy_fragment(self, fragment);
}

static void cut(RnCanvas *self) {
    copy(self);
    g_autoptr(GHashTable) branches = rn_list_branches(rn_canvas_anatomy(self), rn_canvas_selected(self));
    rn_edit_remove_parts(rn_canvas_begin(self, _("Cut")), branches, false);
    rn_canvas_end(self, NULL);
}

static void duplicate(RnCanvas *self) {
    const RnAnatomy *anatomy = rn_canvas_anatomy(self);
    g_autoptr(GPtrArray) tops = rn_list_tops(anatomy, rn_canvas_selected(self));
    if (tops->len == 0)
        return;
    g_autoptr(RnGraph) fragment = copy_selection(self);
    const RnNode *last = tops->pdata[tops->len - 1];
    RnRect bounds = rn_diagram_bounds(rn_canvas_diagram(self), rn_canvas_selected(self));
    insert(self, fragment,
           g_str_equal(last->id, self->page.node) ? (RnPartSeat){self->page.node} : rn_seat_after(anatomy, last),
           (RnVec2){bounds.x, bounds.y + bounds.height + 6 * RN_GRID}, _("Duplicate"));
}

void rn_brain_paste(RnCanvas *self, const char *text) {
    g_autoptr(GError) error = NULL;
    g_autoptr(RnGraph) fragment =
        rn_branches_parse(rn_workspace_project(self->workspace), rn_scope_catalog(rn_workspace_scope(self->workspace)),
                          self->document, self->page.kind, text, &error);
    RnVec2 at = rn_canvas_insertion_point(self);
    RnPartSeat seat = {self->page.node};
    const RnBox *nest = self->page.kind == RN_PAGE_MACHINE ? rn_brain_state_at(self, at, NULL) : NULL;
    if (nest && nest->kind != RN_BOX_NEST)
        nest = nest->parent;
    if (nest)
        seat.parent = nest->id;
    else if (self->page.kind == RN_PAGE_TREE && rn_brain_selected_part(self))
        seat = rn_seat_near(rn_canvas_anatomy(self), rn_brain_selected_part(self));
    if (fragment)
        insert(self, fragment, seat, at, _("Paste"));
    else
        rn_canvas_refuse_paste(self, error);
}

/* Changing the shape */

static void shift(RnCanvas *self, int by) {
    const char *part = rn_brain_selected_part(self)->id;
    rn_edit_shift_part(rn_canvas_begin(self, _("Change Priority")), part, by);
    rn_canvas_end(self, NULL);
    rn_canvas_reveal(self);
}

static void move_earlier(RnCanvas *self) {
    shift(self, -1);
}

static void move_later(RnCanvas *self) {
    shift(self, 1);
}

static void make_initial(RnCanvas *self) {
    const char *state = rn_brain_selected_part(self)->id;
    rn_edit_make_initial(rn_canvas_begin(self, _("Make Initial")), state);
    rn_canvas_end(self, NULL);
}

/* The new brain is named after the branch, if that has a name of its own, and lies beside this one. */
static void extract(RnCanvas *self) {
    RnProject *project = rn_workspace_project(self->workspace);
    const RnNode *part = rn_brain_selected_part(self);
    g_autofree char *stem = g_utf8_strdown(rn_settings_get_string(part ? part->settings : NULL, "name", "subtree"), -1);
    g_strdelimit(stem, " ", '_');
    const char *slash = strrchr(self->document->path, '/');
    g_autofree char *wanted = g_strdup_printf("%.*s%s.brain.json", slash ? (int)(slash + 1 - self->document->path) : 0,
                                              self->document->path, rn_is_identifier(stem) ? stem : "subtree");
    g_autofree char *path = rn_project_spare_path(project, wanted);
    g_autoptr(GError) error = NULL;
    const char *use =
        rn_edit_extract_subtree(rn_canvas_begin(self, _("Extract Subtree")), project,
                                rn_workspace_scope(self->workspace), rn_canvas_selected(self), path, &error);
    if (use)
        rn_brain_finish_adding(self, use, false);
    else
        rn_canvas_end(self, error);
}

static void tidy(RnCanvas *self) {
    const GPtrArray *boxes = rn_canvas_diagram(self)->boxes;
    RnEdit edit = rn_workspace_begin(self->workspace, self->document, _("Tidy"), NULL);
    for (unsigned i = 0; i < boxes->len; i++)
        rn_edit_unplace(edit, ((RnBox *)boxes->pdata[i])->id);
    rn_workspace_end(self->workspace);
    rn_canvas_fit(self, NULL);
}

/* When each applies */

static bool is_brain(RnCanvas *self) {
    return rn_canvas_anatomy(self) && rn_canvas_anatomy(self)->root;
}

static bool is_further_in(RnCanvas *self) {
    return is_brain(self) && !rn_page_equal(self->page, rn_page_first(rn_canvas_anatomy(self)));
}

static bool is_state(RnCanvas *self) {
    return rn_node_kind(rn_brain_selected_part(self)) == RN_NODE_STATE;
}

static bool is_later_state(RnCanvas *self) {
    return is_state(self) && !rn_canvas_selected_box(self)->is_initial;
}

static bool has_handle(RnCanvas *self) {
    return rn_box_find_port(rn_canvas_selected_box(self), RN_PORT_ADD, true) != NULL;
}

static bool has_pins(RnCanvas *self) {
    const RnSignature *signature =
        rn_analysis_signature(rn_workspace_analysis(self->workspace, self->document), rn_brain_selected_part(self)->id);
    return signature->input_count + signature->output_count > 0;
}

static bool has_earlier(RnCanvas *self) {
    return !is_state(self) && rn_part_neighbour(rn_canvas_anatomy(self), rn_brain_selected_part(self), -1);
}

static bool has_later(RnCanvas *self) {
    return !is_state(self) && rn_part_neighbour(rn_canvas_anatomy(self), rn_brain_selected_part(self), 1);
}

static bool is_below_top(RnCanvas *self) {
    return !rn_canvas_is_selected(self, self->page.node);
}

static bool has_children(RnCanvas *self) {
    const GPtrArray *boxes = rn_canvas_diagram(self)->boxes;
    for (unsigned i = 0; is_below_top(self) && i < boxes->len; i++)
        if (((RnBox *)boxes->pdata[i])->parent && rn_canvas_is_selected(self, ((RnBox *)boxes->pdata[i])->parent->id))
            return true;
    return false;
}

#define TREE RN_ON(RN_PAGE_TREE)
#define MACHINE RN_ON(RN_PAGE_MACHINE)

const RnCommand rn_brain_commands[] = {
    {"add-node", add_node, RN_NEED_EDITING, "space", TREE | MACHINE},
    {"delete", delete_parts, RN_NEED_SOME, "Delete|BackSpace", TREE | MACHINE},
    {"delete-keeping-children", delete_keeping_children, RN_NEED_SOME, "<Shift>Delete", TREE | MACHINE, has_children},
    {"cut", cut, RN_NEED_SOME, "<Control>x", TREE | MACHINE},
    {"copy", copy, RN_NEED_SOME, "<Control>c", TREE | MACHINE},
    {"duplicate", duplicate, RN_NEED_SOME, "<Control>d", TREE | MACHINE},
    {"go-to-definition", open_part, RN_NEED_ONE, "F12", TREE | MACHINE},
    {"open-flow", open_flow, RN_NEED_ONE, "o", TREE | MACHINE, has_pins},
    {"move-earlier", move_earlier, RN_NEED_ONE, "Page_Up", TREE | MACHINE, has_earlier},
    {"move-later", move_later, RN_NEED_ONE, "Page_Down", TREE | MACHINE, has_later},
    {"move-into", rn_brain_choose_parent, RN_NEED_ONE, "m", TREE | MACHINE, is_below_top},
    {"wrap", rn_brain_choose_wrapper, RN_NEED_SOME, "w", TREE, is_below_top},
    {"extract", extract, RN_NEED_SOME, "<Control>g", TREE, is_below_top},
    {"add-transition", add_transition, RN_NEED_ONE, "w", MACHINE, has_handle},
    {"add-inner-state", add_inner_state, RN_NEED_ONE, NULL, MACHINE, is_state},
    {"open-tree", open_tree, RN_NEED_ONE, "<Shift>o", MACHINE, is_state},
    {"make-initial", make_initial, RN_NEED_ONE, "i", MACHINE, is_later_state},
    {"tidy", tidy, RN_NEED_EDITING, "t", MACHINE},
    {"go-back", rn_canvas_go_back, RN_NEED_NOTHING, NULL, RN_ON_ANY, is_further_in},
    {"show-functions", show_functions, RN_NEED_NOTHING, NULL, RN_ON_ANY, is_brain},
    {0},
};
