/* Which page of its graph a canvas shows, and the steps that edit it. A Flow graph has one page, whose diagram the
 * workspace keeps. A brain's pages are each canvas's own. */
#include "ui/canvas/canvas-private.h"

#include "graph/layout/brain-layout.h"
#include "graph/model/brain.h"
#include "graph/pages/page-diagram.h"

#define PLACING_KEY "placing"

static char *key_of(RnPage page) {
    return g_strdup_printf("%d %s", page.kind, page.node ? page.node : "");
}

/* Each page keeps the view that it was left with. */
static void set_page(RnCanvas *self, RnPage page) {
    g_autofree char *key = key_of(page);
    char *old_node = (char *)self->page.node;
    if (self->navigator.was_moved)
        g_hash_table_insert(self->lenses, key_of(self->page), g_memdup2(&self->navigator.lens, sizeof(RnLens)));
    self->page = (RnPage){page.kind, g_strdup(page.node)};
    g_free(old_node);
    const RnLens *lens = g_hash_table_lookup(self->lenses, key);
    self->navigator.was_moved = lens != NULL;
    if (lens)
        self->navigator.lens = *lens;
    self->needs_start = !lens;
    rn_canvas_set_cursor(self, NULL);
    rn_workspace_announce(self->workspace, 0);
}

const RnAnatomy *rn_canvas_anatomy(RnCanvas *self) {
    if (self->anatomy || !self->document->graph || !rn_graph_is_brain(self->document->graph))
        return self->anatomy;
    self->anatomy = rn_anatomy_new(self->document->graph);
    if (!self->has_page || !rn_page_exists(self->anatomy, self->page))
        set_page(self, rn_page_first(self->anatomy));
    self->has_page = self->anatomy->root != NULL;
    return self->anatomy;
}

RnPage rn_canvas_page(RnCanvas *self) {
    rn_canvas_anatomy(self);
    return self->page;
}

RnDiagram *rn_canvas_diagram(RnCanvas *self) {
    if (self->comparison)
        return self->comparison;
    if (!rn_canvas_anatomy(self))
        return rn_workspace_diagram(self->workspace, self->document);
    if (!self->diagram) {
        const RnAnalysis *analysis = rn_workspace_analysis(self->workspace, self->document);
        self->diagram = rn_page_diagram_new(self->anatomy, self->page, analysis, rn_workspace_problems(self->workspace),
                                            rn_workspace_lettering(self->workspace));
        g_signal_emit_by_name(self, "diagram-made", self->diagram);
    }
    return self->diagram;
}

void rn_canvas_forget_diagram(RnCanvas *self) {
    if (self->gesture.tool && !self->gesture.tool->is_lasting)
        rn_canvas_cancel_gesture(self, false);
    g_clear_pointer(&self->comparison, rn_diagram_free);
    g_clear_pointer(&self->diagram, rn_diagram_free);
    g_clear_pointer(&self->anatomy, rn_anatomy_free);
    rn_canvas_redraw(self);
}

/* Turning */

void rn_canvas_show_page(RnCanvas *self, RnPage page) {
    if (rn_page_equal(page, self->page) || !rn_page_exists(rn_canvas_anatomy(self), page))
        return;
    set_page(self, page);
    rn_canvas_forget_diagram(self);
}

void rn_canvas_turn_to(RnCanvas *self, RnPage page) {
    g_autofree char *left = g_strdup(self->page.node);
    rn_canvas_show_page(self, page);
    /* Going in selects the page's own node, and coming out the one that leads back in. */
    const RnNode *node = left ? rn_graph_find_node(self->document->graph, left) : NULL;
    while (node && !rn_diagram_find(rn_canvas_diagram(self), node->id))
        node = rn_anatomy_parent(rn_canvas_anatomy(self), node);
    rn_workspace_select_node(self->workspace, self->document, node ? node->id : self->page.node);
    gtk_widget_grab_focus(GTK_WIDGET(self));
}

void rn_canvas_go_back(RnCanvas *self) {
    if (rn_canvas_anatomy(self) && !rn_page_equal(self->page, rn_page_first(self->anatomy)))
        rn_canvas_turn_to(self, rn_page_above(self->anatomy, self->page));
}

void rn_canvas_follow_selection(RnCanvas *self) {
    GHashTable *selected = rn_canvas_selected(self);
    const RnNode *elsewhere = NULL;
    if (!selected || !rn_canvas_anatomy(self) || self->comparison)
        return;
    g_autoptr(GHashTable) shown = rn_canvas_copy_selection(self, true);
    for (unsigned i = 0; g_hash_table_size(shown) == 0 && !elsewhere && i < self->document->graph->nodes->len; i++)
        if (g_hash_table_contains(selected, ((RnNode *)self->document->graph->nodes->pdata[i])->id))
            elsewhere = self->document->graph->nodes->pdata[i];
    if (elsewhere)
        rn_canvas_show_page(self, rn_page_of(self->anatomy, elsewhere));
    g_autoptr(GHashTable) kept = rn_canvas_copy_selection(self, true);
    if (g_hash_table_size(kept) < g_hash_table_size(selected))
        rn_workspace_select_nodes(self->workspace, self->document, kept);
}

