/* Changing which files a project has. None of this touches the disk or can be undone: graph/edit/files does both. */
#pragma once

#include "graph/project/project.h"

/* Takes a document, to be freed with the project, without listing it. */
RnDocument *rn_project_adopt(RnProject *project, RnDocument *document);

/* These list the folders above too. Listing what is listed changes nothing. The document must have been adopted. */
void rn_project_list_document(RnProject *project, RnDocument *document);
void rn_project_list_file(RnProject *project, const char *path);
void rn_project_list_folder(RnProject *project, const char *path);

/* These take a file, or a folder with all that is in it. */
void rn_project_unlist(RnProject *project, const char *path);
void rn_project_relist(RnProject *project, const char *from, const char *to);

/* Fails, with a sentence for the designer, unless a new file or folder may have this clean path, which may be NULL for
 * one that left the project. `moved` is the document that is to get it, or NULL. */
bool rn_project_check_new_path(const RnProject *project, const char *path, const RnDocument *moved, GError **error);
/* Only whether the project or the disk has something there already. */
bool rn_project_check_path_is_free(const RnProject *project, const char *path, GError **error);
/* An empty scene, prefab or JSON graph, adopted but not listed. Fails as rn_project_add() does. */
RnDocument *rn_project_make_document(RnProject *project, const char *path, GError **error);
