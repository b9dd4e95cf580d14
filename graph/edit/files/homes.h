/* Where a new file goes when the designer has not said. Both give new strings. */
#pragma once

#include "graph/project/project.h"

/* The folder that has most of the game's files of a kind, or else the usual one for that. The root is "". */
char *rn_project_home_for(const RnProject *project, RnHint hint);
/* A free path there, for a file that is named after any title. `ending` gives its kind, as ".prefab.json" does. */
char *rn_project_path_for(const RnProject *project, const char *title, const char *ending);
