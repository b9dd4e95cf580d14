#include "runtime/components/rendering/bar.h"

#include "runtime/library/library.h"

enum {
    HOLD_TICKS = 18
};

#define DRAIN_PER_TICK 0.02

void rn_bar_trail_follow(RnBarTrail *trail, double fraction) {
    /* A steady drain is no blow, and would hold the trail for ever. */
    if (fraction < trail->level - DRAIN_PER_TICK)
        trail->hold = HOLD_TICKS;
    else if (trail->hold > 0)
        trail->hold--;
    trail->level = fraction;
    trail->trail = MAX(trail->trail - (trail->hold > 0 ? 0 : DRAIN_PER_TICK), fraction);
}

static RnBounds fill_to(const RnBar *bar, RnBounds box, double fraction) {
    if (bar->is_vertical)
        box.low.y = box.high.y - fraction * (box.high.y - box.low.y);
    else
        box.high.x = box.low.x + fraction * (box.high.x - box.low.x);
    return box;
}

void rn_bar_draw(const RnBar *bar, const cairo_matrix_t *matrix, RnDisplayList *list) {
    rn_display_list_glow(list);
    RnVec2 size = rn_bounds_size(bar->box);
    double thickness = MIN(size.x, size.y), rim = MIN(thickness / 6, 2), radius = MIN(thickness / 2, 6);
    RnBounds groove = rn_bounds_grow(bar->box, -rim), fill = fill_to(bar, groove, bar->fraction), gloss = fill;
    RnColor white = 0xffffff00 | (bar->fill & 0xff);
    rn_figure_rounded_box(list, bar->order, bar->background, bar->box, radius, matrix);
    if (bar->trail > bar->fraction)
        rn_figure_rounded_box(list, bar->order, rn_color_mix(bar->fill, white, 0.75), fill_to(bar, groove, bar->trail),
                              radius - rim, matrix);
    rn_figure_rounded_box(list, bar->order, bar->fill, fill, radius - rim, matrix);
    /* A thin bar has no room for a highlight, and there may be hundreds of those. */
    if (thickness < 8)
        return;
    gloss = rn_bounds_grow(gloss, -rim * 0.75);
    if (bar->is_vertical)
        gloss.high.x = gloss.low.x + thickness / 5;
    else
        gloss.high.y = gloss.low.y + thickness / 5;
    rn_figure_rounded_box(list, bar->order, rn_color_fade(white, 0.3), gloss, radius, matrix);
}
