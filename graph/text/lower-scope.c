/* Gives nodes to all the text graphs of a scope, which can call one another. */
#include "graph/text/lower.h"

#include "graph/json/graph-json.h"

static void swap_nodes(RnGraph *a, RnGraph *b) {
    RnGraph was = *a;
    a->nodes = b->nodes;
    a->wires = b->wires;
    a->nodes_by_id = b->nodes_by_id;
    b->nodes = was.nodes;
    b->wires = was.wires;
    b->nodes_by_id = was.nodes_by_id;
}

/* A text with errors is lowered by every scope, while earlier ones may still point at its nodes. So those stay if they
 * come out the same, and a scope holds on to those that it has seen. */
static void settle_nodes(RnScope *scope, RnGraph *graph, RnGraph *earlier) {
    if (earlier->nodes->len > 0) {
        g_autofree char *new = rn_graph_to_json(graph);
        swap_nodes(graph, earlier);
        g_autofree char *old = rn_graph_to_json(graph);
        if (!g_str_equal(old, new))
            swap_nodes(graph, earlier);
    }
    rn_graph_free(earlier);
    if (graph->syntax) {
        rn_arena_keep(scope->arena, g_ptr_array_ref(graph->nodes), (GDestroyNotify)g_ptr_array_unref);
        rn_arena_keep(scope->arena, g_ptr_array_ref(graph->wires), (GDestroyNotify)g_ptr_array_unref);
    }
}

/* Which nodes a call in text becomes depends on whether its function has effects, which depends on nodes. So text is
 * first lowered as if none had, and again if it called one that has. */
void rn_lower_texts(RnScope *scope) {
    unsigned count = scope->scope_graphs->len;
    RnDiagnostics **problems = RN_NEW(scope->arena, RnDiagnostics *, count);
    GPtrArray **callees = RN_NEW(scope->arena, GPtrArray *, count);
    RnGraph **earlier = RN_NEW(scope->arena, RnGraph *, count);
    for (unsigned i = 0; i < count; i++) {
        RnScopeGraph *graph = scope->scope_graphs->pdata[i];
        if (!graph->graph->syntax)
            continue;
        earlier[i] = rn_graph_new(graph->graph->file);
        swap_nodes(graph->graph, earlier[i]);
        problems[i] = rn_diagnostics_new();
        callees[i] = rn_arena_new_array(scope->arena);
        rn_lower_graph(scope, graph, callees[i], problems[i]);
    }
    rn_scope_find_effects(scope);
    for (unsigned i = 0; i < count; i++) {
        RnScopeGraph *graph = scope->scope_graphs->pdata[i];
        graph->forms = NULL;
        if (!problems[i])
            continue;
        bool guessed_wrong = false;
        for (unsigned j = 0; j < callees[i]->len; j++)
            guessed_wrong |= ((const RnUserFunction *)callees[i]->pdata[j])->has_effect;
        if (guessed_wrong) {
            g_ptr_array_set_size(problems[i], 0);
            rn_lower_graph(scope, graph, NULL, problems[i]);
        }
        /* With errors the nodes are not the whole of the text, so it is kept for the next scope to report again. */
        if (!graph->is_partial)
            graph->graph->free_syntax(g_steal_pointer(&graph->graph->syntax));
        settle_nodes(scope, graph->graph, earlier[i]);
        rn_diagnostics_absorb(scope->diagnostics, problems[i]);
    }
}
