/* A value is worked out when it is read, but a parameter when its function is called, and a result when that returns.
 * So before nodes are collapsed, each value that could change in between goes to the side that reads it. */
#pragma once

#include "graph/edit/border.h"

/* Moves one value node across the edge, by changing the border's set, or copies it if both sides read it. Returns false
 * if none needs to go. Otherwise the border and its analysis are out of date. */
bool rn_edit_gather_value(RnEdit edit, const RnBorder *border);

/* A local outside that a node inside changes, or NULL. A parameter could not carry the change back. */
const RnVertex *rn_border_find_changed_local(const RnBorder *border);
