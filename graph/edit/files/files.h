/* Commands that add, move and remove a project's files and folders, each named by its path.
 *
 * Like all commands they change only memory. Whoever ends, undoes or redoes a step then has the disk follow, with
 * rn_step_update_disk(). A new document needs no such care until it has been saved. */
#pragma once

#include "graph/edit/history.h"
#include "graph/project/project.h"

/* Those that take an error fail with a sentence for the designer, having changed nothing. */

/* An empty scene, prefab or JSON graph, which the next save writes. */
RnDocument *rn_edit_add_document(RnHistory *history, RnProject *project, const char *path, GError **error);
/* Any file, which is written when the disk follows. */
bool rn_edit_add_file(RnHistory *history, RnProject *project, const char *path, GBytes *bytes, GError **error);
/* Takes in an asset that has just been written to the project's folder. */
void rn_edit_claim_file(RnHistory *history, RnProject *project, const char *path);
/* The same for a folder, with all that is in it. */
void rn_edit_claim_folder(RnHistory *history, RnProject *project, const char *path);
bool rn_edit_add_folder(RnHistory *history, RnProject *project, const char *path, GError **error);
/* On disk it goes to the trash. Where there is none, it goes to RN_OWN_TRASH in the project's folder. */
bool rn_edit_remove_file(RnHistory *history, RnProject *project, const char *path, GError **error);
#define RN_OWN_TRASH ".trash"

/* Moves or renames a file or folder, and whatever names it follows. That goes for the documents' files too, so that the
 * project on disk stays whole whether or not the edits in memory are ever saved. */
bool rn_edit_move_file(RnHistory *history, RnProject *project, const RnCatalog *catalog, const char *from,
                       const char *to, GError **error);

/* Takes `other`, which has the same path, and gives the edit's document what it holds. */
void rn_edit_replace_content(RnEdit edit, RnProject *project, RnDocument *other);

/* Whether a step adds, moves or removes files, or replaces a document's content. */
bool rn_step_changes_files(const RnStep *step);
/* Fails if undoing a done step, or redoing an undone one, would put a file where there is one now. */
bool rn_step_check_disk(const RnStep *step, GError **error);
/* Makes the disk match a step as it stands, done or undone. After a failure, turn the step back and call it again. */
bool rn_step_update_disk(const RnStep *step, GError **error);
