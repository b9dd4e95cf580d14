/* Panning and zooming, which work alike on the canvas and the stage. The wheel and a pinch zoom about the pointer; the
 * middle button and two fingers pan. */
#pragma once

#include "graph/draw/painter.h"

#include <gtk/gtk.h>

/* Lives inside the widget that it moves. */
typedef struct {
    GtkWidget *widget;
    RnLens lens;
    RnVec2 pointer; /* Where it last was, in the widget. */
    bool has_pointer;
    bool was_moved; /* By the designer. */
    RnLens start;   /* Of the gesture under way. */
} RnNavigator;

void rn_navigator_init(RnNavigator *navigator, GtkWidget *widget);
/* Keeps the zoom within bounds. */
void rn_navigator_set(RnNavigator *navigator, RnLens lens);
/* Multiplies the zoom, and keeps what is under a point of the widget there. */
void rn_navigator_zoom(RnNavigator *navigator, double factor, RnVec2 about);
/* Pans by the widget's pixels. */
void rn_navigator_pan(RnNavigator *navigator, RnVec2 by);
/* The lens that has panned, and if need be zoomed out, just enough to show `rect`. */
RnLens rn_navigator_lens_showing(const RnNavigator *navigator, RnRect rect);
/* As rn_lens_fitting(), but within bounds. */
RnLens rn_navigator_lens_fitting(RnRect rect, RnVec2 size, double most);
RnRect rn_navigator_visible(const RnNavigator *navigator);
