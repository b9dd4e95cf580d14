/* The "graph" actions, and their keys, which work while the canvas has the focus. */
#include "ui/canvas/canvas-private.h"

#include "graph/edit/collapse.h"
#include "graph/edit/rename.h"
#include "graph/layout/layout.h"
#include "ui/canvas/brain/brain.h"

#define CANVAS_KEY "rn-canvas"

/* Adding and removing */

static void add_node(RnCanvas *self) {
    const RnPort *port = rn_canvas_cursor_port(self);
    RnVec2 at = port ? rn_port_position(port) : rn_canvas_insertion_point(self);
    if (port)
        at = (RnVec2){at.x + (port->is_output ? 48 : -40), at.y + (rn_port_is_run(port) || port->is_output ? 0 : 32)};
    rn_canvas_show_palette(self, at, port, NULL);
}

static void connect_pin(RnCanvas *self) {
    if (rn_canvas_cursor_port(self))
        rn_canvas_choose_connection(self, rn_canvas_cursor_port(self));
}

static void remove_selection(RnCanvas *self, const char *label, bool heal) {
    g_autoptr(GHashTable) nodes = rn_canvas_copy_movable(self);
    rn_edit_remove_nodes(rn_canvas_begin(self, label), nodes, heal);
    rn_canvas_end(self, NULL);
}

static void delete_healing(RnCanvas *self) {
    const RnPort *port = rn_canvas_cursor_port(self);
    if (!port) {
        remove_selection(self, _("Delete"), true);
        return;
    }
    rn_edit_clear_pin(rn_canvas_begin(self, _("Clear Pin")), port->box->id, port->id, port->is_output);
    rn_canvas_end(self, NULL);
}

static void delete_with_wires(RnCanvas *self) {
    remove_selection(self, _("Delete"), false);
}

static void cut(RnCanvas *self) {
    rn_canvas_copy(self);
    remove_selection(self, _("Cut"), true);
}

static void select_all(RnCanvas *self) {
    rn_workspace_select_nodes(self->workspace, self->document, rn_canvas_diagram(self)->boxes_by_id);
}

/* Arranging */

static GHashTable *several_selected(RnCanvas *self) {
    return g_hash_table_size(rn_canvas_selected(self)) > 1 ? rn_canvas_selected(self) : NULL;
}

static void commit_arrangement(RnCanvas *self, const char *label) {
    rn_canvas_commit_positions(self, rn_canvas_begin(self, label));
    rn_canvas_end(self, NULL);
}

static void tidy(RnCanvas *self) {
    rn_layout_tidy(rn_canvas_diagram(self), several_selected(self));
    commit_arrangement(self, _("Tidy"));
}

static void align(RnCanvas *self, bool is_column) {
    rn_layout_align(rn_canvas_diagram(self), rn_canvas_selected(self), is_column);
    commit_arrangement(self, _("Align"));
}

static void align_left(RnCanvas *self) {
    align(self, true);
}

static void align_top(RnCanvas *self) {
    align(self, false);
}

static void add_frame(RnCanvas *self) {
    RnRect bounds = rn_rect_grow(rn_diagram_bounds(rn_canvas_diagram(self), rn_canvas_selected(self)), 24);
    RnEdit edit = rn_canvas_begin(self, C_("canvas", "Add Frame"));
    g_autofree char *frame = g_strdup(rn_edit_add_node(edit, "frame", NULL, (RnVec2){bounds.x, bounds.y - 24}));
    g_autoptr(JsonNode) width = rn_json_new_number(bounds.width);
    g_autoptr(JsonNode) height = rn_json_new_number(bounds.height + 24);
    rn_edit_set_setting(edit, frame, "width", width);
    rn_edit_set_setting(edit, frame, "height", height);
    rn_canvas_end(self, NULL);
    rn_workspace_select_node(self->workspace, self->document, frame);
    gtk_widget_activate_action(GTK_WIDGET(self), "win.focus-inspector", NULL);
}

/* Functions */