/* Steps */

static void commit_position(RnEdit edit, const RnBox *box, RnVec2 origin) {
    RnVec2 corner = box->parent ? rn_nest_corner(box->parent) : origin;
    if (box->is_fixed || box->kind == RN_BOX_LABEL)
        return;
    rn_edit_move_node(edit, box->id, (RnVec2){box->rect.x - corner.x, box->rect.y - corner.y});
    if (box->kind != RN_BOX_FRAME)
        return;
    g_autoptr(JsonNode) width = rn_json_new_number(box->rect.width);
    g_autoptr(JsonNode) height = rn_json_new_number(box->rect.height);
    rn_edit_set_setting(edit, box->id, "width", width);
    rn_edit_set_setting(edit, box->id, "height", height);
}

void rn_canvas_commit_positions(RnCanvas *self, RnEdit edit) {
    const RnDiagram *diagram = rn_canvas_diagram(self);
    /* On a part's page of Flow, places count from that part. */
    const RnBox *owner = self->page.kind == RN_PAGE_FLOW ? rn_diagram_find(diagram, self->page.node) : NULL;
    for (unsigned i = 0; i < diagram->boxes->len; i++)
        commit_position(edit, diagram->boxes->pdata[i], owner ? (RnVec2){owner->rect.x, owner->rect.y} : (RnVec2){0});
}

static void put_on_page(RnCanvas *self, const RnNode *node) {
    g_autoptr(JsonNode) owner = self->page.node ? rn_json_new_string(self->page.node) : NULL;
    if (self->page.kind == RN_PAGE_FLOW && !rn_node_is_part(node))
        rn_edit_set_setting((RnEdit){rn_workspace_history(self->workspace), self->document}, node->id, RN_SETTING_IN,
                            owner);
}

RnEdit rn_canvas_begin_merging(RnCanvas *self, const char *label, const char *key) {
    const GPtrArray *boxes = rn_canvas_diagram(self)->boxes;
    RnEdit edit = rn_workspace_begin(self->workspace, self->document, label, key);
    if (!self->anatomy)
        return edit;
    self->old_nodes = rn_id_set_copy(self->document->graph->nodes_by_id);
    /* What was arranged automatically, or is on this page only by its wires, must not wander off with the edit. */
    for (unsigned i = 0; i < boxes->len; i++) {
        const RnBox *box = boxes->pdata[i];
        if (!box->placed)
            commit_position(edit, box, (RnVec2){0});
        put_on_page(self, rn_graph_find_node(self->document->graph, box->id));
    }
    return edit;
}

RnEdit rn_canvas_begin(RnCanvas *self, const char *label) {
    return rn_canvas_begin_merging(self, label, NULL);
}

void rn_canvas_end(RnCanvas *self, const GError *error) {
    const GPtrArray *nodes = self->document->graph->nodes;
    g_autoptr(GHashTable) old_nodes = g_steal_pointer(&self->old_nodes);
    for (unsigned i = 0; old_nodes && i < nodes->len; i++)
        if (!g_hash_table_contains(old_nodes, ((RnNode *)nodes->pdata[i])->id))
            put_on_page(self, nodes->pdata[i]);
    rn_workspace_end_unless(self->workspace, error);
    /* A tool may have moved boxes for a step that came to nothing. */
    if (old_nodes)
        rn_canvas_forget_diagram(self);
}

RnEdit rn_canvas_begin_placing(RnCanvas *self, const char *label) {
    rn_history_seal(rn_workspace_history(self->workspace));
    return rn_canvas_begin_merging(self, label, PLACING_KEY);
}

void rn_canvas_keep_placing(RnCanvas *self) {
    /* The step may have changed nothing, or be held back until its graph is converted. */
    const RnStep *step = rn_history_peek_undo(rn_workspace_history(self->workspace));
    if (!step || g_strcmp0(step->merge_key, PLACING_KEY) != 0)
        return;
    rn_canvas_commit_positions(self, rn_canvas_begin_merging(self, step->label, PLACING_KEY));
    rn_canvas_end(self, NULL);
}

void rn_canvas_finish_placing(RnCanvas *self) {
    rn_canvas_keep_placing(self);
    rn_history_seal(rn_workspace_history(self->workspace));
}
