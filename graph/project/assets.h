/* Keeping what has been worked out from an asset for as long as its file stays the same. */
#pragma once

#include "graph/project/project.h"

/* The list that goes with what rn_project_read_asset() last gave for `path`, which it must have read. Reading it again
 * may end the list. */
GData **rn_project_asset_notes(const RnProject *project, const char *path);
