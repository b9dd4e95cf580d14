/* What the files that check documents share. */
#pragma once

#include "graph/project/clean.h"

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

/* clean-composition.c */
JsonObject *rn_clean_composition(RnCleaner self);
