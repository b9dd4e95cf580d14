/* What the files that check documents share. */
#pragma once

#include "graph/review/clean.h"

/* What the keys of one JSON object can be. Any part may be NULL. */
typedef struct {
    const RnParameter *parameters;
    const RnDescriptor *descriptor;
    const char *const *outline_keys; /* Those that the caller sees to. */
} RnKeys;

typedef struct {
    const RnDocument *document;
    const RnProject *project;
    const RnScope *scope;
    GHashTable *assets;
    RnDiagnostics *diagnostics;
    const RnSceneTree *tree; /* NULL where references to objects are not to be checked. */
    bool only_checks;
    /* Where it is, for messages. Each may be NULL. */
    const RnSceneObject *object;
    const char *component, *key;
} RnCleaner;

/* Reports "Hero › health › maxHp: message". */
void rn_clean_report(const RnCleaner *self, RnProblem problem, JsonNode *typed, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
JsonObject *rn_clean_keys(RnCleaner self, const RnKeys *keys, JsonObject *typed);
/* Reports the cleaner's `key`, and suggests one of `keys`. */
void rn_clean_report_unknown_key(const RnCleaner *self, const RnKeys *keys, JsonNode *typed);
/* A new array of borrowed names, for suggestions. */
GPtrArray *rn_clean_list_graph_names(const RnScope *scope);

/* Each kind of document has a file of its own. */
JsonObject *rn_clean_composition(RnCleaner self);
JsonObject *rn_clean_scene_or_prefab(RnCleaner self);
JsonObject *rn_clean_settings(const RnCleaner *self);