/* Arranges a new function's body under all else on its page, which in a brain is not the call's. */
static void place_body(RnCanvas *self, const char *function) {
    g_autofree char *owner = g_strdup(self->page.node);
    g_autoptr(GHashTable) body = rn_id_set_new();
    rn_graph_add_body(self->document->graph, rn_graph_find_entry(self->document->graph, function), body);
    if (owner)
        rn_canvas_show_page(self, (RnPage){RN_PAGE_FLOW});
    rn_layout_below(rn_canvas_diagram(self), body);
    rn_canvas_keep_placing(self);
    if (owner)
        rn_canvas_show_page(self, (RnPage){RN_PAGE_FLOW, owner});
}

static void collapse(RnCanvas *self) {
    const RnGraph *graph = self->document->graph;
    g_autofree char *name = rn_unused_name(graph->declarations, "myFunction");
    RnRect bounds = rn_diagram_bounds(rn_canvas_diagram(self), NULL);
    double top = rn_snap(bounds.y + bounds.height + 64);
    g_autoptr(GHashTable) old = rn_id_set_copy(graph->nodes_by_id);
    g_autoptr(GError) error = NULL;
    RnEdit edit = rn_canvas_begin_placing(self, _("Collapse to Function"));
    rn_canvas_commit_positions(self, edit);
    g_autofree char *call = g_strdup(rn_edit_collapse(edit, rn_workspace_analysis(self->workspace, self->document),
                                                      rn_canvas_selected(self), name, top, &error));
    rn_canvas_end(self, error);
    if (!call || !rn_graph_find_node(graph, call))
        return;
    g_autoptr(GHashTable) in_place = rn_id_set_of(call);
    const RnWire *onward = rn_graph_find_wire(graph, call, RN_PIN_THEN, true);
    if (onward && !g_hash_table_contains(old, onward->to))
        g_hash_table_add(in_place, g_strdup(onward->to));
    rn_layout_insert(rn_canvas_diagram(self), in_place);
    rn_canvas_keep_placing(self);
    place_body(self, name);
    rn_canvas_finish_placing(self);
    rn_workspace_select_node(self->workspace, self->document, call);
    rn_workspace_select_declaration(self->workspace, self->document, name);
    gtk_widget_activate_action(GTK_WIDGET(self), "win.focus-inspector", NULL);
}

static void expand(RnCanvas *self) {
    g_autoptr(GError) error = NULL;
    RnRect call = rn_canvas_selected_box(self)->rect;
    RnEdit edit = rn_canvas_begin_placing(self, _("Expand Function"));
    rn_canvas_commit_positions(self, edit);
    g_autoptr(GHashTable) nodes = rn_edit_expand(edit, rn_workspace_analysis(self->workspace, self->document),
                                                 rn_canvas_selected_box(self)->id, &error);
    rn_canvas_end(self, error);
    if (!nodes)
        return;
    rn_layout_runs(rn_canvas_diagram(self), nodes, (RnVec2){call.x, call.y});
    rn_layout_insert(rn_canvas_diagram(self), nodes);
    rn_canvas_finish_placing(self);
    rn_workspace_select_nodes(self->workspace, self->document, nodes);
}

void rn_canvas_go_to_definition(RnCanvas *self) {
    const RnDeclaration *declaration;
    RnDocument *home = rn_find_definition(rn_workspace_project(self->workspace), self->document,
                                          rn_workspace_selected_node(self->workspace), &declaration);
    if (!home) {
        gtk_widget_activate_action(GTK_WIDGET(self), "win.focus-inspector", NULL);
        return;
    }
    g_autofree char *key = rn_declaration_key(declaration->kind, declaration->name);
    const RnNode *entry =
        declaration->kind == RN_DECLARATION_FUNCTION ? rn_graph_find_entry(home->graph, declaration->name) : NULL;
    if (entry)
        rn_workspace_reveal(self->workspace, home->path, entry->id);
    rn_workspace_select_declaration(self->workspace, home, key);
}

/* Looking */

static void zoom_by(RnCanvas *self, double factor) {
    RnVec2 size = rn_widget_size(self);
    rn_navigator_zoom(&self->navigator, factor, (RnVec2){size.x / 2, size.y / 2});
}

