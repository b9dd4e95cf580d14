/* One-click fixes for common problems: a slip in a name, a missing variable or component, a stray node or wire. */
#pragma once

#include "graph/edit/history.h"
#include "graph/project/project.h"
#include "graph/scene/tree.h"

/* What the fix would do, in a few words; or NULL if the problem has none. */
char *rn_fix_label(RnProject *project, RnScope *scope, const RnDiagnostic *problem);
/* The edit's document is the problem's. */
void rn_edit_fix(RnEdit edit, RnProject *project, RnScope *scope, const RnDiagnostic *problem);

/* Gives an object a graph as a component, or a brain to run. */
bool rn_can_attach_graph(const RnScope *scope, const RnSceneObject *object, const RnGraph *graph);
void rn_edit_attach_graph(RnEdit edit, const RnScope *scope, RnSceneObject *object, const RnGraph *graph);

/* Goes through the objects that have the graph `graph` and lack `component`. With a history, which has a step open, it
 * adds the component to them. Returns how many there were. */
unsigned rn_supply_component(RnHistory *history, RnProject *project, const RnScope *scope, const char *graph,
                             const char *component);
