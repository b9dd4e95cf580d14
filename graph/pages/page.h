/* Pages: the parts of a graph that are seen one at a time. A Flow graph is one page. A brain has its tree or machine,
 * the tree of each state that has one, a page of Flow for each of their nodes, and one for its functions and events. */
#pragma once

#include "graph/check/node-types.h"

typedef enum {
    RN_PAGE_FLOW,
    RN_PAGE_TREE,
    RN_PAGE_MACHINE,
} RnPageKind;

typedef struct {
    RnPageKind kind;
    const char *node; /* Whose it is. NULL for the graph's own Flow. */
} RnPage;

static inline bool rn_page_equal(RnPage a, RnPage b) {
    return a.kind == b.kind && g_strcmp0(a.node, b.node) == 0;
}

static inline RnNodeKind rn_node_kind(const RnNode *node) {
    return node ? rn_node_kind_from_type(node->type) : RN_NODE_UNKNOWN;
}

/* Whether it belongs to a tree or machine, rather than to Flow. */
bool rn_node_is_part(const RnNode *node);

/* Whether it is a Subtree node that runs this brain. */
bool rn_node_runs_subtree(const RnNode *node, const RnGraph *brain);

/* The shape of a graph, with any circles and lost parents of a damaged file cut out. It borrows the nodes. */
typedef struct {
    const RnGraph *graph;
    const RnNode *root; /* NULL unless it is a brain that has one. */
    GPtrArray *parts;   /* Parents before their children, and those in order. */
    GHashTable *children, *parents, *owners;
} RnAnatomy;

RnAnatomy *rn_anatomy_new(const RnGraph *graph);
void rn_anatomy_free(RnAnatomy *anatomy);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnAnatomy, rn_anatomy_free)

/* Of RnNode, in order; never NULL. */
const GPtrArray *rn_anatomy_children(const RnAnatomy *anatomy, const RnNode *part);
/* These may give NULL. */
const RnNode *rn_anatomy_parent(const RnAnatomy *anatomy, const RnNode *part);
const RnNode *rn_anatomy_first_child(const RnAnatomy *anatomy, const RnNode *part, RnNodeKind kind);
/* The part whose page shows a Flow node. Wires decide, and failing those the node's own setting. */
const RnNode *rn_anatomy_owner(const RnAnatomy *anatomy, const RnNode *node);
/* Whether `inner` is `outer` or lies below it. */
bool rn_anatomy_holds(const RnAnatomy *anatomy, const RnNode *outer, const RnNode *inner);

RnPage rn_page_first(const RnAnatomy *anatomy);
RnPage rn_page_of(const RnAnatomy *anatomy, const RnNode *node);
/* The way back. The first page gives itself. */
RnPage rn_page_above(const RnAnatomy *anatomy, RnPage page);
bool rn_page_exists(const RnAnatomy *anatomy, RnPage page);
