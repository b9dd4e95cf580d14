/* Plays an effect by itself. Dragging moves its emitter, and scrolling zooms.
 *
 * Properties: "loops", "paused" and "light", which is for its background; and "count", of its particles. */
#pragma once

#include "ui/workspace/workspace.h"

#include <gtk/gtk.h>

#define RN_TYPE_EFFECT_PREVIEW (rn_effect_preview_get_type())
G_DECLARE_FINAL_TYPE(RnEffectPreview, rn_effect_preview, RN, EFFECT_PREVIEW, GtkWidget)

/* Takes in what the document and its images hold now. The particles in flight go on. */
void rn_effect_preview_show(RnEffectPreview *self, RnWorkspace *workspace, const RnDocument *effect);
/* Starts again, with the emitter in the middle. */
void rn_effect_preview_restart(RnEffectPreview *self);
