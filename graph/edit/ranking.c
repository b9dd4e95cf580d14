#include "graph/edit/ranking.h"

#include "graph/check/names.h"

enum {
    RANK_BASIC_PART = 120,
    RANK_PART = 110,
    RANK_OWN_COMPONENT = 100,
    RANK_OWN_GRAPH = 90,
    RANK_COMMON = 12,
    RANK_ACTION = 4,
    RANK_RARE = -120,
    /* More than a whole word gains over the start of one, so that what works at once comes first. */
    RANK_MISSING_COMPONENT = -260,
};

GHashTable *rn_list_own_components(RnScope *scope, const RnGraph *graph) {
    GHashTable *keys = g_hash_table_new(g_str_hash, g_str_equal);
    const GPtrArray *objects = rn_scope_graph_of(scope, graph)->objects;
    for (unsigned i = 0; i < objects->len; i++)
        for (const char *const *key = ((RnScopeObject *)objects->pdata[i])->components; *key; key++)
            g_hash_table_add(keys, (char *)*key);
    return keys;
}

int rn_offer_rank(const RnOffer *offer, const RnGraph *graph, GHashTable *own_components) {
    int rank = 0;
    RnNodeKind kind = rn_node_kind_from_type(offer->type);
    if (rn_node_kind_is_part_of_brain(kind))
        return kind == RN_NODE_IN_ORDER || kind == RN_NODE_SELECTOR || kind == RN_NODE_CHECK || kind == RN_NODE_TASK
                   ? RANK_BASIC_PART
                   : RANK_PART;
    if (offer->component)
        rank = g_hash_table_contains(own_components, offer->component) ? RANK_OWN_COMPONENT : RANK_MISSING_COMPONENT;
    else if (offer->subject && rn_graph_find_declaration(graph, offer->subject))
        rank = RANK_OWN_GRAPH;
    else if (!offer->subject || g_str_has_prefix(offer->subject, RN_OBJECT_ID "."))
        rank = RANK_COMMON;
    /* Each event also comes as three ways to wait for it, which would crowd it out. */
    if (g_str_has_prefix(offer->type, "waitFor"))
        rank += RANK_RARE;
    RnNodeRole role = offer->signature->role;
    return rank + (role == RN_ROLE_ACTION && !g_str_equal(offer->type, "set") ? RANK_ACTION : 0);
}
