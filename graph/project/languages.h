/* A project's translations: the tables in its locale folder, merged. */
#pragma once

#include "graph/project/project.h"

#define RN_LOCALE_FOLDER "locale"

/* From each language to its texts by key. Reports the tables' problems, and a starting language that they lack. */
JsonObject *rn_project_translations(const RnProject *project, RnDiagnostics *diagnostics);
/* The same, into a manifest, as runtime/schema/languages.h describes. */
void rn_project_add_languages(const RnProject *project, JsonObject *manifest, RnDiagnostics *diagnostics);
