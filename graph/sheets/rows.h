/* Reading a data table as a list of a designer's records. */
#pragma once

#include "runtime/schema/descriptor.h"
#include "runtime/schema/diagnostics.h"

typedef struct {
    const RnType *record;
    /* For each member, the clean literal for an empty cell; or NULL if it has no default, and so needs a column. */
    JsonNode *const *defaults;
    /* Reports the assets in a clean literal that the project lacks. */
    void (*check_assets)(const void *context, const RnType *type, JsonNode *literal, RnDiagnostics *diagnostics);
    const void *context;
} RnRowShape;

/* The clean literal of the list, without what is wrong, which it reports. */
JsonNode *rn_rows_read(GBytes *bytes, const char *file, const RnRowShape *shape, RnDiagnostics *diagnostics);
