/* Commands for sprite sheets. The edit's document is the settings, which must not be broken. */
#pragma once

#include "graph/edit/history.h"
#include "graph/project/sprite-sheets.h"

/* A sheet itself, or an entry of one of its lists. */
typedef struct {
    const char *image;
    const char *list; /* RN_KEY_FRAMES, RN_KEY_CLIPS or NULL. */
    unsigned index;
} RnSheetPart;

/* Borrows it, or gives NULL. */
JsonObject *rn_sheet_part_find(JsonObject *sheet, RnSheetPart part);

/* Gives an image a copy of a whole sheet, in place of any that it has. With NULL it has none. */
void rn_edit_put_sheet(RnEdit edit, const char *image, JsonObject *sheet);
/* Copies `values` into a part, where a null removes its key. An index past the end of a list adds an entry. Clips
 * follow a frame's new name. Fails, with a sentence for the designer, if a name will not do. */
bool rn_edit_set_sheet_part(RnEdit edit, RnSheetPart part, JsonObject *values, GError **error);
/* Removes an entry of a list. Clips lose a frame that they name. */
void rn_edit_remove_sheet_part(RnEdit edit, RnSheetPart part);
