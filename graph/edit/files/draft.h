/* Recovery drafts: a project's unsaved documents in one file outside it, so that they outlive a crash, even when the
 * project's own disk is full or read-only. */
#pragma once

#include "graph/edit/history.h"
#include "graph/project/project.h"

/* Where a project's draft goes, under the user's state folder. */
char *rn_draft_path(const RnProject *project);

/* A draft of what rn_project_unsaved_texts() gives, or NULL if that is nothing. */
GBytes *rn_draft_of_project(RnProject *project);

typedef struct {
    RnDocument *document; /* As it was drafted. */
    bool is_outdated;     /* Its file has changed since. */
} RnDrafted;

/* Of RnDrafted, sorted by path: what a draft has and the project lacks. Whatever is damaged in it is left out. */
GArray *rn_draft_read(GBytes *draft, const RnProject *project);

/* Takes the documents out of `drafted` and puts them into the project, unsaved. One whose file is broken now comes
 * back under a numbered name. Gives the path of the first. */
char *rn_edit_restore_draft(RnHistory *history, RnProject *project, GArray *drafted);
