/* Comparing and merging versions of a graph. Nodes are told apart by id, declarations by name, and a wire by the one
 * pin that can have no other: the run exit that it leaves, or the value input that it enters. */
#pragma once

#include "graph/model/graph.h"

typedef enum {
    RN_DIFFERENCE_ADDED,
    RN_DIFFERENCE_REMOVED,
    RN_DIFFERENCE_CHANGED,
} RnDifferenceKind;

typedef struct {
    RnDifferenceKind kind;
    char *node;    /* NULL for a declaration, or for the graph's own description. */
    char *subject; /* "call health.damage", "variable score" */
    char *detail;  /* What changed, a line for each thing; or NULL. */
} RnDifference;

/* Of RnDifference, which it owns. A node that has only moved is no difference. */
GPtrArray *rn_graph_compare(const RnGraph *before, const RnGraph *after);

/* What a designer calls a node, or with a `pin` one of its pins. NULL stands for the id. */
typedef const char *(*RnNamer)(void *context, const char *node, const char *pin, bool is_output);
/* The same, with details in those words. */
GPtrArray *rn_graph_compare_in_words(const RnGraph *before, const RnGraph *after, RnNamer name, void *context);

/* Makes the changes of both sides to their common base. Where they disagree ours wins, and `conflicts` gains a sentence
 * for g_free(). Where both moved a node, ours wins without one. */
RnGraph *rn_graph_merge(const RnGraph *base, const RnGraph *ours, const RnGraph *theirs, GPtrArray *conflicts);

/* Appends a text that is the same for nodes with the same values, in whatever order. */
void rn_node_describe_values(const RnNode *node, GString *out);
