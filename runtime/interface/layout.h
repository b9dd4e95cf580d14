/* Where elements go. Sizes come from objects' boxes and never from fonts, so a game plays alike on every machine. */
#pragma once

#include "runtime/interface/element.h"
#include "runtime/schema/anchoring.h"

typedef enum {
    RN_LAYOUT_VERTICAL,
    RN_LAYOUT_HORIZONTAL,
    RN_LAYOUT_GRID,
} RnLayoutDirection;

typedef struct {
    RnComponent base;
    int direction;
    int align; /* 0, 1 or 2 halves of the way across. */
    double gap, padding, columns;
    bool scrolls;
    double scroll;
    RnColor background;
    double corner_radius, render_order;
    /* As it was last arranged. */
    RnVec2 content, cell;
} RnLayout;

extern const RnDescriptor rn_ui_layout_component;

/* All of the screen that shows the world, in stage pixels. */
RnBounds rn_world_screen(const RnWorld *world);
/* Sizes every layout, and places every element. `scale` is the player's. */
void rn_interface_arrange(RnWorld *world, double scale);

RnAnchoring rn_element_anchoring(const RnElement *element);

/* The nearest of an object and its ancestors whose layout scrolls, or NULL. */
RnLayout *rn_layout_find_scrolling(const RnObject *object);
/* The unit vector that it scrolls along. */
RnVec2 rn_layout_axis(const RnLayout *layout);
double rn_layout_scroll_range(const RnLayout *layout);
void rn_layout_scroll_to(RnLayout *layout, double scroll);
/* Scrolls the lists that an element is in as little as brings it into view. */
void rn_layout_reveal(const RnElement *element);
