/* Noticing what other programs have done to a project's folder. */
#pragma once

#include "graph/project/project.h"

/* Brings the lists of assets and folders up to date, and returns whether they or any asset have changed. Documents are
 * left as they are: the path of each whose file has come, gone or changed is added to `outdated`, now and at each
 * rescan until the document agrees with its file. */
bool rn_project_rescan(RnProject *project, GPtrArray *outdated);