static void zoom_in(RnCanvas *self) {
    zoom_by(self, G_SQRT2);
}

static void zoom_out(RnCanvas *self) {
    zoom_by(self, 1 / G_SQRT2);
}

static void zoom_reset(RnCanvas *self) {
    zoom_by(self, 1 / self->navigator.lens.zoom);
}

static void fit(RnCanvas *self) {
    rn_canvas_fit(self, several_selected(self));
}

static void show_menu(RnCanvas *self) {
    rn_canvas_show_menu(self, rn_rect_center(rn_diagram_bounds(rn_canvas_diagram(self), rn_canvas_selected(self))));
}

/* The table */

static bool is_on_own_call(RnCanvas *self) {
    const RnNode *node = rn_workspace_selected_node(self->workspace);
    return rn_node_kind(node) == RN_NODE_CALL && !rn_node_is_part(node) &&
           rn_graph_find_entry(self->document->graph, node->subject);
}

static bool has_movable(RnCanvas *self) {
    return !self->page.node ||
           g_hash_table_size(rn_canvas_selected(self)) > rn_canvas_is_selected(self, self->page.node);
}

static bool can_delete(RnCanvas *self) {
    return has_movable(self) || rn_canvas_cursor_port(self);
}

static bool is_plain_flow(RnCanvas *self) {
    return !self->page.node || !rn_canvas_is_selected(self, self->page.node);
}

#define FLOW RN_ON(RN_PAGE_FLOW)

static const RnCommand commands[] = {
    {"add-node", add_node, RN_NEED_EDITING, "space", FLOW},
    {"connect", connect_pin, RN_NEED_ONE, "w", FLOW},
    {"delete", delete_healing, RN_NEED_SOME, "Delete|BackSpace", FLOW, can_delete},
    {"delete-with-wires", delete_with_wires, RN_NEED_SOME, "<Shift>Delete", FLOW, has_movable},
    {"cut", cut, RN_NEED_SOME, "<Control>x", FLOW, has_movable},
    {"copy", rn_canvas_copy, RN_NEED_SOME, "<Control>c", FLOW, has_movable},
    {"paste", rn_canvas_paste, RN_NEED_EDITING, "<Control>v", RN_ON_ANY},
    {"duplicate", rn_canvas_duplicate, RN_NEED_SOME, "<Control>d", FLOW, has_movable},
    {"select-all", select_all, RN_NEED_EDITING, "<Control>a", RN_ON_ANY},
    {"tidy", tidy, RN_NEED_EDITING, "t", FLOW},
    {"align-left", align_left, RN_NEED_SEVERAL, "<Shift>a", FLOW},
    {"align-top", align_top, RN_NEED_SEVERAL, "<Shift>w", FLOW},
    {"frame", add_frame, RN_NEED_SOME, "c", FLOW},
    {"collapse", collapse, RN_NEED_SOME, "<Control>g", FLOW, is_plain_flow},
    {"expand", expand, RN_NEED_ONE, "<Control><Shift>g", FLOW, is_on_own_call},
    {"go-to-definition", rn_canvas_go_to_definition, RN_NEED_ONE, "F12", FLOW},
    {"toggle-breakpoint", rn_canvas_toggle_breakpoint, RN_NEED_ONE, "b", RN_ON_ANY, rn_canvas_can_break},
    {"edit-breakpoint", rn_canvas_edit_breakpoint, RN_NEED_ONE, "<Shift>b", RN_ON_ANY, rn_canvas_can_break},
    {"why", rn_canvas_ask_why, RN_NEED_ONE, "y", FLOW, rn_canvas_can_ask_why},
    {"menu", show_menu, RN_NEED_SOME, "Menu|<Shift>F10", RN_ON_ANY},
    {"zoom-in", zoom_in, RN_NEED_NOTHING, "<Control>plus|<Control>equal", RN_ON_ANY},
    {"zoom-out", zoom_out, RN_NEED_NOTHING, "<Control>minus", RN_ON_ANY},
    {"zoom-reset", zoom_reset, RN_NEED_NOTHING, "<Control>0", RN_ON_ANY},
    {"fit", fit, RN_NEED_NOTHING, "f", RN_ON_ANY},
    {"compare", rn_canvas_toggle_comparison, RN_NEED_NOTHING, NULL, RN_ON_ANY},
    {0},
};

