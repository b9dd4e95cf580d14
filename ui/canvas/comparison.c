/* Compare with Saved: the graph as it is, with what was removed put back, and each difference marked. */
#include "ui/canvas/canvas-private.h"

#include "graph/edit/compare.h"
#include "graph/layout/layout.h"
#include "graph/pages/page-diagram.h"

static RnDiagram *draw_both(RnCanvas *self, const RnGraph *saved) {
    g_autoptr(RnHistory) trial = rn_history_new();
    rn_edit_restore_removed(rn_history_begin(trial, self->document, "", NULL), saved);
    RnAnalysis *analysis = rn_analysis_new(rn_workspace_scope(self->workspace), self->document->graph, NULL);
    RnAnatomy *anatomy = rn_anatomy_new(self->document->graph);
    RnPage page = rn_page_exists(anatomy, self->page) ? self->page : rn_page_first(anatomy);
    RnDiagram *diagram = rn_page_diagram_new(anatomy, page, analysis, NULL, rn_workspace_lettering(self->workspace));
    rn_anatomy_free(anatomy);
    rn_analysis_free(analysis);
    rn_history_cancel(trial);
    return diagram;
}

static void mark_differences(RnCanvas *self, const GPtrArray *differences) {
    static const RnBoxMark marks[] = {[RN_DIFFERENCE_ADDED] = RN_MARK_ADDED,
                                      [RN_DIFFERENCE_REMOVED] = RN_MARK_REMOVED,
                                      [RN_DIFFERENCE_CHANGED] = RN_MARK_CHANGED};
    g_autoptr(GString) others = g_string_new(NULL);
    g_autoptr(GHashTable) marked = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < differences->len; i++) {
        const RnDifference *difference = differences->pdata[i];
        RnBox *box = rn_diagram_find(self->comparison, difference->node);
        RnBox *way =
            !box && self->anatomy ? rn_page_find_way_to(self->comparison, self->anatomy, difference->node) : NULL;
        if (way) {
            way->mark = way->mark ? way->mark : RN_MARK_CHANGED;
            g_hash_table_add(marked, (char *)way->id);
            continue;
        }
        if (!box) {
            g_string_append_printf(others, "%s%s", others->len ? ", " : "", difference->subject);
            continue;
        }
        box->mark = marks[difference->kind];
        box->note = rn_diagram_keep(self->comparison, difference->detail);
        if (difference->kind == RN_DIFFERENCE_REMOVED && self->page.kind == RN_PAGE_FLOW)
            rn_layout_find_room(self->comparison, box);
        g_hash_table_add(marked, (char *)box->id);
    }
    if (g_hash_table_size(marked) > 0)
        rn_navigator_set(&self->navigator,
                         rn_navigator_lens_showing(&self->navigator, rn_diagram_bounds(self->comparison, marked)));
    g_autofree char *message = g_strdup_printf(_("Also different: %s"), others->str);
    if (others->len > 0)
        rn_workspace_say(self->workspace, message);
}

static const char *name_in(void *diagram, const char *node, const char *pin, bool is_output) {
    RnBox *box = rn_diagram_find(diagram, node);
    const RnPort *port = rn_box_find_port(box, pin, is_output);
    if (!pin)
        return box ? box->title : NULL;
    return port ? rn_port_name(port) : NULL;
}

static void compare(RnCanvas *self) {
    g_autoptr(RnDocument) saved =
        rn_document_read(rn_project_root(rn_workspace_project(self->workspace)), self->document->path);
    g_autoptr(RnGraph) nothing = rn_graph_new(self->document->path);
    const RnGraph *before = self->document->kind == RN_FILE_TEXT_GRAPH ? self->document->graph
                            : saved->graph                             ? saved->graph
                                                                       : nothing;
    g_autoptr(RnDiagram) both = draw_both(self, before);
    g_autoptr(GPtrArray) differences = rn_graph_compare_in_words(before, self->document->graph, name_in, both);
    if (differences->len == 0) {
        rn_workspace_say(self->workspace, _("This graph means the same as the saved one"));
        return;
    }
    self->comparison = g_steal_pointer(&both);
    mark_differences(self, differences);
    gtk_widget_grab_focus(GTK_WIDGET(self));
}

void rn_canvas_toggle_comparison(RnCanvas *self) {
    rn_canvas_cancel_gesture(self, true);
    if (self->comparison)
        g_clear_pointer(&self->comparison, rn_diagram_free);
    else
        compare(self);
    rn_canvas_redraw(self);
    rn_workspace_announce(self->workspace, RN_NEWS_SELECTION);
}
