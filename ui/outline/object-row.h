/* One object in the outline. Its buttons activate "outline.fold", "outline.hide" and "outline.lock" with its id. */
#pragma once

#include "ui/widgets/template.h"
#include "ui/workspace/workspace.h"

#define RN_TYPE_OBJECT_ROW (rn_object_row_get_type())
G_DECLARE_FINAL_TYPE(RnObjectRow, rn_object_row, RN, OBJECT_ROW, GtkBox)

typedef enum {
    RN_ROW_FLAT, /* In the results of a search. */
    RN_ROW_FOLDED,
    RN_ROW_OPEN,
} RnRowState;

void rn_object_row_show(RnObjectRow *self, RnWorkspace *workspace, RnSceneObject *object, RnRowState state);
/* Of the object that it shows, or NULL. */
const char *rn_object_row_id(RnObjectRow *self);
