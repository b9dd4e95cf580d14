/* The current scene's objects. */
#pragma once

#include "ui/workspace/panel.h"

#define RN_TYPE_OUTLINE (rn_outline_get_type())
G_DECLARE_FINAL_TYPE(RnOutline, rn_outline, RN, OUTLINE, RnPanel)
