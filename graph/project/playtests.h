/* Which of a project's files are for testing, and what a playtest's properties ask for. See docs/playtests.md. */
#pragma once

#include "graph/project/project.h"
#include "runtime/schema/playtest.h"

/* Whether it is a playtest, as opposed to a helper. A graph that cannot be read counts as one, so that it fails and is
 * not passed over. A text graph must have been through a scope. */
bool rn_document_is_playtest(const RnDocument *document);
/* Of RnDocument, sorted by path. */
GPtrArray *rn_project_playtests(const RnProject *project);

/* Reports what is wrong with a playtest's properties, and gives them as RN_MANIFEST_PLAYTEST has them. */
JsonObject *rn_playtest_settings(const RnProject *project, const RnDocument *playtest, RnDiagnostics *diagnostics);
