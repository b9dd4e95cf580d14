/* A popover in which the designer types a few letters and picks one of many rows. */
#pragma once

#include "graph/draw/geometry.h"
#include "ui/widgets/row.h"

#define RN_TYPE_PICKER (rn_picker_get_type())
G_DECLARE_FINAL_TYPE(RnPicker, rn_picker, RN, PICKER, GtkPopover)

typedef void (*RnPickHandler)(void *data, const RnRowData *row);

/* Shows it as rn_popover_show() does, and keeps the rows. `prompt` also names it. `pick` is called after it has closed,
 * so `data` must last as long as `parent`, or be tied to the picker. */
RnPicker *rn_picker_show(void *parent, const RnRect *at, const char *prompt, GPtrArray *rows, RnPickHandler pick,
                         void *data);
/* The row that Enter would pick, or NULL. */
const RnRowData *rn_picker_row(RnPicker *self);
