#include "graph/project/unreached.h"

#include "graph/model/brain.h"

static bool is_frame(const RnNode *node) {
    return g_str_equal(node->type, "frame");
}

static void add_leader(GHashTable *leaders, const char *node, const char *leader) {
    if (!g_hash_table_contains(leaders, node))
        g_hash_table_insert(leaders, (char *)node, g_ptr_array_new());
    g_ptr_array_add(g_hash_table_lookup(leaders, node), (char *)leader);
}

/* From ids to the ids of the nodes that lead there, by a wire or as a parent in a brain. */
static GHashTable *index_leaders(const RnGraph *graph) {
    GHashTable *leaders = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (unsigned i = 0; i < graph->wires->len; i++)
        add_leader(leaders, ((RnWire *)graph->wires->pdata[i])->to, ((RnWire *)graph->wires->pdata[i])->from);
    for (unsigned i = 0; i < graph->nodes->len; i++) {
        const RnNode *node = graph->nodes->pdata[i];
        const char *parent = rn_settings_get_string(node->settings, RN_SETTING_PARENT, NULL);
        if (parent)
            add_leader(leaders, node->id, parent);
    }
    return leaders;
}

GHashTable *rn_graph_unreached(const RnGraph *graph, GHashTable *verdicts) {
    GHashTable *unreached = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) leaders = index_leaders(graph);
    g_autoptr(GPtrArray) reached = g_ptr_array_new();
    for (unsigned i = 0; i < graph->nodes->len; i++) {
        const RnNode *node = graph->nodes->pdata[i];
        if (verdicts && g_hash_table_lookup(verdicts, node->id))
            g_ptr_array_add(reached, node->id);
        else if (!is_frame(node))
            g_hash_table_add(unreached, g_strdup(node->id));
    }
    for (unsigned i = 0; i < reached->len; i++) {
        const GPtrArray *before = g_hash_table_lookup(leaders, reached->pdata[i]);
        for (unsigned k = 0; before && k < before->len; k++)
            if (!g_hash_table_contains(verdicts, before->pdata[k]) && g_hash_table_remove(unreached, before->pdata[k]))
                g_ptr_array_add(reached, before->pdata[k]);
    }
    return unreached;
}

unsigned rn_graph_count_reachable(const RnGraph *graph) {
    unsigned count = 0;
    for (unsigned i = 0; i < graph->nodes->len; i++)
        count += !is_frame(graph->nodes->pdata[i]);
    return count;
}
