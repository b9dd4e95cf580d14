/* What a brain is doing in play: it marks the canvas's nodes, and lists the ways out, blackboard and history of the
 * watched object. It shows only while that object runs the brain. */
#pragma once

#include "ui/canvas/canvas.h"
#include "ui/workspace/panel.h"

#define RN_TYPE_LIVE_BRAIN (rn_live_brain_get_type())
G_DECLARE_FINAL_TYPE(RnLiveBrain, rn_live_brain, RN, LIVE_BRAIN, RnPanel)

/* In place of rn_panel_attach(), with a canvas that is open. */
void rn_live_brain_attach(RnLiveBrain *self, RnCanvas *canvas);
