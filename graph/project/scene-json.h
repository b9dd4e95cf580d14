/* The outline and layout of the settings, scenes and prefabs. */
#pragma once

#include "graph/json/outline.h"
#include "graph/project/document.h"

/* Checks what RnDocument promises of its `json`, and the number of objects. Stops at the first problem. */
bool rn_scene_check_outline(const RnFileOutline *outline, JsonObject *json, RnFileKind kind);

/* Visits each object's entry and each of its overrides, which are all that hold components. `id` is the entry's. */
typedef void (*RnHolderVisitor)(JsonObject *holder, const char *id, void *context);
void rn_document_visit_holders(const RnDocument *document, RnHolderVisitor visit, void *context);
/* The same for one entry and its descendants. */
void rn_entry_visit_holders(JsonObject *entry, RnHolderVisitor visit, void *context);

/* One object, component, override, global or input action a line, with keys in their order. */
char *rn_scene_to_text(JsonObject *json);
