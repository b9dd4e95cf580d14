/* Copying an asset from outside into a project's folder. It touches only the disk, so any thread may do it. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Makes sure that a game can use `file`, and copies it into `folder` under `root`. It keeps its name as far as a
 * project can, and gets a number if another file has that. Gives its path from the root; or fails with a sentence that
 * does not name it. `*is_new` is cleared if the folder had this very file already. */
char *rn_intake_asset(const char *file, const char *root, const char *folder, bool *is_new, GError **error);
/* The same for a file that needs no checking, and would like to have the path `wanted`. */
char *rn_intake_bytes(GBytes *bytes, const char *root, const char *wanted, bool *is_new, GError **error);

/* A name from any disk as one that a project can use. */
char *rn_intake_name(const char *file);
