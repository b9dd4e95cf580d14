/* Following the references to objects in a scene's JSON, for when objects get other ids. */
#pragma once

#include "graph/check/scope.h"

/* Gives the id that is to take the place of one, or NULL to keep it. */
typedef char *(*RnIdMap)(const char *id, void *context);

/* Changes a literal in place. Returns whether it did. */
bool rn_remap_literal(const RnType *type, JsonNode *literal, RnIdMap map, void *context);
/* Changes a holder's components in place, so they must be shared with no document. Returns whether any changed. */
bool rn_remap_components(const RnScope *scope, JsonObject *components, RnIdMap map, void *context);
/* A changed copy of a holder's components, or NULL if none would change. */
JsonNode *rn_remapped_components(const RnScope *scope, JsonObject *holder, RnIdMap map, void *context);
