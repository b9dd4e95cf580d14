/* Lets a widget paint its pixels with Cairo. GTK's own way records the drawing and replays it, which is slower. */
#pragma once

#include <gtk/gtk.h>

/* An image for the caller to cover, as large as the widget, with the screen's scale as its device scale. */
cairo_surface_t *rn_widget_image_new(GtkWidget *widget);
/* Shows that image, and takes it. */
void rn_widget_image_show(GtkWidget *widget, GtkSnapshot *snapshot, cairo_surface_t *image);
