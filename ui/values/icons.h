/* The icons that stand for files, objects and components, and the colours of nodes' icons. */
#pragma once

#include "ui/workspace/workspace.h"

const char *rn_icon_of_file(const char *path);
const char *rn_icon_of_hint(RnHint hint);
/* The icon of a Flow graph, tree or machine. */
const char *rn_icon_of_graph(const RnGraph *graph);
/* The icon of an object's first component that has one. */
const char *rn_icon_of_object(RnWorkspace *workspace, JsonObject *object);
const char *rn_icon_of_component(const RnDescriptor *descriptor);
/* The CSS class that colours a node's icon. */
const char *rn_class_of_role(RnNodeRole role);
