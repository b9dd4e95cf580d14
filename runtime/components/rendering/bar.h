/* The look that Health Bar and Value Bar share. */
#pragma once

#include "runtime/render/figures.h"
#include "runtime/world/component.h"

/* A loss stays in view for a moment as a pale stretch, which then drains away. Play never depends on it. */
typedef struct {
    double level, trail; /* Fractions, as of the last tick. */
    int hold;            /* Ticks until it drains. */
} RnBarTrail;

void rn_bar_trail_follow(RnBarTrail *trail, double fraction);

typedef struct {
    RnBounds box;
    bool is_vertical;
    double fraction, trail, order;
    RnColor fill, background;
} RnBar;

/* `matrix` leads to the object's own space. */
void rn_bar_draw(const RnBar *bar, const cairo_matrix_t *matrix, RnDisplayList *list);
