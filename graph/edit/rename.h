/* Commands that follow a declaration through the whole project: its nodes, wires, formulas, types, literals and
 * scenes. The edit's document is the graph that declares it, and `scope` is the project's as it stands. */
#pragma once

#include "graph/edit/declarations.h"
#include "graph/project/project.h"

/* Fails, having changed nothing, if the name is no identifier or is taken. */
bool rn_edit_rename(RnEdit edit, RnProject *project, RnScope *scope, RnDeclarationPath path, const char *name,
                    GError **error);

/* Removes a parameter, result or member with the wires and values of its pins. Those of the others stay. */
void rn_edit_remove_member(RnEdit edit, RnProject *project, RnScope *scope, RnDeclarationPath path);

typedef struct {
    RnDocument *document;
    const char *item; /* A node or object, borrowed from the document; NULL in a timeline. */
} RnUse;

/* Of RnUse: every node and object that renaming would change. */
GArray *rn_find_uses(RnProject *project, RnScope *scope, RnDocument *graph, const char *key);

/* The graph that declares what a node is about, with the declaration; or NULL for a built-in node. */
RnDocument *rn_find_definition(RnProject *project, RnDocument *graph, const RnNode *node, const RnDeclaration **found);
