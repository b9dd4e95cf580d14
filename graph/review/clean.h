/* Checking the settings, scenes and prefabs against descriptors, which also gives the form that a game ships. */
#pragma once

#include "graph/scene/values.h"

/* Gives a copy of a document's `json` with clean literals, with instances expanded, and without what is unknown or
 * wrong, which it reports. Adds a copy of the path of each file that the result names to the set `assets`. If that is
 * NULL it only checks, and the result has no objects. */
JsonObject *rn_document_clean(const RnDocument *document, const RnProject *project, const RnScope *scope,
                              GHashTable *assets, RnDiagnostics *diagnostics);
/* The same for one object, without its children. It reports nothing, and keeps references to missing objects. */
JsonObject *rn_scene_object_clean(RnSceneObject *object, GHashTable *assets);
/* The same check for a scene in parts: its tree's objects from `start` up to `end`, and with the first its own keys. */
void rn_scene_check_part(RnSceneTree *tree, unsigned start, unsigned end, RnDiagnostics *diagnostics);

/* Checks the settings, scenes and prefabs against the scope's descriptors. Graphs are for rn_analysis_new(). */
void rn_project_check(const RnProject *project, const RnScope *scope, RnDiagnostics *diagnostics);
