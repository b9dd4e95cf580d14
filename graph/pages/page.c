#include "graph/pages/page.h"

#include "graph/model/brain.h"
#include "runtime/schema/maxima.h"

static const char *setting_of(const RnNode *node, const char *key) {
    return rn_settings_get_string(node->settings, key, NULL);
}

bool rn_node_is_part(const RnNode *node) {
    return node && (rn_node_kind_is_part_of_brain(rn_node_kind(node)) || setting_of(node, RN_SETTING_PARENT));
}

bool rn_node_runs_subtree(const RnNode *node, const RnGraph *brain) {
    g_autofree char *name =
        rn_node_kind(node) == RN_NODE_SUBTREE && node->subject ? rn_graph_name_of(node->subject) : NULL;
    return name && rn_graph_is_brain(brain) && g_str_equal(name, brain->name);
}

/* Parts */

static void grow(RnAnatomy *anatomy, GHashTable *written, const RnNode *part, unsigned depth) {
    const GPtrArray *below = depth < RN_MAX_NESTING ? g_hash_table_lookup(written, part->id) : NULL;
    GPtrArray *children = g_ptr_array_new();
    g_ptr_array_add(anatomy->parts, (RnNode *)part);
    g_hash_table_insert(anatomy->children, (RnNode *)part, children);
    for (unsigned i = 0; below && i < below->len; i++) {
        if (g_hash_table_contains(anatomy->children, below->pdata[i]))
            continue;
        g_ptr_array_add(children, below->pdata[i]);
        g_hash_table_insert(anatomy->parents, below->pdata[i], (RnNode *)part);
        grow(anatomy, written, below->pdata[i], depth + 1);
    }
}

/* The root comes first, then the parts that have lost their parents, then those in circles. */
static void find_parts(RnAnatomy *anatomy) {
    const GPtrArray *nodes = anatomy->graph->nodes;
    g_autoptr(GHashTable) written = rn_brain_index_children(anatomy->graph);
    for (unsigned i = 0; i < nodes->len && !anatomy->root; i++)
        if (rn_node_kind_is_root(rn_node_kind(nodes->pdata[i])) && !setting_of(nodes->pdata[i], RN_SETTING_PARENT))
            grow(anatomy, written, anatomy->root = nodes->pdata[i], 0);
    for (int pass = 0; anatomy->root && pass < 2; pass++) {
        for (unsigned i = 0; i < nodes->len; i++) {
            const char *parent = setting_of(nodes->pdata[i], RN_SETTING_PARENT);
            if (rn_node_is_part(nodes->pdata[i]) && !g_hash_table_contains(anatomy->children, nodes->pdata[i]) &&
                (pass == 1 || !parent || !rn_graph_find_node(anatomy->graph, parent)))
                grow(anatomy, written, nodes->pdata[i], 0);
        }
    }
}

/* Flow */

static bool has_place(const RnAnatomy *anatomy, const RnNode *node) {
    return node && g_hash_table_contains(anatomy->children, node);
}

static GHashTable *index_neighbours(const RnGraph *graph) {
    GHashTable *neighbours = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (unsigned i = 0; i < graph->wires->len; i++) {
        const RnWire *wire = graph->wires->pdata[i];
        RnNode *ends[] = {rn_graph_find_node(graph, wire->from), rn_graph_find_node(graph, wire->to)};
        for (int end = 0; ends[0] && ends[1] && end < 2; end++) {
            if (!g_hash_table_contains(neighbours, ends[end]))
                g_hash_table_insert(neighbours, ends[end], g_ptr_array_new());
            g_ptr_array_add(g_hash_table_lookup(neighbours, ends[end]), ends[1 - end]);
        }
    }
    return neighbours;
}

/* Gives an owner, which may be NULL, to all the Flow that is wired to a node and has none yet. */
static void claim(RnAnatomy *anatomy, GHashTable *neighbours, const RnNode *start, const RnNode *owner) {
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    g_hash_table_insert(anatomy->owners, (RnNode *)start, (RnNode *)owner);
    for (g_ptr_array_add(waiting, (RnNode *)start); waiting->len > 0;) {
        const GPtrArray *near = g_hash_table_lookup(neighbours, g_ptr_array_steal_index(waiting, waiting->len - 1));
        for (unsigned i = 0; near && i < near->len; i++) {
            if (has_place(anatomy, near->pdata[i]) || g_hash_table_contains(anatomy->owners, near->pdata[i]))
                continue;
            g_hash_table_insert(anatomy->owners, near->pdata[i], (RnNode *)owner);
            g_ptr_array_add(waiting, near->pdata[i]);
        }
    }
}

