/* Which mentions stand for a file or folder, and how they read once it has moved. */
#pragma once

#include "graph/edit/files/mentions.h"
#include "graph/edit/rename.h"

typedef struct {
    const char *from, *to;
    bool is_folder;
    const RnGraph *graph; /* What the file holds, if it is a graph and can be read. */
} RnRelocation;

/* For a project's file or folder as it stands. Borrows the paths. */
RnRelocation rn_relocation_of(const RnProject *project, const char *from, const char *to);
/* NULL if the mention is of something else. A graph that keeps its name gives that name. */
char *rn_relocate(const RnRelocation *relocation, const RnMention *mention);

/* Of RnUse: the objects and nodes outside a file or folder that name it, or anything in it. An item is NULL for a
 * use that is in neither. */
GArray *rn_find_file_uses(const RnProject *project, const RnCatalog *catalog, const char *path);
