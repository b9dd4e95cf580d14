/* What a new brain can start as. */
#pragma once

#include "graph/edit/history.h"
#include "graph/project/project.h"

typedef enum {
    RN_STARTER_TREE,
    RN_STARTER_MACHINE,
    RN_STARTER_GUARD,
} RnStarter;

/* Fills the edit's document, which is an empty brain of the project. */
void rn_edit_start_brain(RnEdit edit, RnProject *project, const RnCatalog *catalog, RnStarter starter);
