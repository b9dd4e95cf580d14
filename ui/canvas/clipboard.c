/* Copying and pasting nodes. The clipboard holds a graph's JSON, so it works between windows, and takes Flow text too.
 */
#include "ui/canvas/canvas-private.h"

#include "graph/edit/fragment.h"
#include "graph/json/graph-json.h"
#include "graph/layout/layout.h"
#include "ui/canvas/brain/brain.h"

/* With the places that its nodes are seen at, which an arranged graph's nodes do not hold. */
static RnGraph *copy_selection(RnCanvas *self) {
    g_autoptr(GHashTable) nodes = rn_canvas_copy_movable(self);
    RnGraph *fragment = rn_fragment_new(self->document->graph, nodes);
    for (unsigned i = 0; i < fragment->nodes->len; i++) {
        RnNode *node = fragment->nodes->pdata[i];
        const RnBox *box = rn_diagram_find(rn_canvas_diagram(self), node->id);
        node->x = box->rect.x;
        node->y = box->rect.y;
        node->placed = true;
    }
    return fragment;
}

static void add_copy(void *original, void *copy, void *set) {
    g_hash_table_add(set, g_strdup(copy));
}

/* Nodes that came without places are arranged among themselves, and then all go to `corner` as one. */
static void move_into_place(RnCanvas *self, GHashTable *nodes, RnVec2 corner, bool needs_arranging) {
    RnDiagram *diagram = rn_canvas_diagram(self);
    if (needs_arranging)
        rn_layout_runs(diagram, nodes, corner);
    RnRect bounds = rn_diagram_bounds(diagram, nodes);
    RnVec2 by = {rn_snap(corner.x - bounds.x), rn_snap(corner.y - bounds.y)};
    for (unsigned i = 0; i < diagram->boxes->len; i++) {
        RnBox *box = diagram->boxes->pdata[i];
        if (g_hash_table_contains(nodes, box->id))
            box->rect = rn_rect_moved(box->rect, by);
    }
    rn_canvas_finish_placing(self);
}

static void insert(RnCanvas *self, const RnGraph *fragment, RnVec2 corner, const char *label) {
    bool needs_arranging = false;
    for (unsigned i = 0; i < fragment->nodes->len; i++)
        needs_arranging |= !((RnNode *)fragment->nodes->pdata[i])->placed;
    RnEdit edit = rn_canvas_begin_placing(self, label);
    g_autoptr(GHashTable) copies =
        rn_edit_insert_fragment(edit, rn_workspace_scope(self->workspace), fragment, (RnVec2){0});
    rn_canvas_end(self, NULL);

    g_autoptr(GHashTable) nodes = rn_id_set_new();
    g_hash_table_foreach(copies, add_copy, nodes);
    move_into_place(self, nodes, corner, needs_arranging);
    rn_workspace_select_nodes(self->workspace, self->document, nodes);
    rn_canvas_reveal(self);
}

void rn_canvas_copy_fragment(RnCanvas *self, const RnGraph *fragment) {
    g_autofree char *text = rn_graph_to_json(fragment);
    gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(self)), text);
}

void rn_canvas_copy(RnCanvas *self) {
    g_autoptr(RnGraph) fragment = copy_selection(self);
    rn_canvas_copy_fragment(self, fragment);
}

void rn_canvas_duplicate(RnCanvas *self) {
    g_autoptr(RnGraph) fragment = copy_selection(self);
    RnRect bounds = rn_diagram_bounds(rn_canvas_diagram(self), rn_canvas_selected(self));
    insert(self, fragment, (RnVec2){bounds.x, bounds.y + bounds.height + 3 * RN_GRID}, _("Duplicate"));
}

void rn_canvas_refuse_paste(RnCanvas *self, const GError *error) {
    g_autofree char *message = g_strjoin(" ", _("The clipboard holds no nodes."), error ? error->message : NULL, NULL);
    rn_workspace_say(self->workspace, message);
}

static void paste_flow(RnCanvas *self, const char *text) {
    g_autoptr(GError) error = NULL;
    g_autoptr(RnGraph) fragment =
        rn_fragment_parse(rn_workspace_project(self->workspace), rn_scope_catalog(rn_workspace_scope(self->workspace)),
                          self->document, text, &error);
    bool has_parts = false;
    for (unsigned i = 0; fragment && i < fragment->nodes->len; i++)
        has_parts |= rn_node_is_part(fragment->nodes->pdata[i]);
    if (has_parts)
        rn_workspace_say(self->workspace, _("The clipboard holds parts of a brain. Paste them on a tree or machine."));
    else if (fragment)
        insert(self, fragment, rn_canvas_insertion_point(self), _("Paste"));
    else
        rn_canvas_refuse_paste(self, error);
}

static void on_text(GObject *clipboard, GAsyncResult *result, void *data) {
    g_autoptr(RnCanvas) self = data;
    g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
    if (!gtk_widget_get_root(GTK_WIDGET(self)) || self->comparison)
        return;
    if (text)
        (rn_canvas_page(self).kind == RN_PAGE_FLOW ? paste_flow : rn_brain_paste)(self, text);
    else
        rn_canvas_refuse_paste(self, NULL);
}

void rn_canvas_paste(RnCanvas *self) {
    gdk_clipboard_read_text_async(gtk_widget_get_clipboard(GTK_WIDGET(self)), NULL, on_text, g_object_ref(self));
}
