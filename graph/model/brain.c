#include "graph/model/brain.h"

bool rn_path_is_brain(const char *path) {
    return g_str_has_suffix(path, ".brain") || g_str_has_suffix(path, ".brain.json");
}

static int compare_orders(const void *first, const void *second) {
    double a = rn_part_order(*(RnNode *const *)first);
    double b = rn_part_order(*(RnNode *const *)second);
    return (a > b) - (a < b);
}

void rn_parts_sort(GPtrArray *parts) {
    g_ptr_array_sort(parts, compare_orders);
}

GHashTable *rn_brain_index_children(const RnGraph *graph) {
    g_autoptr(GPtrArray) nodes = g_ptr_array_new();
    g_ptr_array_extend(nodes, graph->nodes, NULL, NULL);
    rn_parts_sort(nodes);
    GHashTable *index = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (unsigned i = 0; i < nodes->len; i++) {
        const char *parent = rn_settings_get_string(((RnNode *)nodes->pdata[i])->settings, RN_SETTING_PARENT, NULL);
        if (!parent)
            continue;
        if (!g_hash_table_contains(index, parent))
            g_hash_table_insert(index, (char *)parent, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(index, parent), nodes->pdata[i]);
    }
    return index;
}
