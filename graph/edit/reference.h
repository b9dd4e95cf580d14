/* Whether a node, word or literal refers to a declaration, and how it reads once that is renamed. For rename.c. */
#pragma once

#include "graph/check/analysis.h"
#include "graph/edit/words.h"
#include "graph/project/project.h"

typedef struct {
    RnProject *project;
    RnScope *scope;
    const RnGraph *home;
    const RnDeclaration *declaration; /* In `home`. */
    bool is_member, is_result;        /* What is renamed is one of that declaration's. */
    const char *old_name;
    const char *new_name; /* NULL if a member is being removed. */
    /* The graph that is being looked through. */
    const RnGraph *graph;
    const RnAnalysis *analysis;
    const RnNode *node; /* That is being looked at. */
    bool has_local;     /* Of the old name, in view there. */
} RnRenaming;

/* Whether a node is about the declaration: it reads, calls, sends or makes it. */
bool rn_node_refers_to(const RnRenaming *renaming, const RnNode *node);
/* Whether a pin of the node stands for the member, or for the property of a subtree. */
bool rn_pin_refers_to(const RnRenaming *renaming, const RnNode *node, const char *pin, bool is_output);

/* These change what they are given, and return whether they did. */
bool rn_rename_in_node(RnRenaming *renaming, RnNode *node);
bool rn_rename_in_type(RnRenaming *renaming, char **spelling);
bool rn_rename_in_literal(const RnRenaming *renaming, const RnType *type, JsonNode *literal);
bool rn_rename_in_field_path(const RnRenaming *renaming, const RnParameter *about, JsonNode *literal);
