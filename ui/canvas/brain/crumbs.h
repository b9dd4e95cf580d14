/* The row of buttons that says which page of a brain shows, and leads back through the pages above it. */
#pragma once

#include "ui/canvas/canvas.h"

/* Fills a box, or hides it for a graph that is no brain. Buttons that are right already stay. */
void rn_crumbs_show(GtkBox *box, RnCanvas *canvas);
