/* Settling a difference between a document and a file that another program has changed. */
#pragma once

#include "graph/edit/history.h"
#include "graph/project/project.h"

/* Whether taking the file at `path` would drop unsaved edits. */
bool rn_reload_would_lose_edits(RnProject *project, const char *path);

/* Makes the project agree with the file, which may be new, gone or broken. Where a document only gets other content,
 * that is part of the open step, so undoing brings back what it held. */
void rn_edit_reload(RnHistory *history, RnProject *project, const char *path);

/* Saves the document over its file, whatever that holds, after copying the file to PATH~. */
bool rn_reload_refuse(RnProject *project, RnDocument *document, GError **error);
