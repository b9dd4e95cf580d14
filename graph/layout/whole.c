#include "graph/layout/whole.h"

#include "graph/draw/flow-diagram.h"
#include "graph/layout/layout.h"

void rn_layout_whole_graph(RnGraph *graph, const RnAnalysis *analysis, const RnDiagnostics *problems) {
    g_autoptr(RnLettering) lettering = rn_lettering_new();
    g_autoptr(RnDiagram) diagram = rn_flow_diagram_new(graph, analysis, problems, lettering);
    rn_layout_tidy(diagram, NULL);
    for (unsigned i = 0; i < diagram->boxes->len; i++) {
        const RnBox *box = diagram->boxes->pdata[i];
        RnNode *node = rn_graph_find_node(graph, box->id);
        if (!node)
            continue;
        node->x = box->rect.x;
        node->y = box->rect.y;
        node->placed = true;
    }
}
