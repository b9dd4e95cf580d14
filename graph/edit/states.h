/* A brain's states and variables are named in texts too: in the nodes of AI Brain, and in its overrides. These follow a
 * name there, where it can mean nothing else: in the brain itself, on the objects that run it, and anywhere if no other
 * brain has that name. The edit's document is the brain. */
#pragma once

#include "graph/edit/history.h"
#include "graph/project/project.h"

/* Fails, having changed nothing, if the name is empty or taken. */
bool rn_edit_rename_state(RnEdit edit, RnProject *project, RnScope *scope, const char *state, const char *name,
                          GError **error);

/* For rename.c. */
void rn_edit_follow_blackboard(RnEdit edit, RnProject *project, RnScope *scope, const char *old_name,
                               const char *new_name);
/* Of RnDocument: a graph, and then the brains that share one of its variables with it through subtrees. */
GPtrArray *rn_list_sharers(RnProject *project, RnDocument *graph, const char *variable);
