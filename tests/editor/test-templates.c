/* People learn from the templates, so their graphs must be tidy and commented. */
#include "graph/draw/flow-diagram.h"
#include "graph/layout/layout.h"
#include "graph/project/template.h"
#include "graph/review/project-scope.h"
#include "runtime/catalog.h"

/* A comment can be wider than its node. */
static RnRect comment_rect(const RnBox *box, RnLettering *lettering) {
    double width = rn_lettering_measure(lettering, RN_FONT_NOTE, box->comment).x;
    return (RnRect){box->rect.x, box->rect.y - box->comment_height, width, box->comment_height};
}

static bool covers(const RnBox *box, RnRect rect, RnLettering *lettering) {
    return rn_rect_overlaps(box->rect, rect) || (box->comment && rn_rect_overlaps(comment_rect(box, lettering), rect));
}

static void complain(const RnGraph *graph, const RnBox *box, const char *fault) {
    g_test_message("%s: %s %s", graph->file, box->id, fault);
    g_test_fail();
}

static void check_graph(RnScope *scope, const RnGraph *graph, RnLettering *lettering) {
    g_autoptr(RnDiagnostics) problems = rn_diagnostics_new();
    g_autoptr(RnAnalysis) analysis = rn_analysis_new(scope, graph, problems);
    g_autoptr(RnDiagram) diagram = rn_flow_diagram_new(graph, analysis, problems, lettering);
    rn_layout_fill(diagram);
    for (unsigned i = 0; i < diagram->boxes->len; i++) {
        const RnBox *box = diagram->boxes->pdata[i];
        const char *type = rn_graph_find_node(graph, box->id)->type;
        bool is_entry =
            g_strv_contains((const char *[]){"on", "onMessage", "onChange", "when", "every", "function", NULL}, type);
        if (is_entry && !box->comment && g_str_has_prefix(graph->file, "rules/"))
            complain(graph, box, "has no comment");
        for (unsigned j = 0; j < i; j++) {
            const RnBox *other = diagram->boxes->pdata[j];
            if (!rn_box_is_backdrop(box) && !rn_box_is_backdrop(other) &&
                (covers(other, box->rect, lettering) ||
                 (box->comment && covers(other, comment_rect(box, lettering), lettering))))
                complain(graph, box, "overlaps another node");
        }
    }
}

static void test_template(const void *entry) {
    g_autoptr(RnProject) project = rn_template_open(entry);
    g_autoptr(RnDiagnostics) problems = rn_diagnostics_new();
    g_autoptr(RnScope) scope = rn_project_new_scope(project, rn_builtin_catalog(), problems);
    g_autoptr(RnLettering) lettering = rn_lettering_new();
    const GPtrArray *documents = rn_project_documents(project);
    for (unsigned i = 0; i < documents->len; i++) {
        const RnDocument *document = documents->pdata[i];
        /* A brain's pages arrange themselves. */
        if (document->graph && !rn_graph_is_brain(document->graph))
            check_graph(scope, document->graph, lettering);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    for (const RnTemplate *entry = rn_templates(); entry->id; entry++) {
        g_autofree char *path = g_strconcat("/templates/", entry->id, NULL);
        g_test_add_data_func(path, entry, test_template);
    }
    return g_test_run();
}
