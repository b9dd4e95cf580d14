/* Dragging objects about in the outline. */
#pragma once

#include "ui/workspace/panel.h"

/* A row takes objects ahead of, inside or after its own. Any other widget takes them to the end of the scene. */
void rn_outline_accept_drops(RnPanel *outline, GtkWidget *widget);
