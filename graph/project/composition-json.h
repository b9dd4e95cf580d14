/* The outline and layout of effects and timelines. */
#pragma once

#include "graph/json/outline.h"
#include "graph/project/composition.h"

/* Checks that the parts, and tracks' keys, are lists of objects within their limits. Stops at the first problem. */
bool rn_composition_check_outline(const RnFileOutline *outline, JsonObject *json, RnFileKind kind);
/* One option or key a line. */
char *rn_composition_to_text(JsonObject *json, RnFileKind kind);
