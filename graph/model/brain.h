/* Brains: graphs that hold a behavior tree or a state machine beside their Flow. docs/brains.md describes them.
 *
 * A brain's shape is in its nodes' settings and not in wires, so each node's line says all about its place. */
#pragma once

#include "graph/model/graph.h"

#define RN_SETTING_PARENT "parent" /* The id of the node above it in the tree or machine. */
#define RN_SETTING_ORDER "order"   /* Its rank among that node's children, lowest first. Ties go by file order. */
#define RN_SETTING_TO "to"         /* The id of the state that a transition leads to. */
#define RN_SETTING_IN "in"         /* The id of the node whose page of Flow shows this one. Play ignores it. */

/* Whether a path is that of NAME.brain or NAME.brain.json. */
bool rn_path_is_brain(const char *path);

static inline bool rn_graph_is_brain(const RnGraph *graph) {
    return rn_path_is_brain(graph->file);
}

static inline double rn_part_order(const RnNode *part) {
    return rn_settings_get_number(part->settings, RN_SETTING_ORDER, 0);
}

/* Sorts an array of RnNode by that. */
void rn_parts_sort(GPtrArray *parts);
/* From each id that some node has as its parent to a GPtrArray of those RnNode, in order. It borrows from the graph.
 * A damaged file can have circles in it, but none can be reached from a node that has no parent. */
GHashTable *rn_brain_index_children(const RnGraph *graph);
