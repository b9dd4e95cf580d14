#include "graph/edit/border.h"

#include "graph/edit/nodes.h"

/* A loop's body and a Sequence's earlier steps come back, so they are not followed. */
static void find_ends(RnBorder *border) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    g_ptr_array_add(waiting, (char *)border->head);
    for (unsigned next = 0; next < waiting->len; next++) {
        const char *node = waiting->pdata[next];
        if (!g_hash_table_add(seen, (char *)node))
            continue;
        const RnForm *form = rn_vertex_of(border->analysis, node)->form;
        bool comes_back = rn_node_kind_is_loop(form->kind) || form->kind == RN_NODE_SEQUENCE;
        for (unsigned i = comes_back ? form->exit_count - 1 : 0; i < form->exit_count; i++) {
            const RnWire *wire = rn_graph_find_wire(border->graph, node, form->exits[i].id, true);
            RnWire end = wire ? *wire : rn_wire_of(node, form->exits[i].id, NULL, NULL);
            if (wire && rn_border_holds(border, wire->to))
                g_ptr_array_add(waiting, wire->to);
            else
                g_array_append_val(border->ends, end);
        }
    }
}

RnBorder rn_border_survey(const RnGraph *graph, const RnAnalysis *analysis, GHashTable *nodes, const char *head) {
    RnBorder border = {graph,
                       analysis,
                       nodes,
                       .entries = g_ptr_array_new(),
                       .exits = g_ptr_array_new(),
                       .inputs = g_ptr_array_new(),
                       .outputs = g_ptr_array_new(),
                       .head = head,
                       .ends = g_array_new(FALSE, FALSE, sizeof(RnWire))};
    for (unsigned i = 0; i < graph->wires->len; i++) {
        RnWire *wire = graph->wires->pdata[i];
        bool is_run = rn_pin_is_run(wire->from_pin), comes_in = rn_border_holds(&border, wire->to);
        if (comes_in != rn_border_holds(&border, wire->from))
            g_ptr_array_add(is_run ? (comes_in ? border.entries : border.exits)
                                   : (comes_in ? border.inputs : border.outputs),
                            wire);
    }
    if (!head && border.entries->len > 0)
        border.head = ((RnWire *)border.entries->pdata[0])->to;
    if (border.head)
        find_ends(&border);
    return border;
}

void rn_border_clear(RnBorder *border) {
    g_ptr_array_unref(border->entries);
    g_ptr_array_unref(border->exits);
    g_ptr_array_unref(border->inputs);
    g_ptr_array_unref(border->outputs);
    g_array_unref(border->ends);
}

GPtrArray *rn_border_list_ways(const RnBorder *border) {
    GPtrArray *ways = g_ptr_array_new();
    bool can_end = false;
    for (unsigned i = 0; i < border->ends->len; i++) {
        char *to = g_array_index(border->ends, RnWire, i).to;
        can_end |= !to;
        if (to && !g_ptr_array_find_with_equal_func(ways, to, g_str_equal, NULL))
            g_ptr_array_add(ways, to);
    }
    if (can_end)
        g_ptr_array_add(ways, NULL);
    return ways;
}