/* Goes through these commands and then the brain's, starting from NULL and ending with it. */
static const RnCommand *next_command(const RnCommand *command) {
    command = !command ? commands : command == &commands[G_N_ELEMENTS(commands) - 2] ? rn_brain_commands : command + 1;
    return command->name ? command : NULL;
}

static bool is_possible(const RnCommand *command, RnCanvas *canvas) {
    if (!canvas || !rn_canvas_selected(canvas) || !(command->pages & RN_ON(rn_canvas_page(canvas).kind)))
        return false;
    unsigned count = g_hash_table_size(rn_canvas_selected(canvas));
    const bool is_met[] = {true, true, count > 0, count == 1, count > 1};
    return is_met[command->need] && (command->need == RN_NEED_NOTHING || !canvas->comparison) &&
           (command->need != RN_NEED_ONE || rn_canvas_selected_box(canvas)) &&
           (!command->applies || command->applies(canvas));
}

static const RnCommand *find_possible(RnCanvas *canvas, const char *name) {
    for (const RnCommand *command = NULL; (command = next_command(command));)
        if (g_str_equal(command->name, name) && is_possible(command, canvas))
            return command;
    return NULL;
}

static void run(const RnCommand *command, RnCanvas *canvas) {
    rn_canvas_cancel_gesture(canvas, true);
    canvas->navigator.was_moved = true;
    /* Cancelling may have dropped the page's anatomy and diagram, which commands take for granted. */
    rn_canvas_diagram(canvas);
    command->run(canvas);
}

void rn_canvas_run(RnCanvas *self, const char *name) {
    const RnCommand *command = find_possible(self, name);
    if (command)
        run(command, self);
}

static void on_activate(GAction *action) {
    rn_canvas_run(g_object_get_data(G_OBJECT(action), CANVAS_KEY), g_action_get_name(action));
}

GActionGroup *rn_canvas_actions_new(void) {
    GSimpleActionGroup *actions = g_simple_action_group_new();
    for (const RnCommand *command = NULL; (command = next_command(command));) {
        g_autoptr(GSimpleAction) action = g_simple_action_new(command->name, NULL);
        g_signal_connect(action, "activate", G_CALLBACK(on_activate), NULL);
        g_action_map_add_action(G_ACTION_MAP(actions), G_ACTION(action));
    }
    return G_ACTION_GROUP(actions);
}

void rn_canvas_actions_aim(GActionGroup *actions, RnCanvas *canvas) {
    for (const RnCommand *command = NULL; (command = next_command(command));) {
        GAction *action = g_action_map_lookup_action(G_ACTION_MAP(actions), command->name);
        g_object_set_data(G_OBJECT(action), CANVAS_KEY, canvas);
        g_simple_action_set_enabled(G_SIMPLE_ACTION(action), find_possible(canvas, command->name) != NULL);
    }
}

/* A key goes straight to its command, since whether an action is enabled lags a moment behind the selection. */
static gboolean on_shortcut(GtkWidget *widget, GVariant *arguments, void *data) {
    const RnCommand *command = data;
    bool is_for_this_page = command->pages & RN_ON(rn_canvas_page(RN_CANVAS(widget)).kind);
    if (is_possible(command, RN_CANVAS(widget)))
        run(command, RN_CANVAS(widget));
    return is_for_this_page;
}

void rn_canvas_add_shortcuts(RnCanvas *self) {
    GtkEventController *controller = gtk_shortcut_controller_new();
    for (const RnCommand *command = NULL; (command = next_command(command));)
        if (command->keys)
            gtk_shortcut_controller_add_shortcut(
                GTK_SHORTCUT_CONTROLLER(controller),
                gtk_shortcut_new(gtk_shortcut_trigger_parse_string(command->keys),
                                 gtk_callback_action_new(on_shortcut, (void *)command, NULL)));
    gtk_widget_add_controller(GTK_WIDGET(self), controller);
}
