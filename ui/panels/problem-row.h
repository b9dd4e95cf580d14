/* A problem as a row, for Problems and the Console. Its `owner` is the file, and its `item` the node or object. */
#pragma once

#include "ui/widgets/row.h"
#include "ui/workspace/workspace.h"

/* `button` may be NULL. */
RnRow *rn_problem_row_new(RnWorkspace *workspace, const RnDiagnostic *problem, const char *button, int number);
/* "mover › Print", or failing that the file. */
char *rn_describe_place(RnWorkspace *workspace, RnPlace place);
