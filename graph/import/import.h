/* Other tools' files, on their way into a project and from there into a game. */
#pragma once

#include "graph/import/conversion.h"
#include "graph/project/project.h"
#include "runtime/schema/level-form.h"

/* The way in. These touch only the disk, so any thread may call them. */

/* NULL for a file that is no other tool's, or cannot be read. */
const RnImportFormat *rn_import_format_on_disk(const char *file);
/* Copies a file of the disk, and all that it uses, into a new folder inside `folder` of the project at `root`. They
 * keep their places relative to one another, so the other tool can go on editing them there. Gives the file's path in
 * the project, and in `top` that new folder's. `copied`, which may be NULL, is a set that gets the originals' absolute
 * paths. If it fails, nothing has changed. One of some numbered frames brings them all, and gives a new list of them.
 */
char *rn_import_file(const char *file, const char *root, const char *folder, char **top, GHashTable *copied,
                     RnDiagnostics *diagnostics, GError **error);
/* The deepest folder that holds all of one or more files. */
char *rn_import_common_folder(char *const *paths, unsigned count);

/* In a project. The answers are kept, and follow the files on the disk. */

const RnImportFormat *rn_project_format_of(const RnProject *project, const char *path);
/* As rn_file_hint(), but another tool's file has that of its format. */
RnHint rn_project_file_hint(const RnProject *project, const char *path);
/* A new array of the other files that it refers to, however indirectly. The paths are borrowed. */
GPtrArray *rn_project_list_used_files(const RnProject *project, const char *path);
/* Borrows a file's levels until the project is next asked for an asset. NULL if it has none, or is damaged. */
const RnLevelFile *rn_project_read_levels(const RnProject *project, const char *path);
/* Puts what play needs of an asset into a package: the file itself and its sheet, or what it converts to. */
void rn_project_pack_asset(const RnProject *project, const char *path, RnPackage *package, RnDiagnostics *diagnostics);
/* The image file that play has under `path`: the same bytes until it changes. `sheet`, which may be NULL, gets its
 * sheet's entry to free, or NULL. */
GBytes *rn_project_read_image(const RnProject *project, const char *path, JsonObject **sheet, GError **error);
