/* Reading tables of translations into the form that runtime/schema/languages.h describes. */
#pragma once

#include "graph/sheets/sheet.h"

/* Merges a table into `languages`, and reports what is wrong with it. All tables share `*room`, which starts as
 * RN_SPREADSHEET_ROOM. */
void rn_translations_add(JsonObject *languages, GBytes *bytes, const char *file, gint64 *room,
                         RnDiagnostics *diagnostics);
