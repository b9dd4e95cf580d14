/* Adding a playtest to a project. */
#pragma once

#include "graph/edit/history.h"
#include "graph/project/project.h"

/* Fails, with a sentence for the designer, unless a new playtest can have that name. */
bool rn_playtest_check_name(const RnProject *project, const char *name, GError **error);
/* A name that starts with `stem` and is free. */
char *rn_playtest_spare_name(const RnProject *project, const char *stem);

/* Makes one from Flow text, tidily arranged; or with NULL, one to start from. `formulas`, which may be NULL, has
 * the condition and the message of each Expect in turn. After a failure, cancel the step. */
RnDocument *rn_edit_add_playtest(RnHistory *history, RnProject *project, const RnCatalog *catalog, const char *name,
                                 const char *text, char **formulas, GError **error);
