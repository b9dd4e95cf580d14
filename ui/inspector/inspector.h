/* Shows whatever was selected last, to be edited. */
#pragma once

#include "ui/workspace/panel.h"

#define RN_TYPE_INSPECTOR (rn_inspector_get_type())
G_DECLARE_FINAL_TYPE(RnInspector, rn_inspector, RN, INSPECTOR, RnPanel)

/* Puts the focus in the first value, once it shows the selection. */
void rn_inspector_focus(RnInspector *self);
