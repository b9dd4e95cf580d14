/* The current scene's objects. */
#pragma once

#include "ui/workspace/panel.h"

#define RN_TYPE_OUTLINE_PANEL (rn_outline_panel_get_type())
G_DECLARE_FINAL_TYPE(RnOutlinePanel, rn_outline_panel, RN, OUTLINE_PANEL, RnPanel)
