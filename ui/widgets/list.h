/* A scrolling list of rows, of any length, with words to show when it is empty (its "placeholder" property).
 *
 * Signals, with a borrowed RnRowData: chosen, by a click or Enter; pressed, by the row's button. If the property
 * "selects" is set it shows a selection, and moving that with the keyboard chooses too. */
#pragma once

#include "ui/widgets/row.h"

#include <adwaita.h>

#define RN_TYPE_ROW_LIST (rn_row_list_get_type())
G_DECLARE_FINAL_TYPE(RnRowList, rn_row_list, RN, ROW_LIST, AdwBin)

/* Rows at either end that are unchanged stay as they are, and so do the focus and the scroll position. */
void rn_row_list_set(RnRowList *self, GPtrArray *rows);
/* Selects the row with this `item`, or none, without choosing it. */
void rn_row_list_select(RnRowList *self, const char *item);
void rn_row_list_scroll_to_end(RnRowList *self);