static void find_owners(RnAnatomy *anatomy) {
    const GPtrArray *nodes = anatomy->graph->nodes;
    g_autoptr(GHashTable) neighbours = index_neighbours(anatomy->graph);
    for (unsigned i = 0; i < anatomy->parts->len; i++)
        claim(anatomy, neighbours, anatomy->parts->pdata[i], anatomy->parts->pdata[i]);
    for (int pass = 0; pass < 2; pass++) {
        for (unsigned i = 0; i < nodes->len; i++) {
            const char *in = setting_of(nodes->pdata[i], RN_SETTING_IN);
            const RnNode *owner = in ? rn_graph_find_node(anatomy->graph, in) : NULL;
            if (!g_hash_table_contains(anatomy->owners, nodes->pdata[i]) &&
                (pass == 0 ? rn_node_kind_is_entry(rn_node_kind(nodes->pdata[i])) : has_place(anatomy, owner)))
                claim(anatomy, neighbours, nodes->pdata[i], pass == 0 ? NULL : owner);
        }
    }
}

RnAnatomy *rn_anatomy_new(const RnGraph *graph) {
    RnAnatomy *anatomy = g_new(RnAnatomy, 1);
    *anatomy = (RnAnatomy){
        .graph = graph,
        .parts = g_ptr_array_new(),
        .children = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref),
        .parents = g_hash_table_new(NULL, NULL),
        .owners = g_hash_table_new(NULL, NULL),
    };
    if (rn_graph_is_brain(graph))
        find_parts(anatomy);
    if (anatomy->root)
        find_owners(anatomy);
    return anatomy;
}

void rn_anatomy_free(RnAnatomy *anatomy) {
    g_ptr_array_unref(anatomy->parts);
    g_hash_table_unref(anatomy->children);
    g_hash_table_unref(anatomy->parents);
    g_hash_table_unref(anatomy->owners);
    g_free(anatomy);
}

const GPtrArray *rn_anatomy_children(const RnAnatomy *anatomy, const RnNode *part) {
    static const GPtrArray none;
    const GPtrArray *children = g_hash_table_lookup(anatomy->children, part);
    return children ? children : &none;
}

const RnNode *rn_anatomy_parent(const RnAnatomy *anatomy, const RnNode *part) {
    return g_hash_table_lookup(anatomy->parents, part);
}

const RnNode *rn_anatomy_first_child(const RnAnatomy *anatomy, const RnNode *part, RnNodeKind kind) {
    const GPtrArray *children = rn_anatomy_children(anatomy, part);
    for (unsigned i = 0; i < children->len; i++)
        if (rn_node_kind(children->pdata[i]) == kind)
            return children->pdata[i];
    return NULL;
}

const RnNode *rn_anatomy_owner(const RnAnatomy *anatomy, const RnNode *node) {
    return has_place(anatomy, node) ? NULL : g_hash_table_lookup(anatomy->owners, node);
}

bool rn_anatomy_holds(const RnAnatomy *anatomy, const RnNode *outer, const RnNode *inner) {
    while (inner && inner != outer)
        inner = rn_anatomy_parent(anatomy, inner);
    return inner != NULL;
}

/* Pages */

RnPage rn_page_first(const RnAnatomy *anatomy) {
    if (!anatomy->root)
        return (RnPage){RN_PAGE_FLOW};
    return (RnPage){rn_node_kind(anatomy->root) == RN_NODE_TREE ? RN_PAGE_TREE : RN_PAGE_MACHINE, anatomy->root->id};
}

RnPage rn_page_of(const RnAnatomy *anatomy, const RnNode *node) {
    if (!has_place(anatomy, node))
        return (RnPage){RN_PAGE_FLOW, rn_anatomy_owner(anatomy, node) ? rn_anatomy_owner(anatomy, node)->id : NULL};
    for (; node; node = rn_anatomy_parent(anatomy, node))
        if (rn_node_kind(node) == RN_NODE_TREE && rn_node_kind(rn_anatomy_parent(anatomy, node)) == RN_NODE_STATE)
            return (RnPage){RN_PAGE_TREE, node->id};
    return rn_page_first(anatomy);
}

RnPage rn_page_above(const RnAnatomy *anatomy, RnPage page) {
    const RnNode *node = page.node ? rn_graph_find_node(anatomy->graph, page.node) : NULL;
    const RnNode *shown = page.kind == RN_PAGE_FLOW ? node : rn_anatomy_parent(anatomy, node);
    return shown ? rn_page_of(anatomy, shown) : rn_page_first(anatomy);
}

bool rn_page_exists(const RnAnatomy *anatomy, RnPage page) {
    const RnNode *node = page.node ? rn_graph_find_node(anatomy->graph, page.node) : NULL;
    if (page.kind == RN_PAGE_FLOW)
        return !page.node || has_place(anatomy, node);
    return node && rn_page_equal(rn_page_of(anatomy, node), page);
}
